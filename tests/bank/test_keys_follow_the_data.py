"""The keyed option of a question about a plot, against tests worked here on the printed data."""

import numpy as np
import pytest
from scipy import stats

from drills.bank import shipped_problem
from drills.bank.problems import in_field
from drills.documents import sheets
from drills.formulas.batches import facts_of
from drills.generation.exercises import draw_exercises


def exercises(problem, students=40):
    drawn = draw_exercises(shipped_problem(problem), [str(i) for i in range(students)], 11)
    return [variant.exercise for variant in drawn]


def keyed(exercise, part):
    [options] = [own.options for own in exercise.parts if own.id == part]
    return next(option.id for option in options if option.correct)


def columns(exercise):
    return np.array(exercise.data["x"]), np.array(exercise.data["y"])


def residuals(x, y):
    return y - np.polyval(np.polyfit(x, y, 1), x)


def p_values(x, y):
    """Of a squared term, of Breusch and Pagan's slope, and of the worst point after Bonferroni."""
    left, n = residuals(x, y), len(x)
    indicators = (residuals(x, row) for row in np.eye(n))
    return {
        "curve": stats.pearsonr(left, residuals(x, x**2)).pvalue,
        "fan": stats.pearsonr(x, left**2).pvalue,
        "outlier": n * min(stats.pearsonr(left, row).pvalue for row in indicators),
    }


def test_a_residual_plot_shows_its_keyed_fault_and_no_other():
    seen = set()
    for exercise in exercises("read-a-residual-plot"):
        fault = keyed(exercise, "pattern")
        seen.add(fault)
        for name, p in p_values(*columns(exercise)).items():
            assert p < 0.001 if name == fault else p > 0.05, (fault, name)
    assert seen == {"curve", "fan", "outlier", "nothing"}


def test_the_keyed_transformation_is_the_straightest():
    for exercise in exercises("diagnose-and-transform"):
        x, y = columns(exercise)
        plots = {"log-x": (np.log(x), y), "log-y": (x, np.log(y)), "none": (x, y)}
        best = max(plots, key=lambda name: stats.pearsonr(*plots[name]).statistic)
        assert keyed(exercise, "remedy") == best
        assert p_values(*plots[best])["curve"] > 0.05
        left = residuals(x, y)
        miss = left[x.argsort()[:5]].mean() / left.std()
        expected = {"too-high": miss < -0.6, "too-low": miss > 0.6, "right": abs(miss) < 0.4}
        assert expected[keyed(exercise, "lowest")]


def test_the_unusual_case_is_in_any_row_and_is_not_marked():
    drawn = exercises("one-unusual-case")
    assert {exercise.data["group"].index(2) for exercise in drawn} == set(range(7))
    assert {keyed(exercise, "effect") for exercise in drawn} == {"raises", "lowers", "neutral"}
    assert len(sheets(drawn[:1])[0].exhibits[0].headings) == 3


def test_a_quartet_comes_in_any_order():
    plots = {keyed(exercise, "fair") for exercise in exercises("anscombes-quartet")}
    assert plots == {"plot-1", "plot-2", "plot-3", "plot-4"}


@pytest.mark.parametrize(
    "problem", ["find-the-error-in-r", "find-the-error-in-the-line", "find-the-error-in-f"]
)
def test_an_error_is_planted_in_any_step_and_changes_no_earlier_one(problem):
    drawn = exercises(problem)
    assert {keyed(exercise, "error") for exercise in drawn} == {
        option.id for option in drawn[0].parts[0].options
    }
    for sheet in sheets(drawn):
        exercise, working = sheet.exercise, sheet.exhibits[-1]
        true = facts_of([exercise])
        wrong = [step.id for step in working.steps if not np.isclose(step.value, true[step.id])]
        assert wrong[0] == keyed(exercise, "error")


def test_a_correlation_matrix_is_full_and_symmetric():
    [sheet] = sheets(exercises("read-a-correlation-matrix", 1))
    cells = [[float(cell.replace("−", "-")) for cell in row[1:]] for row in sheet.exhibits[0].rows]
    r_12, r_y1, r_y2 = (sheet.exercise.given[id] for id in ("r_12", "r_y1", "r_y2"))
    assert cells == [[1, r_12, r_y1], [r_12, 1, r_y2], [r_y1, r_y2, 1]]


def test_the_line_drawn_by_eye_runs_among_the_points():
    for exercise in exercises("least-squares-or-by-eye"):
        x, y = columns(exercise)
        misses = y - exercise.picks["a_eye"] - exercise.picks["b_eye"] * x
        assert misses.min() < 0 < misses.max()


@pytest.mark.parametrize(
    "problem",
    [
        "describe-the-form",
        "diagnose-and-transform",
        "least-squares-or-by-eye",
        "r-from-sums",
        "read-a-rank-plot",
        "test-and-retest",
    ],
)
def test_a_problem_with_its_own_stories_has_one_for_a_psychology_plan(problem):
    stories = in_field(shipped_problem(problem), "psychology").stories
    assert {story.field for story in stories} == {"psychology"}


def test_problems_with_their_own_stories_can_share_a_sheet_in_one_field(run, tmp_path):
    problems = ["compare-four-plots", "match-plots-to-r", "fresh-quartet"]
    problems += ["describe-the-form", "read-a-rank-plot"]
    plan = f'title = "Plots"\nfield = "psychology"\nproblem = {problems}\n'
    (tmp_path / "plan.toml").write_text(plan)
    run("generate plan.toml --variants 1 --seed 1 --out plots")
    assert len(list((tmp_path / "plots" / "students").glob("*.html"))) == 1
