"""Quick versions of scripts/learner_study.py."""

from itertools import islice
from random import Random

import pytest

from drills.tutor.skills import course
from scripts.study.learners import Guesser, Knower, Mistaken, go_through


@pytest.mark.parametrize(("numbers", "what"), [("round", ()), ("skip", ("causation",))])
def test_a_guesser_opens_no_topic_and_never_passes_35_percent(numbers, what):
    *_, last = islice(go_through(Guesser(Random(5), numbers), 5, what), 12)
    assert any(answer.is_right for answer in last.history.answers)
    assert set(last.opened) <= set(what)
    assert max(skill.best for skill in last.known.values()) <= 0.35


def test_a_student_who_knows_the_course_is_through_in_60_problems():
    run = list(islice(go_through(Knower(), 5), 61))
    assert len(run) <= 60
    assert run[-1].mastered == course()
    assert len(course()) >= 24 and "labs" not in course()


@pytest.mark.parametrize("in_concept", [False, True])
def test_a_student_with_one_misconception_is_sent_back_to_it(in_concept):
    learner, since_first = Mistaken(in_concept), []
    what = ["describing", "pearson"]
    for done in islice(go_through(learner, 5, what), 30):
        since_first += [done] if learner.made else []
        if learner.made == 3:
            break
    topic = since_first[0].exercise.topic
    assert learner.made == 3 and len(since_first) <= 9
    assert topic not in done.mastered
    assert any(it.was_offered_lesson and it.exercise.topic == topic for it in since_first[1:])
