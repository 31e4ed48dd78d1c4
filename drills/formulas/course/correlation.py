"""Pearson's r, its test and its interval."""

from drills.formulas.course.describing import RAW_SP, raw_ss
from drills.formulas.quantity import Quantity, Route, Slip, rearranged, usual

CONSTANT = "a constant column has no variation to correlate"
PERFECT = "the points lie exactly on a line (r is 1 or −1), so there is no error to test against"
_WITHOUT_ROW = (
    "(sp - n / (n - 1) * dx * dy) / sqrt((ss_x - n / (n - 1) * dx^2) * (ss_y - n / (n - 1) * dy^2))"
)
T_SLIPS = (
    Slip(
        "t_n_for_df",
        "n in place of n − 2",
        "r * sqrt(n) / sqrt(1 - r^2)",
        "That has n = {n} under the root, where n − 2 = {df_resid} belongs.",
    ),
    Slip(
        "t_r_not_squared",
        "r not squared in t",
        "r * sqrt(n - 2) / sqrt(1 - r)",
        "The bottom needs 1 − r², with r = {r} squared.",
    ),
    Slip(
        "t_no_root",
        "No square root under t",
        "r * sqrt(n - 2) / (1 - r^2)",
        "The bottom needs a square root: √(1 − {r2}).",
    ),
)
GUILFORD = ("slight", "low", "moderate", "high", "very high")


def coefficient(
    id: str,
    name: str,
    symbol: str,
    purpose: str,
    routes: tuple[Route, ...],
    slips: tuple[Slip, ...] = (),
    undefined: str = CONSTANT,
) -> Quantity:
    """A correlation of any kind."""
    return Quantity(
        id, name, symbol, purpose, routes, slips, "coefficient", -1, 1, undefined=undefined
    )


def pearson(a: str, b: str) -> str:
    """r between two columns of deviations."""
    return f"sum({a} * {b}) / sqrt(sum({a}^2) * sum({b}^2))"


def t_of(r: str) -> str:
    return f"{r} * sqrt(n - 2) / sqrt(1 - {r}^2)"


def p_value(id: str, of: str, statistic: str, *routes: Route, normal: bool = False) -> Quantity:
    """The two-sided p of a t statistic, or of a z."""
    p = id.rstrip("@")
    slips = [
        Slip(
            "one_tailed_p",
            "One tail instead of two",
            f"{p} / 2",
            f"That is one tail. The test is two-sided, so both tails count: {{{p}}}.",
        ),
        Slip(
            "p_doubled",
            "A two-sided p doubled again",
            f"2 * {p}",
            f"{{{p}}} already counts both tails, so it needs no doubling.",
        ),
        Slip(
            "normal_for_t",
            "The normal curve in place of t",
            f"z_tails({statistic})",
            "That comes from the normal curve. Use the t distribution with {df_resid} degrees of freedom.",
        ),
        Slip(
            "p_wrong_df",
            "p looked up with the wrong degrees of freedom",
            f"t_tails({statistic}, n - 1)",
            "That has n − 1 degrees of freedom. This test has {df_resid}.",
        ),
    ]
    return Quantity(
        id,
        f"p-value of {of}",
        "p",
        "If the null hypothesis were true, the chance of a result at least this far from it, in either direction.",
        (
            Route(
                "usual", f"z_tails({statistic})" if normal else f"t_tails({statistic}, df_resid)"
            ),
            *routes,
        ),
        tuple(slips[:2] if normal else slips),
        "p",
        0,
        1,
    )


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
                    "A Fisher limit not transformed back",
                    f"z_ci_{side}",
                    f"{{z_ci_{side}}} is still on Fisher's scale. Its tanh is the limit for ρ.",
                ),
                Slip(
                    "interval_around_r",
                    "The margin put around r itself",
                    f"r {sign} z_critical * se_z",
                    "The margin belongs around Fisher's z = {fisher_z}, not around r. Transform back afterwards.",
                ),
            ),
        ),
    )


def _bootstrap_limit(side: str, word: str, share: str) -> Quantity:
    return coefficient(
        f"boot_ci_{side}",
        f"{word} bootstrap limit for ρ",
        f"ρ_{side}",
        "Draw the cases again and again with replacement, find r each time, and keep the middle of those values.",
        (
            Route(
                "usual",
                f"resampled_r(x, y, {share})",
                note="This is a percentile of 2,000 resamples. Another run of resamples would differ a little.",
            ),
            # Three standard errors of the percentile, which other resamples may move by.
            *(
                Route("table", f"resampled_r(x, y, {share} {sign} 3 * sqrt(alpha / 2000))", "table")
                for sign in "+-"
            ),
        ),
        undefined="the bootstrap needs columns that vary, and at most 100,000 rows",
    )


QUANTITIES = (
    coefficient(
        "r",
        "Correlation",
        "r",
        "How closely the points follow a straight line, from −1 to 1.",
        (
            Route("deviations", "sp / sqrt(ss_x * ss_y)"),
            Route("roots", "sp / (sqrt(ss_x) * sqrt(ss_y))"),
            Route("covariance", "cov / (sd_x * sd_y)"),
            Route("z-scores", "sum(zx * zy) / (n - 1)"),
            Route("raw-score", f"({RAW_SP}) / sqrt(({raw_ss('x')}) * ({raw_ss('y')}))"),
            Route("slope", "slope * sd_x / sd_y"),
            *rearranged(
                "beta",
                "sign(slope) * sqrt(r2)",
                "t_r / sqrt(t_r^2 + df_resid)",
                "slope * sqrt(ss_x / ss_y)",
            ),
        ),
        (
            Slip(
                "r_cov_over_n",
                "Covariance over n, SDs over n − 1",
                "r * (n - 1) / n",
                "The covariance was divided by n = {n} but the SDs by n − 1. Use n − 1 in both.",
            ),
            Slip(
                "r_sds_over_n",
                "SDs over n, covariance over n − 1",
                "r * n / (n - 1)",
                "The SDs were divided by n = {n} but the covariance by n − 1. Use n − 1 in both.",
            ),
            Slip(
                "r_over_scores",
                "Divided by the number of scores, not pairs",
                "r / 2",
                "That is half of r: it divides by the number of scores. There are {n} pairs.",
            ),
            Slip(
                "r_no_root",
                "No square root under r",
                "sp / (ss_x * ss_y)",
                "The square root is missing: divide {sp} by √({ss_x} × {ss_y}).",
            ),
            Slip(
                "sign_dropped",
                "The minus sign dropped",
                "abs(r)",
                "The size is right, but y falls as x rises, so r is negative.",
                harmless_at_times=True,
            ),
            Slip(
                "gave_r_squared",
                "r² given for r",
                "r^2 | -(r^2)",
                "That is the size of r². The question asks for r itself: {r}.",
                final=True,
            ),
            Slip(
                "slope_for_r",
                "The slope given for r",
                "slope",
                "{slope} is the slope, which has units. r also takes the spread of y into account.",
                final=True,
            ),
            Slip(
                "uncentred_sums",
                "Raw scores in place of deviations",
                "sum(x * y) / sqrt(sum(x^2) * sum(y^2))",
                "That uses the raw scores. Take off the means, {mean_x} and {mean_y}, first.",
            ),
            Slip(
                "columns_sorted",
                "The columns sorted separately",
                "sum(sorted(dx) * sorted(dy)) / sqrt(ss_x * ss_y)",
                "That is r with each column sorted by itself. Keep each of the {n} pairs together.",
                final=True,
                harmless_at_times=True,
            ),
            Slip(
                "row_dropped",
                "A row left out",
                f"pick({_WITHOUT_ROW}, n)",
                "That is r without the last row. Check that all {n} pairs went in.",
                final=True,
            ),
            Slip(
                "row_dropped",
                "A row left out",
                _WITHOUT_ROW,
                "That is r with one row missing. Check that all {n} pairs went in.",
                final=True,
                vague=True,
            ),
        ),
    ),
    Quantity(
        "guilford",
        "Guilford's band",
        "band",
        "A conventional word for the size of r. What counts as large depends on the field.",
        (
            Route(
                "usual",
                "guilford(abs(r))",
                notes=tuple(
                    (f"guilford == {band}", f"By this convention, band {band} of 5 is '{label}'.")
                    for band, label in enumerate(GUILFORD, 1)
                ),
            ),
        ),
        form="count",
        low=1,
        high=5,
    ),
    Quantity(
        "t_r",
        "t for the correlation",
        "t",
        "How many standard errors r lies from 0.",
        (
            Route("correlation", t_of("r")),
            Route("one-root", "r * sqrt(df_resid / (1 - r^2))"),
            Route("standard-error", "r / sqrt((1 - r2) / df_resid)"),
            Route("slope", "t_slope"),
        ),
        T_SLIPS,
        undefined=PERFECT,
    ),
    p_value("p_r", "the correlation", "t_r", Route("slope", "p_slope")),
    coefficient(
        "r_critical",
        "Critical r",
        "r_crit",
        "A correlation larger than this, of either sign, is significant.",
        usual("t_critical / sqrt(t_critical^2 + df_resid)"),
    ),
    Quantity(
        "fisher_z",
        "Fisher's z",
        "z_r",
        "Stretch r onto a scale where it varies normally from sample to sample.",
        usual(_fisher("r")),
        (
            Slip(
                "log_base_10",
                "The base-10 logarithm in place of ln",
                "0.5 * log10((1 + r) / (1 - r))",
                "That uses the base-10 logarithm. With the natural one, ln, Fisher's z is {fisher_z}.",
            ),
        ),
        undefined=PERFECT,
    ),
    Quantity(
        "se_z",
        "Standard error of Fisher's z",
        "SE(z_r)",
        "It depends on the sample size alone.",
        usual("1 / sqrt(n - 3)"),
        (
            Slip(
                "se_z_no_root",
                "No square root in the SE of Fisher's z",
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
        usual("(fisher_z - fisher_null) / se_z"),
        (
            Slip(
                "not_transformed",
                "Correlations compared without Fisher's z",
                "(r - at) / se_z",
                "Transform both correlations first: r = {r} becomes {fisher_z}.",
            ),
        ),
        point="ρ_0",
    ),
    p_value("p_rho@", "the test against ρ = {at}", "z_rho", normal=True),
    coefficient("r_other", "Correlation in the other sample", "r_2", "", ()),
    Quantity("n_other", "Size of the other sample", "n_2", form="count", low=4),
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
                "Correlations compared without Fisher's z",
                "(r - r_other) / se_difference",
                "Transform both correlations first: they become {fisher_z} and {fisher_other}.",
            ),
        ),
    ),
    p_value("p_difference", "the difference", "z_difference", normal=True),
    _bootstrap_limit("low", "Lower", "alpha / 2"),
    _bootstrap_limit("high", "Upper", "1 - alpha / 2"),
)
