"""The course's tests, made one-sided. Intervals, F tests and power stay as they are."""

from collections.abc import Sequence
from dataclasses import replace

from drills.formulas.quantity import Quantity, Route, Slip, renaming, usual

ALTERNATIVES = {"two-sided": 0, "greater": 1, "less": -1}
TWO_SIDED = "_two_sided"


def one_sided(quantities: Sequence[Quantity], alternative: int) -> list[Quantity]:
    """Each test keeps its id. What needs its two-sided form, as an interval does, gets a copy."""
    names = {
        (name := quantity.id.rstrip("@")): name + TWO_SIDED
        for quantity in quantities
        if quantity.one_sided
    }
    found = []
    for quantity in quantities:
        two_sided = quantity if quantity.form == "list" else renaming(quantity, names)
        if quantity.one_sided:
            name = quantity.id.rstrip("@")
            found.append(replace(two_sided, id=quantity.id.replace(name, names[name]), names=""))
            found.append((_p_value if quantity.form == "p" else _critical)(quantity, alternative))
        else:
            found.append(two_sided)
    return found


def from_two_sided(p: str) -> tuple[Quantity, Quantity]:
    """A printed p of .08 is .04 if the result goes the predicted way, and .96 if it does not."""
    half, rest = f"{p} / 2", f"1 - {p} / 2"
    not_halved = Slip(
        "two_tailed_p",
        "Counted both tails, not one",
        p,
        "That is the two-sided p, which software prints. A one-sided test counts only the tail "
        "that was predicted.",
    )
    as_predicted = Quantity(
        f"{p}_as_predicted",
        "One-sided p of a result that goes the predicted way",
        "p_one",
        "The predicted tail holds half of the two-sided p.",
        usual(half),
        (
            not_halved,
            Slip(
                "wrong_tail",
                "Used the wrong tail",
                rest,
                "That is the other tail. The result goes the predicted way, so half of the "
                "two-sided p is all that is needed.",
            ),
            Slip(
                "p_doubled",
                "Doubled a p that already had both tails",
                f"2 * {p}",
                f"{{{p}}} counts both tails. One tail holds half of it, not twice as much.",
            ),
        ),
        "p",
        0,
        1,
    )
    not_as_predicted = Quantity(
        f"{p}_not_as_predicted",
        "One-sided p of a result that goes the other way",
        "p_one",
        "The predicted tail holds everything except half of the two-sided p.",
        usual(rest),
        (
            not_halved,
            Slip(
                "halved_against_prediction",
                "Halved p although the result goes the other way",
                half,
                "Half of the two-sided p is right only when the result goes the predicted way. "
                "This one goes the other way, so take that half from 1.",
            ),
            Slip(
                "complement_not_halved",
                "Took p from 1 without halving it",
                f"1 - {p}",
                f"{{{p}}} counts both tails. Halve it before you take it from 1.",
            ),
        ),
        "p",
        0,
        1,
    )
    return as_predicted, not_as_predicted


def _p_value(quantity: Quantity, alternative: int) -> Quantity:
    tail, other, way = ("upper", "lower", "high") if alternative > 0 else ("lower", "upper", "low")
    p, formula = quantity.id.rstrip("@"), quantity.one_sided
    usual = quantity.routes[0]
    return replace(
        quantity,
        name=f"One-sided {quantity.name}",
        purpose=f"If the null hypothesis were true, the chance of a result at least this {way}. "
        f"Only the {tail} tail counts, because the alternative points that way.",
        routes=(replace(usual, formula=formula.format(tail=tail)),),
        slips=(
            Slip(
                "two_tailed_p",
                "Counted both tails, not one",
                p + TWO_SIDED,
                f"That is the two-sided p, which software prints. Only the {tail} tail counts "
                f"here: {{{p}}}.",
            ),
            Slip(
                "wrong_tail",
                "Used the wrong tail",
                formula.format(tail=other),
                f"That is the {other} tail, and the alternative points to the {tail} one. Half of "
                "the two-sided p is right only when the result goes the predicted way.",
            ),
            Slip(
                "p_halved_twice",
                "Halved a p that was already one-sided",
                f"{p} / 2",
                f"{{{p}}} is already one tail, so it needs no halving.",
            ),
        ),
    )


def _critical(quantity: Quantity, alternative: int) -> Quantity:
    """It has the sign of its tail."""
    tail, way, sign = ("upper", "above", "") if alternative > 0 else ("lower", "below", "-")
    id, formula = quantity.id, quantity.one_sided.format(sign=sign)
    tables = [
        replace(route, formula=sign + route.formula.replace("t_cut", "t_above"))
        for route in quantity.routes
        if route.name == "table"
    ]
    normal = [
        replace(
            slip,
            formulas=f"{sign}z_above(alpha)",
            feedback="That is the normal distribution's cut-off. Look up t with {df_resid} degrees "
            f"of freedom: {{{id}}}.",
        )
        for slip in quantity.slips
        if slip.code == "z_for_t"
    ]
    return replace(
        quantity,
        name=f"{quantity.name}, one-sided",
        purpose=f"All of α lies in the {tail} tail, so a result {way} this is significant. "
        "A two-tailed table has it under twice α.",
        routes=(Route("usual", formula), *tables),
        slips=(
            Slip(
                "two_tailed_critical",
                "Looked up two tails, not one",
                f"{id}{TWO_SIDED} | -{id}{TWO_SIDED}",
                f"That splits α between both tails. With all of it in one, it is {{{id}}}.",
            ),
            Slip(
                "wrong_tail",
                "Used the wrong tail",
                f"-{id}",
                f"The size is right, but the alternative points to the {tail} tail: {{{id}}}.",
                covers=("sign",),
            ),
            *normal,
        ),
        low=-quantity.high,
        either_sign=False,
    )
