import re
from statistics import correlation

import numpy as np
import pytest

from drills.errors import DrillsError
from drills.tutor import guessing
from drills.tutor.progress_store import ProgressStore


@pytest.mark.parametrize(
    ("typed", "verdict", "tries", "score"),
    [
        (["{r:.2f}"], "correct", 1, 1),
        (["{sp}/sqrt({ss_x}*{ss_y})"], "correct", 1, 1),
        (["banana", "", "calc 2+2", "help", "data", "plot", "why", "{r:.2f}"], "correct", 1, 1),
        (["hint", "{r:.2f}"], "correct", 1, 0.75),
        (["HINT", "idk", "{r:.2f}"], "correct", 1, 0.5625),
        (["7", "{r:.2f}"], "correct", 2, 0.5),
        (["7", "8"], "wrong", 2, 0),
        (["7", "quit"], "wrong", 1, 0),
        (["solution"], "blank", 0, 0),
        (["steps", "skip", "{r:.2f}"], "correct", 1, 0.5625),
    ],
)
def test_what_is_remembered(play, hand, typed, verdict, tries, score):
    [answer] = play(*(each.format(**vars(hand)) for each in typed)).store.answers
    assert (answer.part, answer.verdict, answer.tries, answer.score) == ("r", verdict, tries, score)


def test_a_slip_is_named_and_the_answer_waits_for_the_second_try(play, hand):
    wrong, size = f"{hand.r**2:.2f}", f"{abs(hand.r):.2f}"
    _, first, second, *_ = play(wrong, wrong).screen.replies
    assert "It looks like this slip" in first
    assert size not in first
    assert size in second


def test_follow_through(play, hand):
    slope = hand.slope + 1.37
    intercept = hand.mean_y - round(slope, 2) * hand.mean_x
    session = play("skip", f"{slope:.2f}", f"{slope:.2f}", f"{intercept:.2f}")
    assert [each.verdict for each in session.store.answers] == ["wrong", "follow_through"]


def test_hints_climb_and_stop_short_of_the_answer(play, hand):
    _, idea, formula, numbers, no_more, _ = play(*["hint"] * 4).screen.replies
    assert "=" not in idea
    assert "SP / √" in formula
    assert f"{hand.ss_x:g} × {hand.ss_y:g}" in numbers
    assert "no more hints" in no_more
    assert f"{abs(hand.r):.2f}"[:3] not in idea + formula + numbers


def test_steps_find_where_the_student_goes_astray(play, hand):
    steps = [hand.mean_x * 10, hand.mean_x, hand.mean_y, hand.ss_x, hand.ss_y, hand.sp, hand.r]
    session = play("steps", *(f"{each:.2f}" for each in steps))
    labels = [each.label.strip(" =") for each in session.screen.prompts]
    assert labels == ["(a) r", "x̄", "x̄", "ȳ", "SSx", "SSy", "SP", "(a) r", "(b) b₁"]
    [answer] = session.store.answers
    assert answer.verdict == "correct"
    assert "mean_not_divided" in answer.slips


def test_a_seed_repeats_a_named_problem_whatever_the_progress(play):
    store = play("7", "8").store
    first, again, other = (
        play(seed=seed, store=each).visits[0].exercise
        for seed, each in ((1, None), (1, store), (2, None))
    )
    assert first == again != other


def test_a_seed_repeats_a_whole_session(play):
    first, again = (play(*["solution"] * 6, what=(), seed=5) for _ in range(2))
    assert first.screen.replies == again.screen.replies


def test_count_brings_new_numbers(play):
    first, second = play(*["skip"] * 20, count=2).visits
    assert first.exercise.data != second.exercise.data


def test_a_session_ends_by_itself(play):
    session = play(*["skip"] * 100, what=())
    assert 2 <= len(session.visits) <= 7


def test_an_unknown_name_is_refused(play):
    with pytest.raises(DrillsError, match="Did you mean 'pearson'"):
        play(what=["peerson"])


def test_an_exam_says_nothing_until_the_end(play, hand):
    typed = ["hint", "solution", "what", f"{hand.r:.2f}", "777", *["skip"] * 4, "done"]
    session = play(*typed, mode="exam")
    _, hint, solution, _, *during, end = session.screen.replies
    assert "not available" in hint
    assert "not available" in solution
    assert set(during) == {"", "Skipped. "}
    assert "1 of 6 marks (17%)" in end
    assert f"{abs(hand.slope):.2f}" in end


def test_an_answer_after_the_time_limit_does_not_count(play, hand, monkeypatch):
    clock = iter([0, 0, 0, float("inf")])
    monkeypatch.setattr("drills.tutor.session.monotonic", lambda: next(clock))
    session = play(f"{hand.r:.2f}", f"{hand.slope:.2f}", mode="exam", minutes=5)
    assert "Time is up" in session.screen.replies[-1]
    assert [each.part for each in session.store.answers] == ["r"]


@pytest.mark.parametrize(
    ("misses", "lives", "streak"),
    [([0.15], 3, 1), ([0.16], 2, 0), ([0, 0.1], 3, 2), ([0.5, 0.05], 3, 1), ([0.5, 0.06], 2, 1)],
)
def test_lives_and_streaks(misses, lives, streak):
    game = guessing.Game()
    for miss in misses:
        game.play(-0.3, -0.3 + miss)
    assert (game.lives, game.streak) == (lives, streak)


def test_the_true_r_is_that_of_the_points_drawn():
    rng = np.random.default_rng(0)
    clouds = [guessing.cloud(rng) for _ in range(20)]
    for figure, r in clouds:
        [points] = figure.panels[0].marks
        assert r == pytest.approx(correlation(points.x, points.y), abs=0.005)
    assert min(r for _, r in clouds) < -0.5 < 0.5 < max(r for _, r in clouds)


def test_guessing_goes_on_until_the_lives_are_gone(play):
    store = ProgressStore()
    session = play("2", "much", *["1", "-1"] * 20, mode="guess", what=(), store=store)
    said = "".join(session.screen.replies)
    assert "No lives left" in said
    assert len(re.findall(r"You said −?1\.00; the true r is −?0\.\d\d", said)) == len(store.guesses)
    assert len(store.guesses) >= 3


def test_parts_that_were_given_up_count_in_the_summary(play):
    said = play("skip", *["solution"] * 5).screen.replies[-1]
    assert "0 of 5 parts right. You skipped 1." in said and "Well done" not in said


def test_a_lesson_is_offered_and_then_help_fades(play):
    session = play("", *["skip"] * 30, what=["slope-intercept"], count=1)
    assert "A new topic" in session.screen.prompts[0].text
    taught = session.screen.replies[1]
    marks = ("Lesson: ", "The usual trap", "Worked example: ", "we do together")
    assert [taught.index(text) for text in marks] == sorted(map(taught.index, marks))
    assert "**" not in taught
    assert session.visits[0].attempt.rules.guided


def test_the_lesson_is_offered_again_after_repeated_misses(play):
    session = play("c", *["solution"] * 12, what=["slope-intercept"], count=3)
    assert not session.visits[0].attempt.rules.guided
    assert any("hard going" in prompt.text for prompt in session.screen.prompts)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("define covariance", "vary together"),
        ("What is SSx?", "Sum of squares"),
        ("define covarience", "Did you mean"),
        ("learn", "The usual trap"),
        ("table", "df 12 1.356 1.782 2.179 2.681 3.055 4.318"),
        ("table 47", "df 47 1.300 1.678 2.012"),
        ("calc qt(0.975, 12)", "= 2.178813"),
        ("calc", "You can use n = 10."),
        ("SP/SSx", "not among your results"),
        ("plot 7", "has 1 plot"),
    ],
)
def test_looking_things_up_costs_nothing(play, typed, said):
    session = play(typed)
    assert said in session.screen.replies[1]
    assert not session.store.answers


@pytest.mark.parametrize(
    "typed",
    [
        ["skip", "back", "{r:.2f}"],
        [*["skip"] * 7, "back 1a", "{r:.2f}"],
        [*["skip"] * 12, "back", "{r:.2f}", "done"],
        [*["skip"] * 12, "1b", "skip", "1a", "{r:.2f}", "done"],
    ],
)
def test_an_exam_has_a_way_back_to_a_skipped_part(play, hand, typed):
    session = play(*(line.format(r=hand.r) for line in typed), mode="exam", count=2)
    assert [(answer.part, answer.verdict) for answer in session.store.answers] == [("r", "correct")]


def test_a_sitting_does_not_repeat_a_concept_question(play):
    session = play(*["skip"] * 6, what=["pearson-concepts"], count=2)
    texts = [part.text for visit in session.visits for part in visit.exercise.parts]
    assert len(set(texts)) == 6


def test_a_labs_data_is_saved_in_the_current_folder_and_over_nothing(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lab-multiple.csv").write_text("mine", encoding="utf-8")
    for _ in range(2):
        said = play(what=["lab-multiple"]).screen.replies[0]
        assert "is in lab-multiple-2.csv" in said
    assert (tmp_path / "lab-multiple.csv").read_text(encoding="utf-8") == "mine"
    *x, y = np.genfromtxt("lab-multiple-2.csv", delimiter=",", skip_header=1).T
    [residual] = np.linalg.lstsq(np.column_stack([np.ones_like(y), *x]), y)[1]
    typed = f"{1 - residual / (len(y) * y.var()):.3f}"
    assert play(typed, what=["lab-multiple"]).store.answers[0].verdict == "correct"
