"""Which cases are unusual, and which move the line: leverage, standardized residuals, Cook's D."""

from drills.formulas.course.multiple import columns, deviations
from drills.formulas.course.overlap import COLLINEAR
from drills.formulas.quantity import Quantity, Route, Slip, accepted, precise, usual

ALONE = (
    "the model fits every case exactly, or must pass through this one because its leverage is 1, "
    "as it is for the only case in a group"
)
_DISTANCE = (
    "Software measures how far the case lies from the means of all the predictors at once. A mix "
    "of values that is rare, such as very tall and very light, counts as far."
)


def distance_of(k: int, offsets: list[str]) -> str:
    """A point's squared distance from the means, by hand, from its offset on each predictor."""
    if k == 1:
        return f"{offsets[0]}^2 / ss_x"
    a, b = offsets
    squares = f"{a}^2 / ss_x + {b}^2 / ss_x2"
    return f"({squares} - 2 * r_12 * {a} * {b} / sqrt(ss_x * ss_x2)) / (1 - r_12^2)"


def _distances(k: int) -> tuple[Quantity, Quantity]:
    """For several predictors: in every row, and in one."""
    purpose = "How far a case's predictors lie from their means, allowing for how they go together."
    software = f"row_distances({deviations(k)})"
    in_rows: tuple[Route, ...] = usual(software, _DISTANCE)
    in_row: tuple[Route, ...] = usual("entry(distances, at)", _DISTANCE)
    if k == 2:
        offsets = [f"({x}_in - mean_{x})" for x in columns(k)]
        in_rows = (precise(software), *usual(distance_of(k, ["dx", "dx2"])))
        in_row = (precise("pick(distances, at)"), *usual(distance_of(k, offsets)))
    return (
        Quantity(
            "distances",
            "Distances from the means",
            "d²",
            purpose,
            in_rows,
            form="column",
            undefined=COLLINEAR,
        ),
        Quantity(
            "distance@",
            "Distance of row {at} from the means",
            "d²",
            purpose,
            in_row,
            low=0,
            point="i",
            by_row=True,
        ),
    )


def leverage_slips(h: str, offset: str = "") -> tuple[Slip, ...]:
    """`offset` is x less its mean, if there is one predictor."""
    centred = Slip(
        "centred_leverage",
        "Forgot to add 1/n to the leverage",
        f"{h} - 1 / n",
        "That is the centred leverage, which SPSS prints. Add 1/n, with n = {n}.",
    )
    if not offset:
        return (centred,)
    return (
        centred,
        Slip(
            "offset_not_squared",
            "Forgot to square the distance from the mean",
            f"1 / n + abs({offset}) / ss_x | 1 / n + {offset} / ss_x",
            "Square the distance from the mean, {mean_x}, before dividing by {ss_x}.",
        ),
        Slip(
            "variance_for_ss",
            "Divided by the variance instead of the sum of squares",
            f"1 / n + {offset}^2 / var_x",
            "Divide by the sum of squares of x, {ss_x}, not by its variance.",
        ),
    )


def _standardized_slips(e: str, h: str, z: str) -> tuple[Slip, ...]:
    return (
        Slip(
            "leverage_left_out",
            "Did not allow for the leverage",
            f"{e} / rse",
            "That divides by s = {rse} alone, as SPSS's ZRESID does. Divide by √(1 − h) as well, "
            f"with h = {{{h}}}.",
        ),
        Slip(
            "leverage_no_root",
            "Forgot the square root of 1 − h",
            f"{e} / (rse * (1 - {h}))",
            f"The bottom needs a square root: {{rse}} × √(1 − {{{h}}}).",
        ),
        Slip(
            "standardized_brackets",
            "Did not divide by the whole of s × √(1 − h)",
            f"{e} / rse * sqrt(1 - {h})",
            f"That multiplies by the root. Work out {{rse}} × √(1 − {{{h}}}) first, then divide.",
        ),
        Slip(
            "raw_residual",
            "Gave the plain residual, not the standardized one",
            e,
            f"{{{e}}} is the residual in the units of y. Divide it by {{rse}} × √(1 − {{{h}}}).",
            final=True,
        ),
        Slip(
            "deleted_residual",
            "Used rstudent, not rstandard",
            f"{z} * sqrt((df_resid - 1) / (df_resid - {z}^2))",
            "That is R's rstudent, which leaves the case out of s. Use rstandard.",
            final=True,
            in_output=True,
        ),
    )


def _cook_slips(e: str, h: str, z: str) -> tuple[Slip, ...]:
    return (
        Slip(
            "intercept_not_counted",
            "Did not count the intercept",
            f"{z}^2 / predictors * ({h} / (1 - {h}))",
            "Divide by the number of coefficients: the intercept counts too, so it is "
            "{predictors} + 1.",
        ),
        Slip(
            "residual_not_squared",
            "Forgot to square the standardized residual",
            f"abs({z}) / (predictors + 1) * ({h} / (1 - {h}))"
            f" | {z} / (predictors + 1) * ({h} / (1 - {h}))",
            f"Square the standardized residual, {{{z}}}, first.",
        ),
        Slip(
            "raw_residual",
            "Gave the plain residual, not the standardized one",
            f"{e}^2 / (predictors + 1) * ({h} / (1 - {h}))",
            f"That uses the raw residual. This formula takes the standardized one, {{{z}}}.",
        ),
        Slip(
            "leverage_odds_left_out",
            "Did not divide by 1 − h",
            f"{z}^2 / (predictors + 1) * {h}",
            f"The leverage, {{{h}}}, still has to be divided by 1 − h.",
        ),
    )


def _diagnostics(k: int, *, of_row: bool) -> tuple[Quantity, ...]:
    """The three figures, as columns or for one row."""
    e, h, z, cook = (
        name if of_row else f"{name}s" for name in ("residual", "leverage", "std_residual", "cook")
    )
    offset = "" if k > 1 else "(x_in - mean_x)" if of_row else "dx"
    distance = distance_of(1, [offset]) if k == 1 else "distance" if of_row else "distances"

    def declared(
        id: str,
        name: str,
        symbol: str,
        purpose: str,
        routes: tuple[Route, ...],
        slips: tuple[Slip, ...],
        *,
        names: str,
        low: float = 0,
        high: float = float("inf"),
    ) -> Quantity:
        return Quantity(
            f"{id}@" if of_row else id,
            f"{name} of row {{at}}" if of_row else f"{name}s",
            symbol,
            purpose,
            (precise(f"pick({id}s, at)"), *routes) if of_row else routes,
            slips,
            "number" if of_row else "column",
            low,
            high,
            undefined=COLLINEAR if id == h else ALONE,
            point="i",
            scale="1" if id == z else "",
            by_row=of_row,
            names=f"{id.removesuffix('s')}s, {id.removesuffix('s')}, {names}",
        )

    to_one = () if of_row else (precise(f"at_most_1(1 / n + {distance})"),)
    return (
        declared(
            h,
            "Leverage",
            "h",
            "How unusual a case's predictors are, and so how hard it can pull on the fit. "
            "y plays no part.",
            (*to_one, *usual(f"1 / n + {distance}")),
            leverage_slips(h, offset),
            names="h, hat, hat value, hat values",
            high=1,
        ),
        declared(
            z,
            "Standardized residual",
            "e_std",
            "The residual, counted in its own standard errors. Beyond 2 either way is unusual, "
            "and beyond 3 is rare.",
            usual(f"{e} / (rse * sqrt(1 - {h}))")
            + accepted(
                root=f"{e} / sqrt(ms_resid * (1 - {h}))", in_turn=f"{e} / rse / sqrt(1 - {h})"
            ),
            _standardized_slips(e, h, z),
            names="standardized residual, standardized residuals, rstandard",
            low=-float("inf"),
        ),
        declared(
            cook,
            "Cook's distance",
            "D",
            "How far all the predictions would move if this case were left out. It takes both a "
            "large residual and leverage. Above 1 is large.",
            (
                Route("usual", f"{z}^2 / (predictors + 1) * ({h} / (1 - {h}))"),
                Route("residuals", f"{e}^2 / ((predictors + 1) * ms_resid) * ({h} / (1 - {h})^2)"),
            ),
            _cook_slips(e, h, z),
            names="Cook's distance, Cook's D, Cook's distances",
        ),
    )


def _largest(id: str, name: str, symbol: str, column: str, *slips: Slip) -> Quantity:
    purpose = "Look down the column for the largest."
    return Quantity(id, name, symbol, purpose, usual(f"max({column})"), slips, low=0)


def quantities(k: int) -> list[Quantity]:
    return [
        *(_distances(k) if k > 1 else ()),
        *_diagnostics(k, of_row=False),
        *_diagnostics(k, of_row=True),
        Quantity(
            "mean_leverage",
            "Average leverage",
            "h̄",
            "The leverages add up to the number of coefficients. Twice their average is high.",
            usual("(predictors + 1) / n"),
            (
                Slip(
                    "intercept_not_counted",
                    "Did not count the intercept",
                    "predictors / n",
                    "The intercept counts too: divide {predictors} + 1 by n = {n}.",
                ),
                Slip(
                    "cut_off_for_average",
                    "Gave twice the average leverage",
                    "2 * (predictors + 1) / n",
                    "That is twice the average: the point past which a leverage counts as high.",
                    final=True,
                ),
            ),
            low=0,
            high=1,
        ),
        _largest(
            "max_leverage",
            "Largest leverage",
            "h_max",
            "leverages",
            *leverage_slips("max_leverage"),
        ),
        _largest("max_cook", "Largest Cook's distance", "D_max", "cooks"),
        Quantity(
            "row_numbers",
            "Row numbers",
            "row",
            "",
            usual("numbered(y)"),
            form="column",
            quiet=True,
            is_exact=True,
        ),
        Quantity(
            "most_influential",
            "Row with the largest Cook's distance",
            "row",
            "The case whose removal would change the fit most.",
            usual("row_with_most(cooks, row_numbers)"),
            (
                Slip(
                    "outlier_for_influence",
                    "Chose the largest residual, not the largest Cook's distance",
                    "row_with_most(abs(residuals), row_numbers)",
                    "That row has the largest residual. Influence also needs leverage: "
                    "look for the largest Cook's distance, {max_cook}.",
                    final=True,
                    harmless_at_times=True,
                ),
                Slip(
                    "leverage_for_influence",
                    "Chose the largest leverage, not the largest Cook's distance",
                    "row_with_most(leverages, row_numbers)",
                    "That row has the most leverage. Influence also needs a large residual: "
                    "look for the largest Cook's distance, {max_cook}.",
                    final=True,
                    harmless_at_times=True,
                ),
            ),
            "count",
            low=1,
        ),
    ]
