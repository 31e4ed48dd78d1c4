"""Problems with one-sided tests, a model's plots, and formulas named like the course's."""

from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import drills
from drills.bank.shipped import starter
from drills.documents.model_plots import model_figures
from drills.plots import Line
from drills.sets import store

STARTER = starter("mine")
GROUPS = """
id = "mine"
title = "Three schools"
topic = "multiple"

[story]
text = "A researcher recorded the {homework}, {school} and {gpa} of {n} pupils."
[story.variables]
homework = { name = "homework", mean = 6, sd = 2, range = [0, 14], decimals = 1 }
school = { name = "school", levels = ["home", "private", "public"], margins = [0.3, 0.3, 0.4] }
gpa = { name = "GPA", mean = 78, sd = 7, range = [40, 100] }

[data]
n = 40
build = { gpa = "0.4*homework + 0.5*homework*school + noise" }

[models]
full = "gpa ~ homework + school + homework*school"

[[part]]
id = "slope"
ask = "simple_slope@2"
text = "Find the slope in {school_2} schools."
"""


def drawn(text, variants=1):
    Path("mine.toml").write_text(text, encoding="utf-8")
    drills.generate("mine.toml", "hw", variants=variants, seed=1)
    return [variant.exercises[0] for variant in store.load(Path("hw")).variants]


def test_each_case_tests_its_own_side(run):
    text = STARTER.replace('ask = "slope"', 'ask = "p_slope"\ndecimals = 3').replace(
        "r = [0.6, 0.85]", "r = [0.4, 0.6]"
    )
    sides = {"greater": 1, "less": -1, "two-sided": 0}
    text += "".join(
        f'[[case]]\nid = "{side[:3]}"\npick = {{ alternative = "{side}" }}\n' for side in sides
    )
    exercises = drawn(text, 16)
    assert {exercise.picks["alternative"] for exercise in exercises} == {1, -1, 0}
    for exercise in exercises:
        side = next(name for name, sign in sides.items() if sign == exercise.picks["alternative"])
        test = stats.linregress(exercise.data["x"], exercise.data["y"], alternative=side)
        assert exercise.parts[0].key == pytest.approx([test.pvalue])


def test_a_one_sided_problem_can_quote_the_two_sided_p(run):
    text = STARTER.replace('x0 = "inside"', 'alternative = "less"\nx0 = "inside"')
    [exercise] = drawn(text.replace('ask = "slope"', 'ask = "p_slope_two_sided"'))
    test = stats.linregress(exercise.data["x"], exercise.data["y"])
    assert exercise.parts[0].key == pytest.approx([test.pvalue])


@pytest.mark.parametrize("id", ["leverage", "percent_change", "f_change", "tolerance1"])
def test_an_authors_formula_keeps_an_id_that_the_course_has_too(run, id):
    [exercise] = drawn(STARTER.replace('id = "gain"', f'id = "{id}"'))
    assert exercise.parts[2].key == pytest.approx([3 * exercise.parts[0].key[0]])


def test_a_models_lines_and_simple_slopes_are_those_of_each_group(run):
    [exercise] = drawn(GROUPS)
    x, school, y = (np.array(exercise.data[name]) for name in ("homework", "school", "gpa"))
    fits = [np.polyfit(x[school == level], y[school == level], 1) for level in range(3)]
    [figure] = model_figures("interaction", [exercise], "")
    lines = [mark for mark in figure.panels[0].marks if isinstance(mark, Line)]
    for line, fit in zip(lines, fits, strict=True):
        assert line.y == pytest.approx(np.polyval(fit, line.x))
    assert exercise.parts[0].key == pytest.approx([fits[2][0]])
