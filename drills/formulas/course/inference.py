"""Standard errors, tests and intervals for one predictor's line."""

from dataclasses import replace

from drills.formulas.course.correlation import PERFECT, SAME_TEST, T_SLIPS, p_value, t_of
from drills.formulas.course.one_sided import from_two_sided
from drills.formulas.quantity import Quantity, Route, Slip, accepted, identities, usual

SE_INTERCEPT = (
    "se_intercept",
    "Standard error of the intercept",
    "SE({intercept})",
    "How much the intercept would vary from sample to sample.",
)
T_PURPOSE = "How many standard errors the estimate lies from 0."
T_INTERCEPT = (
    "t_intercept",
    "t for the intercept",
    "t",
    T_PURPOSE,
    usual("intercept / se_intercept"),
)


def _wrong_row(id: str, feedback: str) -> Slip:
    title = "Read the wrong row of the output"
    return Slip(
        "wrong_output_row",
        title,
        id,
        feedback,
        final=True,
        in_output=True,
        covers=("other_coefficient",),
    )


def _other_coefficient(id: str, feedback: str) -> tuple[Slip, Slip]:
    """The other standard error: read from the wrong row of an output, or worked by mistake."""
    title = "Mixed up the standard errors of the slope and the intercept"
    return _wrong_row(id, feedback), Slip("other_coefficient", title, id, feedback)


def _other_limit(formula: str, which: str, how: str) -> Slip:
    feedback = f"That is the {which} limit. This one is the estimate {how} the margin."
    return Slip(
        "limits_swapped", "Swapped the lower and upper limits", formula, feedback, final=True
    )


def interval(
    id: str, of: str, centre: str, margin: str, se: str, *slips: Slip
) -> tuple[Quantity, ...]:
    """A margin of error and the two limits. With an @ in `margin`, they take a point."""
    at, name = "@" * margin.endswith("@"), margin.rstrip("@")
    no_t = Slip(
        "critical_left_out",
        "Did not multiply the standard error by the critical t",
        se,
        "That goes one standard error each way. "
        f"Multiply {{{se}}} by the critical t, {{t_critical}}.",
    )
    return (
        Quantity(
            margin,
            f"Margin of error for {of}",
            "margin",
            "The critical t times the standard error.",
            usual(f"t_critical * {se}"),
            (no_t, *slips),
            low=0,
            either_sign=True,
        ),
        Quantity(
            f"{id}_low{at}",
            f"Lower limit for {of}",
            "lower",
            "The estimate less the margin.",
            usual(f"{centre} - {name}"),
            (_other_limit(f"{centre} + {name}", "upper", "less"),),
            scale=name,
        ),
        Quantity(
            f"{id}_high{at}",
            f"Upper limit for {of}",
            "upper",
            "The estimate plus the margin.",
            usual(f"{centre} + {name}"),
            (_other_limit(f"{centre} - {name}", "lower", "plus"),),
            scale=name,
        ),
    )


def t_upside_down(estimate: str, se: str) -> Slip:
    return Slip(
        "t_upside_down",
        "Turned t upside down",
        f"{se} / {estimate}",
        f"The estimate goes on top: {{{estimate}}} over {{{se}}}.",
    )


def prediction_intervals(point: str) -> list[Quantity]:
    """For the mean y at a point, and for a new y there."""
    where = "{at}" if "," in point else "x = {at}"
    limits = (
        *interval(
            "mean_ci",
            f"the mean y at {where}",
            "predict",
            "mean_margin@",
            "se_mean",
            Slip(
                "new_case_for_mean",
                "Gave the interval for one new case, not for the mean",
                "pi_margin",
                "That is the interval for one new case. For the mean, leave out the 1 under the "
                "root: the SE is {se_mean}.",
            ),
        ),
        *interval(
            "pi",
            f"a new y at {where}",
            "predict",
            "pi_margin@",
            "se_new",
            Slip(
                "mean_for_new_case",
                "Gave the interval for the mean, not for one new case",
                "mean_margin",
                "That is the interval for the mean. One new case adds 1 under the root: "
                "the SE is {se_new}.",
            ),
        ),
    )
    return [replace(quantity, point=point) for quantity in limits]


QUANTITIES = (
    Quantity(
        "se_slope",
        "Standard error of the slope",
        "SE({slope})",
        "How much the slope would vary from sample to sample.",
        (
            Route("usual", "rse / sqrt(ss_x)"),
            Route("anova", "sqrt(ms_resid / ss_x)"),
            Route("correlation", "sd_y / sd_x * sqrt((1 - r^2) / (n - 2))"),
            Route("share", "sd_y / sd_x * sqrt((1 - r2) / df_resid)"),
            Route("sd", "rse / (sd_x * sqrt(n - 1))"),
        ),
        (
            Slip(
                "rse_for_se",
                "Gave the residual standard error, not the slope's",
                "rse",
                "{rse} is the residual standard error. Divide it by √{ss_x} for the slope's.",
            ),
            *_other_coefficient(
                "se_intercept", "{se_intercept} is the intercept's standard error, not the slope's."
            ),
            Slip(
                "se_like_mean",
                "Divided by √n, as if the slope were a mean",
                "rse / sqrt(n)",
                "√n belongs to the SE of a mean. For a slope, divide {rse} by √{ss_x}.",
            ),
        ),
        low=0,
        names="SE b1, SE b, sb, sb1, SE",
    ),
    Quantity(
        *SE_INTERCEPT,
        (
            Route("usual", "rse * sqrt(1 / n + mean_x^2 / ss_x)"),
            Route("sd", "rse * sqrt(1 / n + mean_x^2 / ((n - 1) * sd_x^2))"),
            Route("raw-score", "se_slope * sqrt(sum(x^2) / n)"),
            *accepted(slope="se_slope * sqrt(ss_x / n + mean_x^2)"),
            *identities("se_slope * sqrt(sum_xx / n)"),
        ),
        (
            *_other_coefficient(
                "se_slope", "{se_slope} is the slope's standard error, not the intercept's."
            ),
            Slip(
                "brackets_missing",
                "Left out the brackets round the bottom of a fraction",
                "rse * sqrt(1 / n + mean_x^2 / (n - 1) * var_x)",
                "The variance of x, {var_x}, belongs under the line with n − 1. Bracket the two.",
            ),
        ),
        low=0,
        names="SE b0, SE a, sb0",
    ),
    Quantity(
        "t_slope",
        "t for the slope",
        "t",
        T_PURPOSE,
        (
            Route("usual", "slope / se_slope"),
            Route("correlation", t_of("r")),
            Route("test-of-r", "t_r", note=SAME_TEST),
        ),
        (
            *T_SLIPS,
            t_upside_down("slope", "se_slope"),
            Slip("f_for_t", "Gave F, not t", "f", "{f} is F, the square of t.", final=True),
            _wrong_row("t_intercept", "{t_intercept} tests the intercept, not the slope."),
        ),
        undefined=PERFECT,
        scale="1",
        names="t, t b1, t statistic, t value",
    ),
    Quantity(
        *T_INTERCEPT,
        (
            t_upside_down("intercept", "se_intercept"),
            _wrong_row("t_slope", "{t_slope} tests the slope, not the intercept."),
        ),
        undefined=PERFECT,
        scale="1",
        names="t b0",
    ),
    p_value(
        "p_slope",
        "the slope",
        "t_slope",
        Route("f", "f_tail(f, df_model, df_resid)"),
        *identities("p_f"),
        names="p, p b1, p value, sig",
    ),
    *from_two_sided("p_slope"),
    p_value("p_intercept", "the intercept", "t_intercept", names="p b0"),
    Quantity(
        "t_slope_vs@",
        "t against a slope of {at}",
        "t",
        "How many standard errors the slope lies from the null value.",
        usual("(slope - at) / se_slope"),
        (
            Slip(
                "null_left_out",
                "Tested against 0, not the value in the question",
                "t_slope",
                "That tests against 0. Take the null value, {at}, from the slope first.",
            ),
        ),
        undefined=PERFECT,
        scale="1",
        point="null",
    ),
    p_value("p_slope_vs@", "the test against a slope of {at}", "t_slope_vs"),
    *interval(
        "slope_ci",
        "the slope",
        "slope",
        "slope_margin",
        "se_slope",
        Slip(
            "observed_for_critical",
            "Used the sample's t, not the t from the table",
            "abs(t_slope) * se_slope",
            "That uses the observed t. An interval uses the critical t, {t_critical}.",
        ),
    ),
    Quantity(
        "se_mean@",
        "Standard error of the mean y at x = {at}",
        "SE(ŷ)",
        "The line is least certain far from the mean of x.",
        usual("rse * sqrt(1 / n + offset^2 / ss_x)"),
        low=0,
    ),
    Quantity(
        "se_new@",
        "Standard error of a new y at x = {at}",
        "SE_new",
        "A new case also scatters about the line, which adds the 1.",
        (
            Route("usual", "rse * sqrt(1 + 1 / n + offset^2 / ss_x)"),
            Route("leverage", "rse * sqrt(1 + (1 / n + offset^2 / ss_x))"),
        ),
        low=0,
    ),
    *prediction_intervals("x_0"),
)
