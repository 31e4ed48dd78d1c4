"""Hierarchical regression: what the last step's predictors add to R², and the test of it."""

from drills.formulas.course.fit import FLAT_Y, NO_ERROR
from drills.formulas.course.multiple import deviations
from drills.formulas.course.overlap import COLLINEAR
from drills.formulas.quantity import Quantity, Route, Slip, accepted, precise, usual

_ONE_ADDED = "added == 1"
_OVERLAP_IGNORED = Slip(
    "overlap_ignored",
    "Ignored the other predictor",
    "r_y2^2",
    "That is all that x₂ accounts for on its own. What it adds to x₁ is the square of its "
    "semipartial correlation, {semipartial_r2}.",
    final=True,
    harmless_at_times=True,
)


def _reduced(k: int) -> tuple[Quantity, ...]:
    """The model before the last step."""
    gained = f"ss_of_last(dy, added, {deviations(k)})"
    alone = Route("correlation", "r_y1^2", only_if=_ONE_ADDED)
    return (
        Quantity(
            "added",
            "Number of predictors added in the last step",
            "q",
            slips=(
                Slip(
                    "whole_for_change",
                    "Gave the whole model's figure, not the change",
                    "predictors",
                    "{predictors} counts every predictor. Count only those that the step adds.",
                    final=True,
                    harmless_at_times=True,
                ),
            ),
            form="count",
            low=1,
            high=k,
            is_exact=True,
            setting=True,
            default=1,
            names="q, df change, predictors added",
        ),
        Quantity(
            "ss_resid_reduced",
            "Residual sum of squares of the smaller model",
            "SS_smaller",
            "The variation left over before the last step's predictors go in.",
            usual(
                f"ss_without_last(dy, added, {deviations(k)})",
                "Software fits the model again without them, on the same cases.",
            ),
            low=0,
            undefined=COLLINEAR,
            names="SSE reduced, RSS reduced",
        ),
        Quantity(
            "ss_change",
            "Sum of squares gained",
            "SS_change",
            "How much less variation is left over once the added predictors are in.",
            (precise(gained), *usual("ss_resid_reduced - ss_resid")),
            low=0,
            undefined=COLLINEAR,
            is_difference=True,
        ),
        Quantity(
            "r2_reduced",
            "R² of the smaller model",
            "R_smaller²",
            "The share of y's variation that is accounted for before the last step.",
            (
                *([alone] if k == 2 else []),
                Route("residuals", "1 - ss_resid_reduced / ss_total"),
            ),
            (
                Slip(
                    "other_model",
                    "Used the wrong model",
                    "r2",
                    "{r2} belongs to the larger model, with every predictor in it.",
                    final=True,
                ),
            ),
            "coefficient",
            0,
            1,
            undefined=FLAT_Y,
            names="R² before, R² smaller, R² step 1, R² model 1",
        ),
        Quantity(
            "f_reduced",
            "F of the smaller model",
            "F_smaller",
            "The overall F before the last step.",
            usual("(r2_reduced / (predictors - added)) / ((1 - r2_reduced) / (df_resid + added))"),
            low=0,
            undefined="the smaller model has no predictors, or fits every case exactly",
        ),
    )


def _change(k: int) -> tuple[Quantity, ...]:
    return (
        Quantity(
            "r2_change",
            "Change in R²",
            "ΔR²",
            "The extra share of y's variation that the added predictors account for.",
            (
                precise("ss_change / ss_total"),
                Route("usual", "r2 - r2_reduced"),
                Route("anova", "ss_change / ss_total"),
                Route("semipartial", f"semipartial_r{k}^2", only_if=_ONE_ADDED, cost=1),
            ),
            (
                Slip(
                    "whole_for_change",
                    "Gave the whole model's figure, not the change",
                    "r2",
                    "{r2} is the larger model's R². Take off the smaller one's, {r2_reduced}.",
                    final=True,
                ),
                Slip(
                    "other_model",
                    "Used the wrong model",
                    "r2_reduced",
                    "{r2_reduced} is the smaller model's R². Take it from the larger one's, {r2}.",
                    final=True,
                ),
                Slip(
                    "change_in_r",
                    "Gave the change in R, not in R²",
                    "sqrt(r2) - sqrt(r2_reduced)",
                    "That is the change in R. Subtract the squares: {r2} − {r2_reduced}.",
                ),
                Slip(
                    "adjusted_change",
                    "Used adjusted R², not plain R², for the change",
                    "adj_r2 - (1 - (1 - r2_reduced) * (n - 1) / (df_resid + added))",
                    "That compares the adjusted R² of the two models. Use the plain ones: "
                    "{r2} − {r2_reduced}.",
                    final=True,
                    in_output=True,
                ),
                Slip(
                    "change_over_leftover",
                    "Divided the gain by a residual sum of squares, not the total",
                    "ss_change / ss_resid_reduced | ss_change / ss_resid",
                    "R² is a share of all the variation: divide {ss_change} by the total sum of "
                    "squares, {ss_total}.",
                    final=True,
                    harmless_at_times=True,
                ),
                *([_OVERLAP_IGNORED] if k == 2 else []),
            ),
            "coefficient",
            0,
            1,
            undefined=FLAT_Y,
            is_difference=True,
            names="ΔR², delta R², R square change, R squared change",
        ),
        Quantity(
            "f_change",
            "F for the change",
            "F_change",
            "The gain for each added predictor, against the variance that is still left over.",
            (
                precise("(ss_change / added) / ms_resid"),
                Route("usual", "(r2_change / added) / ((1 - r2) / df_resid)"),
                Route("anova", "(ss_change / added) / ms_resid"),
                *accepted(product="r2_change * df_resid / ((1 - r2) * added)"),
                Route("identity", f"t_b{k}^2", "identity", _ONE_ADDED, cost=1),
            ),
            (
                Slip(
                    "whole_for_change",
                    "Gave the whole model's figure, not the change",
                    "f",
                    "{f} tests all the predictors together. This F tests only those added.",
                    final=True,
                ),
                Slip(
                    "change_not_per_predictor",
                    "Did not divide by the number of predictors added",
                    "r2_change / ((1 - r2) / df_resid)",
                    "Divide the gain, {r2_change}, by the number of predictors added, {added}.",
                    harmless_at_times=True,
                ),
                Slip(
                    "change_over_all_predictors",
                    "Divided by all the predictors, not just those added",
                    "(r2_change / predictors) / ((1 - r2) / df_resid)",
                    "Divide the gain by the number of predictors added, {added}, not by all "
                    "{predictors}.",
                    harmless_at_times=True,
                    covers=("whole_for_change",),
                ),
                Slip(
                    "smaller_model_error",
                    "Used the smaller model's leftover, not the larger one's",
                    "(r2_change / added) / ((1 - r2_reduced) / df_resid)"
                    " | (r2_change / added) / ((1 - r2_reduced) / (df_resid + added))",
                    "The bottom is what the larger model leaves: (1 − {r2}) / {df_resid}.",
                ),
                Slip(
                    "other_model",
                    "Used the wrong model",
                    "f_reduced",
                    "{f_reduced} tests the first step. Read the row for the step that is added.",
                    final=True,
                    in_output=True,
                ),
                Slip(
                    "change_and_whole_mixed",
                    "Mixed up R² and the change in R²",
                    "(r2_change / added) / ((1 - r2_change) / df_resid)"
                    " | (r2 / added) / ((1 - r2) / df_resid)",
                    "The top takes the change, {r2_change}. The bottom takes the larger model's "
                    "whole R², {r2}.",
                    harmless_at_times=True,
                ),
                Slip(
                    "leftover_not_per_df",
                    "Did not divide the leftover by its degrees of freedom",
                    "(r2_change / added) / (1 - r2) | (r2_change / added) / (1 - r2) / df_resid",
                    "Work out the bottom by itself first: what is left over, divided by its "
                    "{df_resid} degrees of freedom. Then divide the top by that.",
                ),
            ),
            low=0,
            undefined=NO_ERROR,
            scale="1",
            names="ΔF, delta F, partial F",
        ),
        Quantity(
            "p_f_change",
            "p-value of the change",
            "p",
            "If the added predictors were of no use, the chance of an F at least this large.",
            usual("f_tail(f_change, added, df_resid)"),
            (
                Slip(
                    "whole_for_change",
                    "Gave the whole model's figure, not the change",
                    "p_f",
                    "That p tests all the predictors together. This one tests only those added.",
                    final=True,
                    harmless_at_times=True,
                ),
                Slip(
                    "p_wrong_df",
                    "Looked up p with the wrong degrees of freedom",
                    "f_tail(f_change, predictors, df_resid)",
                    "The first degrees of freedom are the number of predictors added, {added}.",
                    harmless_at_times=True,
                ),
            ),
            "p",
            0,
            1,
            names="p change, sig F change",
        ),
    )


def quantities(k: int) -> list[Quantity]:
    return [*_reduced(k), *_change(k)]
