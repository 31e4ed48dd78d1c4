import numpy as np
import pytest
from scipy import stats

from drills.errors import DrillsError
from drills.exercise import Variable
from drills.plots import PLOTS, Band, Label, Line, Points, Segments, figures

X = [2, 4, 5, 5, 7, 9, 10, 12, 13, 15]
Y = [52, 61, 58, 66, 70, 64, 79, 73, 88, 81]


def marks(figure, kind, panel=0):
    return [mark for mark in figure.panels[panel].marks if isinstance(mark, kind)]


def on_the_fit(line, x, y):
    return line.y == pytest.approx(np.polyval(np.polyfit(x, y, 1), line.x))


def test_each_student_gets_their_own_points_and_line():
    data = {"x": np.array([X, Y], float), "y": np.array([Y, X], float)}
    for figure, x, y in zip(figures("line", data, [{}, {}]), (X, Y), (Y, X), strict=True):
        assert marks(figure, Points) == [Points(x, y)]
        assert on_the_fit(*marks(figure, Line), x, y)


@pytest.mark.parametrize("level", [0.95, 0.8])
def test_the_band_is_the_interval_for_the_mean(describe, level):
    figure = describe("band", level=level, x=X, y=Y)
    (band,) = marks(figure, Band)
    coefficients, covariance = np.polyfit(X, Y, 1, cov=True)
    design = np.vander(band.x, 2)
    half = stats.t.ppf((1 + level) / 2, 8) * np.sqrt(np.diag(design @ covariance @ design.T))
    assert band.low == pytest.approx(design @ coefficients - half)
    assert band.high == pytest.approx(design @ coefficients + half)
    assert f"{level:.0%}" in figure.caption


def test_residual_segments_join_each_point_to_the_line(describe):
    (segments,) = marks(describe("residuals", x=X, y=Y), Segments)
    assert (segments.x, segments.y, segments.to_x) == (X, Y, X)
    assert segments.to_y == pytest.approx(np.polyval(np.polyfit(X, Y, 1), X))


def test_the_residual_plot_uses_every_predictor(describe):
    x2 = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3]
    design = np.column_stack([np.ones(10), X, x2])
    fitted = design @ np.linalg.lstsq(design, Y)[0]
    (points,) = marks(describe("residual-plot", x=X, x2=x2, y=Y), Points)
    assert points.x == pytest.approx(fitted)
    assert points.y == pytest.approx(Y - fitted)


def test_a_perfect_fit_shows_no_pattern_in_its_residuals(describe):
    x = np.array(X) / 7
    assert set(marks(describe("residual-plot", x=x, y=x / 3), Points)[0].y) == {0}


def test_crosshairs_cross_at_the_means_and_sign_each_quarter(describe):
    figure = describe("crosshairs", x=X, y=Y)
    upright, level = marks(figure, Line)
    assert (upright.x[0], level.y[0]) == pytest.approx((8.2, 69.2))
    signs = {(sign.x > 8.2, sign.y > 69.2): sign.text for sign in marks(figure, Label)}
    assert signs == {(0, 0): "+", (1, 1): "+", (0, 1): "−", (1, 0): "−"}


@pytest.mark.parametrize(
    ("name", "transform"),
    [("ranks", stats.rankdata), ("standardized", lambda values: stats.zscore(values, ddof=1))],
)
def test_transformed_points(describe, name, transform):
    (points,) = marks(describe(name, x=X, y=Y), Points)
    assert points.x == pytest.approx(transform(X))
    assert points.y == pytest.approx(transform(Y))


def test_groups_of_three_or_more_get_a_line_whatever_their_sizes():
    group = np.array([[1] * 5 + [2] * 5, [1] * 2 + [2] * 8])
    data = {"x": np.array([X, X]), "y": np.array([Y, Y]), "group": group}
    even, uneven = figures("group-lines", data, [{}, {}], [("A", "B"), ("C", "D")])
    for figure, parts in (even, [np.s_[:5], np.s_[5:]]), (uneven, [np.s_[2:]]):
        lines = marks(figure, Line)
        assert [line.dashed for line in lines] == [False] * len(parts) + [True]
        for line, rows in zip(lines, [*parts, np.s_[:]], strict=True):
            assert on_the_fit(line, X[rows], Y[rows])
    assert marks(uneven, Points) == [Points(X[:2], Y[:2], 0, "C"), Points(X[2:], Y[2:], 1, "D")]


def test_panels_are_titled_and_share_axes(describe):
    figure = describe("panels", names="ABCD", x=X[:8], y=Y[:8], group=[1, 2, 3, 4] * 2)
    assert [panel.title for panel in figure.panels] == list("ABCD")
    assert (figure.rows, figure.columns) == (2, 2)
    assert len({(panel.x, panel.y) for panel in figure.panels}) == 1
    assert marks(figure, Points, 2) == [Points([5, 10], [58, 79])]


def test_the_matrix_has_each_pair_once(describe):
    figure = describe("matrix", {}, x=X, x2=X[::-1], y=Y)
    pairs = [(panel.x.label, panel.y.label) for panel in figure.cells.values()]
    assert pairs == [("x", "x2"), ("x", "y"), ("x2", "y")]


def test_a_density_is_a_gaussian_kernel_estimate(describe):
    (curve,) = marks(describe("densities", x=X, y=Y), Line, 1)
    expected = stats.gaussian_kde(Y, 1.06 * 10**-0.2)(curve.x)
    assert curve.y == pytest.approx(expected / expected.max(), abs=0.005)


@pytest.mark.parametrize("y", [Y, X, [5, 1, 4, 2, 8, 3, 1, 9, 2, 4]])
def test_the_circles_share_r_squared_of_their_area(describe, y):
    (lens,) = marks(describe("overlap", x=X, y=y), Band)
    share = np.trapezoid(np.subtract(lens.high, lens.low), lens.x) / np.pi
    assert share == pytest.approx(stats.pearsonr(X, y).statistic ** 2, abs=0.003)


@pytest.mark.parametrize("name", ["scatter", "line", "groups", "panels", "matrix", "overlap"])
def test_the_words_are_the_same_whichever_way_the_points_lie(describe, name):
    orders = Y, Y[::-1], [Y[i] for i in (3, 8, 0, 9, 5, 2, 7, 1, 6, 4)]
    assert len({(each := describe(name, x=X, y=y)).alt + each.caption for y in orders}) == 1


@pytest.mark.parametrize("name", PLOTS)
def test_a_label_loses_its_capital_in_mid_sentence(describe, name):
    labels = {"x": "Floor area", "x2": "IQ", "y": "Weekly rent"}
    named = {column: Variable(label) for column, label in labels.items()}
    figure = describe(name, named, x=X, x2=[3, 1, 4, 1, 5, 9, 2, 6, 5, 3], y=Y)
    titles = [axis.label for panel in figure.cells.values() for axis in (panel.x, panel.y)]
    for text in (figure.alt, figure.caption, *titles):
        assert not any(wrong in text for wrong in (" Floor", " Weekly", "iQ"))


def test_alt_text_gives_the_variables_and_ranges(describe):
    assert describe("scatter", x=X, y=Y).alt == (
        "Scatterplot of score (points) against study time (hours). "
        "The horizontal axis runs from 2 to 16, and the vertical axis from 50 to 90."
    )


FITTED = ("line", "band", "residuals", "group-lines", "panel-lines", "qq", "influence")
FITTED += (
    "eye-line",
    "interaction",
    "parallel-lines",
    *(name for name in PLOTS if name.endswith("curve")),
)


@pytest.mark.parametrize("name", [name for name in PLOTS if name not in FITTED])
def test_plots_without_a_fit_draw_no_sloping_line_through_points(describe, name):
    for panel in describe(name, x=X, y=Y).cells.values():
        lines = [mark for mark in panel.marks if isinstance(mark, Line)]
        sloping = any(len(set(line.x)) > 1 and len(set(line.y)) > 1 for line in lines)
        assert not (sloping and any(isinstance(mark, Points) for mark in panel.marks))


def test_many_rows_are_sampled_but_the_line_fits_them_all(describe):
    x, y = np.random.default_rng(1).normal(size=(2, 30_000))
    y[12_345] = 50
    group = np.arange(30_000) % 2 * 2 + 1
    group[777] = 2
    figure = describe("group-lines", x=x, y=y, group=group)
    odd, lone, even = marks(figure, Points)
    assert 1400 < len(odd.x) < 1600 and 1400 < len(even.x) < 1600 and len(lone.x) == 1
    assert 50 in even.y
    assert on_the_fit(marks(figure, Line)[-1], x, y)
    assert "sample of the 30,000 rows" in figure.caption


@pytest.mark.parametrize(
    ("name", "message"), [("scater", "Did you mean 'scatter'"), ("panels", "column 'group'")]
)
def test_a_plot_that_cannot_be_drawn_is_refused(name, message):
    with pytest.raises(DrillsError, match=message):
        figures(name, {"x": np.array([X]), "y": np.array([Y])}, [{}])
