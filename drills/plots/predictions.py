"""Any model's predictions, drawn over the one or two raw variables that show its shape best."""

from collections.abc import Sequence
from typing import NamedTuple

from drills.errors import listed, mid_sentence
from drills.exercise import Variable
from drills.formulas import Facts
from drills.formulas.model import Model
from drills.plots.catalogue import described, figures
from drills.plots.figure import Figure
from drills.plots.model_lines import Lines, drawn
from drills.plots.sample import Samples
from drills.rounding import Array

MOST_GROUP_LINES = 6


class Raw(NamedTuple):
    values: Array  # a row for each student; groups are counted from 0
    variable: Variable


def has_logged_outcome(facts: Facts) -> bool:
    back = facts.graph.get("predict_back@")
    return back is not None and not back.requires


def predictions(facts: Facts, model: Model, raw: Sequence[Raw], y: Raw) -> list[Figure]:
    """Against the numeric variable that is in most columns. `y` is raw if the model logs it."""
    numeric = [place for place, variable in enumerate(model.variables) if not variable.levels]
    if not numeric:
        return _by_group(raw[0], model.variables[0].levels, y)
    focal = max(numeric, key=lambda place: len(_columns_with(model, place)))
    shown, groups = {"x": raw[focal], "y": y}, tuple[str, ...]()
    columns = ["x" if place == focal else "" for place in range(len(raw))]
    if (other := _second_variable(model, focal)) is not None:
        groups = model.variables[other].levels
        columns[other] = "group" if groups else "x2"
        shown[columns[other]] = raw[other]._replace(values=raw[other].values + bool(groups))
    held = {
        place: raw[place].values.mean(-1, keepdims=True) if place in numeric else 0.0
        for place, column in enumerate(columns)
        if not column
    }
    back, students = has_logged_outcome(facts), len(y.values)
    name = "the model's predictions" + (", transformed back" if back else "")
    samples = Samples(
        {id: own.values for id, own in shown.items()},
        [{id: own.variable for id, own in shown.items()}] * students,
        [groups] * students,
        level=0.95,
    )
    clauses = [
        f"{mid_sentence(raw[place].variable.label)} at "
        + ("its mean" if place in numeric else model.variables[place].levels[0])
        for place in held
    ]
    note = f"The predictions hold {listed(clauses)}." if held else ""
    return described(samples, drawn(samples, Lines(facts, columns, held, back, name), note))


def _columns_with(model: Model, place: int) -> list[set[int]]:
    """The variables of each column that this variable is in."""
    used = [{at - 1 for factor in column for at in factor.variables} for column in model.columns]
    return [own for own in used if place in own]


def _second_variable(model: Model, focal: int) -> int | None:
    """One that is in a product with it, or else one of groups."""
    sharing = sorted(set().union(*_columns_with(model, focal)) - {focal})
    grouping = [place for place, variable in enumerate(model.variables) if variable.levels]
    few = (p for p in [*sharing, *grouping] if len(model.variables[p].levels) <= MOST_GROUP_LINES)
    return next(few, None)


def _by_group(group: Raw, levels: tuple[str, ...], y: Raw) -> list[Figure]:
    """An axis counts two levels from 0, and more from 1."""
    data = {"x": group.values + (len(levels) > 2), "y": y.values}
    variables = {"x": Variable(group.variable.label, 0, levels), "y": y.variable}
    return figures("scatter", data, [variables] * len(y.values))
