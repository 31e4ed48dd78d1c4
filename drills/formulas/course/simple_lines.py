"""The rest of ŷ = b₀ + b₁x + b₂w + b₃xw: the intercept at one w, and the slope of w at one x.

w is a number, or two groups. The second figure is then the gap between their lines.
"""

from collections.abc import Sequence
from dataclasses import replace

from drills.formulas.model import Model
from drills.formulas.quantity import Quantity, Slip, accepted, usual


def simple_lines(model: Model) -> list[Quantity]:
    """None, unless the model is just two variables as they stand, and then their product."""
    if len(model.columns) != 3 or len(model.variables) != 2:
        return []
    first, second, product = model.columns
    plain = ("at1", "at2", "is_level(at1, 1)", "is_level(at2, 1)")
    if product != (*first, *second) or not {model.formula(1), model.formula(2)} <= set(plain):
        return []
    if all(variable.levels for variable in model.variables):
        return []
    x, w = (2, 1) if model.variables[0].levels else (1, 2)
    return [_intercept(model, f"b{x}", w), _moderator_slope(model, x, w)]


def from_group_lines(quantities: Sequence[Quantity], model: Model) -> list[Quantity]:
    """With two groups, a prediction or a gap may be worked from the second group's own line."""
    by_id = {quantity.id: quantity for quantity in quantities}
    if "simple_intercept@" in by_id and model.variables[1].levels:
        first, second = "(intercept + b1 * at)", "(simple_intercept@1 + simple_slope@1 * at)"
        for id, formula in (
            ("predict@", f"(1 - at2) * {first} + at2 * {second}"),
            ("moderator_slope@", f"{second} - {first}"),
        ):
            by_id[id] = replace(by_id[id], routes=by_id[id].routes + accepted(own_line=formula))
    return list(by_id.values())


def _intercept(model: Model, slope: str, w: int) -> Quantity:
    moderator, levels = model.variables[w - 1]
    return Quantity(
        "simple_intercept@",
        f"Intercept of the line where {moderator} = {{at}}",
        "a_simple",
        "Where x is 0 the product is 0 too. What is left is the intercept and the other "
        "variable's own term.",
        usual(f"intercept + b{w} * at"),
        (
            Slip(
                "shift_left_out",
                "Gave the model's own intercept",
                "intercept",
                f"{{intercept}} is the intercept only where {moderator} is 0. "
                f"Add {{b{w}}} × {{at}}.",
                final=True,
                harmless_at_times=True,
            ),
            Slip(
                "intercept_left_out",
                "Forgot to add the intercept",
                f"b{w} * at",
                "That is how far this line starts above or below the other. Add {intercept}.",
            ),
            Slip(
                "wrong_coefficient",
                "Used another term's coefficient",
                f"intercept + b3 * at | intercept + {slope} * at | intercept + (b{w} + b3) * at",
                f"Every term with x in it drops out where x is 0. Only {{b{w}}} moves the "
                "intercept.",
            ),
        ),
        scale="sd_y",
        point="w",
        point_levels=(levels,),
    )


def _moderator_slope(model: Model, x: int, w: int) -> Quantity:
    (focal, _), (moderator, levels) = model.variables[x - 1], model.variables[w - 1]
    name = f"Slope of {moderator}"
    purpose = "An interaction works both ways: the moderator's slope depends on x. Put x in."
    if levels:
        name = f"Gap between the lines ({levels[1]} minus {levels[0]})"
        purpose = (
            "The group's coefficient is the gap where x is 0. "
            "Each unit of x changes the gap by the product's coefficient."
        )
    return Quantity(
        "moderator_slope@",
        f"{name} where {focal} = {{at}}",
        "gap" if levels else "b_w",
        purpose,
        usual(f"b{w} + b3 * at"),
        (
            Slip(
                "interaction_ignored",
                "Left out the interaction",
                f"b{w}",
                f"{{b{w}}} holds only where {focal} is 0. Add {{b3}} × {{at}}.",
                final=True,
                harmless_at_times=True,
            ),
            Slip(
                "product_alone",
                "Gave only the interaction's part",
                "b3 * at",
                f"That is how much it has changed since {focal} was 0. Add it to {{b{w}}}.",
                final=True,
            ),
            Slip(
                "moderator_left_out",
                "Did not multiply the interaction by the other variable's value",
                f"b{w} + b3",
                f"The product's coefficient counts once for each unit of {focal}.",
                harmless_at_times=True,
            ),
            Slip(
                "wrong_coefficient",
                "Used another term's coefficient",
                f"b{x} + b3 * at | b{w} + (b{x} + b3) * at",
                f"{{b{x}}} is the slope of {focal}, and has no part in this. "
                f"Use {{b{w}}} and the product's {{b3}}.",
            ),
        ),
        point="x_0",
        point_levels=(model.variables[x - 1].levels,),
    )
