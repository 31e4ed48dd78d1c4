"""Predictions from the line, and their residuals."""

from drills.formulas.quantity import Quantity, Route, Slip, identities, precise, usual

PREDICTED = {"predict@": "y hat, ŷ, prediction, predicted", "fitted": "fitted values"}


def _prediction(
    id: str, name: str, x: str, deviation: str, *routes: Route, column: bool = False
) -> Quantity:
    """The line's height at a point, in a row, or in every row."""
    slips = (
        Slip(
            "intercept_left_out",
            "Forgot to add the intercept",
            f"slope * {x}",
            "The intercept is missing: add {intercept}.",
        ),
        Slip(
            "coefficients_swapped",
            "Swapped the slope and the intercept",
            f"slope + intercept * {x}",
            "x is multiplied by the slope, {slope}. The intercept, {intercept}, is added.",
        ),
        Slip(
            "solved_backwards",
            "Put the value in for y, not for x",
            f"({x} - intercept) / slope",
            "That solves the line for x. Put the given value in for x: {intercept} + {slope} × x.",
            final=True,
        ),
        Slip(
            "no_regression_to_mean",
            "Did not multiply the z-score by r",
            f"mean_y + sign(r) * sd_y * (({x} - mean_x) / sd_x)",
            "That puts y as many SDs from its mean as x is. "
            "It is predicted only r = {r} times as far.",
            final=True,
        ),
        Slip(
            "x_wrong_unit",
            "Put in x ten times too large or too small",
            f"intercept + slope * {x} * 10 | intercept + slope * {x} / 10",
            "x seems to be out by a factor of ten. "
            "Give it in the units of the data, whose mean is {mean_x}.",
            moves_point=True,
            final=True,
        ),
    )
    return Quantity(
        id,
        name,
        "ŷ",
        "The height of the line at that x.",
        (
            precise(f"mean_y + slope * {deviation}"),
            Route("usual", f"intercept + slope * {x}"),
            Route("deviations", f"mean_y + slope * ({x} - mean_x)"),
            Route("coarse", f"coarse(intercept) + coarse(slope) * {x}", "fragile"),
            *routes,
        ),
        slips[:2] if column else slips,
        "column" if column else "number",
        scale="sd_y",
        by_row=id == "fitted_in@",
        names=PREDICTED.get(id, ""),
    )


def residual_slips(y: str, fitted: str) -> tuple[Slip, ...]:
    return (
        Slip(
            "residual_reversed",
            "Predicted minus observed",
            f"{fitted} - {y}",
            "That is predicted minus observed. A residual is observed minus predicted: "
            f"{{{y}}} − {{{fitted}}}.",
            covers=("sign",),
            final=True,
        ),
        Slip(
            "deviation_for_residual",
            "Measured from the mean, not from the line",
            f"{y} - mean_y",
            f"That is the distance from the mean, {{mean_y}}. "
            f"A residual is the distance from the line, which is at {{{fitted}}}.",
            final=True,
        ),
        Slip(
            "fitted_for_residual",
            "Gave the prediction, not the residual",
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
        "Used the wrong row",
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
            scale="sd_y",
            is_difference=True,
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
            scale="sd_y",
            is_difference=True,
            by_row=True,
            names="resid, e",
        ),
    )


def stated_residuals(point: str) -> tuple[Quantity, ...]:
    """Of a case that is not a row of the data. `point` has the symbols of its x values."""
    purpose, y = "Observed minus predicted.", f"at{point.count(',') + 2}"
    return (
        Quantity(
            "y_observed",
            "Observed y of a new case",
            "y",
            setting=True,
            names="observed, observed y",
        ),
        Quantity(
            "residual_at@",
            "Residual at {at}",
            "e",
            purpose,
            usual("y_observed - predict"),
            residual_slips("y_observed", "predict"),
            point=point,
            scale="sd_y",
            is_difference=True,
        ),
        Quantity(
            "residual_of@",
            "Residual of the point ({at})",
            "e",
            purpose,
            usual(f"{y} - predict"),
            residual_slips(y, "predict"),
            point=f"{point},y",
            scale="sd_y",
            is_difference=True,
            names="residual, resid, e",
        ),
    )


QUANTITIES = (
    Quantity(
        "offset@",
        "Distance of x = {at} from the mean",
        "x_0 − x̄",
        "The line passes through the two means, so x is measured from there.",
        (precise("centred(at, x)"), Route("usual", "at - mean_x")),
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
                "Did not multiply the z-score by r",
                "z_x",
                "y is not predicted to be as extreme as x: multiply {z_x} by r = {r}.",
            ),
        ),
        scale="1",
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
        *identities("pick(fitted, at)"),
    ),
    *residuals(),
    *stated_residuals("x_0"),
)
