import json
from pathlib import Path

import numpy as np
import pytest

import drills
from drills.api.auditing import faults_of
from drills.bank import TOPICS, assignment, plan_files, problem_files, shipped, shipped_problem
from drills.generation.exercises import draw_exercises

QUESTIONS = [question for topic in TOPICS for question in shipped.questions(topic)]


@pytest.mark.parametrize("id", problem_files())
def test_a_few_variants_of_each_problem_are_clean(id):
    problem = shipped_problem(id)
    assert (problem.spec.id, problem.spec.topic) == (id, problem.path.parent.name)
    assert faults_of(problem, 4) == []


def test_a_set_of_every_problem_answered_from_its_key_scores_full_marks(run, rows):
    drills.generate(list(problem_files()), "all", variants=2, seed=5)
    drills.grade("all", "all/instructor/key.csv")
    assert {row["percent"] for row in rows("all/marked/grades.csv")} == {"100"}


def test_the_course_is_complete(run):
    listed = json.loads(run("bank list --json").out)
    assert len(listed) == len(list(shipped.ROOT.glob("problems/*/*.toml"))) >= 50
    assert {each["topic"] for each in listed} == set(TOPICS)
    assert set(plan_files()) == {"exam", *(f"homework-{topic}" for topic in TOPICS)}
    assert all(assignment([plan]).problems for plan in plan_files())
    assert len(shipped.stories()) >= 24
    assert len({question.id for question in QUESTIONS}) == len(QUESTIONS) >= 80


def test_the_course_page_lists_every_problem():
    page = (Path(__file__).parents[2] / "docs/course.md").read_text(encoding="utf-8")
    assert [id for id in problem_files() if id not in page] == []


def test_the_keyed_remedy_is_true_of_the_fan_that_is_drawn():
    for drawn in draw_exercises(shipped_problem("read-a-residual-plot"), list("abcdefghijkl"), 1):
        x, y = (np.array(drawn.exercise.data[name]) for name in "xy")
        logged = np.log(y)
        left = logged - np.polyval(np.polyfit(x, logged, 1), x)
        low, _, high = np.array_split(left[x.argsort()], 3)
        assert np.corrcoef(x, y)[0, 1] > 0  # so the fan opens to the right, as the options say
        assert high.std() > 1.5 * low.std()  # log y is no cure
        options = drawn.exercise.parts[-1].options
        assert not any("log" in option.text.lower() for option in options)
