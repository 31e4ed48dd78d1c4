"""Each topic's lesson, and `drills learn`."""

import os
import re
import sys

import numpy as np
import pytest

from drills.api.lesson_checks import lesson_faults
from drills.bank import TOPICS, shipped, topic_lessons
from drills.bank.topic_names import topic_named
from drills.documents.topic_lessons import topic_lesson
from drills.formulas.least_squares import derivation
from drills.writers.topic_lessons import lesson_page, screens
from tests.pages import faults, opened


@pytest.mark.parametrize("topic", TOPICS)
def test_a_lesson_is_sound_and_fits_a_small_terminal(topic):
    assert lesson_faults(topic) == []
    lesson = topic_lesson(topic, 1)
    pages = screens(lesson.sections, 80, 23)
    assert max(len(row) for page in pages for row in page) <= 80
    assert not re.search(r"\*\w|\{", " ".join(row for page in pages for row in page))
    assert len(screens(lesson.sections[1:2], 80, 23)) == 1  # the picture, with its words


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("**mean**", "mean", "uses 'mean' before any lesson explains it"),
        ("Square each", "Mind the slope. Square each", "uses 'slope' before"),
        ("Square each", "Go on. " * 200 + "Square each", "words, and should have 250 to 600"),
        ('["crosshairs"]', "[]", "has no plot"),
        ('ask = "cov"', 'ask = "cv"', "there is no quantity 'cv'"),
        ('"r > 0.7"', '"r > 2"', "no usable data could be drawn"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_lesson_is_reported(tmp_path, monkeypatch, old, new, fault):
    text = (shipped.ROOT / "lessons/describing.toml").read_text(encoding="utf-8")
    (tmp_path / "describing.toml").write_text(text.replace(old, new), encoding="utf-8")
    monkeypatch.setattr(topic_lessons, "_path", lambda topic: tmp_path / f"{topic}.toml")
    uncached = topic_lessons.lesson_source.__wrapped__
    monkeypatch.setattr("drills.documents.topic_lessons.lesson_source", uncached)
    assert fault in " ".join(lesson_faults("describing"))
    assert "has no lesson" in lesson_faults("plots")[0]


def test_the_derivation_reaches_the_least_squares_line():
    x, y = [2, 4, 7, 4, 8.5], [10, 14, 17, 8, 16]
    steps = derivation(x, y)
    assert [steps[3].value, steps[4].value] == pytest.approx(np.polyfit(x, y, 1))
    # By hand: n = 3, Σx = 6, Σy = 9, Σx² = 14 and Σxy = 21.
    assert [step.line() for step in derivation([1, 2, 3], [2, 2, 5], ("a/b",))[1:]] == [
        "0 = 6·a + 12·b − 18",
        "0 = 12·a + 28·b − 42",
        "b = 3 / 2 = 1.5",
        "a = 0",
        "b = (n·Σxy − Σx·Σy) / (n·Σx² − (Σx)²)",
    ]


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("Pearson's r", "pearson"),
        ("pearsn", "pearson"),
        ("correlation", "pearson"),
        ("slope and intercept", "slope-intercept"),
        ("gradient", "slope-intercept"),
        ("least squares", "line"),
        ("homework-line", "line"),
        ("residual-column", "line"),
        ("beta", "standardized"),
        ("standardised", "standardized"),
        ("R^2", "fit"),
        ("heteroscedasticty", "assumptions"),
        ("hier", "hierarchical"),
        ("1", "describing"),
    ],
)
def test_a_topic_is_found_under_other_names(name, topic):
    assert topic_named(name) == topic


def test_the_command(run, tmp_path):
    assert all(topic in run("learn").out for topic in TOPICS)
    first, again, other = (run(f"learn line --seed {seed}").out for seed in (1, 1, 2))
    assert first == again != other
    assert "\x1b" not in first
    headings = ["The idea", "A picture", "A worked example", "The usual trap"]
    assert re.findall(r"(?m)^([A-Z][a-z ]+)\n─+$", first) == headings
    assert "Why it works (optional)" in first
    assert "ŷ = a + bx" in " ".join(run("learn slope --notation a/b").out.split())
    assert run("learn line --out line.html").status == 0
    assert "<svg" in (tmp_path / "line.html").read_text(encoding="utf-8")
    for line in ("learn xyzzy", "learn line --out marks.csv", "learn --out all.html"):
        assert (run(line).status, run(line).out) == (2, "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_screen_at_a_time():
    import pexpect

    env = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
    child = pexpect.spawn(
        sys.executable, ["-m", "drills", "learn", "line"], dimensions=(24, 80), env=env, timeout=60
    )
    for typed, page in (("", 1), ("b", 2), ("q", 1)):
        child.expect(rf"\[{page}/\d\] Enter for more")
        assert (b"A picture" in child.before) == (page == 2)
        child.sendline(typed)
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_a_page_fits_and_folds_the_derivation(browser):
    page = opened(browser, lesson_page(topic_lesson("line", 1)))
    assert not page.get_by_text("The bowl.").is_visible()
    page.get_by_text("Why it works").click()
    assert page.get_by_text("The bowl.").is_visible()
    assert faults(page) == []
