"""Follow-through: where a student's own earlier answers lead."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from drills.formulas.quantity import Quantity
from drills.marking.accepted import Mask
from drills.marking.habits import FEW_HABITS, UNROUNDING, Panel, extent, jitter
from drills.marking.routes import Routes, Way
from drills.marking.slips import carried
from drills.marking.typed import LEAST_DECIMALS, Typed
from drills.rounding import Array, keeping, rounded

STRETCH = 0.4  # of the panel's reach, for the mixes of habits that it does not hold
DIRECT = 4  # steps; further from a right answer, the honest panel has the habit already
Carrier = tuple[Panel, dict[str, Array], dict[Way, Array]]
_AS_TYPED = np.arange(FEW_HABITS) % 3 == 0  # the habits that go on from a right answer as typed


@dataclass(frozen=True)
class Earlier:
    """An earlier answer, as it may be used again. NaN where it carries nothing."""

    values: Array
    play: Array  # the unit of its last digit, anywhere within which the unrounded figure may lie
    wrong: Mask
    loose: Mask  # not the key, so no habit is sure to have gone on from it as typed
    coarse: Mask  # rounded further than the panel's habits round

    def only(self, rows: list[int]) -> "Earlier":
        return Earlier(*(each[rows] for each in vars(self).values()))

    def over(self, older: "Earlier", blank: Mask) -> "Earlier":
        """This answer, or an older one to the same question where this was left blank."""
        pairs = zip(vars(older).values(), vars(self).values(), strict=True)
        return Earlier(*(np.where(blank, old, new) for old, new in pairs))


def as_earlier(quantity: Quantity, typed: Typed, wrong: Mask, inexact: Mask) -> Earlier:
    """What is impossible carries nothing, nor does a wrong answer that makes the rest trivial."""
    size = np.abs(rounded(typed.values, typed.judged))
    possible = (quantity.low <= typed.values) & (typed.values <= quantity.high) & (typed.bound == 0)
    trivial = (size == 0) | ((size == 1) & (quantity.form == "coefficient"))
    if quantity.form == "column":
        trivial = np.broadcast_to((np.ptp(size, axis=-1) == 0)[:, None], size.shape)
    usable = possible & ~(trivial & wrong)
    decimals = np.maximum(np.maximum(typed.digits, typed.judged), LEAST_DECIMALS)
    play = 10.0**-decimals * (quantity.form != "count")
    coarse = (typed.judged < keeping(typed.values, 2, 2)) & (quantity.form != "count")
    values, wrong = np.where(usable, typed.values, np.nan), wrong & usable
    return Earlier(values, play, wrong, inexact, coarse)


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
    reused: Mask  # those who got all right, and may have gone on from them
    loose: Mask

    def reuse_span(self) -> tuple[Array, Array]:
        as_typed = _AS_TYPED[: len(self.values), None, None]
        return extent(np.where(as_typed | self.loose, self.values, np.nan))

    def carry_span(self, share: Array) -> tuple[Array, Array]:
        """Wider than the habits reach, as they are few: at least by a share of the value."""
        low, high = extent(self.values)
        slack = np.maximum(STRETCH * (high - low), share * np.abs(self.values[0]))
        return low - slack, high + slack


def reachings(panel: Panel, target: str, earlier: Mapping[str, Earlier]) -> list[Reaching]:
    figures, sources = own_figures(panel, earlier), frozenset(earlier) - {target}
    wrong = {id: _any([each.wrong]) for id, each in earlier.items()}
    found = []
    if target in figures:  # restated, in an equation or an APA sentence
        own = wrong[target]
        found.append(Reaching(figures[target], {target: own}, own, ~own, own))
    if not sources or (panel.long and panel.facts[target].shape[-1] > 1):
        return found
    ways = _ways(panel.routes.knowing(sources), target, sources, bool(_any(wrong.values()).any()))
    usual: Carrier = panel, figures, {}
    # Rounding again on a fragile route reaches far, and further with each step after it.
    unrounded = {id: each[:UNROUNDING] for id, each in figures.items()}
    careful: Carrier = Panel(panel.facts, [target, *earlier], 1), unrounded, {}
    about = {
        used: (
            *_blamed(used, wrong, panel.routes),
            _any(earlier[id].loose for id in used),
            _any(earlier[id].coarse for id in used),
        )
        for used in {way.sources for way in ways}
    }
    for way in ways:
        whose, faulty, loose, coarse = about[way.sources]
        reused = ~faulty & (coarse | (way.length <= DIRECT))
        if not way.is_fragile and (reused.any() or faulty.any()):
            found.append(Reaching(carried(*usual, way), whose, faulty, reused, loose))
        elif way.is_fragile:  # right only from the very figures typed
            is_last, nobody = way.rule and way.rule.route.use == "fragile", np.zeros_like(faulty)
            found.append(Reaching(carried(*careful, way)[:1], whose, nobody, reused, loose))
            if faulty.any():
                values = carried(*(usual if is_last else careful), way)
                found.append(Reaching(values, whose, faulty, nobody, loose))
    return found


def _any(masks: Iterable[Mask]) -> Mask:
    """For each student, whether any row of any mask is set."""
    return np.asarray(np.hstack(list(masks)).any(-1, keepdims=True))


def _blamed(
    used: frozenset[str], wrong: Mapping[str, Mask], routes: Routes
) -> tuple[dict[str, Mask], Mask]:
    """An answer that is near enough right may still come from a wrong one before it."""
    direct, behind = _any(wrong[id] for id in used), routes.upstream(used)
    found = {id: wrong[id] & (~direct | (id in used)) for id in wrong if id in behind}
    return found, _any(found.values())


@cache
def _ways(routes: Routes, target: str, sources: frozenset[str], thorough: bool) -> list[Way]:
    found = [
        *routes.ways(target, sources),
        *(routes.ways(target, sources, thorough=True) if thorough else ()),
    ]
    return list({frozenset(way.taken.items()): way for way in found}.values())
