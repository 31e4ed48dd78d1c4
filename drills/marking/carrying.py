"""Follow-through: where a student's own earlier answers lead."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from drills.formulas.quantity import Quantity
from drills.marking.accepted import Mask
from drills.marking.habits import FEW_HABITS, UNROUNDING, Panel, extent, jitter
from drills.marking.routes import Routes, Way
from drills.marking.slips import carried
from drills.marking.typed import LEAST_DECIMALS, Typed
from drills.rounding import Array, rounded

STRETCH = 0.15  # of the panel's reach, for the mixes of habits that it does not hold
_AS_TYPED = np.arange(FEW_HABITS) % 3 == 0  # the habits that go on from a right answer as typed


@dataclass(frozen=True)
class Earlier:
    """An earlier answer, as it may be used again. NaN where it carries nothing."""

    values: Array
    play: Array  # the unit of its last digit, anywhere within which the unrounded figure may lie
    wrong: Mask
    loose: Mask  # that play holds even in what is to be marked correct

    def only(self, rows: list[int]) -> "Earlier":
        return Earlier(self.values[rows], self.play[rows], self.wrong[rows], self.loose[rows])

    def over(self, older: "Earlier", blank: Mask) -> "Earlier":
        """This answer, or an older one to the same question where this was left blank."""
        pairs = zip(vars(older).values(), vars(self).values(), strict=True)
        return Earlier(*(np.where(blank, old, new) for old, new in pairs))


def as_earlier(quantity: Quantity, typed: Typed, wrong: Mask) -> Earlier:
    """What is impossible carries nothing, nor does a wrong answer that makes the rest trivial."""
    size = np.abs(rounded(typed.values, typed.judged))
    possible = (quantity.low <= typed.values) & (typed.values <= quantity.high) & (typed.bound == 0)
    trivial = (size == 0) | ((size == 1) & (quantity.form == "coefficient"))
    if quantity.form == "column":
        trivial = np.broadcast_to((np.ptp(size, axis=-1) == 0)[:, None], size.shape)
    usable = possible & ~(trivial & wrong)
    decimals = np.maximum(np.maximum(typed.digits, typed.judged), LEAST_DECIMALS)
    play = 10.0**-decimals * (quantity.form != "count")
    return Earlier(np.where(usable, typed.values, np.nan), play, wrong & usable, wrong & usable)


def own_figures(panel: Panel, earlier: Mapping[str, Earlier]) -> dict[str, Array]:
    """Each earlier answer as the habits reuse it: as typed, or as it was before rounding."""
    figures = {}
    for id, each in earlier.items():
        moves = each.loose | ~_AS_TYPED[:, None, None]
        reused = each.values + jitter(id.partition("@")[0])[:FEW_HABITS] * each.play * moves
        gaps = np.isnan(each.values)
        figures[id] = np.where(gaps, panel[id], reused) if gaps.any() else reused
    return figures


@dataclass(frozen=True)
class Reaching:
    """Where one way from the earlier answers leads."""

    values: Array  # by habit
    wrong: dict[str, Mask]  # for each answer that it rests on, the students who got it wrong
    faulty: Mask  # the students who got any wrong

    @property
    def as_typed(self) -> tuple[Array, Array]:
        return extent(self.values[_AS_TYPED[: len(self.values)]])

    @property
    def span(self) -> tuple[Array, Array]:
        low, high = extent(self.values)
        return low - STRETCH * (high - low), high + STRETCH * (high - low)


def reachings(panel: Panel, target: str, earlier: Mapping[str, Earlier]) -> Iterator[Reaching]:
    figures = own_figures(panel, earlier)
    wrong = {id: np.asarray(each.wrong.any(-1, keepdims=True)) for id, each in earlier.items()}
    sources = frozenset(figures) - {target}

    @cache
    def blame(used: frozenset[str]) -> tuple[dict[str, Mask], Mask]:
        """An answer that is near enough right may still come from a wrong one before it."""
        direct = np.any([wrong[id] for id in used], axis=0)
        behind = panel.routes.upstream(used)
        found = {id: wrong[id] & (~direct | (id in used)) for id in wrong if id in behind}
        return found, np.any(list(found.values()), axis=0)

    if target in figures:  # restated, in an equation or an APA sentence
        yield Reaching(figures[target], {target: wrong[target]}, wrong[target])
    if sources and not (panel.long and panel.facts[target].shape[-1] > 1):
        value = carried(panel, figures)
        for way in _ways(panel.routes.knowing(sources), target, sources):
            # Rounding again on a fragile route would reach almost anything.
            values = value(way)[: UNROUNDING if way.is_fragile else None]
            yield Reaching(values, *blame(frozenset(way.sources)))


@cache
def _ways(routes: Routes, target: str, sources: frozenset[str]) -> list[Way]:
    found = [*routes.ways(target, sources), *routes.ways(target, sources, thorough=True)]
    return list({frozenset(way.taken.items()): way for way in found}.values())
