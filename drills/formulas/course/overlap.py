"""What a predictor shares with the others, and what is its own: tolerance and the VIF."""

from collections.abc import Sequence

from drills.formulas.dialects import x_named
from drills.formulas.quantity import Quantity, Route, Slip, accepted, identities, precise, usual

COLLINEAR = "a predictor is constant, or follows exactly from the others"


def own_parts(xs: Sequence[str], deviations: str) -> list[Quantity]:
    """What software does for a slope: it regresses y on the part that no other predictor has."""
    found = [
        Quantity(
            "unshared",
            "Unshared sums of squares",
            "SS_own",
            "",
            usual(f"unshared_ss({deviations})"),
            form="list",
            quiet=True,
            undefined=COLLINEAR,
        )
    ]
    for j in range(1, len(xs) + 1):
        x = x_named(j)
        found += [
            Quantity(
                f"ss_own{j}",
                f"Variation that is {x}'s own",
                f"SS_own{j}",
                f"Software predicts {x} from the other predictors, and keeps what they miss. That "
                f"is {x}'s own part, and this is its sum of squares.",
                usual(f"entry(unshared, {j})"),
                low=0,
                is_exact=True,
                undefined=COLLINEAR,
            ),
            Quantity(
                f"sp_own{j}",
                f"Sum of products of y and {x}'s own part",
                f"SP_own{j}",
                "Software multiplies that part by y's deviation in each row, and adds up. From "
                "here the slope is SP over SS, just as with one predictor.",
                usual(f"entry(slopes * unshared, {j})"),
                is_exact=True,
                undefined=COLLINEAR,
            ),
        ]
    return found


def _inflation(j: int, x: str, k: int) -> tuple[Quantity, ...]:
    r2, tolerance, vif, name = f"r2_others{j}", f"tolerance{j}", f"vif{j}", x_named(j)
    share = f"ss_own{j} / ss_{x}"
    is_pair = k == 2
    return (
        Quantity(
            r2,
            f"R² of {name} on the other predictors",
            f"R_{j}²",
            f"The share of {name}'s variation that the other predictors account for.",
            usual("r_12^2" if is_pair else f"1 - {share}") + accepted(vif=f"1 - 1 / {vif}"),
            (
                Slip(
                    "tolerance_for_shared",
                    "Gave the tolerance, not the shared part",
                    tolerance,
                    f"{{{tolerance}}} is the tolerance, the share that is {name}'s own. "
                    "Take it from 1.",
                    final=True,
                ),
            ),
            form="coefficient",
            low=0,
            high=1,
            undefined=COLLINEAR,
        ),
        Quantity(
            tolerance,
            f"Tolerance of {name}",
            f"Tol_{j}",
            f"The share of {name}'s variation that is its own. Below 0.1 or 0.2 is a warning.",
            (precise(share), Route("usual", f"1 - {r2}")),
            (
                Slip(
                    "shared_for_tolerance",
                    "Did not subtract from 1 for the tolerance",
                    r2,
                    f"{{{r2}}} is the share that the others account for. Tolerance is the rest.",
                ),
                Slip(
                    "vif_for_tolerance",
                    "Gave the VIF, not the tolerance",
                    vif,
                    f"{{{vif}}} is the VIF. The tolerance is 1 divided by it.",
                    final=True,
                ),
                Slip(
                    "overlap_not_squared",
                    "Forgot to square the correlation",
                    f"1 - sqrt({r2})" + (" | 1 - r_12" if is_pair else ""),
                    f"Square the correlation first: R² is {{{r2}}}.",
                ),
                Slip(
                    "model_r2_used",
                    "Used the outcome's R², not the predictor's",
                    "1 - r2",
                    f"That uses the R² of y. Use that of {name} on the other predictors, {{{r2}}}.",
                ),
            ),
            "coefficient",
            0,
            1,
            undefined=COLLINEAR,
            names="tolerance",
        ),
        Quantity(
            vif,
            f"Variance inflation factor of {name}",
            f"VIF_{j}",
            "How many times its slope's variance grows by its overlap with the other predictors.",
            (
                precise(f"ss_{x} / ss_own{j}"),
                *([Route("correlations", "1 / (1 - r_12^2)")] if is_pair else []),
                Route("tolerance", f"1 / {tolerance}"),
                *(() if is_pair else identities(f"entry(inflations, {j})")),
            ),
            (
                Slip(
                    "tolerance_for_vif",
                    "Gave the tolerance, not the VIF",
                    tolerance,
                    f"{{{tolerance}}} is the tolerance. The VIF is 1 divided by it.",
                    final=True,
                ),
                Slip(
                    "one_minus_left_out",
                    "Forgot to subtract from 1",
                    f"1 / {r2}",
                    f"Divide 1 by the share that is left, 1 − {{{r2}}}.",
                ),
            ),
            low=1,
            undefined=COLLINEAR,
            names="VIF",
        ),
    )


def inflations(xs: Sequence[str]) -> list[Quantity]:
    return [quantity for j, x in enumerate(xs, 1) for quantity in _inflation(j, x, len(xs))]
