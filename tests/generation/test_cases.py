"""Cases and variants: the right option differs between students, and follows from their data."""

from collections import Counter

import numpy as np
import pytest

from drills.bank import assignment
from drills.bank.snapshot import problems_in, snapshot_of
from drills.errors import DrillsError
from drills.generation.exercises import draw_exercises

PROBLEM = """
id = "direction"
title = "A link"
topic = "pearson"
stories = ["study-hours"]

[data]
n = 12

[[case]]
id = "up"
data = { sign = "positive" }
words = { way = "upwards with {x}" }

[[case]]
id = "down"
data = { sign = "negative", n = 9 }
require = "r < -0.7"
words = { way = "downwards" }

[[part]]
id = "way"
text = "Which way?"
explanation = "{Way}."
options = [
  { id = "rises", text = "Up", correct = "up", why = "r is {r}." },
  { id = "falls", text = "Down", correct = "down", why = "r is {r}." },
]

[[part]]
id = "symbol"
hint = "Greek letters are for populations."
options = [
  { id = "r", text = "r", why = "Of the sample." },
  { id = "rho", text = "ρ", why = "Of the population." },
]

[[part.variant]]
text = "Which is for these {n} {cases}?"
correct = "r"

[[part.variant]]
text = "Which is for everyone?"
correct = "rho"
why = { r = "That is only for those measured." }
when = "r > 0"
"""
STUDENTS = [str(number) for number in range(400)]


def loaded(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return assignment([tmp_path / "mine.toml"]).problems[0]


def right(part):
    return [option.id for option in part.options if option.correct]


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    return loaded(tmp_path_factory.mktemp("cases"), PROBLEM)


@pytest.fixture(scope="module")
def exercises(problem):
    return [each.exercise for each in draw_exercises(problem, STUDENTS, 1)]


def test_the_key_and_words_follow_the_data(exercises):
    for exercise in exercises:
        r = np.corrcoef(exercise.data["x"], exercise.data["y"])[0, 1]
        way = exercise.parts[0]
        assert (right(way), way.explanation, len(exercise.data["x"])) == (
            (["rises"], "Upwards with study time.", 12) if r > 0 else (["falls"], "Downwards.", 9)
        )
        assert r > 0 or r < -0.7


def test_a_case_that_needs_redraws_is_as_common_as_another(exercises):
    assert 165 <= Counter(right(each.parts[0])[0] for each in exercises)["falls"] <= 235


def test_a_variant_sets_the_question_and_key_where_it_applies(exercises):
    found = {
        (part.text, *right(part), *[option.why for option in part.options if option.id == "r"])
        for part in (exercise.parts[1] for exercise in exercises)
        if part.hint == "Greek letters are for populations."
    }
    assert found == {
        ("Which is for these 12 students?", "r", "Of the sample."),
        ("Which is for these 9 students?", "r", "Of the sample."),
        ("Which is for everyone?", "rho", "That is only for those measured."),
    }
    assert all(right(each.parts[1]) == ["r"] for each in exercises if len(each.data["x"]) == 9)


def test_a_stored_problem_keeps_its_cases(problem, exercises, tmp_path):
    [stored] = problems_in(snapshot_of([problem]), tmp_path / "set.json")
    assert [each.exercise for each in draw_exercises(stored, STUDENTS[:8], 1)] == exercises[:8]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('id = "down"', 'id = "up"', "two cases have the id 'up'"),
        ('id = "down"', 'id = "slope"', "the id 'slope' is taken"),
        ('words = { way = "downwards" }', "", "case 'down', words: 'way' is missing"),
        ('"r < -0.7"', '"rr < -0.7"', "case 'down', require: there is no quantity 'rr'"),
        ('correct = "rho"', 'correct = "roh"', "a variant names 'roh'"),
        ('id = "rho"', 'id = "r"', "two options have the id 'r'"),
        ("Which is for everyone?", "{slop}", r"variant\[2\]: there is no quantity 'slop'"),
        ('text = "Which is for everyone?"', "", "a part needs a text"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, message):
    with pytest.raises(DrillsError, match=message):
        loaded(tmp_path, PROBLEM.replace(old, new))
