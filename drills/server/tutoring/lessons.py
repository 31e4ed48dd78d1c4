"""A topic's lesson, on data that answers none of a student's graded questions."""

from functools import lru_cache

from drills.documents.topic_lessons import TopicLesson, topic_lesson
from drills.server.tutoring.graded import Unreleased

SEEDS = range(1, 7)  # the same for everybody, so a lesson is drawn once and a reload keeps it

_lesson = lru_cache(32)(topic_lesson)


def lesson_for(topic: str, unreleased: Unreleased, notation: tuple[str, ...]) -> TopicLesson:
    """If no data will do, it is the lesson's words alone."""
    for seed in SEEDS:
        lesson = _lesson(topic, seed, notation)
        if unreleased.allows(*lesson.exercises):
            return lesson
    return lesson.without_examples()
