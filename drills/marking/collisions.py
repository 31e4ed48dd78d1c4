"""The slips that would be marked correct on a student's data, so that it can be redrawn."""

from collections.abc import Iterator, Sequence

import numpy as np

from drills.exercise import Exercise
from drills.formulas.batches import in_batches
from drills.marking.accepted import Accepted, Mask, accepted_for, chunks
from drills.marking.slips import DECIMAL_POINT
from drills.rounding import Array, rounded

SMALL_SAMPLE = 30  # in a larger one, n for n − 1 moves a later answer less than rounding does


def collisions(exercises: Sequence[Exercise]) -> list[list[str]]:
    """For each exercise, the slips that could be marked correct, as 'part: code'."""

    def of_batch(places: list[int]) -> list[list[str]]:
        found: dict[int, list[str]] = {place: [] for place in places}
        for chunk in chunks(places, len(exercises[places[0]].data.get("y", ()))):
            for accepted in accepted_for([exercises[place] for place in chunk], slip_habits=1):
                for code, students in _colliding(accepted):
                    for student in np.flatnonzero(students).tolist():
                        found[chunk[student]].append(f"{accepted.ask.part.id}: {code}")
        return [list(dict.fromkeys(each)) for each in found.values()]

    return in_batches(exercises, of_batch)


def _colliding(accepted: Accepted) -> Iterator[tuple[str, Mask]]:
    """Each slip, and the students for whom it collides."""
    facts, exact, id = accepted.panel.facts, accepted.exact, accepted.ask.id
    decimals, is_p = accepted.ask.decimals or 0, facts.graph[id].form == "p"
    small = "n" in facts and facts["n"] <= SMALL_SAMPLE

    def typed(values: Array) -> Array:
        """Float noise, which may differ with the batch, must not decide a tie."""
        return rounded(np.round(values, decimals + 7), decimals)

    ranges = [(typed(low), typed(high)) for low, high in accepted.ranges()]
    # Only a slip near the key matters, and rounding moves it much as it moves the key.
    below, above = (
        side - exact if accepted.ask.part.tolerance is None else 0 for side in accepted.span
    )
    # Far under p < .001 all are one answer, as are all slips of a quantity that is always 0.
    telling = ~(is_p & (exact < 0.00025)) & (id != "r_fitted_resid")
    for each in accepted.slips:
        if each.slip.vague or (is_p and each.slip is DECIMAL_POINT):
            continue
        low, high = typed(each.exact + below), typed(each.exact + above)
        hit = telling & np.any([(low <= top) & (bottom <= high) for bottom, top in ranges], axis=0)
        if each.slip.harmless_at_times or each.step != id:
            inert = np.abs(each.exact - exact) <= 1e-9 * np.abs(exact)
            hit &= ~inert & (small | (each.step == id))
        # In a column, one row's chance agreement earns only that row.
        yield each.slip.code, hit.mean(-1) > 0.25 if exact.shape[-1] > 1 else hit.any(-1)
