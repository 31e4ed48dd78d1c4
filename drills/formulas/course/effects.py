"""Reading the coefficients of interactions and curves.

A model's terms say which columns are which. Without terms they are taken in the textbook's order,
and data must bear that out: x₂ is x₁², or x₃ is x₁ × x₂.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from drills.formulas.course.groups import group_means
from drills.formulas.course.simple_lines import simple_lines
from drills.formulas.model import Factor, Model
from drills.formulas.quantity import Quantity, Route, Slip, usual

_SHIFTED = re.compile(r"at\d+(?: - (?P<centre>summary\d+|[\d.]+))?")


def _equals(column: str, formula: str) -> str:
    return f"max(abs({column} - {formula})) <= 0.000001 * max(abs({column}))"


def _at_one_value(formula: str) -> str:
    return re.sub(r"\bat\d+\b", "at", formula)


class _Interaction(NamedTuple):
    slope: str  # the id of the slope that changes
    products: list[tuple[str, str]]  # each product's slope, and what multiplies it
    moderator_slopes: list[str]
    name: str
    levels: tuple[str, ...] = ()  # of the other variable, if it holds groups


def _interaction(model: Model) -> _Interaction | None:
    """The first numeric column that is in products, if one other variable is in them with it."""
    for j, (focal, *rest) in enumerate(model.columns, 1):
        others = {
            i: [factor for factor in factors if factor != focal]
            for i, factors in enumerate(model.columns, 1)
            if i != j and any(set(f.variables) & set(focal.variables) for f in factors)
        }
        with_it = {place for own in others.values() for f in own for place in f.variables}
        if not rest and focal.level is None and len(with_it) == 1 and with_it != {*focal.variables}:
            products = [(f"b{i}", _multiplier(own)) for i, own in others.items()]
            alone = [
                model.columns.index(tuple(f)) for f in others.values() if (*f,) in model.columns
            ]
            moderator, levels = model.variables[min(with_it) - 1]
            if len(levels) == 2 and len(products) == 1:  # the group's number is its indicator
                products = [(products[0][0], "at")]
            name = f"Slope of {model.labels[j - 1]} where {moderator}"
            return _Interaction(f"b{j}", products, [f"b{i + 1}" for i in alone], name, levels)
    return None


def _multiplier(factors: Sequence[Factor]) -> str:
    return _at_one_value(" * ".join(factor.written for factor in factors))


def simple_slope(model: Model | None) -> Quantity:
    found = _interaction(model) if model else None
    b, products, alone, name, levels = found or _Interaction(
        "b1", [("b3", "at")], ["b2"], "Slope of x₁ where x₂"
    )
    change = " + ".join(f"{slope} * {times}" for slope, times in products)
    slips = [
        Slip(
            "interaction_ignored",
            "Left out the interaction",
            b,
            f"{{{b}}} is the slope only where the product term is 0. Add that term's part.",
            final=True,
            harmless_at_times=True,
        ),
        Slip(
            "product_alone",
            "Gave only the interaction's part",
            change,
            f"That is how much the slope changes. Add it to {{{b}}}.",
            final=True,
        ),
        Slip(
            "moderator_left_out",
            "Did not multiply the interaction by the other variable's value",
            f"{b} + {products[0][0]}",
            "The product term's coefficient counts once for each unit of the other variable.",
            harmless_at_times=True,
        ),
    ]
    if len(alone) == len(products):
        pairs = zip(alone, products, strict=True)
        slips.append(
            Slip(
                "moderator_slope_used",
                "Used the other variable's slope",
                f"{b} + {' + '.join(f'{own} * {times}' for own, (_, times) in pairs)}"
                f" | {' | '.join(f'{own} + {change}' for own in alone)}",
                f"The other variable's own coefficient moves the line up or down, and has no part "
                f"in this slope. Use {{{b}}} and the product term's coefficient.",
            )
        )
    return Quantity(
        "simple_slope@",
        f"{name} = {{at}}",
        "b_simple",
        "With an interaction, the slope depends on the other variable. Put its value in.",
        usual(f"{b} + {change}"),
        tuple(slips),
        requires="" if found else _equals("x3", "x * x2"),
        undefined="this needs a numeric predictor, one other variable and their product, as a*b",
        point="w",
        point_levels=(levels,),
        names="conditional slope",
    )


def _quadratic(model: Model) -> tuple[str, str, str] | None:
    """The slopes of u and u², and the centre, for a variable u that is in no other column."""
    for j, (factor, *rest) in enumerate(model.columns, 1):
        square = (factor._replace(power=2),)
        shifted = _SHIFTED.fullmatch(factor.formula)
        uses = sum(any(factor.variables[0] in f.variables for f in own) for own in model.columns)
        if shifted and not rest and factor.power == 1 and square in model.columns and uses == 2:
            return f"b{j}", f"b{model.columns.index(square) + 1}", shifted["centre"] or ""
    return None


def curve(model: Model | None) -> tuple[Quantity, Quantity]:
    found = _quadratic(model) if model else None
    b, bend, centre = found or ("b1", "b2", "")
    start, x = (f"{centre} - ", f"(at - {centre})") if centre else ("-", "at")
    turning_point = Quantity(
        "turning_point",
        "Turning point of the curve",
        "x_turn",
        "The x at which the curve stops rising or falling. It is a peak if the squared term's "
        "coefficient is negative, and a trough if it is positive.",
        usual(f"{start}{b} / (2 * {bend})"),
        (
            Slip(
                "two_left_out",
                "Forgot the 2 in the formula",
                f"{start}{b} / {bend}",
                f"The bottom is twice the squared term's coefficient: 2 × {{{bend}}}.",
            ),
            Slip(
                "coefficients_swapped",
                "Swapped the two coefficients",
                f"{start}{bend} / (2 * {b})",
                f"The plain term's coefficient, {{{b}}}, goes on top. "
                f"The squared term's, {{{bend}}}, goes underneath.",
            ),
        ),
        requires="" if found else _equals("x2", "x^2"),
        undefined="this needs a predictor and its square, as a and a^2, with a in no other term",
        names="vertex, peak, turning",
    )
    slope = replace(
        turning_point,
        id="curve_slope@",
        name="Slope of the curve at {at}",
        symbol="b_curve",
        purpose="A curve's slope changes along it, by twice the squared term's coefficient a unit.",
        routes=(Route("usual", f"{b} + 2 * {bend} * {x}"),),
        slips=(
            Slip(
                "two_left_out",
                "Forgot the 2 in the formula",
                f"{b} + {bend} * {x}",
                f"The squared term counts twice: 2 × {{{bend}}} × x.",
            ),
            Slip(
                "curve_ignored",
                "Left out the x² part",
                b,
                f"{{{b}}} is the slope only where the squared term is 0. Add 2 × {{{bend}}} × x.",
                final=True,
                harmless_at_times=True,
            ),
            Slip(
                "square_kept",
                "Squared x in the slope",
                f"{b} + 2 * {bend} * {x}^2 | {b} + {bend} * {x}^2",
                "x is squared in the prediction, but not in the slope: "
                f"{{{b}}} + 2 × {{{bend}}} × x.",
                harmless_at_times=True,
            ),
        ),
        point="x",
        names="slope at",
    )
    return turning_point, slope


def quantities(k: int, model: Model | None) -> list[Quantity]:
    return [
        *group_means(k, model),
        *(curve(model) if k > 1 else ()),
        *([simple_slope(model)] if k > 2 else []),
        *(simple_lines(model) if model else ()),
    ]
