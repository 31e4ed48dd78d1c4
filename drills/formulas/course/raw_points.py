"""Points given in raw variables: with age and age², predict@30 works out 900 for itself."""

import re
from collections.abc import Sequence
from dataclasses import replace

from drills.errors import listed
from drills.formulas.course.multiple import columns, point_of
from drills.formulas.model import Model, Variable
from drills.formulas.quantity import NEVER, Quantity, renaming, usual


def _symbol(name: str, otherwise: str) -> str:
    return name if re.fullmatch(r"[A-Za-z]{1,16}", name) else otherwise


def _coding(variables: Sequence[Variable]) -> str:
    """'In group, a is 0 and b is 1.'"""
    return " ".join(
        f"In {name}, {listed(f'{level} is {place}' for place, level in enumerate(levels))}."
        for name, levels in variables
        if levels
    )


def _summaries(model: Model) -> list[Quantity]:
    return [
        Quantity(
            id,
            f"{'Mean' if function == 'mean' else 'Standard deviation'} of {of}",
            f"{'M' if function == 'mean' else 'SD'}_{_symbol(of, id.removeprefix('summary'))}",
            is_exact=True,
        )
        for id, function, of in model.summaries
    ]


def _column_at(model: Model, j: int, point: str) -> Quantity:
    used = sorted({place for factor in model.columns[j - 1] for place in factor.variables})
    k = len(model.columns)
    return Quantity(
        f"{columns(k)[j - 1]}_at@",
        f"Value of {model.labels[j - 1]}",
        f"x_{j}" if k > 1 else "x_0",
        "The equation takes this term, so work it out from the values in question.",
        usual(model.formula(j), _coding([model.variables[place - 1] for place in used])),
        undefined=f"{model.labels[j - 1]} has no value there",
        point=point,
    )


def through_terms(quantities: Sequence[Quantity], model: Model) -> list[Quantity]:
    """The same quantities. Those at a point of the predictors now take the raw variables."""
    if model.is_plain and model.outcome == "at1":
        return list(quantities)
    k, size = len(model.columns), len(model.variables)
    old = point_of(k)
    new = ",".join(_symbol(own.name, f"v_{i}") for i, own in enumerate(model.variables, 1))
    names: dict[str, str] = {}
    added = _summaries(model)
    for j in range(1, k + 1):
        name = "at" if j == 1 else f"at{j}"
        if re.fullmatch(r"at\d+", model.formula(j)):
            names[name] = model.formula(j)
        else:
            added.append(_column_at(model, j, new))
            names[name] = added[-1].id.rstrip("@")
    names[f"at{k + 1}"] = f"at{size + 1}"
    if model.outcome != "at1":
        added.append(_outcome_at(model, f"{new},y"))
        names[f"at{k + 1}"] = "y_at"
    changed = [
        replace(
            renaming(quantity, names),
            name=quantity.name.replace("x = {at}", "{at}"),
            point=quantity.point.replace(old, new),
            point_levels=tuple(own.levels for own in model.variables),
        )
        if quantity.id.endswith("@") and quantity.point in (old, f"{old},y")
        else quantity
        for quantity in quantities
    ]
    first = next(place for place, quantity in enumerate(changed) if quantity.id == "lift")
    return [*changed[:first], *added, *changed[first:]]


def _outcome_at(model: Model, point: str) -> Quantity:
    raw = f"at{len(model.variables) + 1}"
    return Quantity(
        "y_at@",
        "Observed y on the model's scale",
        "y_0",
        "The model predicts this term, so put the observed value through it too.",
        usual(model.outcome.replace("at1", raw) or raw),
        requires="" if model.outcome else NEVER,
        undefined="the outcome's term has no value for that y alone",
        point=point,
    )
