"""A figure copied wrongly, or one used in place of another. No problem has to declare these."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from drills.errors import listed
from drills.formulas.facts import Facts
from drills.formulas.graph import is_literal
from drills.formulas.notation import symbol_of
from drills.formulas.quantity import Slip
from drills.formulas.steps import step_ids
from drills.formulas.typeset import symbol
from drills.formulas.wording import in_sentence
from drills.marking import policy
from drills.marking.derivations import Derivation, routes_for, usual_derivations
from drills.marking.follow_through import Earlier
from drills.marking.rounding import STEADY, Panel
from drills.marking.typed import Numbers
from drills.rounding import Array, fixed, keeping, signed, trimmed

AT_ONCE = 500_000  # values in one array


class Search(NamedTuple):
    """How loosely a change may fit. Each habit and each unit is one more chance to fit by luck."""

    habits: int
    units: int  # of the last digit: 3 allows one more on each side


SEARCHES = (Search(1, 1), Search(len(STEADY), 1), Search(len(STEADY), policy.MISCOPY_UNITS))


class Change(NamedTuple):
    """One figure, or one cell of a column, with a false value."""

    student: int
    figure: str
    row: int
    value: float
    words: tuple[str, str]  # the true figure and the false one: as numbers, or as ids
    is_mix_up: bool = False  # another figure's value, and not a miscopy


def copying_errors(
    facts: Facts,
    target: str,
    typed: Numbers,
    earlier: Mapping[str, Earlier],
    notation: tuple[str, ...],
) -> list[Slip | None]:
    """For each student, the wrong figure or else the miscopy that gives their answer, if any."""
    figures = _Figures(facts, target, typed, earlier)

    def named(student: int, id: str) -> str:
        value = in_sentence(figures.values[id].item(student))
        return (
            value if is_literal(id) else f"{symbol(symbol_of(facts.graph, id, notation))} = {value}"
        )

    def as_slip(changes: list[Change]) -> Slip | None:
        """Where too many fit, nothing tells which it was."""
        used = [change for change in changes if change.is_mix_up]
        copied = [change for change in changes if not change.is_mix_up]
        if 0 < len(used) <= policy.MOST_CAUSES:
            pairs = [
                " in place of ".join(named(change.student, id) for id in change.words[::-1])
                for change in used
            ]
            question = f"Did you use {listed(pairs, 'or')}?"
            return Slip("wrong_figure", "One figure used for another", "", question)
        pairs = list(dict.fromkeys(signed(" as ".join(change.words)) for change in copied))
        if 0 < len(pairs) <= policy.MOST_CAUSES:
            question = f"Did you copy {listed(pairs, 'or')}?"
            return Slip("miscopied", "A figure copied wrongly", "", question)
        return None

    found: list[Slip | None] = [None] * facts.size
    telling = np.flatnonzero(typed.significant >= policy.MISCOPY_DIGITS).tolist()
    for search in SEARCHES:
        students = [at for at in telling if found[at] is None]
        for student, changes in figures.fitting(students, search).items():
            found[student] = as_slip(changes)
    return found


@lru_cache(4096)
def miscopies_of(figure: str) -> tuple[dict[float, str], ...]:
    """9.41 with digits swapped (9.14), its point moved (94.1), a digit dropped, or one changed."""
    places = [digit.start() for digit in re.finditer(r"(?<=[\d.])\d|[1-9]|0$", figure)]

    def with_digits(changes: Mapping[int, str]) -> str:
        text = "".join(changes.get(at, digit) for at, digit in enumerate(figure))
        return fixed(float(text), len(text.partition(".")[2]))

    seen, kinds = {float(figure)}, []
    for texts in (
        [with_digits({a: figure[b], b: figure[a]}) for a, b in pairwise(places)],
        [*(trimmed(float(figure) * 10.0**by, 12) for by in (1, -1)), figure.lstrip("-")],
        [with_digits({at: ""}) for at in places if len(places) > 1],
        [with_digits({at: digit}) for at in places for digit in "0123456789"],
    ):
        kinds.append({float(text): text for text in texts if float(text) not in seen})
        seen |= kinds[-1].keys()
    return tuple(kinds)


def round_unit(errors: Array) -> Array:
    """The unit of an error that has just one or two digits: 10 for 60.02, 0.1 for 2.7; else 0."""
    units = np.zeros_like(errors)
    for digits in (2, 1):
        unit = 10.0 ** -keeping(errors, -20, digits)
        is_round = np.abs(errors / unit - np.rint(errors / unit)) <= policy.ROUND_ERROR
        units = np.where(is_round, unit, units)
    return units


class _Figures:
    """The figures that go into one answer, for a batch of students who got it wrong."""

    def __init__(
        self, facts: Facts, target: str, typed: Numbers, earlier: Mapping[str, Earlier]
    ) -> None:
        self.facts, self.target, self.typed, self.earlier = facts, target, typed, earlier
        self.is_long = typed.significant > policy.MISCOPY_DIGITS
        self._cells = cache(self._find_cells)  # every search wants the same ones
        self._units: dict[int, dict[Change, float]] = defaultdict(dict)  # by habits: see `_miss`
        self.routes = routes = routes_for(facts, [target])

        def is_exact(id: str) -> bool:
            return (quantity := facts.graph.get(id)) is not None and quantity.is_exact

        # An earlier answer, or a row's x, is read off and not worked out again.
        steps = routes.usual_steps(target, frozenset(earlier))
        self.read = frozenset([*earlier, *filter(is_exact, routes.plan.keys() & steps)])
        used = [*routes.usual_steps(target, self.read), target]
        used = [id for id in dict.fromkeys(used) if id in self.read or not is_exact(id)]
        self.copied = [id for id in used if id in self.read or id not in routes.plan]
        # Any single figure on the sheet or in the working may be taken for one that is used.
        printed = [id for id in (*facts.known, "n") if id in facts and not is_exact(id)]
        worked = step_ids(facts, routes.plan, [target])
        at_hand = dict.fromkeys([*self.copied, *earlier, *printed, *worked])
        self.single = [id for id in at_hand if facts[id].shape[-1] == 1]
        self.replaced = [id for id in self.single if id in used]
        self.values = {id: facts[id] for id in at_hand} | {
            id: np.where(np.isnan(answer.values), facts[id], answer.values)
            for id, answer in earlier.items()
        }

    @cached_property
    def chances(self) -> Array:
        """For each student, how readily one candidate would fit their answer by luck."""
        typed, errors = self.typed, self.typed.values - self.facts[self.target]
        widths = typed.high - typed.low
        if self.target not in self.copied:  # a slip of the arithmetic leaves a round error
            widths = np.fmax(widths, round_unit(errors))
        return np.asarray(np.fmin(widths / (np.abs(errors) + 1e-300), 1).prod(-1))

    def _printed(self, id: str, value: float) -> str:
        """A summary figure such as 108.2 was probably printed as 108.20."""
        text, quantity = trimmed(value), self.facts.graph.get(id)
        is_short = len(text.partition(".")[2]) == 1
        return f"{text}0" if is_short and quantity and quantity.form != "column" else text

    def _find_cells(self, student: int) -> list[tuple[str, int, str]]:
        """The id, row and text of each number that the student had to copy."""
        return [
            (id, row, self._printed(id, value))
            for id in self.copied
            for row, value in enumerate(self.values[id][student].tolist())
            if abs(value) < 1e15
        ]

    def miscopies(self, student: int, chance: float) -> Iterator[Change]:
        cells = self._cells(student)
        kinds = zip(*(miscopies_of(text) for *_, text in cells), strict=True)
        allowances = policy.MISCOPIES if self.is_long[student] else [policy.SHORT_MISCOPIES]
        for kind, allowance in zip(kinds, allowances, strict=False):
            if chance * sum(map(len, kind)) <= allowance:
                for (id, row, true), copies in zip(cells, kind, strict=True):
                    for value, false in copies.items():
                        yield Change(student, id, row, value, (true, false))

    def mix_ups(self, student: int, chance: float) -> Iterator[Change]:
        count = len(self.replaced) * (len(self.single) - 1)
        if self.is_long[student] and chance * count <= policy.WRONG_FIGURES:
            for id in self.replaced:
                for other in self.single:
                    if (value := self.values[other].item(student)) != self.values[id].item(student):
                        yield Change(student, id, 0, value, (id, other), is_mix_up=True)

    def fitting(self, students: list[int], search: Search) -> dict[int, list[Change]]:
        """For each student, those changes that are worth trying and lead to their answer."""
        chances, units = search.habits * search.units * self.chances, self._units[search.habits]
        by_figure: dict[str, list[Change]] = defaultdict(list)
        for student in students:
            for changes in (self.miscopies, self.mix_ups):
                for change in changes(student, chances[student]):
                    by_figure[change.figure].append(change)
        found: dict[int, list[Change]] = defaultdict(list)
        size = AT_ONCE // search.habits // max(each.shape[-1] for each in self.facts.known.values())
        for figure, tried in by_figure.items():
            new = [change for change in tried if change not in units]
            for some in (new[start : start + size] for start in range(0, len(new), size)):
                units.update(
                    zip(some, self._miss(figure, some, search.habits).tolist(), strict=True)
                )
            for change in tried:
                if units[change] <= search.units:
                    found[change.student].append(change)
        return found

    def _miss(self, figure: str, changes: Sequence[Change], habits: int) -> Array:
        """How many units of the last digit it takes for each change to give the typed answer."""
        students = np.array([change.student for change in changes])
        changed = self.values[figure][students]
        changed[np.arange(len(changes)), [it.row for it in changes]] = [it.value for it in changes]
        panel = Panel(self.facts.only(students), [self.target], habits)
        low, high = self.typed.low[students], self.typed.high[students]
        ways = usual_derivations(self.routes, self.target, frozenset([figure]), self.read)
        ways = [Derivation(figure, None, {})] if figure == self.target else ways
        # The other figures are the student's answers as typed or, where right, before rounding.
        as_typed = {id: self.values[id][students][None] for id in self.earlier}
        in_full = {
            id: np.where(answer.is_exact[students], panel.facts[id], as_typed[id])
            for id, answer in self.earlier.items()
        }
        misses = np.full(len(changes), np.inf)
        has_exact = any(answer.is_exact[students].any() for answer in self.earlier.values())
        for own in (as_typed, in_full) if has_exact else (as_typed,):
            for way in ways[: 1 if changed.shape[-1] > 1 else None]:
                reached = panel.derived(way, {**own, figure: changed[None]})
                outside = np.maximum(low - reached, reached - high)
                with np.errstate(all="ignore"):
                    units = np.where(outside <= 0, 1, 1 + 2 * outside / (high - low))
                misses = np.fmin(misses, np.fmin.reduce(np.where(np.isnan(low), 1, units).max(-1)))
        return misses
