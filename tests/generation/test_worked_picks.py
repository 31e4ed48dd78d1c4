"""A pick that is worked out is stated in the text, and the key uses it as stated."""

import pytest

from drills.bank import assignment
from drills.documents import solutions
from drills.errors import DrillsError
from drills.generation.exercises import draw_exercises

PROBLEM = """
id = "margin"
title = "A margin of error"
topic = "standard-errors"
stories = ["study-hours"]
text = "Use t = {t_critical}. Scores run from {y_lowest} to {y_highest}."

[data]
n = 11
given = ["n", "se_slope"]

[pick]
t_critical = { formula = "FORMULA", decimals = 1 }

[[part]]
id = "margin"
ask = "slope_margin"
text = "Find the margin."
"""


def drawn(tmp_path, formula):
    (path := tmp_path / "margin.toml").write_text(PROBLEM.replace("FORMULA", formula))
    [found] = draw_exercises(assignment([str(path)]).problems[0], ["a"], 1)
    return found.exercise


def test_the_key_and_the_solution_use_the_stated_figure(tmp_path):
    exercise = drawn(tmp_path, "t_critical")  # 2.262 with 9 df
    assert exercise.text == "Use t = 2.3. Scores run from 20 to 100."
    assert exercise.parts[0].key == pytest.approx([2.3 * exercise.given["se_slope"]])
    [solution] = solutions([exercise])
    assert [step.id for step in solution.parts[0].steps] == ["slope_margin"]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("t_critcal", "pick.t_critical.*t_critcal"),
        ("x", "pick.t_critical.*whole column"),
        ("r > 0", "pick.t_critical.*not a comparison"),
        ("sqrt(-n)", "no usable data"),
    ],
)
def test_a_faulty_formula_is_named(tmp_path, formula, message):
    with pytest.raises(DrillsError, match=message):
        drawn(tmp_path, formula)
