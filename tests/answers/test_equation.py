"""An equation is read in any algebraic form, and nothing else is taken for one."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from drills.answers import Unreadable, kind_of
from drills.exercise import Part

PART = Part("a", "equation", "", "", ("intercept", "slope"), (2, 0.6))
KIND = kind_of(PART)

# fmt: off
# Each is y = 2 + 0.6x, which passes through (10, 8).
THE_LINE = [
    "y - 8 = 0.6(x - 10)", "y-8=.6*(x-10)", "y = 8 + 0.6(x - 10)", "0.6(x - 10) = y - 8",
    "(y - 8)/(x - 10) = 0.6", "(y - 8)/3 = 0.8 (x - 10)/4", "y − 8 = 0,6 × (x − 10)",
    "2y = 4 + 1.2x", "5y - 3x = 10", "3x - 5y + 10 = 0", "0 = 3x - 5y + 10", "-y = -2 - 0.6x",
    "x = (y - 2)/0.6", "y = (10 + 3x)/5", "y = 2 + 3x/5", "y = 2 + 3/5 x", "y = 0.2(10 + 3x)",
    r"$\hat{y} = 2 + \frac{3}{5} \cdot x$", "y = 2 + (0.6*weight)", "y = [2] + [0.6][x]",
    "y = 2 + 0.6*poverty%", "Crime_Rate = 2 + 0.6 × Poverty_%", "y = 2% + 0.6% * x",
    "y = 2 cm + 0.6 cm/cm * girth", "y = 0.6 girth + 2 cm", "y = 2 kg + 0.6 (kg/cm) * height",
    "y = 2 points + 0.6 points per hour × hours", "y = 2 + 0.6/hour * x", "y = 2 + 0.6x points",
    "points = 2 points + 0.6(hours)", "Exam score (points) = 2 + 0.6 x Study time (hours)",
    "exam score - 8 = 0.6(study time - 10)", "0.6(study time - 10) = exam score - 8",
    "2 score = 4 + 1.2 hours", "0.6 hours + 2 = score", "y - 8 cm = 0.6(x - 10 cm)",
    "height - 8 cm = 0.6(girth - 10 cm)", "predicted y - 8 = 0.6(x - 10)", "y^ = 2 + .6x",
    "E(Y|X) = 2 + 0.6X", "The regression line is y = 2 + 0.6x", "Equation: y = 2 + 0.6x",
    "y = 2 + 0.6x, where x is hours", "y = 8 + 0.6(x - 10) = 2 + 0.6x", "y = 2 + 6 x 10^-1 x",
    "y - 8 = 0.6(x - 10), so y = 2 + 0.6x", "y - 8 = 0.6(x - 10) => y = 2 + 0.6x",
    "y - 8 = 0.6(x - 10) → y = 2 + 0.6x",
    "y = 2 + sqrt(.36)x", "y = 2 + 0.6 times age", "y = 2 + 0.6xx", "y = 2 + 0.6 body mass index",
    "y = 2 + 0.6x (2 dp)", "price ($1000s) = 2 + 0.6*area (m²)", "y = 2 + 0.6 weight (in 1000 lb)",
    "mood (0–10) = 2 + 0.6(# of friends);",
    "a = 2, b = .6", "b=.6,a=2", "a = 2 b = 0.6", "m = 0.6, b = 2", "m = 0.6 and c = 2",
    "y-intercept: 2; slope: 0.6", "The slope is 0.6 and the intercept is 2",
    "intercept (a) = 2, slope (b) = 0.6", "a = 2\nb = 0.6",
]
OTHER_LINES = {
    "x = 2 + 0.6y": (-10 / 3, 5 / 3), "2 + 0.6y = x": (-10 / 3, 5 / 3),
    "x = 2 + 0.6 score": (-10 / 3, 5 / 3), "hours = 2 + 0.6y": (-10 / 3, 5 / 3),
    "2y = 2 + 0.6x": (1, 0.3), "y - 3 = 0.6x": (3, 0.6), "y = 2 + 0.6x/2": (2, 0.3),
    "y = 2 + 0x": (2, 0), "y = -1 1/2 + 0.6x": (-1.5, 0.6), "y = 2 + ?x": (2, None),
    "b = 2, a = .6": (0.6, 2),
}
NO_LINE = [
    "y = 2 + 0.6/x", "y = 2 + 0.6x*x", "y = 2 + 0.6xy", "y^2 = 2 + 0.6x", "y = 2 + 0.6^x",
    "ln(y) = 2 + 0.6x", "log y = 2 + 0.6x", "y = 2 + 0.6sqrt(x)", "y = 2 + 0.6√x", "x = 2", "y = y",
    "y = 2 + 0.6y", "0y = 2 + 0.6x", "y = 2 + 0.6x/0", "y = 2 + 0.6x/(x - x)", "y > 2 + 0.6x",
    "y = 2 + 0.6x?", "maybe y = 2 + 0.6x", "y ≠ 2 + 0.6x", "y = 3 + 0.6x = 2 + 0.6x",
    "y = 3 + 0.6x so y = 2 + 0.6x", "y = 2 + 0.6x, where x is hours, or y = 3 + 0.6x",
    "y = 2 sleep + 0.6 study", "a = 2, a = 3", "a = 2, b = .6, b = .7", "y = 2) + (0.6x",
    "y = (x + 1)^99999999", "y = 9^9^9^9 + x", "y = 1e99^99 x", "y = " + "(x + y + 1)" * 50,
    "y = __import__('os').getcwd() + x", "=", "y =",
]
# fmt: on


def values(typed):
    return [entry and entry.meanings[0][0] for entry in KIND.read(PART, typed)]


@pytest.mark.parametrize(
    ("typed", "line"), [*((typed, (2, 0.6)) for typed in THE_LINE), *OTHER_LINES.items()]
)
def test_an_equation_is_solved_for_y(typed, line):
    assert values(typed) == pytest.approx(line)


@pytest.mark.parametrize("typed", NO_LINE)
def test_curves_hedges_and_junk_are_unreadable(typed):
    with pytest.raises(Unreadable):
        values(typed)


def test_a_typed_coefficient_keeps_its_decimals_and_the_other_is_worked():
    intercept, slope = KIND.read(PART, "y - 8.25 = 0.600(x - 10.5)")
    assert (slope.meanings, slope.worked) == (((0.6, 3),), False)
    assert (intercept.meanings[0][0], intercept.worked) == (1.95, True)


def test_a_comma_may_be_either_mark():
    intercept, _ = KIND.read(PART, "y - 1,500 = 0.5x")
    assert intercept.meanings == ((1500, 0), (1.5, 3))


@pytest.mark.parametrize("slope", ["0.6", "3/5", "1 - 0.4", "6e-1", "b = 0.6", "0.6x", "+.6"])
def test_what_is_typed_in_the_boxes_is_read_back(slope):
    assert values(KIND.joined(PART, ["3 - 1", slope])) == pytest.approx((2, 0.6))


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"xy=+-*/^()?, 0", "2", "1.5", "sqrt", "cm", "age"]), max_size=14))
def test_any_text_gives_two_entries_or_a_reason(pieces):
    with suppress(Unreadable):
        assert len(KIND.read(PART, "".join(pieces))) == 2


def test_a_solution_gives_the_line_for_y_hat():
    part = Part("a", "equation", "", "y = 2 - 0.6x", ("intercept", "slope"), (2, -0.6))
    assert KIND.shown_answer(part) == "ŷ = 2 − 0.6x"


@pytest.mark.parametrize(
    ("sides", "typed"),
    [
        (("ln(y)", "x"), "ln(y) = 2 + 0.6x"),
        (("ln(y)", "x"), "ln ŷ = 2 + 0.6x"),
        (("ln(y)", "x"), "log(city_mpg) = 2 + 0.6*engine_size"),
        (("ln(y)", "x"), "ln_pay = 2 + 0.6 age"),
        (("ln(y)", "x"), "predicted log(pay) = 2 + 0.6 age"),
        (("ln(y)", "x"), "y = 2 + 0.6x"),
        (("y", "ln(x)"), "y = 2 + 0.6ln(x)"),
        (("y", "ln(x)"), "score = 2 + 0.6 * log(income)"),
        (("log10(y)", "log10(x)"), "log10(y) = 2 + 0.6log10(x)"),
    ],
)
def test_a_logged_variable_may_be_written_as_its_logarithm(sides, typed):
    part = replace(PART, sides=sides)
    for text in (typed, KIND.joined(part, ["2", "0.6"])):
        assert [entry.meanings[0][0] for entry in KIND.read(part, text)] == [2, 0.6]


def test_a_logarithm_on_the_other_side_is_no_answer():
    with pytest.raises(Unreadable):
        KIND.read(replace(PART, sides=("ln(y)", "x")), "y = 2 + 0.6ln(x)")
