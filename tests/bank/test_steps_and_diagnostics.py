"""The problems on steps and on diagnostics, against figures worked here from what they print."""

from functools import cache

import numpy as np
import pytest
from scipy import stats

from drills.bank import shipped_problem
from drills.documents.exhibits import exhibits
from drills.generation.exercises import draw_exercises
from drills.marking.problem_marker import mark
from drills.plots import Label


@cache
def exercises(problem, students):
    drawn = draw_exercises(shipped_problem(problem), [str(i) for i in range(students)], 11)
    return [variant.exercise for variant in drawn]


def keyed(exercise, part):
    [options] = [own.options for own in exercise.parts if own.id == part]
    return next(option for option in options if option.correct)


def marked(exercise, answers):
    """The mark of the last of these answers."""
    marks = zip(exercise.parts, mark([exercise], [answers])[0], strict=True)
    return next(own for part, own in marks if part.id == list(answers)[-1])


@pytest.mark.parametrize("problem", ["read-a-residual-histogram", "judge-a-qq-plot"])
def test_the_residuals_have_the_keyed_shape(problem):
    shapes = set()
    for exercise in exercises(problem, 24):
        x, y = np.array(exercise.data["x"]), np.array(exercise.data["y"])
        left = y - np.polyval(np.polyfit(x, y, 1), x)
        if stats.shapiro(left).pvalue > 0.1:
            shape = "normal"
        elif min(left.max(), -left.min()) < 0.6 * max(left.max(), -left.min()):
            shape = "right" if stats.skew(left) > 0 else "left"
        else:
            shape = "long" if stats.kurtosis(left) > 0 else "split"
        assert keyed(exercise, "shape").id == shape
        shapes.add(shape)
    assert len(shapes) == 4


def test_an_influence_plot_labels_its_options_and_keys_the_row_that_moves_the_line():
    for exercise in exercises("read-an-influence-plot", 12):
        x, y = np.array(exercise.data["x"]), np.array(exercise.data["y"])
        line = np.polyval(np.polyfit(x, y, 1), x)
        moves = [
            np.sum((np.polyval(np.polyfit(np.delete(x, i), np.delete(y, i), 1), x) - line) ** 2)
            for i in range(len(x))
        ]
        sizes = {"leverage": abs(x - x.mean()), "residual": abs(y - line), "influence": moves}
        for part, size in sizes.items():
            assert keyed(exercise, part).text == f"Row {np.argmax(size) + 1}"
        [[figure]] = exhibits([exercise], ["influence"], ())
        labels = {own.text for own in figure.panels[0].marks if isinstance(own, Label)}
        assert labels == {option.text.lower() for option in exercise.parts[0].options}


def test_working_from_rs_sum_of_squares_is_correct_and_model_ones_error_is_named():
    for exercise in exercises("compare-models-in-r", 2):
        given = {name.removesuffix("[second]"): value for name, value in exercise.given.items()}
        f = given["ss_change"] / 2 / (given["ss_resid"] / given["df_resid"])
        assert marked(exercise, {"f": f"{f:.2f}"}).verdict == "correct"
        error = given["ss_resid_reduced"] / (given["df_resid"] + 2)
        assert marked(exercise, {"error": f"{error:.2f}"}).reason == "other_model"


def test_the_first_row_of_spss_change_statistics_is_named():
    for exercise in exercises("read-spss-change", 2):
        f, df = exercise.given["f_reduced[second]"], exercise.given["df_resid[second]"]
        own = marked(exercise, {"test": f"F(3, {df + 1:.0f}) = {f:.2f}, p < .001"})
        assert "other_model" in own.reason.split("+")


def test_a_wrong_semipartial_is_named_and_carried_into_the_change():
    for exercise in exercises("semipartial-by-hand", 2):
        first, second, overlap = (exercise.given[id] for id in ("r_y1", "r_y2", "r_12"))
        other = (first - second * overlap) / np.sqrt(1 - overlap**2)
        answers = {"semipartial": f"{other:.3f}"}
        assert "other_semipartial" in marked(exercise, answers).reason.split("+")
        assert marked(exercise, answers | {"gain": f"{other**2:.3f}"}).verdict == "follow_through"
