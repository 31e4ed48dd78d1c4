"""Effect size, power and sample size."""

from drills.formulas.quantity import Quantity, Slip, usual

QUANTITIES = (
    Quantity(
        "f2",
        "Effect size f²",
        "f²",
        "The variance accounted for, against the variance left over.",
        usual("r2 / (1 - r2)"),
        (
            Slip("r2_for_f2", "Gave R², not f²", "r2", "{r2} is R². Divide it by 1 − R²."),
            Slip(
                "f2_r_not_squared",
                "Forgot to square r in the formula for f²",
                "abs(r) / (1 - abs(r))",
                "Square r first: R² is {r2}.",
            ),
            Slip(
                "f_for_f2",
                "Gave f, not f²",
                "sqrt(f2)",
                "That is f, which some software asks for. Its square is {f2}.",
                final=True,
            ),
        ),
        low=0,
        undefined="the fit is perfect, so no variance is left over",
        names="f squared, cohen f²",
    ),
    Quantity(
        "target_power",
        "Power wanted",
        "1 − β",
        low=0,
        high=1,
        is_exact=True,
        setting=True,
        default=0.8,
    ),
    Quantity(
        "power",
        "Power",
        "power",
        "The chance of a significant result, if the true effect has this size.",
        usual(
            "f_power(f2, predictors, df_resid, alpha)",
            "Software finds this from the noncentral F distribution, with λ = f² × n. Plan with "
            "an effect chosen beforehand: power from a sample's own effect adds nothing to its p.",
        ),
        (
            Slip(
                "miss_for_power",
                "Gave the chance of missing the effect, not of finding it",
                "1 - power",
                "That is the chance of missing the effect. Power is the rest, {power}.",
                final=True,
            ),
        ),
        "coefficient",
        0,
        1,
    ),
    Quantity(
        "df_needed",
        "Residual degrees of freedom needed",
        "v",
        "The residual degrees of freedom at which power reaches the target.",
        usual("f_df_for(f2, predictors, alpha, target_power)", "Software searches for this value."),
        low=0,
        undefined="no sample is large enough to detect so small an effect",
    ),
    Quantity(
        "n_needed",
        "Sample size needed",
        "n",
        "Round the degrees of freedom up, then add one case for each coefficient.",
        usual(
            "ceil(df_needed) + predictors + 1", "Power software calls the number of predictors u."
        ),
        (
            Slip(
                "df_for_n",
                "Stopped at v, which is not the sample size",
                "df_needed | ceil(df_needed)",
                "{df_needed} is the residual degrees of freedom. "
                "Round it up, then add one for each predictor and one for the intercept.",
            ),
            Slip(
                "n_one_short",
                "Came out one case short",
                "n_needed - 1",
                "One short: round {df_needed} up, never down, and count the intercept as well as "
                "the predictors.",
            ),
        ),
        "count",
        low=3,
    ),
)
