"""The shipped concept questions: fair to draw, and with no answer that holds for a whole class."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from drills.bank import TOPICS, assignment, problem_files, shipped, shipped_problem
from drills.generation.exercises import draw_exercises

QUESTIONS = {question.id: question for topic in TOPICS for question in shipped.questions(topic)}
SINGLE = [id for id, question in QUESTIONS.items() if not question.multiple]
MULTIPLE = [id for id, question in QUESTIONS.items() if question.multiple]


@pytest.fixture
def drawn(tmp_path: Path):
    def parts(id, count):
        path = tmp_path / "one.toml"
        path.write_text(
            f'id = "one"\ntitle = "T"\ntopic = "line"\npart = [{{ id = "a", concept = "{id}" }}]',
            encoding="utf-8",
        )
        [problem] = assignment([str(path)]).problems
        students = [str(number) for number in range(count)]
        return [draw.exercise.parts[0] for draw in draw_exercises(problem, students, 1)]

    return parts


def numbers(text):
    return [float(found) for found in re.findall(r"-?\d*\.?\d+", text.replace("−", "-"))]


def right_option(part):
    [text] = [option.text for option in part.options if option.correct]
    return text


def test_every_question_has_a_hint_and_a_reason_of_its_own_for_each_option():
    for id, question in QUESTIONS.items():
        assert question.hint, id
        assert len({option.why for option in question.options}) == len(question.options), id


def test_each_option_of_a_single_choice_is_right_in_as_many_variants_as_the_others():
    for id in SINGLE:
        question = QUESTIONS[id]
        counts = Counter(option for variant in question.variant for option in variant.correct)
        assert set(counts) == set(question.option_ids), id
        assert len(set(counts.values())) == 1, id
        assert len({variant.text for variant in question.variant}) == counts.total(), id


@pytest.mark.parametrize("id", MULTIPLE)
def test_a_choose_all_question_varies_in_which_and_how_many_are_right(drawn, id):
    keys = [[option.id for option in part.options if option.correct] for part in drawn(id, 200)]
    counts = Counter(option for key in keys for option in key)
    assert len(counts) == len(QUESTIONS[id].options)
    assert max(counts.values()) <= 0.75 * len(keys)
    assert len({len(key) for key in keys}) > 1


def test_every_question_can_be_drawn_with_its_numbers_filled_in(drawn):
    for id in QUESTIONS:
        for part in drawn(id, 6):
            reasons = [option.text + option.why for option in part.options]
            assert "{" not in "".join([part.text, part.hint, *reasons]), id


@pytest.mark.parametrize("id", [id for id in problem_files() if id.endswith("-concepts")])
def test_a_topic_has_two_questions_at_each_level_drawn_and_none_at_another(id):
    problem = shipped_problem(id).spec
    questions = shipped.questions(problem.topic)
    counts = Counter(question.level for question in questions if not question.software)
    assert set(counts) == {part.level for part in problem.part}
    assert min(counts.values()) >= 2


def test_the_right_option_is_in_every_position_alike(drawn):
    counts = Counter(part.answer for part in drawn("strongest-r", 400))
    assert all(0.18 < counts[letter] / 400 < 0.32 for letter in "ABCD")


def test_sums_of_squares_follow_from_the_printed_scores(drawn):
    for part in drawn("sum-of-squares-steps", 30):
        scores = np.array(numbers(part.text)[:3])
        expected = {
            "SS?": 3 * scores.var(),
            "variance?": scores.var(ddof=1),
            "Σx²?": scores @ scores,
        }
        assert numbers(right_option(part)) == [pytest.approx(expected[part.text.split()[-1]])]


def test_a_tied_rank_follows_from_the_printed_scores(drawn):
    for part in drawn("tied-ranks", 30):
        *scores, asked = numbers(part.text)
        places = [place for place, score in enumerate(sorted(scores), 1) if score == asked]
        assert numbers(right_option(part)) == [np.mean(places)]


def test_the_best_line_follows_from_the_printed_residuals(drawn):
    for part in drawn("least-squares-rule", 30):
        totals = np.square(numbers(part.text)).reshape(3, 4).sum(axis=1)
        assert ("first", "second", "third")[totals.argmin()] in right_option(part)


def test_no_two_options_are_one_number_written_two_ways(drawn):
    for id, question in QUESTIONS.items():
        if all(re.fullmatch(r"[+−]?\{[^}]*\}", option.text) for option in question.options):
            for part in drawn(id, 60):
                values = {numbers(option.text.replace(",", ""))[0] for option in part.options}
                assert len(values) == len(part.options), part.text


def test_a_simple_slope_follows_from_the_printed_equation(drawn):
    for part in drawn("simple-slope-sign", 100):
        _, of_stress, _, of_product, support = numbers(part.text)
        sign = np.sign(round(of_stress - of_product * support, 6))
        assert right_option(part) == {1: "It rises.", 0: "It stays level.", -1: "It falls."}[sign]
