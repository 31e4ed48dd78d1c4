import numpy as np
import pytest

from drills.formulas import diagnostics
from drills.simulation.quartets import ANSCOMBE_X, ANSCOMBE_Y

X, Y = np.reshape(ANSCOMBE_X, (4, 11)).astype(float), np.array(ANSCOMBE_Y)


# From R 4.2, for Anscombe's four sets. The last has two values of x, and a point of leverage 1.
@pytest.mark.parametrize(
    ("measure", "columns", "expected"),
    [
        ("cor", (X, Y), [0.8164205, 0.8162365, 0.8162867, 0.8165214]),
        ("skew", (Y,), [-0.05580807, -1.129108, 1.592231, 1.293025]),
        ("curvature", (X, Y), [-0.2496632, -0.9999992, 0.2346265, 0.0]),
        ("spread_ratio", (X, Y), [1.828232, 1.0, 7.741587, 0.6146122]),
        ("outlier_t", (X, Y), [2.081099, 2.236466, 1203.539, 1.735145]),
    ],
)
def test_a_measure_agrees_with_r(measure, columns, expected):
    assert getattr(diagnostics, measure)(*columns).ravel() == pytest.approx(expected, rel=1e-5)
