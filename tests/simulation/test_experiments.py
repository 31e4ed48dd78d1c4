import numpy as np
import pytest
from scipy import stats

from drills.errors import DrillsError
from drills.simulation import experiments


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize(("rho", "n"), [(0, 3), (0.6, 5), (-0.9, 30)])
def test_r_is_distributed_as_in_real_samples(rho, n, rng):
    rows = rng.multivariate_normal([0, 0], [[1, rho], [rho, 1]], (10_000, n))
    real = stats.pearsonr(rows[..., 0], rows[..., 1], axis=1).statistic
    ours = experiments.sampling_distribution(rho, [n], rng=rng).r[0]
    assert stats.ks_2samp(real, ours).pvalue > 0.01


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_intervals_cover_at_their_level(level, rng):
    result = experiments.coverage(0.5, 30, level=level, rng=rng)
    assert result.covers.mean() == pytest.approx(level, abs=0.012)


def test_the_bootstrap_agrees_with_scipy(rng):
    x, y = rng.multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]], 40).T
    expected = stats.pearsonr(x, y).confidence_interval(
        method=stats.BootstrapMethod(method="percentile", random_state=rng)
    )
    result = experiments.bootstrap(x, y, rng=rng)
    assert len(result.r) == 10_000
    assert (result.low, result.high) == pytest.approx(expected, abs=0.02)


def test_the_bootstrap_leaves_out_constant_resamples(rng):
    result = experiments.bootstrap(np.array([1.0, 2, 3]), np.array([1.0, 3, 2]), rng=rng)
    assert len(result.r) / 10_000 == pytest.approx(8 / 9, abs=0.01)


@pytest.mark.parametrize(("rho", "n", "power"), [(0, 20, 0.05), (0.3, 85, 0.8), (-0.5, 29, 0.82)])
def test_power_is_near_the_usual_tables(rho, n, power, rng):
    curve = experiments.power_curve(rho, [n, 2 * n], rng=rng)
    assert curve.simulated[0] == pytest.approx(power, abs=0.02)
    assert curve.formula == pytest.approx(curve.simulated, abs=0.04)


@pytest.mark.parametrize("r", [0.5, -0.5])
def test_an_outlier_pulls_r_its_way(r, rng):
    path = experiments.outlier_path(r, 20, rng=rng)
    assert (path.along[0], path.against[0]) == pytest.approx((r, r))
    assert (np.diff(path.along) * r > 0).all()
    last = np.corrcoef([*path.x, 8], [*path.y, -8 * np.sign(r)])[0, 1]
    assert path.against[-1] == pytest.approx(last)


def test_restriction_follows_thorndike(rng):
    result = experiments.restriction(0.7, 20_000, rng=rng)
    u = np.array([result.x[result.x >= cut].std() for cut in result.cut])
    assert result.r == pytest.approx(0.7 * u / np.sqrt(0.51 + 0.49 * u**2), abs=0.05)
    assert result.kept[[0, -1]] == pytest.approx([1, 0.1])


@pytest.mark.parametrize(
    ("name", "arguments", "options", "cause"),
    [
        ("sampling_distribution", (1, [10]), {}, "strictly between"),
        ("sampling_distribution", (0, []), {}, "sample sizes"),
        ("sampling_distribution", (0, [10]), {"samples": 10**9}, "number of samples"),
        ("coverage", (0, 3), {}, "n must be 4"),
        ("coverage", (0, 10), {"level": 95}, "between 0 and 1"),
        ("bootstrap", (np.ones(5), np.arange(5.0)), {}, "constant"),
        ("bootstrap", (np.arange(1e5), np.arange(1e5)), {}, "past the limit"),
        ("restriction", (0.5, 6), {}, "n must be 10"),
    ],
)
def test_refusals(name, arguments, options, cause, rng):
    with pytest.raises(DrillsError, match=cause):
        getattr(experiments, name)(*arguments, **options, rng=rng)
