"""Why the slope and intercept have their formulas: sympy minimizes the squared residuals."""

from collections.abc import Sequence

import sympy

from drills.formulas.expression import Expr, parse
from drills.formulas.graph import graph_for
from drills.formulas.notation import symbol_of
from drills.formulas.steps import Step
from drills.formulas.textbook_form import as_written
from drills.formulas.typeset import Formula, symbol
from drills.rounding import trimmed

_SUM_OF_X = {sympy.Symbol("sum_x"): parse("sum(x)")}  # so that its square is (Σx)², not Σx²


def derivation(
    x: Sequence[float], y: Sequence[float], notation: tuple[str, ...] = ()
) -> tuple[Step, ...]:
    """Write SS_R for these scores, differentiate it, and solve; then solve for any scores."""
    b0, b1 = unknowns = sympy.symbols("intercept slope")
    scores = [(sympy.Rational(str(a)), sympy.Rational(str(b))) for a, b in zip(x, y, strict=True)]
    error = sympy.expand(sum((b - b0 - b1 * a) ** 2 for a, b in scores))
    tilts = [sympy.diff(error, unknown) for unknown in unknowns]
    best, general = sympy.solve(tilts, unknowns), general_solution()

    def symbol_for(id: str) -> str:
        return symbol_of(graph_for(1), id, notation)

    def step(name: str, purpose: str, left: str, right: Expr) -> Step:
        written = as_written(right, {each: each for each in right.free_symbols} | _SUM_OF_X)
        value = float(right) if right.is_number else float("nan")
        return Step(
            id=name,
            name=name,
            purpose=purpose,
            symbol=left,
            formula=Formula(written, symbol_for),
            numbers=(),
            result=trimmed(value, 2) if right.is_number else "",
            value=value,
            reproducible=not right.is_number or (100 * right).is_integer,
        )

    intercept, slope = symbol_for("intercept"), symbol_for("slope")
    return (
        step(
            "The bowl",
            f"Square each miss, y − {symbol(intercept)} − {symbol(slope)}x, and add them all up.",
            symbol_for("ss_resid"),
            error,
        ),
        step("Level one way", f"Set the tilt along {symbol(intercept)} to 0.", "0", tilts[0]),
        step("Level the other way", f"Set the tilt along {symbol(slope)} to 0.", "0", tilts[1]),
        step("The slope", "Only one pair of values makes both true.", slope, best[b1]),
        step("The intercept", "These two are the example's line.", intercept, best[b0]),
        step(
            "For any data",
            "The same moves with letters give SP / SSx, with top and bottom multiplied by n.",
            slope,
            general,
        ),
    )


def general_solution() -> Expr:
    """The slope that solves the normal equations, in n and the sums of x, y, x² and xy."""
    x, y, b0, b1 = sympy.symbols("x y intercept slope")
    n, sum_x, sum_y, sum_xx, sum_xy = sympy.symbols("n sum_x sum_y sum_xx sum_xy")
    sums = {sympy.S.One: n, x: sum_x, y: sum_y, x**2: sum_xx, x * y: sum_xy}

    def summed(one_case: Expr) -> Expr:
        terms = sympy.Poly(one_case, x, y).terms()
        return sum(factor * sums[x**i * y**j] for (i, j), factor in terms)

    equations = [summed(sympy.diff((y - b0 - b1 * x) ** 2, unknown)) for unknown in (b0, b1)]
    return sympy.solve(equations, (b0, b1))[b1]
