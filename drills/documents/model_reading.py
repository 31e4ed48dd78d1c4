"""What each coefficient of a user's model says, in words that suit its term."""

from collections.abc import Callable, Iterator, Sequence
from math import isfinite

from drills.formulas import Facts
from drills.formulas.course.multiple import slope_ids
from drills.formulas.model import Factor, Model
from drills.formulas.wording import in_sentence


def coefficient_readings(
    facts: Facts, names: Sequence[str], is_settled: Callable[[str], bool]
) -> Iterator[str]:
    """`names` are those of the model's columns, then the outcome's."""
    model, ids = facts.graph.model, slope_ids(facts.graph.predictors)
    for j, id in enumerate(ids, 1):
        if not (id in facts and is_settled(id) and isfinite(slope := facts[id].item())):
            continue
        change = _change(facts, j, slope, names[-1])
        if model is None:
            held = ", with the other predictors held constant" if ids[1:] else ""
            yield f"Each extra unit of {names[j - 1]} predicts {change}{held}."
        else:
            yield from _of_column(facts, model, j, names[j - 1], change)


def _change(facts: Facts, j: int, slope: float, outcome: str) -> str:
    """'2.5 units more of score', and as a percentage if that is a logarithm."""
    way = "less" if slope < 0 else "more"
    text = f"{in_sentence(abs(slope))} units {way} of {outcome}"
    percent = f"percent_change{j if facts.graph.predictors > 1 else ''}"
    if facts.graph.model and isfinite(size := abs(facts[percent].item())):
        return f"{text} ({in_sentence(size)}% {way} on its own scale)"
    return text


def _of_column(facts: Facts, model: Model, j: int, name: str, change: str) -> Iterator[str]:
    (first, *rest), own = model.columns[j - 1], _variables(model.columns[j - 1])
    others = [column for i, column in enumerate(model.columns, 1) if i != j]
    sharing = [column for column in others if own & _variables(column)]
    slope = facts[slope_ids(len(model.columns))[j - 1]].item()
    if rest:
        yield (
            f"{name} is an interaction: how much one of its parts predicts depends on the rest. "
            f"Each extra unit of that product predicts {change}."
        )
    elif first.power == 2 and (first._replace(power=1),) in others:
        yield f"{name} bends the curve {'down' if slope < 0 else 'up'}wards.{_turn(facts)}"
    elif first.level is None and any(len(column) == 1 for column in sharing):
        yield f"The coefficient of {name} cannot be read alone, as its variable is in other terms."
    else:
        in_product = any(len(column) > 1 for column in sharing)
        held = ", with the other predictors held constant" if len(others) > len(sharing) else ""
        where = ", where the other part of its interaction is 0" if in_product else ""
        yield f"{_subject(model, first, name)} predicts {change}{where}{held}."


def _variables(column: Sequence[Factor]) -> set[int]:
    return {place for factor in column for place in factor.variables}


def _subject(model: Model, factor: Factor, name: str) -> str:
    if factor.level is None:
        return f"Each extra unit of {name}"
    variable, levels = model.variables[factor.variables[0] - 1]
    return f"Having {variable} '{levels[factor.level]}' rather than '{levels[0]}'"


def _turn(facts: Facts) -> str:
    turn = facts["turning_point"].item()
    return f" The model's curve turns at {in_sentence(turn)}." if isfinite(turn) else ""
