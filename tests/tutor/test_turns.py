"""The Attempt by itself, as a server would use it: stored as JSON after every event."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from drills.bank import assignment, shipped_problem
from drills.documents import Working
from drills.errors import DrillsError
from drills.exercise import Exercise, Option, Part
from drills.generation.exercises import draw_exercises
from drills.marking import mark
from drills.tutor.attempt import EXAM, GUIDED, PRACTICE, Attempt, Event, Rules
from drills.tutor.prepared import Prepared
from drills.tutor.results import so_far
from drills.tutor.scoring import records, score
from drills.tutor.tries import answers, tries_left
from drills.tutor.turns import advance, asked, begin
from drills.writers.terminal import lines

GRADED = Rules(tries=3, help=False)
OPTIONS = tuple(
    Option(text, text == "Two", f"About {text}.", id=text) for text in ("One", "Two", "Six")
)
CHOICE = Exercise(
    "own", "Own", "line", "", (Part("pick", "choice", "Which?", "B", options=OPTIONS),)
)


class Student:
    def __init__(self, exercise, rules=PRACTICE):
        self.exercise = exercise
        self._keep(begin(Prepared(exercise), rules))

    def _keep(self, turn):
        self.attempt, self.messages = Attempt.from_json(turn.attempt.to_json()), turn.messages
        assert self.attempt == turn.attempt
        return " ".join(" ".join([it.text, *lines(it.blocks, 200)]) for it in turn.messages).strip()

    def does(self, action, text="", part=""):
        return self._keep(advance(Prepared(self.exercise), self.attempt, Event(action, text, part)))

    @property
    def asked(self):
        return asked(Prepared(self.exercise), self.attempt)


def test_graded_work_has_limited_tries_and_shows_no_key(hand):
    student = Student(hand.exercise, GRADED)
    said = [student.does(action) for action in ("hint", "steps", "solution", "why")]
    said += [student.does("answer", typed) for typed in ("what", f"{hand.r**2:.2f}", "7", "8")]
    assert "slip" in said[5] and "2 more tries" in said[5]
    assert "finished" in student.does("answer", f"{hand.r:.2f}", part="r")
    assert student.does("calc", "r").startswith("= 8 ")
    assert f"{abs(hand.r):.2f}" not in " ".join(said) + student.attempt.to_json()
    assert student.attempt.parts[0].tries[1:] == ("7", "8")


def test_graded_work_in_any_order_gets_the_marks_that_grade_gives(hand):
    student, slope = Student(hand.exercise, GRADED), round(hand.slope + 1.37, 2)
    student.does("answer", f"{hand.mean_y - slope * hand.mean_x:.2f}", part="intercept")
    student.does("answer", f"{slope:.2f}", part="slope")
    handed_in = answers(Prepared(hand.exercise), student.attempt)
    verdicts = [work.verdict for work in student.attempt.parts]
    assert verdicts[:3] == ["blank", "wrong", "follow_through"]
    assert verdicts == [found.verdict for found in mark([hand.exercise], [handed_in])[0]]
    with pytest.raises(DrillsError, match="no part 'z'"):
        student.does("open", part="z")


def test_an_exam_shows_nothing_and_reopens_only_what_was_skipped(hand):
    student = Student(hand.exercise, EXAM)
    student.does("skip")
    assert student.does("answer", "777") == ""
    assert so_far(student.attempt) == ["b₁ = 777"]
    assert "finished" in student.does("open", part="slope")
    student.does("open", part="r")
    assert student.does("answer", f"{hand.r:.2f}") == ""
    assert (student.attempt.parts[0].credit, student.asked.letter) == (1, "c")


def test_calc_knows_only_what_has_been_reached(hand):
    student = Student(hand.exercise)
    for name in ("r", "SSy", "b1", "ans"):
        assert not student.does("calc", name).startswith("=")
    student.does("solution")
    student.does("calc", "SSy")
    assert student.attempt.ans == pytest.approx(hand.ss_y)
    assert "not among your results" in student.does("calc", "b1")
    student.does("calc", "SP/SSx")
    assert "Correct" in student.does("answer", "ans")
    assert "Correct" in student.does("answer", "b0 = ybar - b1*xbar")


def test_calc_does_not_read_software_output_for_the_student():
    exercise = draw_exercises(shipped_problem("read-r-output"), ["a"], 1)[0].exercise
    student = Student(exercise)
    assert exercise.given
    for id in exercise.given:
        assert not student.does("calc", id).startswith("=")


def test_guidance_works_the_first_steps_and_asks_the_rest(hand):
    student = Student(hand.exercise, GUIDED)
    [[working]] = (message.blocks for message in student.messages)
    assert [step.id for step in working.steps] == ["mean_x", "mean_y", "ss_x"]
    for value, formula in ((hand.ss_y, "SSy = Σ(y − ȳ)²"), (hand.sp, "SP = Σ"), (hand.r, "r = SP")):
        assert student.asked.formulas[0].line().startswith(formula)
        assert "Correct" in student.does("answer", f"{value:.2f}")
    assert score(hand.exercise.parts[0], student.attempt.parts[0]) == 0.5625


@pytest.mark.parametrize(
    ("events", "said", "earned"),
    [
        (["B"], "About Two.", 1),
        (["A"], "A: About One.", 0),
        (["A", "B"], "Correct", 0),
        (["A", "C"], "Answer: (B) Two", 0),
        (["hint"], "in your own words", 0),
        (["hint", "B"], "Correct", 0.75),
        (["hint", "hint"], "rule out C. About Six.", 0),
        (["hint", "hint", "B"], "Correct", 0),
    ],
)
def test_a_choice(events, said, earned):
    student = Student(CHOICE)
    *_, last = (student.does(it) if it == "hint" else student.does("answer", it) for it in events)
    assert said in last
    assert score(CHOICE.parts[0], student.attempt.parts[0]) == earned


def test_a_wrong_option_is_remembered_by_its_words():
    student = Student(CHOICE)
    assert "Two" not in student.does("answer", "A")
    assert list(student.attempt.parts[0].slips.values()) == ["Choosing “One” for “Which?”"]


def test_no_hint_for_an_error_to_find_shows_a_formula():
    exercise = draw_exercises(shipped_problem("find-the-error-in-r"), ["a"], 3)[0].exercise
    student = Student(exercise)
    for _ in range(4):
        student.does("hint")
        assert not any(isinstance(it, Working) for it in student.messages[0].blocks)


def test_a_hint_for_an_authors_choice_explains_the_terms_of_its_question():
    part = Part("pick", "choice", "What does a negative residual show?", "B", options=OPTIONS)
    assert "Residual. " in Student(Exercise("own", "Own", "line", "", (part,))).does("hint")


def test_a_graded_part_is_reopened_when_the_answer_that_it_followed_from_is_replaced(hand):
    student, slope = Student(hand.exercise, GRADED), round(hand.slope + 1.37, 2)
    student.does("answer", f"{slope:.2f}", part="slope")
    followed = student.does("answer", f"{hand.mean_y - slope * hand.mean_x:.2f}", part="intercept")
    assert "follows" in followed and f"{hand.intercept:.2f}" not in followed
    assert tries_left(Prepared(hand.exercise), student.attempt, 2) == 0
    assert "(c) followed" in student.does("answer", f"{hand.slope:.2f}", part="slope")
    assert tries_left(Prepared(hand.exercise), student.attempt, 2) == 3
    assert student.does("answer", f"{hand.intercept:.2f}", part="intercept") == "Correct."


def test_a_graded_choice_has_one_try_and_no_explanation():
    student = Student(CHOICE, GRADED)
    assert student.does("answer", "A") == "Not quite."
    assert student.attempt.is_over


@pytest.fixture(scope="module")
def words():
    [problem] = assignment([Path(__file__).parents[1] / "words.toml"]).problems
    return draw_exercises(problem, ["a"], 1)[0].exercise


def test_a_wrong_word_is_explained_in_practice_and_not_pointed_to_in_graded_work(words):
    part = words.parts[1]
    gap = next(gap for gap in part.gaps if gap.options)
    wrong = next(option for option in gap.options if not option.correct)
    typed = "; ".join(wrong.text if own is gap else own.answer for own in part.gaps)
    assert wrong.why in Student(words).does("answer", typed, part=part.id)
    graded = Student(words, GRADED).does("answer", typed, part=part.id)
    assert graded == "Partly right. You have 2 more tries."


def test_the_start_of_a_word_fills_its_gap(words):
    part = words.parts[1]
    typed = "; ".join(gap.answer[:-1] if gap.options else gap.answer for gap in part.gaps)
    assert Student(words).does("answer", typed, part=part.id).startswith("Correct.")


def test_writing_is_checked_by_its_writer_and_counts_toward_no_mastery(words):
    student = Student(words)
    said = student.does("answer", "More study, more marks.", part="explain")
    assert "does not show a cause" in said and "Makes no causal claim" in said
    assert not records(words, student.attempt, visit="", at=datetime.now(UTC), mode="practice")


def test_graded_writing_shows_no_model_and_can_be_revised(words):
    student = Student(words, GRADED)
    for text in ("One.", "Two.", "Three.", "Four."):
        assert student.does("answer", text, part="explain") == "A person will mark this."
    assert answers(Prepared(words), student.attempt) == {"explain": "Four."}
