from statistics import correlation, linear_regression, mean
from types import SimpleNamespace

import pytest

from drills.bank import shipped_problem
from drills.generation.exercises import draw_exercises
from drills.tutor.progress_store import ProgressStore
from drills.tutor.screen import Leave, Plain
from drills.tutor.session import Session
from drills.tutor.starting import MODES


class Scripted(Plain):
    """Types these lines, and keeps what was said in reply to each."""

    def __init__(self, typed):
        super().__init__()
        self.typed, self.replies, self.prompts = iter(typed), [""], []

    def write(self, rows, tone=""):
        self.replies[-1] += " ".join(" ".join(rows).split()) + " "

    def ask(self, prompt):
        self.prompts.append(prompt)
        self.replies.append("")
        line = next(self.typed, None)
        if line is None:
            raise Leave
        return line


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DRILLS_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def play():
    def run(*typed, what=("regression-by-hand",), mode="practice", store=None, seed=1, **options):
        session = Session(Scripted(typed), store or ProgressStore(), seed, mode, what, **options)
        MODES[mode](session)
        return session

    return run


@pytest.fixture(scope="session")
def hand():
    """The first problem of `quiz regression-by-hand --seed 1`, worked by the standard library."""
    exercise = draw_exercises(shipped_problem("regression-by-hand"), ["quiz 1"], 1)[0].exercise
    x, y = exercise.data["x"], exercise.data["y"]
    slope, intercept = linear_regression(x, y)
    return SimpleNamespace(
        exercise=exercise,
        x=x,
        y=y,
        r=correlation(x, y),
        slope=slope,
        intercept=intercept,
        mean_x=mean(x),
        mean_y=mean(y),
        ss_x=sum((each - mean(x)) ** 2 for each in x),
        ss_y=sum((each - mean(y)) ** 2 for each in y),
        sp=sum((a - mean(x)) * (b - mean(y)) for a, b in zip(x, y, strict=True)),
    )
