"""Pearson's r and its test."""

from drills.formulas.course.describing import RAW_SP, raw_ss
from drills.formulas.quantity import Quantity, Route, Slip, accepted, usual

CONSTANT = "a constant column has no variation to correlate"
PERFECT = "the points lie exactly on a line, so there is no error to test against"
SAME_TEST = "With one predictor, the test of r and the test of the slope are the same test."
WITHOUT_EACH_ROW = (
    "(sp - n / (n - 1) * dx * dy) / sqrt((ss_x - n / (n - 1) * dx^2) * (ss_y - n / (n - 1) * dy^2))"
)
T_SLIPS = (
    Slip(
        "t_n_for_df",
        "Used n instead of n − 2",
        "r * sqrt(n) / sqrt(1 - r^2)",
        "That has n = {n} under the root, where n − 2 = {df_resid} belongs.",
        covers=("df_n",),
    ),
    Slip(
        "t_r_not_squared",
        "Forgot to square r in the formula for t",
        "r * sqrt(n - 2) / sqrt(1 - r)",
        "The bottom needs 1 − r², with r = {r} squared.",
    ),
    Slip(
        "t_no_root",
        "Forgot the square root in t",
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
    *,
    names: str = "",
) -> Quantity:
    """A correlation of any kind."""
    return Quantity(
        id,
        name,
        symbol,
        purpose,
        routes,
        slips,
        "coefficient",
        -1,
        1,
        undefined=undefined,
        names=names,
    )


def direction(id: str, of: str, *alike: str, names: str = "") -> Quantity:
    """The sign that these quantities share. It picks the root where a square is undone."""
    return Quantity(
        id,
        f"Direction of {of}",
        "direction",
        "1 if it is positive, and −1 if it is negative.",
        tuple(Route("identity", f"sign({each})", "identity") for each in alike),
        form="count",
        low=-1,
        high=1,
        names=names,
    )


def pearson(a: str, b: str) -> str:
    """r between two columns of deviations."""
    return f"sum({a} * {b}) / sqrt(sum({a}^2) * sum({b}^2))"


def t_of(r: str) -> str:
    return f"{r} * sqrt(n - 2) / sqrt(1 - {r}^2)"


def tail_slips(p: str) -> tuple[Slip, ...]:
    return (
        Slip(
            "one_tailed_p",
            "Counted one tail, not both",
            f"{p} / 2",
            f"That is one tail. The test is two-sided, so both tails count: {{{p}}}.",
        ),
        Slip(
            "p_doubled",
            "Doubled a p that already had both tails",
            f"2 * {p}",
            f"{{{p}}} already counts both tails, so it needs no doubling.",
        ),
    )


def p_value(
    id: str, of: str, statistic: str, *routes: Route, normal: bool = False, names: str = ""
) -> Quantity:
    """The two-sided p of a t statistic, or of a z."""
    p = id.rstrip("@")
    slips = [
        *tail_slips(p),
        Slip(
            "normal_for_t",
            "Got p from the normal curve, not from t",
            f"z_tails({statistic})",
            "That comes from the normal curve. "
            "Use the t distribution with {df_resid} degrees of freedom.",
        ),
        Slip(
            "p_wrong_df",
            "Looked up p with the wrong degrees of freedom",
            f"t_tails({statistic}, n - 1)",
            "That has n − 1 degrees of freedom. This test has {df_resid}.",
            covers=("df_n_minus_1",),
        ),
    ]
    return Quantity(
        id,
        f"p-value of {of}",
        "p",
        "If the null hypothesis were true, the chance of a result at least this far from it, in "
        "either direction.",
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
        one_sided=f"z_{{tail}}({statistic})" if normal else f"t_{{tail}}({statistic}, df_resid)",
        names=names,
    )


QUANTITIES = (
    direction(
        "direction",
        "the relation",
        *("slope", "r", "beta", "cov", "sp", "t_slope", "t_r", "slope_x_on_y", "change_per_sd"),
        *("fisher_z", "cohen_d", "point_biserial"),
        names="sign",
    ),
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
            *accepted(sds="sp / ((n - 1) * sd_x * sd_y)"),
        ),
        (
            Slip(
                "r_cov_over_n",
                "Used n for the covariance, but n − 1 for the SDs",
                "r * (n - 1) / n",
                "The covariance was divided by n = {n} but the SDs by n − 1. Use n − 1 in both.",
                covers=("cov_over_n",),
            ),
            Slip(
                "r_sds_over_n",
                "Used n for the SDs, but n − 1 for the covariance",
                "r * n / (n - 1)",
                "The SDs were divided by n = {n} but the covariance by n − 1. Use n − 1 in both.",
                covers=("population_sd",),
            ),
            Slip(
                "r_over_scores",
                "Divided by the number of scores, not of pairs",
                "r / 2",
                "That is half of r: it divides by the number of scores. There are {n} pairs.",
            ),
            Slip(
                "r_no_root",
                "Forgot the square root in r",
                "sp / (ss_x * ss_y)",
                "The square root is missing: divide {sp} by √({ss_x} × {ss_y}).",
            ),
            Slip(
                "sign_dropped",
                "Dropped the minus sign",
                "abs(r)",
                "The size is right, but y falls as x rises, so r is negative.",
                covers=("sign",),
                harmless_at_times=True,
            ),
            Slip(
                "gave_r_squared",
                "Gave r², not r",
                "r^2 | -(r^2)",
                "That is the size of r². The question asks for r itself: {r}.",
                final=True,
            ),
            Slip(
                "slope_for_r",
                "Gave the slope, not r",
                "slope",
                "{slope} is the slope, which has units. r also takes the spread of y into account.",
                final=True,
            ),
            Slip(
                "uncentred_sums",
                "Did not subtract the means first",
                "sum(x * y) / sqrt(sum(x^2) * sum(y^2))",
                "That uses the raw scores. Take off the means, {mean_x} and {mean_y}, first.",
            ),
            Slip(
                "columns_sorted",
                "Sorted the columns, which broke up the pairs",
                "sum(sorted(dx) * sorted(dy)) / sqrt(ss_x * ss_y)",
                "That is r with each column sorted by itself. Keep each of the {n} pairs together.",
                final=True,
                harmless_at_times=True,
            ),
            Slip(
                "row_dropped",
                "Left out a row",
                f"pick({WITHOUT_EACH_ROW}, n)",
                "That is r with one row missing. Check that all {n} pairs went in.",
                final=True,
            ),
            Slip(
                "row_dropped",
                "Left out a row",
                WITHOUT_EACH_ROW,
                "That is r with one row missing. Check that all {n} pairs went in.",
                final=True,
                vague=True,
            ),
        ),
        names="correlation, pearson, pearson r, corr, cor, rxy, correlation coefficient",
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
            Route("slope", "t_slope", note=SAME_TEST),
        ),
        T_SLIPS,
        undefined=PERFECT,
        scale="1",
        names="t, t statistic, t value",
    ),
    p_value(
        "p_r",
        "the correlation",
        "t_r",
        Route("slope", "p_slope", note=SAME_TEST),
        names="p, p value, sig",
    ),
    Quantity(
        "r_critical",
        "Critical r",
        "r_crit",
        "A correlation larger than this, of either sign, is significant.",
        usual("t_critical / sqrt(t_critical^2 + df_resid)")
        + accepted(root="sqrt(t_critical^2 / (t_critical^2 + df_resid))"),
        form="coefficient",
        low=-1,
        high=1,
        undefined=CONSTANT,
        either_sign=True,
        one_sided="t_critical / sqrt(t_critical^2 + df_resid)",
        names="r crit, critical r",
    ),
)
