"""Marking one quantity for a batch of students: is it right, does it follow, is it a known slip?"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from drills.formulas.facts import Facts
from drills.formulas.quantity import Quantity, Slip
from drills.marking.accepted import Accepted, Ask, Mask, chunks, within
from drills.marking.habits import FEW_HABITS, Panel, extent, jitter
from drills.marking.slips import (
    CUT_OFF,
    DECIMAL_POINT,
    ROUNDED_TOO_FAR,
    SIGN,
    Outcome,
    carried,
    further_outcomes,
)
from drills.rounding import Array, rounded

Verdict = Literal["correct", "follow_through", "wrong", "blank", "unreadable"]
CARRY_STRETCH = 0.25  # as STRETCH, for the smaller panel
MOST_CAUSES = 3  # named for one answer
_SIGN_SLIPS = (
    "sign_dropped",
    "sign_kept",
    "residual_reversed",
    "opposite_ranking",
)  # say it better


@dataclass(frozen=True, slots=True)
class Finding:
    """About one typed number."""

    verdict: Verdict
    reason: str
    causes: tuple[tuple[Slip, str], ...] = ()  # each with the step in which it is made
    sources: tuple[str, ...] = ()  # the earlier answers that it follows from


EXACT = Finding("correct", "correct")
ROUNDED = Finding("correct", "early_rounding")
TOLERATED = Finding("correct", "within_tolerance")
UNKNOWN = Finding("wrong", "unknown")
EMPTY = Finding("blank", "blank")


@dataclass(frozen=True)
class Typed:
    """The students' numbers for one ask, a row each. NaN where there is none."""

    values: Array
    digits: NDArray[np.int64]  # the decimals typed
    judged: NDArray[np.int64]  # the decimals at which each is judged
    bound: NDArray[np.int64]  # −1 for "less than", 1 for "more than", else 0

    def only(self, rows: list[int]) -> "Typed":
        return Typed(self.values[rows], self.digits[rows], self.judged[rows], self.bound[rows])

    def fits(self, low: Array, high: Array) -> Mask:
        # 2.535 for 2.53496 is right as typed, though it rounds to 2.54.
        fits = within(self.values, self.judged, low, high) | within(
            self.values, np.maximum(self.digits, self.judged), low, high
        )
        if self.bound.any():
            below, above = (
                (low < self.values) & (self.values <= 0.001),
                (high > self.values) & (self.values >= 0.99),
            )
            fits = np.choose(self.bound + 1, [below, fits, above])
        return fits


@dataclass(frozen=True)
class Earlier:
    """An earlier answer, as it may be used again. NaN where it carries nothing."""

    values: Array
    play: Array  # the unit of its last digit, if the unrounded figure may lie anywhere within
    wrong: Mask

    def only(self, rows: list[int]) -> "Earlier":
        return Earlier(self.values[rows], self.play[rows], self.wrong[rows])

    def over(self, older: "Earlier", blank: Mask) -> "Earlier":
        """This answer, or an older one to the same question where this was left blank."""
        return Earlier(
            np.where(blank, older.values, self.values),
            np.where(blank, older.play, self.play),
            np.where(blank, older.wrong, self.wrong),
        )


def as_earlier(quantity: Quantity, typed: Typed, findings: NDArray[np.object_]) -> Earlier:
    wrong = np.array(
        [[each.verdict in ("wrong", "follow_through") for each in row] for row in findings],
        dtype=bool,
    )
    size = np.abs(rounded(typed.values, typed.judged))
    possible = (quantity.low <= typed.values) & (typed.values <= quantity.high) & (typed.bound == 0)
    trivial = (size == 0) | ((size == 1) & (quantity.form == "coefficient"))
    if quantity.form == "column":
        trivial = np.broadcast_to((np.ptp(size, axis=-1) == 0)[:, None], size.shape)
    usable = possible & ~(trivial & wrong)
    play = 10.0 ** -np.maximum(typed.digits, np.maximum(typed.judged, 2)) * (
        quantity.form != "count"
    )
    return Earlier(np.where(usable, typed.values, np.nan), play * wrong, wrong & usable)


def judge(
    facts: Facts, ask: Ask, key: Array, typed: Typed, earlier: Mapping[str, Earlier]
) -> NDArray[np.object_]:
    """A Finding for each number."""
    findings = np.full(typed.values.shape, UNKNOWN, dtype=object)
    findings[typed.fits(key, key)] = EXACT
    findings[np.isnan(typed.values)] = EMPTY
    restated = ask.part.kind in ("equation", "apa")
    earlier = {id: each for id, each in earlier.items() if restated or id != ask.id}
    given = {
        id: set(np.flatnonzero(np.isfinite(each.values).any(-1)).tolist())
        for id, each in earlier.items()
    }
    pending: dict[frozenset[str], list[int]] = {}
    for student in np.flatnonzero(_open(findings).any(-1)).tolist():
        pending.setdefault(frozenset(id for id in earlier if student in given[id]), []).append(
            student
        )
    rows = max(values.shape[-1] for values in facts.known.values())
    for answered, students in pending.items():
        for chunk in map(list, chunks(students, rows)):
            own = {id: earlier[id].only(chunk) for id in earlier if id in answered}
            findings[chunk] = _Inquiry(
                facts.only(chunk), ask, typed.only(chunk), own, findings[chunk]
            ).concluded()
    return findings


def _open(findings: NDArray[np.object_]) -> Mask:
    return np.array([each is UNKNOWN for each in findings.ravel().tolist()]).reshape(findings.shape)


class _Inquiry:
    """Students whose answer is not the key, and who answered the same earlier parts."""

    def __init__(
        self,
        facts: Facts,
        ask: Ask,
        typed: Typed,
        earlier: Mapping[str, Earlier],
        findings: NDArray[np.object_],
    ) -> None:
        self.ask, self.typed, self.earlier, self.findings = ask, typed, earlier, findings
        self.open = _open(findings)
        ids = [ask.id, *earlier]
        self.few = Panel(facts, ids, FEW_HABITS)
        self.accepted = Accepted(ask, Panel(facts, ids), self.few, frozenset(earlier) - {ask.id})

    def concluded(self) -> NDArray[np.object_]:
        for question in (self.is_honest, self.follows, self.is_coarse, self.is_slip):
            if self.open.any():
                question()
        return self.findings

    def settle(self, where: Mask, finding: Finding) -> None:
        self.findings[where & self.open] = finding
        self.open &= ~where

    def is_honest(self) -> None:
        self.settle(
            self.typed.fits(*self.accepted.span),
            ROUNDED if self.ask.part.tolerance is None else TOLERATED,
        )

    def is_coarse(self) -> None:
        for each in self.accepted.credited:
            self.settle(
                self.typed.fits(each.low, each.high),
                replace(ROUNDED, causes=((each.slip, each.step),)),
            )

    def own_figures(self) -> dict[str, Array]:
        """Each earlier answer as the habits reuse it: as typed, or as it was before rounding."""
        figures = {}
        for id, each in self.earlier.items():
            offset = jitter(id.partition("@")[0])[:FEW_HABITS]
            as_typed = ~np.isnan(each.values) & ((each.play > 0) | each.wrong | (offset <= 0))
            figures[id] = np.where(as_typed, each.values + offset * each.play, self.few[id])
        return figures

    def follows(self) -> None:
        target, figures = self.ask.id, self.own_figures()
        sources = frozenset(figures) - {target}
        reached = [({target}, figures[target])] if target in figures else []
        if sources and not (self.few.long and self.typed.values.shape[-1] > 1):
            value = carried(self.few, figures)
            reached += [
                (way.sources, value(way))
                for way in self.few.routes.knowing(sources).ways(target, sources)
            ]
        following = []
        for used, values in reached:
            low, high = extent(values)
            wrong = {
                id: self.earlier[id].wrong.any(-1, keepdims=True) for id in figures if id in used
            }
            faulty = np.any(list(wrong.values()), axis=0)
            if self.ask.part.tolerance is not None:
                low, high = self.accepted.tolerated(low)[0], self.accepted.tolerated(high)[1]
            stretch = CARRY_STRETCH * (high - low) / 2 * faulty
            fits = self.typed.fits(low - stretch, high + stretch)
            self.settle(fits & ~faulty, ROUNDED)
            following.append((fits & faulty, wrong))
        for fits, wrong in following:
            for student in np.flatnonzero((fits & self.open).any(-1)).tolist():
                finding = Finding(
                    "follow_through",
                    "follow_through",
                    sources=tuple(id for id in wrong if np.take(wrong[id], student)),
                )
                self.findings[student, fits[student] & self.open[student]] = finding
            self.open &= ~fits

    def shows(self, outcome: Outcome) -> Mask:
        typed = self.typed
        fits = typed.fits(outcome.low, outcome.high) & (typed.bound == 0)
        if outcome.slip.vague:
            fits = (
                fits
                & (typed.digits >= 3)
                & within(typed.values, typed.digits, outcome.exact, outcome.exact)
            )
        if outcome.step != self.ask.id:  # too many earlier slips lead near 0 to name one
            fits = fits & (rounded(typed.values, typed.judged) != 0)
        if outcome.slip is DECIMAL_POINT:  # one digit in common is no sign of it
            fits = fits & (np.abs(typed.values) * 10.0**typed.judged >= 5)
        shown: Mask = fits if fits.shape == self.open.shape else fits.any(-1, keepdims=True)
        return shown

    def is_slip(self) -> None:
        typed, exact = self.typed, self.accepted.exact
        plain = typed.bound == 0
        self._name(
            ROUNDED_TOO_FAR,
            plain
            & (typed.digits < typed.judged)
            & within(typed.values, typed.digits, exact, exact),
        )
        found = self.accepted.slips
        if own := {
            id: each
            for id, each in self.own_figures().items()
            if id != self.ask.id and self.earlier[id].wrong.any()
        }:
            found = [*found, *further_outcomes(self.few, self.ask.id, own)]
        causes: dict[tuple[int, int], dict[str, Outcome]] = {}
        # This step's own slips come first, then the general ones, then those of earlier steps.
        for outcome in sorted(found, key=lambda each: each.step != self.ask.id):
            for student, row in np.argwhere(self.shows(outcome) & self.open).tolist():
                named = causes.setdefault((student, row), {})
                if _adds_to(named, outcome, self.ask.id, student):
                    named.setdefault(outcome.slip.code, outcome)
        for place, named in causes.items():
            first = list(named)[:MOST_CAUSES]
            self.findings[place] = Finding(
                "wrong",
                "+".join(first),
                tuple((named[code].slip, named[code].step) for code in first),
            )
            self.open[place] = False
        chopped = np.trunc(exact * 10.0**typed.judged) / 10.0**typed.judged
        self._name(
            CUT_OFF,
            plain
            & (typed.values != 0)
            & (np.abs(chopped - typed.values) <= 1e-12 * np.abs(chopped)),
        )

    def _name(self, slip: Slip, where: Mask) -> None:
        self.settle(where, Finding("wrong", slip.code, ((slip, self.ask.id),)))


def _adds_to(named: Mapping[str, Outcome], outcome: Outcome, target: str, student: int) -> bool:
    """Beside a slip in this step, one in an earlier step is named only if it is the same value."""
    if outcome.slip is SIGN or outcome.slip.code in _SIGN_SLIPS:
        return named.keys().isdisjoint(("sign", *_SIGN_SLIPS))
    here = [each.exact[student] for each in named.values() if each.step == target]
    return (
        outcome.step == target
        or not here
        or any(np.allclose(each, outcome.exact[student], 1e-9, 0) for each in here)
    )
