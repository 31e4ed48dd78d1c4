"""A topic's lesson as blocks: the idea, a picture, a worked example and the usual trap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from drills.bank import TOPICS
from drills.bank.topic_lessons import Illustration, lesson_source
from drills.documents.blocks import Block, Paragraph, Section, Working
from drills.documents.sheets import sheets
from drills.documents.solutions import solutions
from drills.exercise import Exercise
from drills.formulas.graph import graph_for
from drills.formulas.least_squares import derivation
from drills.formulas.notation import symbol_of
from drills.formulas.typeset import symbol
from drills.generation.exercises import draw_exercises


@dataclass(frozen=True)
class TopicLesson:
    topic: str
    title: str
    sections: tuple[Section, ...]
    optional: tuple[Section, ...] = ()  # why it works: to offer after the rest, if there is any
    exercises: tuple[Exercise, ...] = ()  # that its picture and its example work

    def without_examples(self) -> "TopicLesson":
        """The idea and the trap."""
        return TopicLesson(self.topic, self.title, (self.sections[0], self.sections[-1]))


def topic_lesson(topic: str, seed: int, notation: tuple[str, ...] = ()) -> TopicLesson:
    """Another seed gives the picture and the example other data."""
    source = lesson_source(topic)
    spec = source.spec
    picture = draw_exercises(source.picture, ["picture"], seed, notation)[0].exercise
    example = draw_exercises(source.example, ["example"], seed, notation)[0].exercise
    sections = (
        ("The idea", _prose(spec.idea, notation)),
        ("A picture", list(_illustrated(spec.picture, picture, notation))),
        ("A worked example", list(_illustrated(spec.example, example, notation))),
        ("The usual trap", _prose(spec.trap, notation)),
    )
    optional = []
    if spec.derivation:
        steps = derivation(example.data["x"], example.data["y"], notation)
        optional = [
            ("Why it works (optional)", [*_prose(spec.derivation, notation), Working(steps)])
        ]
    return TopicLesson(topic, TOPICS[topic][0], sections, tuple(optional), (picture, example))


def _prose(text: str, notation: tuple[str, ...]) -> list[Block]:
    """Text without data. Its only placeholders are symbols, such as {#slope}."""
    return _paragraphs(
        re.sub(r"\{#(\w+)\}", lambda id: symbol(symbol_of(graph_for(1), id[1], notation)), text)
    )


def _paragraphs(text: str) -> list[Block]:
    paragraphs = (" ".join(each.split()) for each in text.split("\n\n"))
    return [Paragraph(words, has_symbols=True) for words in paragraphs if words]


def _illustrated(
    illustration: Illustration, exercise: Exercise, notation: tuple[str, ...]
) -> Iterator[Block]:
    """Its story and data; each question, with its steps and what they show; and its conclusion."""
    sheet = sheets([exercise], notation)[0]
    yield from sheet.text
    yield from sheet.exhibits
    if illustration.part:
        solved = list(zip(exercise.parts, solutions([exercise], notation)[0].parts, strict=True))
        for part, worked in solved[len(illustration.known) : -1]:
            yield from _paragraphs(f"*{part.text}*")
            yield Working(worked.steps)
            yield from _paragraphs(part.explanation)
    yield from _paragraphs(exercise.parts[-1].explanation)
