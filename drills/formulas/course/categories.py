"""Correlations with a binary or ordinal variable."""

from drills import limits
from drills.formulas.course.correlation import coefficient
from drills.formulas.quantity import Quantity, Route, Slip, accepted, identities, usual

_ORDINAL = f"from 2 to {limits.LATENT_CATEGORIES} ordered categories"


def _group(code: int) -> tuple[Quantity, ...]:
    member = f"group_{code}"
    return (
        Quantity(
            member,
            f"Group {code}",
            f"g_{code}",
            f"1 for a case in group {code}, and 0 for any other.",
            usual(f"in_group(x, {code})"),
            form="column",
            quiet=True,
            undefined="x must have exactly two values, such as 0 and 1",
        ),
        Quantity(
            f"n_{code}",
            f"Size of group {code}",
            f"n_{code}",
            f"Count its cases: g is 1 for a case in group {code}, and 0 for any other.",
            usual(f"sum({member})"),
            form="count",
            low=1,
        ),
        Quantity(
            f"mean_{code}",
            f"Mean of group {code}",
            f"M_{code}",
            "Add this group's scores and divide by its size.",
            usual(f"sum({member} * y) / n_{code}"),
        ),
        Quantity(
            f"sd_{code}",
            f"SD of group {code}",
            f"s_{code}",
            "The spread of this group about its own mean.",
            usual(f"sqrt(sum({member} * (y - mean_{code})^2) / (n_{code} - 1))"),
            low=0,
            undefined="the group has one case",
        ),
    )


def _latent(id: str, symbol: str, first: str, scales: str, needs: str) -> Quantity:
    note = (
        "Software tries values of ρ and of the cut points together, and keeps those that make the "
        "data likeliest (full maximum likelihood)."
    )
    return coefficient(
        id,
        f"{id.capitalize()} correlation",
        symbol,
        f"The correlation of two normal variables, assuming that {scales}.",
        usual(f"ml_{id}({first}, y)", note),
        (
            Slip(
                "pearson_for_latent",
                "Gave Pearson's r on the category numbers",
                "r",
                "{r} is Pearson's r on the category codes. "
                "The question is about the traits behind them.",
                final=True,
            ),
        ),
        needs,
    )


QUANTITIES = (
    *(quantity for same_step in zip(_group(0), _group(1), strict=True) for quantity in same_step),
    Quantity(
        "sd_pooled",
        "Pooled SD",
        "s_p",
        "The spread within the two groups together.",
        (
            Route(
                "precise",
                "sqrt(sum((y - group_0 * mean_0 - group_1 * mean_1)^2) / (n - 2))",
                "precise",
            ),
            Route("usual", "sqrt(((n_0 - 1) * sd_0^2 + (n_1 - 1) * sd_1^2) / (n_0 + n_1 - 2))"),
            *identities("rse"),
        ),
        low=0,
    ),
    Quantity(
        "cohen_d",
        "Cohen's d",
        "d",
        "The difference between the group means, in pooled SDs.",
        usual("(mean_1 - mean_0) / sd_pooled") + identities("t_r * sqrt(1 / n_0 + 1 / n_1)"),
        (
            Slip(
                "overall_sd_for_pooled",
                "Used everyone's SD, not the SD within the groups",
                "(mean_1 - mean_0) / sd_y",
                "{sd_y} includes the gap between the groups. Divide by the pooled SD, {sd_pooled}.",
            ),
        ),
        undefined="y does not vary within the groups",
        names="d, cohen's d",
    ),
    coefficient(
        "point_biserial",
        "Point-biserial correlation",
        "r_pb",
        "Pearson's r, with the two groups coded 0 and 1.",
        (
            Route("means", "(mean_1 - mean_0) / sd_y * sqrt(n_0 * n_1 / (n * (n - 1)))"),
            Route("correlation", "r"),
            Route("t", "t_r / sqrt(t_r^2 + df_resid)"),
            *accepted(root="sign(t_r) * sqrt(t_r^2 / (t_r^2 + df_resid))"),
            Route("d", "cohen_d / sqrt(cohen_d^2 + (n_0 + n_1) * (n_0 + n_1 - 2) / (n_0 * n_1))"),
        ),
        (
            Slip(
                "d_for_r",
                "Gave Cohen's d, not r",
                "cohen_d",
                "{cohen_d} is Cohen's d, which can pass 1. Convert it to a correlation.",
                final=True,
            ),
            Slip(
                "gave_r_squared",
                "Gave r², not r",
                "point_biserial^2",
                "That is the square. The correlation itself is {point_biserial}.",
                final=True,
            ),
        ),
        names="rpb",
    ),
    _latent(
        "polyserial",
        "ρ_ps",
        "zx",
        "y's categories are slices of one of them",
        f"y must have {_ORDINAL}",
    ),
    _latent(
        "polychoric",
        "ρ_pc",
        "x",
        "each item's categories are slices of one",
        f"x and y must each have {_ORDINAL}",
    ),
    _latent(
        "tetrachoric",
        "ρ_tet",
        "x",
        "each yes-or-no item cuts one in two",
        "x and y must each have exactly two values",
    ),
)
