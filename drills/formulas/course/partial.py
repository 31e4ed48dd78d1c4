"""Correlations with the other predictors taken out: of both sides, or of the predictor alone."""

from drills.formulas.course.correlation import coefficient
from drills.formulas.course.multiple import r_id
from drills.formulas.course.overlap import COLLINEAR
from drills.formulas.dialects import x_named
from drills.formulas.quantity import Quantity, Route, Slip, accepted, identities, precise


def partial_ids(j: int) -> tuple[str, str]:
    """The first predictor's have no number."""
    suffix = str(j) if j > 1 else ""
    return f"partial_r{suffix}", f"semipartial_r{suffix}"


def _overlap_ignored(j: int) -> Slip:
    return Slip(
        "overlap_ignored",
        "Ignored the other predictor",
        r_id("y", j),
        f"{{{r_id('y', j)}}} is the plain correlation, with nothing held constant.",
        final=True,
    )


def _partial(j: int, k: int) -> Quantity:
    partial, semipartial = partial_ids(j)
    other = f"r_y{3 - j}"
    top = f"(r_y{j} - {other} * r_12)"
    by_hand = (
        Route("correlations", f"{top} / sqrt((1 - {other}^2) * (1 - r_12^2))"),
        *accepted(roots=f"{top} / (sqrt(1 - {other}^2) * sqrt(1 - r_12^2))"),
    )
    return coefficient(
        partial,
        f"Partial correlation of {x_named(j)} and y",
        "r_partial",
        "The correlation that is left once the other predictors are held constant.",
        (
            *(by_hand if k == 2 else ()),
            Route("t", f"t_b{j} / sqrt(t_b{j}^2 + df_resid)"),
            *identities(f"beta{j} / sqrt(beta{j}^2 + vif{j} * (1 - r2))"),
        ),
        (
            _overlap_ignored(j),
            Slip(
                "beta_for_partial",
                "Gave β, not the partial correlation",
                f"beta{j}",
                f"{{beta{j}}} is β. The partial correlation has the same top, but another bottom.",
                final=True,
            ),
            Slip(
                "semipartial_for_partial",
                "Gave the semipartial correlation, not the partial",
                semipartial,
                f"{{{semipartial}}} is the semipartial correlation, SPSS's 'Part'. The partial "
                "takes the other predictors out of y too.",
                final=True,
                harmless_at_times=True,
            ),
        ),
        COLLINEAR,
        names="partial, partial correlation, partial r1" if j == 1 else "",
    )


def _formula_slips(j: int) -> tuple[Slip, ...]:
    """In the semipartial correlation's formula for two predictors."""
    own, other = f"r_y{j}", f"r_y{3 - j}"
    top = f"({own} - {other} * r_12)"
    return (
        Slip(
            "other_semipartial",
            "Found the other predictor's semipartial correlation",
            partial_ids(3 - j)[1],
            f"That belongs to {x_named(3 - j)}. For {x_named(j)}, the top starts with {{{own}}}.",
            final=True,
            harmless_at_times=True,
        ),
        Slip(
            "semipartial_bottom",
            "Got the bottom of the semipartial correlation wrong",
            f"{top} | {top} / sqrt(1 - r_12) | {top} / sqrt(1 - {other}^2)",
            "The top is right. For the bottom, square the predictors' correlation, {r_12}, take "
            "that from 1, and find the square root.",
            harmless_at_times=True,
        ),
        Slip(
            "overlap_sign",
            "Lost a sign in the product of the correlations",
            f"({own} + {other} * r_12) / sqrt(1 - r_12^2)",
            f"Multiply {{{other}}} by {{r_12}}, with their signs. Then subtract that from "
            f"{{{own}}}.",
            harmless_at_times=True,
        ),
    )


def _semipartial(j: int, k: int) -> Quantity:
    partial, semipartial = partial_ids(j)
    x, from_beta = x_named(j), f"beta{j} * sqrt(tolerance{j})"
    by_hand = Route("correlations", f"(r_y{j} - r_y{3 - j} * r_12) / sqrt(1 - r_12^2)")
    return coefficient(
        semipartial,
        f"Semipartial correlation of {x} and y",
        "sr",
        f"The correlation of y with the part of {x} that the other predictors do not share. "
        f"Its square is what {x} adds to R².",
        (
            precise(from_beta),
            *([by_hand] if k == 2 else []),
            Route("tolerance", from_beta),
            Route("t", f"t_b{j} * sqrt((1 - r2) / df_resid)"),
        ),
        (
            Slip(
                "partial_for_semipartial",
                "Gave the partial correlation, not the semipartial",
                partial,
                f"{{{partial}}} is the partial correlation, which takes the other predictors out "
                f"of y too. The semipartial, SPSS's 'Part', takes them out of {x} only.",
                final=True,
            ),
            _overlap_ignored(j),
            Slip(
                "beta_for_semipartial",
                "Gave β, not the semipartial correlation",
                f"beta{j}",
                f"{{beta{j}}} is β. Multiply it by the root of the tolerance, {{tolerance{j}}}.",
                final=True,
                harmless_at_times=True,
            ),
            Slip(
                "gave_r_squared",
                "Gave r², not r",
                f"{semipartial}^2",
                f"That is its square, the share of variance that {x} adds.",
                final=True,
            ),
            *(_formula_slips(j) if k == 2 else ()),
        ),
        COLLINEAR,
        names="semipartial, sr, part, part correlation, semipartial r1" if j == 1 else "",
    )


def quantities(k: int) -> list[Quantity]:
    return [declared(j, k) for j in range(1, k + 1) for declared in (_partial, _semipartial)]
