"""Where the marks of a model's plots lie."""

import numpy as np
import pytest

from drills.plots import Bars, Label, Line, Points

X = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 20.0])
Y = np.array([2, 5, 3, 8, 6, 9, 12, 9, 13, 11.0])


def marks(figure, kind):
    return [mark for mark in figure.panels[0].marks if isinstance(mark, kind)]


def diagnostics():
    columns = np.c_[np.ones(10), X]
    hat = columns @ np.linalg.pinv(columns)
    errors, leverages = Y - hat @ Y, np.diag(hat)
    return errors, leverages, errors / np.sqrt(errors @ errors / 8 * (1 - leverages))


def test_a_qq_plot_has_the_quantiles_of_qqnorm(describe):
    [points] = marks(describe("qq", x=X, y=Y), Points)
    assert points.x[:3] == pytest.approx([-1.5466353, -1.0004905, -0.6554235])
    assert points.y == pytest.approx(sorted(diagnostics()[2]))


def test_a_histogram_counts_every_residual(describe):
    [bars] = marks(describe("histogram", x=X, y=Y), Bars)
    assert bars.heights == np.histogram(diagnostics()[0], bars.edges)[0].tolist()
    assert sum(bars.heights) == 10


def test_an_influence_plot_numbers_rows_as_the_file_does(describe):
    figure = describe("influence", x=X, y=Y, row_numbers=np.arange(11, 21))
    [points], (_, leverages, scores) = marks(figure, Points), diagnostics()
    assert (points.x, points.y) == (pytest.approx(leverages), pytest.approx(scores))
    assert marks(figure, Label)[-1].text == "row 20"
    h, z = np.array([marks(figure, Line)[1].x, marks(figure, Line)[1].y])
    assert z**2 / 2 * h / (1 - h) == pytest.approx(0.5)


@pytest.mark.parametrize(("name", "height"), [
    ("curve", lambda x: np.polyval(np.polyfit(X, Y, 2), x)),
    ("log-curve", lambda x: np.polyval(np.polyfit(np.log(X), Y, 1), np.log(x))),
    ("exponential-curve", lambda x: np.exp(np.polyval(np.polyfit(X, np.log(Y), 1), x))),
    ("power-curve", lambda x: np.exp(np.polyval(np.polyfit(np.log(X), np.log(Y), 1), np.log(x)))),
])  # fmt: skip
def test_a_curve_is_the_least_squares_one(describe, name, height):
    [line] = marks(describe(name, x=X, y=Y), Line)
    assert line.y == pytest.approx(height(line.x))


def test_interaction_lines_are_those_of_each_group_alone(describe):
    for start, line in enumerate(marks(describe("interaction", x=X, y=Y), Line)):
        assert line.y == pytest.approx(np.polyval(np.polyfit(X[start::2], Y[start::2], 1), line.x))


@pytest.mark.parametrize("name", ["qq", "histogram", "influence"])
def test_a_perfect_fit_shows_the_data_instead(describe, name):
    assert "no residuals to show" in describe(name, x=X, y=0.1 * X + 3).caption
