import numpy as np
import pytest

from drills.exercise import Variable
from drills.plots import figures

VARIABLES = {"x": Variable("Study time (hours)"), "y": Variable("Score (points)")}


@pytest.fixture(scope="session")
def describe():
    """One student's figure, from columns given as plain lists."""

    def describe(name, variables=VARIABLES, names=(), level=0.95, **columns):
        columns.setdefault("group", np.arange(len(columns["x"])) % 2 + 1)
        data = {key: np.array([values], dtype=float) for key, values in columns.items()}
        return figures(name, data, [variables], [names], level, picks=[{"a_eye": 1, "b_eye": 2}])[0]

    return describe
