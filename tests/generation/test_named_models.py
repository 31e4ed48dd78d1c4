"""Named variables and models, held against least squares on the rows as they are printed."""

import numpy as np
import pytest

from drills.bank import assignment
from drills.documents import sheets
from drills.documents.exhibits import printed
from drills.errors import DrillsError
from drills.generation.exercises import draw_exercises

PROBLEM = """
id = "pay"
title = "Pay"
topic = "multiple"
by_hand = false

[[story]]
text = "{n} people, {n[simple]} with an {a}. {G}: {g_0} or {g_2}."
[story.variables]
a = { name = "age", unit = "years", mean = [40, 44], sd = 9, range = [18, 90] }
g = { name = "diet", levels = ["mixed", "fish", "vegan"], margins = [0.4, 0.3, 0.3] }
y = { name = "pay", unit = "dollars", mean = 900, sd = 500, log = true }

[data]
n = 40
build = { y = "0.5*a + 1.5*(g == 2) + noise" }
missing = { a = 0.1 }
missing_code = -99

[pick]
row = "row"

[models]
simple = "ln(y) ~ a"
full = "simple + g"

[[part]]
id = "only"
ask = "b[full: g=2]"
text = "Find it."
"""


def drawn(tmp_path, *changes, students=("ana",)):
    text = PROBLEM
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "pay.toml").write_text(text, encoding="utf-8")
    [problem] = assignment([tmp_path / "pay.toml"]).problems
    return [each.exercise for each in draw_exercises(problem, students, 1)]


def by_least_squares(exercise):
    age, pay = (np.array(printed(exercise, id), dtype=float) for id in "ay")
    diet, kept = np.array(printed(exercise, "g")), age != -99
    x = np.column_stack([age * 0 + 1, age, diet == "fish", diet == "vegan"])[kept]
    y = np.log(pay[kept])
    b, [error], *_ = np.linalg.lstsq(x, y)
    simple, [simple_error], *_ = np.linalg.lstsq(x[:, :2], y)
    residuals = dict(zip(np.flatnonzero(kept) + 1, y - x @ b, strict=True))
    return {
        "b[full: g=2]": b[3],
        "b[full: a]": b[1],
        "b[simple: a]": simple[1],
        "n[full]": 36,
        "f_change[full]": (simple_error - error) / 2 / (error / 32),
        "residual@row[full]": residuals[exercise.picks["row"]],
        "predict_back@30,1[full]": np.exp(b @ [1, 30, 1, 0]),
    }


@pytest.mark.parametrize(
    "ask",
    [
        "b[full: g=2]",
        "b[full: a]",
        "b[simple: a]",
        "n[full]",
        "f_change[full]",
        "residual@row[full]",
        "predict_back@30,1[full]",
    ],
)
def test_a_key_comes_from_the_complete_printed_rows(tmp_path, ask):
    for exercise in drawn(tmp_path, "b[full: g=2]", ask, students=("ana", "ben")):
        assert exercise.parts[0].key[0] == pytest.approx(by_least_squares(exercise)[ask])


def test_the_sheet_has_the_variables_own_words(tmp_path):
    [exercise] = drawn(tmp_path)
    assert exercise.text == "40 people, 36 with an age. Diet: mixed or vegan."
    assert sheets([exercise])[0].exhibits[-1].headings[1:4] == (
        "Age (years)",
        "Diet",
        "Pay (dollars)",
    )
    assert printed(exercise, "a").count("-99") == 4
    assert printed(exercise, "g").count("mixed") == 16


def test_a_named_variable_has_a_value_in_a_row(tmp_path):
    [exercise] = drawn(
        tmp_path,
        *('full = "simple + g"', 'full = "y ~ g + a"'),
        *('ask = "b[full: g=2]"', 'formula = "2 * a@row"'),
        *("Find it.", "Aged {a@row:0}."),
    )
    age = printed(exercise, "a")[int(exercise.picks["row"]) - 1]
    assert (exercise.parts[0].text, exercise.parts[0].key) == (f"Aged {age}.", (2 * int(age),))


def test_a_part_can_have_its_own_symbol(tmp_path):
    [exercise] = drawn(tmp_path, 'text = "Find it."', 'text = "Find it."\nsymbol = "b_vegan"')
    assert sheets([exercise])[0].questions[0].symbol == "b_vegan"


def test_given_figures_serve_the_larger_model(tmp_path):
    given = 'missing_code = -99\ngiven = ["n", "r2[simple]", "r2[full]"]'
    [exercise] = drawn(tmp_path, "missing_code = -99", given, "b[full: g=2]", "f_change[full]")
    _, simple, full = exercise.given.values()
    assert not exercise.data
    assert exercise.parts[0].key[0] == pytest.approx((full - simple) / 2 / ((1 - full) / 32))


def test_a_planted_case_is_found_by_its_row_in_the_file(tmp_path):
    planted = 'a = "noise*(1 - in_row(row)) + 4*in_row(row)", y = "a + noise - 9*in_row(row)"'
    changes = ('y = "0.5*a + 1.5*(g == 2) + noise"', planted, "b[full: g=2]", "most_influential")
    for exercise in drawn(tmp_path, *changes, students="abc"):
        assert exercise.parts[0].key == (exercise.picks["row"],)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ln(y) ~ a", "ln(y) ~ aa", "models: in 'simple', there is no variable 'aa'"),
        ("ln(y) ~ a", "a", "write 'outcome ~ term"),
        ("ln(y) ~ a", "y ~ a - 1", "put a difference in brackets"),
        ("b[full: g=2]", "b[full: g]", "It has a, g=1 and g=2"),
        ("b[full: g=2]", "b[ful: a]", "there is no model 'ful'"),
        ("b[full: g=2]", "r2[ful]", "there is no model 'ful'"),
        ("b[full: g=2]", "vif[simple: a]", "several predictors"),
        ("b[full: g=2]", "residual@3", "row 3 may lack a value"),
        ("b[full: g=2]", "b5[full]", "no quantity 'b5'(?!.*b5_ci)"),
        ("Find it.", "{g@row}", "needs a model that has 'g' as a number"),
        ("0.5*a +", "0.5*y +", "data.build: 'y' is no pick"),
        ("0.5*a +", "open(a) +", "there is no function 'open'"),
        ("{ a = 0.1 }", "{ b = 0.1 }", "data.missing: there is no variable 'b'"),
        ("sd = 9,", 'sd = "9",', r"story\[1\].variables.a.sd"),
        ("sd = 9,", "sdd = 9,", r"variables.a.sdd: there is no such field"),
        ('name = "pay"', 'name = "Age"', "two variables are called age"),
        (", margins = [0.4, 0.3, 0.3]", "", "'diet' needs a mean and an sd, or levels and margins"),
    ],
)
def test_a_fault_names_its_field(tmp_path, old, new, message):
    with pytest.raises(DrillsError, match=message):
        drawn(tmp_path, old, new)
