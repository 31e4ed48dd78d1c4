"""Row orders and picked rows on which a slip would show, so that fewer drafts are redrawn.

These only propose. Whether a draft is fair is still decided by its collisions.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from drills.bank import Loaded
from drills.formulas import Facts
from drills.formulas.arithmetic import evaluate
from drills.formulas.batches import facts_of
from drills.formulas.course.correlation import WITHOUT_EACH_ROW
from drills.formulas.expression import parse
from drills.generation.random_data import Draft

INFLUENCE = 0.025  # on r
APART = 0.04  # between residuals, in SDs of y


def with_telling_rows(problem: Loaded, drafts: list[Draft]) -> list[Draft]:
    """The last row matters to r, and a picked row's residual is like no other figure."""
    data, asks = problem.spec.data, [part.ask for part in problem.spec.part]
    picks = [
        name
        for name in problem.spec.pick
        if f"residual@{name}" in asks and problem.spec.pick[name] == "row"
    ]
    if not data or problem.models or data.given or data.lesson or not ("r" in asks or picks):
        return drafts
    facts = facts_of([each.exercise for each in drafts])
    influence = np.abs(evaluate(parse(WITHOUT_EACH_ROW), facts.__getitem__) - facts["r"])
    # Rows are in random order, so the first that will do is a random one.
    lasts, distinct = (influence > INFLUENCE).argmax(-1).tolist(), _distinct(facts)
    found = []
    for each, last, usable in zip(drafts, lasts, distinct, strict=True):
        order = [*range(last), *range(last + 1, len(usable)), last]
        rows = np.flatnonzero(usable[order]) + 1.0
        chosen = {name: rows.item(each.rng.integers(len(rows))) for name in picks if len(rows)}
        columns = {
            name: tuple([column[row] for row in order])
            for name, column in each.exercise.data.items()
        }
        exercise = replace(each.exercise, data=columns, picks=each.exercise.picks | chosen)
        found.append(replace(each, exercise=exercise))
    return found


def _distinct(facts: Facts) -> NDArray[np.bool_]:
    """Rows whose residual is apart from the others', from 0, and from its own deviation."""
    residuals, gap = facts["residuals"], APART * facts["sd_y"]
    alike = (np.abs(residuals[:, :, None] - residuals[:, None, :]) < gap[:, None]).sum(-1)
    return np.asarray((alike == 1) & (np.abs(residuals) > gap) & (np.abs(facts["lift"]) > gap))
