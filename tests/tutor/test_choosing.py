"""Mastery, teaching and the choice of problem, on histories that are written out."""

from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest

from drills.bank import shipped_problem
from drills.tutor.choosing import next_problem
from drills.tutor.history import Answer, History, Offer
from drills.tutor.skills import advice, course, open_topics, skills, topic_problems
from drills.tutor.teaching import occasion_for_lesson, support

START = datetime(2027, 1, 4, tzinfo=UTC)
_visits = count()


def work(scores, topic="describing", problem="", *, at=START, numbers="", mode="practice", **more):
    """One problem's answers. By default both the problem and its numbers are new."""
    visit = str(next(_visits))
    return [
        Answer(
            *(at, visit, mode, topic, problem or visit, str(part), ""),
            *("correct" if score else "wrong", 1, 0, score, more.get("slips", {})),
            chance=more.get("chance", 0),
            question=f"{numbers or visit} {part}",
        )
        for part, score in enumerate(scores)
    ]


def several(times, *arguments, **options):
    return [answer for _ in range(times) for answer in work(*arguments, **options)]


def choices(answers, topics=(), at=START, shown=()):
    history = History(answers)
    return [next_problem(history, Random(n), at, topics=topics, shown=shown) for n in range(20)]


@pytest.mark.parametrize(
    ("answers", "least", "most"),
    [
        (work([1] * 6), 0.5, 0.5),
        (several(2, [1] * 3), 0.875, 0.875),
        (several(8, [1] * 6, problem="same", numbers="same"), 0.5, 0.5),
        (work([0] * 3, numbers="shown") + several(5, [1] * 3, numbers="shown"), 0, 0),
        (work([1] * 3, numbers="seen") + several(9, [1, 1, 0], numbers="seen"), 0.5, 0.5),
        (work([1] * 3, numbers="seen") + several(9, [0] * 3, numbers="seen"), 0, 0.05),
        (several(8, [1] * 3, problem="same"), 0.6, 0.79),
        (several(20, [0.5625] * 3), 0.56, 0.57),
        (several(20, [1, 0]), 0.49, 0.51),
        (work([1] * 3, chance=1 / 3), 0, 0.05),
        (several(9, [1, 0, 0], chance=1 / 3) + several(3, [1] * 3, chance=1 / 3), 0, 0.05),
        (work([1] * 3, "plots") + several(2, [1] * 3, chance=1 / 3), 0.8, 0.875),
        (several(9, [0] * 3) + several(8, [1] * 3), 0.85, 1),
    ],
)
def test_what_answers_are_worth(answers, least, most):
    assert least <= round(skills(answers, START)["describing"].learnt, 9) <= most


def test_guessing_never_passes_35_percent_even_where_every_part_is_a_choice():
    for seed in range(60):
        rng = Random(seed)
        guesses = [[rng.random() < 1 / 3 for _ in range(3)] for _ in range(60)]
        answers = [it for scores in guesses for it in work(scores, chance=1 / 3)]
        assert skills(answers, START)["describing"].best <= 0.35


def test_a_new_learner_starts_easy_at_the_beginning():
    first = {(it.topic, shipped_problem(it.problem).spec.level) for it in choices([])}
    assert first == {("describing", 1)}


def test_a_topic_opens_with_its_prerequisite_and_stays_open():
    assert "pearson" not in open_topics(skills(several(30, [0] * 3), START))
    assert "pearson" in open_topics(skills(several(2, [1] * 3) + several(5, [0] * 3), START))


def test_a_mastered_topic_comes_only_for_review():
    answers = [it for topic in course() for it in several(2, [1] * 3, topic)]
    assert set(choices(answers)) == {None}
    assert {it.topic for it in choices(answers, ["fit"])} == {"fit"}
    later = choices(answers, at=START + timedelta(days=30))
    assert all(it.why.startswith("Time to review") and it.topic != "labs" for it in later)


def test_a_slip_comes_back_until_it_is_mended_and_holds_mastery_back():
    problem, slips = topic_problems("pearson")[-1], {"sign": "The wrong sign"}
    answers = several(2, [0], "pearson", problem, slips=slips) + several(9, [1] * 3, "pearson")
    assert {it.problem for it in choices(answers)} == {problem}
    assert problem not in {it.problem for it in choices(answers, shown=[problem])}
    assert not skills(answers, START)["pearson"].is_mastered
    answers += work([1], "pearson", problem)
    assert skills(answers, START)["pearson"].is_mastered
    assert "pearson" not in {it.topic for it in choices(answers)}


@pytest.mark.parametrize(
    ("reply", "answers", "occasion", "help"),
    [
        (None, [], "new", "alone"),
        ("declined", [], None, "alone"),
        ("lesson", [], None, "example"),
        ("example", [], None, "example"),
        ("lesson", work([0.5] * 3, mode="guided"), None, "alone"),
        ("lesson", work([0, 0, 0.5], mode="guided"), None, "guided"),
        ("declined", work([1, 0, 1]), None, "alone"),
        ("declined", work([1, 0, 1]) + work([0, 0, 1]), "misses", "guided"),
        ("declined", several(2, [0], mode="guided"), None, "alone"),
        ("declined", several(2, [0], slips={"sign": ""}), "misses", "guided"),
    ],
)
def test_lessons_are_offered_and_help_fades(reply, answers, occasion, help):
    history = History(answers, [Offer(START, "describing", reply)] if reply else [])
    assert occasion_for_lesson(history, "describing") == occasion
    assert support(history, "describing") == help


def test_reviews_spread_out_and_mastery_fades():
    answers, now, gaps = [], START, []
    for _ in range(3):
        answers += work([1] * 3, at=now)
        due = skills(answers, now)["describing"].due
        gaps.append(due - now)
        now = due
    assert timedelta(days=1) <= gaps[0] < gaps[1] < gaps[2]
    sooner, later = (skills(answers, now + timedelta(days=days)) for days in (-1, 200))
    assert (sooner["describing"].is_due, later["describing"].is_due) == (False, True)
    assert later["describing"].mastery < sooner["describing"].mastery
    assert advice(later).endswith("drills quiz describing")
