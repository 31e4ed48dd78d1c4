"""The least-squares line, and its relatives."""

from drills.formulas.course.describing import RAW_SP, raw_ss
from drills.formulas.quantity import Quantity, Route, Slip, accepted, identities, usual

FLAT_X = "x is constant, so no line can be fitted"
_ENDS = "(pick(y, {1}) - pick(y, {0})) / (pick(x, {1}) - pick(x, {0}))"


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
            *identities("r * sqrt(ss_y / ss_x)"),
        ),
        (
            Slip(
                "x_on_y",
                "Predicted x from y, not y from x",
                "slope_x_on_y",
                "That predicts x from y. To predict y, divide by the spread of x: "
                "the slope is {slope}.",
            ),
            Slip(
                "r_for_slope",
                "Gave r, not the slope",
                "r",
                "{r} is r. Multiply it by the SD of y over the SD of x to get the slope.",
            ),
            Slip(
                "r_left_out",
                "Did not multiply the slope by r",
                "sd_y / sd_x | -sd_y / sd_x",
                "That is the ratio of the SDs alone. Multiply it by r = {r}.",
            ),
            Slip(
                "run_over_rise",
                "Turned the slope upside down",
                "1 / slope",
                "That is upside down. The slope is the change in y per unit of x: {slope}.",
            ),
            Slip(
                "variances_for_sds",
                "Used the variances, not the SDs",
                "r * var_y / var_x",
                "That uses the variances. Use the SDs, {sd_y} over {sd_x}.",
            ),
            Slip(
                "cov_over_sd",
                "Divided the covariance by the SD, not the variance",
                "cov / sd_x",
                "Divide the covariance by the variance of x, {var_x}, not by its SD.",
            ),
            Slip(
                "end_points",
                "Used only the two end points",
                f"{_ENDS.format(1, 'n')} | {_ENDS.format('row_of_min(x)', 'row_of_max(x)')}",
                "That is the slope between two end points. Least squares uses all {n} of them.",
                final=True,
            ),
            Slip(
                "through_origin",
                "Forced the line through (0, 0)",
                "slope_origin",
                "That forces the line through (0, 0). "
                "Use deviations from the means, {mean_x} and {mean_y}.",
            ),
            Slip(
                "ratio_of_means",
                "Divided the mean of y by the mean of x",
                "mean_y / mean_x",
                "That is {mean_y} over {mean_x}. "
                "A slope compares changes in y and x, not their sizes.",
                final=True,
            ),
            Slip(
                "coefficients_swapped",
                "Swapped the slope and the intercept",
                "intercept",
                "{intercept} is the intercept. The slope is the number that multiplies x.",
                final=True,
            ),
        ),
        undefined=FLAT_X,
        names="b1, b, m, gradient, byx",
    ),
    Quantity(
        "intercept",
        "Intercept",
        "b_0",
        "The predicted y where x is 0. It makes the line pass through the two means.",
        (
            Route("usual", "mean_y - slope * mean_x"),
            *accepted(sums="(sum(y) - slope * sum(x)) / n"),
            Route("coarse", "mean_y - coarse(slope) * mean_x", "fragile"),
        ),
        (
            Slip(
                "intercept_sign",
                "Mixed up plus and minus in the intercept",
                "mean_y + slope * mean_x",
                "One sign is wrong. Take off the slope times the mean of x, "
                "and keep the slope's own sign: "
                "{mean_y} − {slope} × {mean_x}.",
            ),
            Slip(
                "means_swapped",
                "Swapped the two means",
                "mean_x - slope * mean_y",
                "The means changed places. Start from the mean of y: "
                "{mean_y} − {slope} × {mean_x}.",
            ),
            Slip(
                "intercept_x_on_y",
                "Gave the intercept for predicting x, not y",
                "intercept_x_on_y",
                "That line predicts x from y. For y, work {mean_y} − {slope} × {mean_x}.",
            ),
            Slip(
                "coefficients_swapped",
                "Swapped the slope and the intercept",
                "slope",
                "{slope} is the slope. The intercept is the number that stands alone.",
                final=True,
            ),
        ),
        scale="sd_y",
        names="b0, a, b, c, constant, y intercept",
    ),
    Quantity(
        "beta",
        "Standardized slope",
        "β",
        "The change in predicted y, in SDs, for each SD of x. With one predictor it equals r.",
        (
            Route("slope", "slope * sd_x / sd_y"),
            Route("correlation", "r"),
            *accepted(ratio="slope * (sd_x / sd_y)"),
        ),
        (
            Slip(
                "raw_for_beta",
                "Gave the ordinary slope, not β",
                "slope",
                "{slope} is in the original units. "
                "Multiply it by {sd_x} / {sd_y} to standardize it.",
            ),
            Slip(
                "sds_swapped",
                "Swapped the two SDs",
                "slope * sd_y / sd_x",
                "The SDs changed places: multiply the slope by {sd_x} / {sd_y}.",
            ),
        ),
        "coefficient",
        -1,
        1,
        undefined="y is constant, so it has no SD to standardize by",
        names="β, beta1, standardized slope",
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
                "Left the answer in SDs, not in the units of y",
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
        (
            Route("deviations", "sp / ss_y"),
            Route("correlation", "r * sd_x / sd_y"),
            *accepted(ratio="r * (sd_x / sd_y)"),
        ),
        (
            Slip(
                "y_on_x",
                "Predicted y from x, not x from y",
                "slope",
                "{slope} predicts y from x. To predict x, divide by the spread of y.",
                final=True,
            ),
            Slip(
                "line_inverted",
                "Turned the first line round, without fitting a new one",
                "1 / slope",
                "That is 1 / {slope}. The second line is a fresh fit, not the first one turned "
                "round.",
                final=True,
            ),
        ),
        undefined="y is constant, so x cannot be predicted from it",
        names="bxy",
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
        usual("sum(x * y) / sum(x^2)") + identities("sum_xy / sum_xx"),
        (
            Slip(
                "intercept_kept",
                "Gave the ordinary slope, not the one through (0, 0)",
                "slope",
                "{slope} belongs to the line with an intercept. "
                "Through the origin, use the raw scores.",
                final=True,
            ),
        ),
        undefined="every x is 0",
    ),
)
