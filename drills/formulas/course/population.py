"""What r says about ρ: Fisher's z, its interval and tests, and the bootstrap."""

from drills import limits
from drills.formulas.course.correlation import PERFECT, coefficient, p_value
from drills.formulas.quantity import Quantity, Route, Slip, accepted, usual


def _fisher(r: str) -> str:
    return f"0.5 * ln((1 + {r}) / (1 - {r}))"


def _rho_limit(side: str, word: str, sign: str) -> tuple[Quantity, Quantity]:
    return (
        Quantity(
            f"z_ci_{side}",
            f"{word} limit on Fisher's scale",
            f"z_{side}",
            "The interval is symmetric on Fisher's scale.",
            usual(f"fisher_z {sign} z_critical * se_z"),
        ),
        coefficient(
            f"r_ci_{side}",
            f"{word} limit for ρ",
            f"ρ_{side}",
            "Turn the limit on Fisher's scale back into a correlation.",
            usual(f"tanh(z_ci_{side})"),
            (
                Slip(
                    "not_transformed_back",
                    "Did not turn Fisher's z back into r",
                    f"z_ci_{side}",
                    f"{{z_ci_{side}}} is still on Fisher's scale. Its tanh is the limit for ρ.",
                ),
                Slip(
                    "interval_around_r",
                    "Built the interval around r, not Fisher's z",
                    f"r {sign} z_critical * se_z",
                    "The margin belongs around Fisher's z = {fisher_z}, not around r. "
                    "Transform back afterwards.",
                ),
                Slip(
                    "limits_swapped",
                    "Swapped the lower and upper limits",
                    f"tanh(2 * fisher_z - z_ci_{side})",
                    "That is the interval's other limit. The lower one goes first.",
                    final=True,
                ),
            ),
        ),
    )


def _bootstrap_limit(side: str, word: str, share: str) -> Quantity:
    return coefficient(
        f"boot_ci_{side}",
        f"{word} bootstrap limit for ρ",
        f"ρ_{side}",
        "Draw the cases again and again with replacement, find r each time, and keep the middle "
        "of those values.",
        (
            Route(
                "usual",
                f"percentile(resampled, {share})",
                note=(
                    "This is a percentile of 2,000 resamples. "
                    "Another run of resamples would differ a little."
                ),
            ),
            # Three standard errors of the percentile, which other resamples may move by.
            *(
                Route(
                    "table",
                    f"percentile(resampled, {share} {sign} 3 * sqrt(alpha / 2000))",
                    "accepted",
                )
                for sign in "+-"
            ),
        ),
    )


QUANTITIES = (
    Quantity(
        "fisher_z",
        "Fisher's z",
        "z_r",
        "Stretch r onto a scale where it varies about normally from sample to sample.",
        usual(_fisher("r")),
        (
            Slip(
                "log_base_10",
                "Used the log key, not ln",
                "0.5 * log10((1 + r) / (1 - r))",
                "That uses the base-10 logarithm. "
                "With the natural one, ln, Fisher's z is {fisher_z}.",
            ),
        ),
        undefined=PERFECT,
        names="zr, fisher",
    ),
    Quantity(
        "se_z",
        "Standard error of Fisher's z",
        "SE(z_r)",
        "It depends on the sample size alone.",
        usual("1 / sqrt(n - 3)") + accepted(root="sqrt(1 / (n - 3))"),
        (
            Slip(
                "se_z_no_root",
                "Forgot the square root in the SE of Fisher's z",
                "1 / (n - 3)",
                "The standard error is 1/√(n − 3) = {se_z}: the root is missing.",
            ),
        ),
        low=0,
        undefined="Fisher's z needs at least 4 cases",
    ),
    Quantity(
        "z_critical",
        "Critical z",
        "z_crit",
        "The z that cuts off α in the two tails together.",
        usual("z_cut(alpha)"),
        low=0,
        either_sign=True,
        one_sided="{sign}z_above(alpha)",
        names="z crit, z*, z star",
    ),
    *_rho_limit("low", "Lower", "-"),
    *_rho_limit("high", "Upper", "+"),
    Quantity(
        "fisher_null@",
        "Fisher's z of ρ = {at}",
        "z_0",
        "Put the null value on the same scale.",
        usual(_fisher("at")),
        undefined="ρ must lie between −1 and 1",
        point="ρ_0",
    ),
    Quantity(
        "z_rho@",
        "z against ρ = {at}",
        "z",
        "How many standard errors r lies from the null value, on Fisher's scale.",
        usual("(fisher_z - fisher_null) / se_z")
        + accepted(root="(fisher_z - fisher_null) * sqrt(n - 3)"),
        (
            Slip(
                "not_transformed",
                "Did not turn the correlations into Fisher's z",
                "(r - at) / se_z",
                "Transform both correlations first: r = {r} becomes {fisher_z}.",
            ),
        ),
        point="ρ_0",
        scale="1",
    ),
    p_value("p_rho@", "the test against ρ = {at}", "z_rho", normal=True),
    Quantity(
        "r_other",
        "Correlation in the other sample",
        "r_2",
        form="coefficient",
        low=-1,
        high=1,
        setting=True,
    ),
    Quantity("n_other", "Size of the other sample", "n_2", form="count", low=4, setting=True),
    Quantity(
        "fisher_other",
        "Fisher's z of the other sample",
        "z_2",
        "Put the other correlation on the same scale.",
        usual(_fisher("r_other")),
        undefined=PERFECT,
    ),
    Quantity(
        "se_difference",
        "Standard error of the difference",
        "SE_diff",
        "Independent samples' variances add up.",
        usual("sqrt(1 / (n - 3) + 1 / (n_other - 3))"),
        low=0,
        undefined="Fisher's z needs at least 4 cases",
    ),
    Quantity(
        "z_difference",
        "z for the difference",
        "z",
        "How many standard errors apart the two correlations are, on Fisher's scale.",
        usual("(fisher_z - fisher_other) / se_difference"),
        (
            Slip(
                "not_transformed",
                "Did not turn the correlations into Fisher's z",
                "(r - r_other) / se_difference",
                "Transform both correlations first: they become {fisher_z} and {fisher_other}.",
            ),
        ),
        scale="1",
    ),
    p_value("p_difference", "the difference", "z_difference", normal=True),
    Quantity(
        "resampled",
        "r in each resample",
        "r_boot",
        "",
        usual("resampled_r(x, y)"),
        form="list",
        quiet=True,
        undefined=(
            f"the bootstrap needs columns that vary, and at most {limits.BOOTSTRAP_ROWS:,} rows"
        ),
    ),
    _bootstrap_limit("low", "Lower", "alpha / 2"),
    _bootstrap_limit("high", "Upper", "1 - alpha / 2"),
)
