"""A small run of the marking study. Its bounds are looser than the goals of a full run."""

import importlib
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

import drills


@pytest.fixture
def study(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    importlib.import_module("study.measures")
    return importlib.import_module("study")


def test_a_small_class_is_marked_fairly(study):
    runs = [
        study.classes.study(problem, students=18, seed=1)
        for problem in ("regression-by-hand", "line-from-summary", "fisher-interval")
    ]
    marks = [marked for run in runs for marked in run.marks]
    comparisons = [comparison for run in runs for comparison in run.comparisons]
    measures = [*study.measures.GOALS, study.measures.CARRIED]
    assert all(len(measure.among(marks)) >= 30 for measure in measures)
    refused, passed, named, copied, explained, credited, carried = (
        m.share(marks) for m in measures
    )
    assert refused <= 0.01
    assert passed <= 0.02
    assert named >= 0.85
    assert copied >= 0.55
    assert explained <= 0.15
    assert credited <= 0.05
    assert carried >= 0.97
    assert not any(comparison.differs for comparison in comparisons)
    results = study.classes.Results(marks, comparisons)
    assert "| Verdicts that differ between batches |" in study.measures.table(results)
    assert "## Slips named rightly" in study.measures.details(results)


def test_named_models_sentences_and_one_sided_tests_are_marked_fairly(study):
    problems = ("r2-step-by-step", "a-line-for-each-group", "one-tail-or-two")
    runs = [study.classes.study(problem, students=8, seed=1) for problem in problems]
    marks = [marked for run in runs for marked in run.marks]
    refused, passed, *_ = study.measures.GOALS
    assert any(marked.answer.part.kind == "sentence" for marked in refused.among(marks))
    assert passed.among(marks)
    assert refused.share(marks) == passed.share(marks) == 0
    assert not any(comparison.differs for run in runs for comparison in run.comparisons)


@pytest.mark.parametrize(
    ("terms", "levels", "columns"),
    [
        (("a", "a^2"), {}, ["at", "at^2"]),
        (("ln(a)",), {}, ["ln(at)"]),
        (("a", "g", "a*g"), {"g": 2}, ["at", "at2", "at * at2"]),
        (("g",), {"g": 3}, ["is_level(at, 1)", "is_level(at, 2)"]),
    ],
)
def test_a_models_columns(study, terms, levels, columns):
    assert study.models.Model(terms, 1, levels).columns == columns


def test_the_students_can_answer_the_whole_bank(study, tmp_path):
    problems = [name for name in study.classes.problems() if name != study.classes.LONG_CHAIN]
    drills.generate(problems, tmp_path, variants=1, seed=1, workers=1)
    sheets = study.sheets.read_sheets(tmp_path)
    assert [sheet.problem for sheet in sheets] == problems
    for sheet in sheets:
        study.students.check_keys(sheet)
        honest, *others = study.students.Students(sheet, Random(1)).papers()
        assert {answer.role for answer in honest} == {"honest"}
        assert others


@pytest.mark.parametrize(
    ("printed", "kind", "copies"),
    [
        ("9.41", "swapped digits", [4.91, 9.14]),
        ("-0.67", "swapped digits", [-0.76]),
        ("7", "swapped digits", []),
        ("10.37", "dropped digit", [0.37, 1.37, 10.3, 10.7]),
        ("7", "changed digit", [0, 1, 2, 3, 4, 5, 6, 8, 9]),
        ("-0.0883", "moved point", [-0.883, -0.00883]),
    ],
)
def test_miscopies(study, printed, kind, copies):
    assert study.mistakes.miscopies(printed, kind) == copies


@pytest.mark.parametrize(
    ("name", "slip", "expected"),
    [
        ("r", None, -0.8397),
        ("f", None, 9.564),
        ("spearman", None, -0.8286),
        ("ss_x", "square of the sum", 1021),
        ("r", "r: sorted columns", 0.9891),
        ("slope", "variances for SDs", -7.616),
        ("intercept", "means swapped", 69.9),
        ("se_slope", "intercept's SE", 5.373),
        ("t_slope", "t: r not squared", -1.238),
        ("spearman", "not ranked", -87.89),
    ],
)
def test_every_route_and_some_slips_on_a_worked_example(study, name, slip, expected):
    data = {"x": [2.0, 3, 5, 6, 8, 11], "y": [34.0, 39, 22, 27, 13, 17]}
    sheet = study.sheets.Sheet("example", "", (), (), data, {}, {}, {}, {}, ())
    step, found = study.sheets.Step(name), []
    for seed in range(40):
        habits = study.paper.Habits(seed)
        paper = study.paper.Paper(sheet, habits)
        paper.work(step)
        if slip:
            (chosen,) = (known for known in study.slips.SLIPS if known.name == slip)
            mistake = study.mistakes.slip_made(paper, chosen, Random(seed))
            paper = study.paper.Paper(sheet, habits, mistake)
        value = paper.work(step)
        if not slip or paper.rests_on[step]:  # some routes avoid the step that is spoilt
            found.append(value)
    assert len(found) >= 10
    assert found == pytest.approx([expected] * len(found), rel=1e-3)


@pytest.mark.parametrize(
    ("verdict", "reason", "feedback", "is_named", "has_cause"),
    [
        ("wrong", "miscopied", "Did you copy −9.4 as −4.90?", True, True),
        ("wrong", "sign+miscopied", "Did you copy 3 as 8, or copy −9.40 as −4.9?", True, True),
        ("wrong", "miscopied", "Did you copy 9.4 as 4.9?", False, True),
        ("wrong", "cut_off", "Did you copy −9.4 as −4.9?", False, True),
        ("wrong", "impossible", "", False, False),
        ("wrong", "unknown", "", False, False),
        ("correct", "early_rounding", "", False, False),
    ],
)
def test_what_counts_as_named(study, verdict, reason, feedback, is_named, has_cause):
    mistake = study.paper.Mistake(codes=("miscopied",), copied=(-9.4, -4.9))
    marked = Mock(answer=Mock(mistake=mistake), mark=study.classes.Mark(verdict, reason, feedback))
    assert study.measures.is_named(marked) == is_named
    assert study.measures.has_cause(marked) == has_cause
