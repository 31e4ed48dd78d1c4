"""calculated-by-r.csv has the value that R 4.2 gives for each line of its column `in_r`."""

import csv
from pathlib import Path

import pytest

from drills.answers import Unreadable
from drills.tutor.calculator import Known, calculate

with (Path(__file__).parent / "calculated-by-r.csv").open(encoding="utf-8") as file:
    FROM_R = [(row["typed"], float(row["value"])) for row in csv.DictReader(file)]

KNOWN = [
    Known("x̄", 8, ("mean_x",)),
    Known("ȳ", 20, ("mean_y",)),
    Known("SSx", 404, ("ss_x",)),
    Known("SSy", 178, ("ss_y",)),
    Known("b₁", -2.5, ("slope", "b")),
    Known("β", -0.5, ("beta", "b")),
    Known("SE(b₁)", 0.5, ("se_slope",)),
    Known("R²", 0.25, ("r2",)),
    Known("df", 12, ("df_resid",)),
    Known("ans", 3),
]


@pytest.mark.parametrize(("typed", "value"), FROM_R)
def test_it_agrees_with_r(typed, value):
    assert calculate(typed).value == pytest.approx(value, rel=1e-7, abs=0)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("SSy", 178),
        ("ss_y / SSX", 178 / 404),
        ("ȳ − b₁ × x̄", 40),
        ("ybar - b1*xbar", 40),
        ("mean_y - slope * mean_x", 40),
        ("b1/SE(b1)", -5),
        ("b₁ / SE(b₁)", -5),
        ("sqrt(R²)", 0.5),
        ("1 - R^2", 0.75),
        ("sqrt(r2)", 0.5),
        ("√ans", 3**0.5),
        ("2ans", 6),
        ("ans(1 + 1)", 6),
        ("ans x 2", 6),
        ("ans²", 9),
        ("pt(0, df)", 0.5),
        ("pt(0, df = df)", 0.5),
        ("42/√(49 x 100)", 0.6),
        ("3,5*2", 7),
        ("1,200/4", 300),
        ("2(3)(4)", 24),
        ("[1 + 2] * 2 =", 6),
        ("+".join(f"({x}-xbar)^2" for x in range(2, 15)), 182),
    ],
)
def test_results_and_spellings(typed, value):
    assert calculate(typed, KNOWN).value == pytest.approx(value)


def test_a_known_r_is_squared():
    assert calculate("r^2", [Known("r", -0.6), *KNOWN]).value == pytest.approx(0.36)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("SP/SSx", "not among your results"),
        ("r", "not among your results"),
        ("b", "b₁ or β"),
        ("banana", "not a result or a function"),
        ("v[0]", "not among|not a result"),
        ("(1).real", "not a result"),
        ("1/0", "no value"),
        ("sqrt(-1)", "no value"),
        ("9^9^9", "no value"),
        ("(2", "brackets"),
        ("", "brackets"),
        ("(" * 290 + "1" + ")" * 290, "brackets"),
        ("-" * 599 + "x", "not"),
        ("1+" * 400, "longer than"),
        ("qt(97.5, 12)", "between 0 and 1"),
        ("qt(0.975)", "qt\\(p, df\\)"),
        ("pt(2, 12, FALSE)", "lower.tail"),  # R takes a third number as the noncentrality
        ("pt(2, -1)", "pt\\(q, df\\)"),
        ("tcrit(0.05, 12)", "tcrit\\(df\\)"),
        ("pnorm(1, 0, -1)", "pnorm"),
    ],
)
def test_what_cannot_be_worked_out_says_why(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        calculate(typed, KNOWN)
