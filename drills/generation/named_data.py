"""The rows of a problem with named models: built or sampled, and then with their gaps."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from drills.bank import Loaded
from drills.bank.schema import Data, Story
from drills.bank.variables import measures_of, named_variables
from drills.errors import DrillsError
from drills.exercise import BLANK, Variable
from drills.rounding import Array, decimals_of
from drills.simulation import Scale
from drills.simulation.built import built, on_log_scale, on_scale
from drills.simulation.columns import standard
from drills.simulation.design import check_scale


def built_columns(
    data: Data,
    story: Story,
    scales: Mapping[str, Scale],
    known: Mapping[str, float],
    n: int,
    rng: Generator,
) -> dict[str, Array]:
    """Each variable from its formula, or else from noise. Later ones use it as it is printed."""
    measures, columns = measures_of(story), {}
    scores: dict[str, Array | float] = dict(known)
    if ends := data.r or story.r:
        scores["r"] = rng.uniform(ends[0], ends[1]) * (
            -1 if data.r and sum(story.r or ()) < 0 else 1
        )
    for id in [*(id for id in scales if id not in data.build), *data.build]:
        check_scale(scales[id], n, f"'{measures[id].name}'")
        own = built(data.build.get(id, "noise"), scores, n, rng)
        if measures[id].log:
            columns[id] = on_log_scale(own, scales[id])
            scores[id] = standard(np.log(columns[id]))
        else:
            columns[id] = on_scale(own, scales[id])
            scores[id] = columns[id] if measures[id].levels else standard(columns[id])
    return {id: columns[id] for id in scales}


def with_gaps(
    columns: Mapping[str, Array], data: Data, whole_rows: int, rng: Generator
) -> dict[str, Array]:
    """Each variable loses its share of values, in rows of its own.

    The first `whole_rows` have no gap, so each has one number in the file and in every model.
    """
    has_gap = (np.array(list(columns.values())) == BLANK).any(axis=0)
    n, first = len(has_gap), np.flatnonzero(~has_gap)[:whole_rows]
    if len(first) < whole_rows:
        raise DrillsError("The sample has too few complete rows.")
    order = np.concatenate([first, np.delete(np.arange(n), first)])
    found = {id: column[order] for id, column in columns.items()}
    free = whole_rows + rng.permutation(n - whole_rows)
    for id, share in data.missing.items():
        count = max(round(share * n), 1)
        found[id] = np.where(np.isin(np.arange(n), free[:count]), BLANK, found[id])
        free = free[count:]
    return found


def variables_for(
    problem: Loaded, story: Story, columns: Mapping[str, Array]
) -> dict[str, Variable]:
    """With the decimals that the values need, and the code of each numeric one that has gaps."""
    code, variables = (problem.spec.data or Data()).missing_code, named_variables(story)
    for id, column in columns.items():
        variable, present = variables[id], column[column != BLANK]
        if code is not None and code in present and not variable.is_group:
            raise DrillsError(f"The missing code {code} is also a value of {variable.column}.")
        printed = decimals_of(present)
        variables[id] = replace(
            variable,
            decimals=max(variable.decimals, 15 if printed is None else printed),
            missing_code=code if len(present) < len(column) and not variable.is_group else None,
        )
    return {id: variables[id] for id in columns}
