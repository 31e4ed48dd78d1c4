import numpy as np
import pytest
from scipy.stats import linregress, rankdata, skew, spearmanr

from drills.errors import DrillsError
from drills.simulation import LESSONS, Design, Scale, draw

STORY = (Scale(8, 3, 0, 0, 20), Scale(70, 12, 0, 0, 100))
PLAIN = (Scale(), Scale())


def drawn(lesson, n=20, r=(0.6,), scales=STORY, **options):
    return draw(Design(n, r, scales, lesson=lesson, **options), np.random.default_rng(n))


def corr(x, y):
    return np.corrcoef(x, y)[0, 1]


def residuals(x, y):
    return y - np.polyval(np.polyfit(x, y, 1), x)


class Data:
    """A sample with y turned so that a target r of ±0.6 is positive."""

    def __init__(self, sample, sign):
        self.x, self.y, self.x2 = sample.columns[0], sign * sample.columns[1], sample.columns[-1]
        self.sign, self.group, self.r = sign, sample.group, corr(self.x, self.y)

    def within(self, group):
        return corr(self.x[self.group == group], self.y[self.group == group])

    def x_of(self, group):
        return self.x[self.group == group]

    def bow(self):
        return corr(residuals(self.x, self.y), residuals(self.x, self.x**2))

    def fan(self):
        low, _, high = np.array_split(residuals(self.x, self.y)[self.x.argsort()], 3)
        return np.sqrt((high**2).mean() / (low**2).mean())


EFFECTS = {
    "outlier-raises": lambda d: [abs(d.within(1)) <= 0.2, d.r >= 0.55, d.x_of(2) == d.x[-1:]],
    "outlier-lowers": lambda d: [d.within(1) >= 0.55, d.r <= 0.2, d.x_of(2) == d.x[-1:]],
    "outlier-neutral": lambda d: [
        abs(d.within(1) - 0.6) <= 0.05,
        abs(d.r - 0.6) <= 0.05,
        max(abs(v[-1] - v[:-1].mean()) / v[:-1].std() for v in (d.x, d.y)) > 3,
    ],
    "valley": lambda d: [abs(d.r) <= 0.1, d.sign * corr((d.x - d.x.mean()) ** 2, d.y) > 0.8],
    "even-spread": lambda d: [abs(d.r - 0.6) <= 0.05, abs(d.bow()) < 0.2, 0.6 < d.fan() < 1.6],
    "arch": lambda d: [abs(d.r - 0.6) <= 0.05, d.sign * d.bow() <= -0.8],
    "sag": lambda d: [abs(d.r - 0.6) <= 0.05, d.sign * d.bow() >= 0.8],
    "selected-arch": lambda d: [d.sign * d.bow() <= -0.8, d.x_of(1).min() > d.x_of(2).max()],
    "selected-sag": lambda d: [d.sign * d.bow() >= 0.8, d.x_of(1).min() > d.x_of(2).max()],
    "stray-point": lambda d: [np.divide(*np.sort(abs(residuals(d.x, d.y)))[-2:]) < 0.5],
    "bell": lambda d: [abs(skew(d.x)) <= 0.1, abs(d.r - 0.6) <= 0.05],
    "skewed-right": lambda d: [skew(d.x) >= 0.9, abs(d.r - 0.6) <= 0.05],
    "skewed-left": lambda d: [skew(d.x) <= -0.9, abs(d.r - 0.6) <= 0.05],
    "similar-groups": lambda d: [abs(r - 0.6) <= 0.1 for r in (d.r, d.within(1), d.within(2))],
    "three-pairs": lambda d: np.isclose(
        np.sort(np.abs([d.r, corr(d.x, d.x2), corr(d.y, d.x2)])), (0.03, 0.45, 0.8), atol=0.04
    ),
    "curve": lambda d: [abs(d.r) <= 0.1, d.sign * corr((d.x - d.x.mean()) ** 2, d.y) < -0.8],
    "bend": lambda d: [
        spearmanr(d.x, d.y).statistic >= d.r + 0.1,
        np.polyfit(d.x, d.y, 2)[0] < 0,
        spearmanr(d.x, d.y).statistic >= 0.85,
    ],
    "restricted-range": lambda d: [
        round(d.r, 2) == 0.6,
        d.within(1) <= 0.45,
        d.x_of(1).min() > d.x_of(2).max(),
    ],
    "extreme-groups": lambda d: [
        round(d.r, 2) == 0.6,
        d.within(1) >= 0.7,
        ((d.x_of(1) < d.x_of(2).min()) | (d.x_of(1) > d.x_of(2).max())).all(),
    ],
    "combined-groups": lambda d: [abs(d.within(1)) <= 0.2, abs(d.within(2)) <= 0.2, d.r >= 0.65],
    "simpson": lambda d: [
        min(d.within(1), d.within(2)) >= 0.5,
        d.r <= -0.35,
        d.x_of(2).mean() > d.x_of(1).mean(),
    ],
    "confounder": lambda d: [
        round(d.r, 2) == 0.6,
        abs(corr(residuals(d.x2, d.x), residuals(d.x2, d.y))) <= 0.1,
    ],
    "unequal-spread": lambda d: [d.fan() > 2, abs(d.r - 0.6) <= 0.05],
    "rescale-linear": lambda d: [np.array_equal(d.x2, 60 * d.x), round(d.r, 2) == 0.6],
    "rescale-nonlinear": lambda d: [
        np.array_equal(rankdata(d.x), rankdata(d.x2)),
        abs(corr(d.x2, d.y) - d.r) >= 0.08,
    ],
    "panels": lambda d: [
        np.diff(r := sorted(map(d.within, (1, 2, 3, 4)))).min() >= 0.35,
        r[0] < 0 < r[-1],
    ],
}


@pytest.mark.parametrize("lesson", EFFECTS)
@pytest.mark.parametrize("scales", [STORY, PLAIN])
@pytest.mark.parametrize("sign", [1, -1])
def test_each_lesson_shows_its_effect(lesson, scales, sign):
    for n in (LESSONS[lesson].min_n + 2, 20, 100):
        sample = drawn(lesson, n, (0.6 * sign,), scales)
        assert all(EFFECTS[lesson](Data(sample, sign)))
        groups = set() if sample.group is None else set(sample.group)
        assert groups == set(range(1, len(LESSONS[lesson].groups) + 1))
        for column, scale in zip(sample.columns, scales, strict=False):
            assert len(column) == n * (4 if lesson == "panels" else 1)
            assert scale.low <= column.min() <= column.max() <= scale.high
            assert column.mean() == pytest.approx(scale.mean)
            assert scale.decimals is None or np.array_equal(column, column.round())


@pytest.mark.parametrize(("lesson", "logged"), [("log-x", 0), ("log-y", 1)])
def test_a_logarithm_straightens_its_bend(lesson, logged):
    columns = drawn(lesson, 30, (0.97,), (Scale(40, 35, 0, 1, 200),) * 2).columns
    assert corr(np.log(columns[logged]), columns[1 - logged]) > corr(*columns) + 0.04


def test_a_bend_has_no_ties_where_there_is_room():
    x, y = drawn("bend", 10, scales=(Scale(20, 6, 0, 0, 50), Scale(60, 12, 0, 0, 100))).columns
    assert len(set(x)) == len(set(y)) == 10


def test_a_bend_is_noisy_and_climbs_gradually():
    x, y = drawn("bend", 100, scales=PLAIN).columns
    assert 0.1 < (np.diff(y[x.argsort()]) < 0).mean() < 0.6
    first_tenth = x < x.min() + np.ptp(x) / 10
    assert y[first_tenth].mean() < y.min() + np.ptp(y) / 2
    assert y[x > x.min() + np.ptp(x) / 2].min() > y.min() + 0.7 * np.ptp(y)


def test_a_confounder_takes_its_own_correlations():
    x, y, x2 = drawn("confounder", r=(0, 0.8, -0.7), scales=(*STORY, Scale(40, 9, 0))).columns
    assert (corr(x, y), corr(x, x2), corr(y, x2)) == pytest.approx((-0.56, 0.8, -0.7), abs=0.005)


def test_a_linear_rescaling_prints_exactly():
    x, _, x2 = drawn("rescale-linear", scales=(Scale(20, 5, 1),) * 2, rescale=(1.8, 32)).columns
    assert list(x2) == [(18 * round(10 * each) + 3200) / 100 for each in x]


def figures(x, y):
    line = linregress(x, y)
    values = x.mean(), y.mean(), x.std(ddof=1), y.std(ddof=1), line.rvalue, *line[:2]
    return tuple(round(value, 2) for value in values)


@pytest.mark.parametrize("scales", [STORY, PLAIN, (Scale(1500, 40, 0), Scale(3, 0.5, 2, 0, 4))])
@pytest.mark.parametrize(("n", "r"), [(7, 0.9), (11, 0.82), (30, -0.6)])
def test_a_quartet_shares_its_figures_but_not_its_shapes(scales, n, r):
    x, y = (column.reshape(4, n) for column in drawn("quartet", n, (r,), scales).columns)
    assert {figures(*each) for each in zip(x, y, strict=True)} == {figures(x[0], y[0])}
    assert figures(x[0], y[0])[4] == r
    assert corr(np.polyval(np.polyfit(x[1], y[1], 2), x[1]), y[1]) > 0.999
    rest = np.abs(residuals(x[2], y[2])).argsort()[:-1]
    assert residuals(x[2][rest], y[2][rest]).std() < y[2].std() / 50
    assert list(np.unique(x[3], return_counts=True)[1]) == [n - 1, 1]


def test_anscombe_has_its_published_figures():
    x, y = (column.reshape(4, 11) for column in drawn("anscombe").columns)
    published = (9, 7.5, 3.32, 2.03, 0.82, 0.5, 3)
    assert {figures(*each) for each in zip(x, y, strict=True)} == {published}


@pytest.mark.parametrize(("lesson", "codes"), [("likert", {1, 2, 3, 4, 5}), ("binary", {0, 1})])
@pytest.mark.parametrize(("n", "r"), [(20, 0.41), (50, -0.33), (1000, 0.75)])
def test_items(lesson, codes, n, r):
    x, y = drawn(lesson, n, (r,)).columns
    assert set(x) == set(y) == codes
    assert round(corr(x, y), 2) == r


def test_an_item_keeps_margins_of_its_own():
    x, _ = drawn("binary", 1000, (0.3,), (Scale(margins=(0.8, 0.2)), Scale())).columns
    assert x.sum() == 200


@pytest.mark.parametrize(
    ("lesson", "options", "cause"),
    [
        ("simson", {}, "Did you mean 'simpson'"),
        ("simpson", {"n": 5}, "at least 8"),
        ("outlier-raises", {"r": (0.1,)}, "an r from 0.4"),
        ("curve", {"r": (0, 0, 0), "scales": (Scale(),) * 3}, "at most 2 variables"),
        ("curve", {"scales": (Scale(margins=(0.5, 0.5)), Scale())}, "without margins"),
        ("confounder", {"r": (0, 0.2, 0.2), "scales": (Scale(),) * 3}, "product"),
        ("rescale-linear", {"rescale": (0, 1)}, "Cannot rescale"),
        ("panels", {"n": 2_000_000}, "past the limit"),
        ("outlier-raises", {"n": 5000}, "does not show clearly"),
    ],
)
def test_refusals(lesson, options, cause):
    with pytest.raises(DrillsError, match=cause):
        drawn(lesson, **options)


@pytest.mark.parametrize("n", [7, 11, 14, 40])
def test_a_quartets_plain_set_has_no_bend_and_no_outlier(n):
    for seed in range(40):
        sample = draw(Design(n, (0.8,), STORY, lesson="quartet"), np.random.default_rng(seed))
        x, y = (column[:n] for column in sample.columns)
        left = residuals(x, y)
        assert abs(corr(left, residuals(x, x**2))) < 0.05
        for row in range(n):
            others = np.arange(n) != row
            fit = linregress(x[others], y[others])
            spread = residuals(x[others], y[others]).std(ddof=2)
            se = np.hypot(spread * np.sqrt(n / (n - 1)), fit.stderr * (x[row] - x[others].mean()))
            assert abs(y[row] - fit.intercept - fit.slope * x[row]) / se < 2.25
