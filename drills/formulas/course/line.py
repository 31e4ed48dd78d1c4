"""The least-squares line, its predictions and its residuals."""

from drills.formulas.course.describing import RAW_SP, raw_ss
from drills.formulas.quantity import Quantity, Route, Slip, precise, rearranged, usual

FLAT_X = "x is constant, so no line can be fitted"
_ENDS = "(pick(y, {1}) - pick(y, {0})) / (pick(x, {1}) - pick(x, {0}))"
_COARSE = "a coefficient rounded to one decimal"


def _prediction(
    id: str, name: str, x: str, deviation: str, *routes: Route, column: bool = False
) -> Quantity:
    """The line's height at a point, in a row, or in every row."""
    slips = (
        Slip(
            "intercept_left_out",
            "The intercept left out",
            f"slope * {x}",
            "The intercept is missing: add {intercept}.",
        ),
        Slip(
            "coefficients_swapped",
            "Slope and intercept swapped",
            f"slope + intercept * {x}",
            "x is multiplied by the slope, {slope}. The intercept, {intercept}, is added.",
        ),
        Slip(
            "solved_backwards",
            "The line solved backwards",
            f"({x} - intercept) / slope",
            "That solves the line for x. Put the given value in for x: {intercept} + {slope} × x.",
            final=True,
        ),
        Slip(
            "no_regression_to_mean",
            "No regression to the mean",
            f"mean_y + sign(r) * sd_y * ({x} - mean_x) / sd_x",
            "That puts y as many SDs from its mean as x is. It is predicted only r = {r} times as far.",
            final=True,
        ),
        Slip(
            "x_wrong_unit",
            "x in the wrong unit",
            f"intercept + slope * {x} * 10 | intercept + slope * {x} / 10",
            "x seems to be out by a factor of ten. Give it in the units of the data, whose mean is {mean_x}.",
            final=True,
        ),
        Slip(
            "rounded_line",
            _COARSE,
            f"coarse(intercept) + coarse(slope) * {x}",
            "",
            final=True,
            credited=True,
        ),
    )
    return Quantity(
        id,
        name,
        "ŷ",
        "Put x into the line's equation.",
        (
            precise(f"mean_y + slope * {deviation}"),
            Route("usual", f"intercept + slope * {x}"),
            Route("deviations", f"mean_y + slope * ({x} - mean_x)"),
            *routes,
        ),
        slips[:2] if column else slips,
        "column" if column else "number",
    )


def residual_slips(y: str, fitted: str) -> tuple[Slip, ...]:
    return (
        Slip(
            "residual_reversed",
            "Predicted minus observed",
            f"{fitted} - {y}",
            f"That is predicted minus observed. A residual is observed minus predicted: {{{y}}} − {{{fitted}}}.",
            final=True,
        ),
        Slip(
            "deviation_for_residual",
            "The deviation from the mean given for the residual",
            f"{y} - mean_y",
            f"That is the distance from the mean, {{mean_y}}. A residual is the distance from the line, which is at {{{fitted}}}.",
            final=True,
        ),
        Slip(
            "fitted_for_residual",
            "The prediction given for the residual",
            fitted,
            f"{{{fitted}}} is the prediction. Take it from the observed {{{y}}}.",
            final=True,
        ),
    )


def lift(formula: str) -> Quantity:
    return Quantity(
        "lift", "Predictions less the mean", "ŷ − ȳ", "", usual(formula), form="column", quiet=True
    )


def residuals() -> tuple[Quantity, Quantity]:
    purpose = "Observed minus predicted: positive above the line, negative below it."
    wrong_row = Slip(
        "wrong_row",
        "The residual of another row",
        "other_rows(residuals, at)",
        "That is another row's residual. Row {at} has x = {x_in} and y = {y_in}.",
        final=True,
    )
    return (
        Quantity(
            "residuals",
            "Residuals",
            "e",
            purpose,
            (precise("dy - lift"), Route("usual", "y - fitted")),
            residual_slips("y", "fitted"),
            "column",
        ),
        Quantity(
            "residual@",
            "Residual of row {at}",
            "e",
            purpose,
            (precise("pick(residuals, at)"), Route("usual", "y_in - fitted_in")),
            (*residual_slips("y_in", "fitted_in"), wrong_row),
            undefined="there is no such row",
            point="i",
        ),
    )


QUANTITIES = (
    Quantity(
        "slope",
        "Slope",
        "b_1",
        "The change in predicted y for each extra unit of x.",
        (
            Route("deviations", "sp / ss_x"),
            Route("covariance", "cov / sd_x^2"),
            Route("correlation", "r * sd_y / sd_x"),
            Route("ratio", "r * (sd_y / sd_x)"),
            Route("variance", "cov / var_x"),
            Route("raw-score", f"({RAW_SP}) / ({raw_ss('x')})"),
            *rearranged(
                "r * sqrt(ss_y / ss_x)", "t_slope * se_slope", "(mean_y - intercept) / mean_x"
            ),
        ),
        (
            Slip(
                "x_on_y",
                "x regressed on y",
                "slope_x_on_y",
                "That predicts x from y. To predict y, divide by the spread of x: the slope is {slope}.",
            ),
            Slip(
                "r_for_slope",
                "r given for the slope",
                "r",
                "{r} is r. Multiply it by the SD of y over the SD of x to get the slope.",
            ),
            Slip(
                "r_left_out",
                "r left out of the slope",
                "sd_y / sd_x | -sd_y / sd_x",
                "That is the ratio of the SDs alone. Multiply it by r = {r}.",
            ),
            Slip(
                "run_over_rise",
                "Run over rise",
                "1 / slope",
                "That is upside down. The slope is the change in y per unit of x: {slope}.",
            ),
            Slip(
                "variances_for_sds",
                "Variances in place of SDs",
                "r * var_y / var_x",
                "That uses the variances. Use the SDs, {sd_y} over {sd_x}.",
            ),
            Slip(
                "cov_over_sd",
                "Covariance divided by the SD",
                "cov / sd_x",
                "Divide the covariance by the variance of x, {var_x}, not by its SD.",
            ),
            Slip(
                "end_points",
                "A line through the end points",
                f"{_ENDS.format(1, 'n')} | {_ENDS.format('row_of_min(x)', 'row_of_max(x)')}",
                "That is the slope between two end points. Least squares uses all {n} of them.",
                final=True,
            ),
            Slip(
                "through_origin",
                "The line forced through the origin",
                "slope_origin",
                "That forces the line through (0, 0). Use deviations from the means, {mean_x} and {mean_y}.",
            ),
            Slip(
                "ratio_of_means",
                "y over x taken literally",
                "mean_y / mean_x",
                "That is {mean_y} over {mean_x}. A slope compares changes in y and x, not their sizes.",
                final=True,
            ),
            Slip(
                "coefficients_swapped",
                "Slope and intercept swapped",
                "intercept",
                "{intercept} is the intercept. The slope is the number that multiplies x.",
                final=True,
            ),
        ),
        undefined=FLAT_X,
    ),
    Quantity(
        "intercept",
        "Intercept",
        "b_0",
        "The predicted y where x is 0. It makes the line pass through the two means.",
        usual("mean_y - slope * mean_x") + rearranged("t_intercept * se_intercept"),
        (
            Slip(
                "intercept_sign",
                "Added instead of subtracted in the intercept",
                "mean_y + slope * mean_x",
                "Subtract the slope times the mean of x, minding its sign: {mean_y} − {slope} × {mean_x}.",
            ),
            Slip(
                "means_swapped",
                "The means swapped",
                "mean_x - slope * mean_y",
                "The means changed places. Start from the mean of y: {mean_y} − {slope} × {mean_x}.",
            ),
            Slip(
                "intercept_x_on_y",
                "The intercept of x on y",
                "intercept_x_on_y",
                "That line predicts x from y. For y, work {mean_y} − {slope} × {mean_x}.",
            ),
            Slip(
                "coefficients_swapped",
                "Slope and intercept swapped",
                "slope",
                "{slope} is the slope. The intercept is the number that stands alone.",
                final=True,
            ),
            Slip(
                "rounded_slope",
                _COARSE,
                "mean_y - coarse(slope) * mean_x",
                "",
                final=True,
                credited=True,
            ),
        ),
    ),
    Quantity(
        "beta",
        "Standardized slope",
        "β",
        "The change in predicted y, in SDs, for each SD of x. With one predictor it equals r.",
        (Route("slope", "slope * sd_x / sd_y"), Route("correlation", "r")),
        (
            Slip(
                "raw_for_beta",
                "The raw slope given for β",
                "slope",
                "{slope} is in the original units. Multiply it by {sd_x} / {sd_y} to standardize it.",
            ),
            Slip(
                "sds_swapped",
                "The SDs swapped",
                "slope * sd_y / sd_x",
                "The SDs changed places: multiply the slope by {sd_x} / {sd_y}.",
            ),
        ),
        "coefficient",
        -1,
        1,
        undefined="y is constant, so it has no SD to standardize by",
    ),
    Quantity(
        "change_per_sd",
        "Change in y per SD of x",
        "Δy",
        "One SD more of x predicts β standard deviations more of y.",
        (Route("usual", "beta * sd_y"), Route("slope", "slope * sd_x")),
        (
            Slip(
                "beta_not_converted",
                "β left in SD units",
                "beta",
                "{beta} is in SDs of y. Multiply it by the SD, {sd_y}, to get y's own units.",
                final=True,
            ),
        ),
    ),
    Quantity(
        "slope_x_on_y",
        "Slope for predicting x from y",
        "b_xy",
        "The other regression line, which makes the horizontal misses small.",
        (Route("deviations", "sp / ss_y"), Route("correlation", "r * sd_x / sd_y")),
        (
            Slip(
                "y_on_x",
                "y regressed on x",
                "slope",
                "{slope} predicts y from x. To predict x, divide by the spread of y.",
                final=True,
            ),
            Slip(
                "line_inverted",
                "The first line solved for x",
                "1 / slope",
                "That is 1 / {slope}. The second line is a fresh fit, not the first one turned round.",
                final=True,
            ),
        ),
        undefined="y is constant, so x cannot be predicted from it",
    ),
    Quantity(
        "intercept_x_on_y",
        "Intercept for predicting x from y",
        "a_xy",
        "This line passes through the two means as well.",
        usual("mean_x - slope_x_on_y * mean_y"),
    ),
    Quantity(
        "slope_origin",
        "Slope through the origin",
        "b_origin",
        "The best line among those that predict 0 where x is 0.",
        usual("sum(x * y) / sum(x^2)"),
        (
            Slip(
                "intercept_kept",
                "The ordinary slope given",
                "slope",
                "{slope} belongs to the line with an intercept. Through the origin, use the raw scores.",
                final=True,
            ),
        ),
        undefined="every x is 0",
    ),
    Quantity(
        "offset@",
        "Distance of x = {at} from the mean",
        "x_0 − x̄",
        "",
        (precise("centred(at, x)"), Route("usual", "at - mean_x")),
        quiet=True,
    ),
    Quantity(
        "predict_z@",
        "Predicted z-score at x = {at}",
        "ẑ_y",
        "In z-scores the line has slope r and no intercept.",
        usual("r * z_x"),
        (
            Slip(
                "no_regression_to_mean",
                "No regression to the mean",
                "z_x",
                "y is not predicted to be as extreme as x: multiply {z_x} by r = {r}.",
            ),
        ),
    ),
    lift("slope * dx"),
    _prediction(
        "predict@",
        "Prediction at x = {at}",
        "at",
        "offset",
        Route("z-scores", "mean_y + predict_z * sd_y"),
    ),
    _prediction("fitted", "Predicted values", "x", "dx", column=True),
    _prediction(
        "fitted_in@",
        "Prediction for row {at}",
        "x_in",
        "pick(dx, at)",
        *rearranged("pick(fitted, at)"),
    ),
    *residuals(),
)
