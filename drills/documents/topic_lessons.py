"""A topic's lesson as blocks: the idea, a picture, a worked example and the usual trap."""

from collections.abc import Iterator
from dataclasses import dataclass

from drills.bank import TOPICS, Loaded
from drills.bank.topic_lessons import lesson_source
from drills.documents.blocks import Block, Paragraph, Section, Working
from drills.documents.sheets import sheets
from drills.documents.solutions import exact_solution
from drills.exercise import Exercise
from drills.generation.exercises import draw_exercises


@dataclass(frozen=True)
class TopicLesson:
    topic: str
    title: str
    sections: tuple[Section, ...]
    optional: tuple[Section, ...] = ()  # why it works: to offer after the rest, if there is any


def topic_lesson(topic: str, seed: int, notation: tuple[str, ...] = ()) -> TopicLesson:
    """Another seed gives the picture and the example other data."""
    source = lesson_source(topic)
    picture = sheets([_drawn(source.picture, seed, notation)], notation)[0]
    example = _drawn(source.example, seed, notation)
    sections = (
        ("The idea", _paragraphs(source.spec.idea)),
        ("A picture", [*picture.text, *picture.exhibits]),
        ("A worked example", list(_worked(example, notation))),
        ("The usual trap", _paragraphs(source.spec.trap)),
    )
    return TopicLesson(topic, TOPICS[topic][0], sections)


def _drawn(problem: Loaded, seed: int, notation: tuple[str, ...]) -> Exercise:
    return draw_exercises(problem, ["\0lesson"], seed, notation)[0].exercise


def _paragraphs(text: str) -> list[Block]:
    paragraphs = (" ".join(each.replace("**", "").split()) for each in text.split("\n\n"))
    return [Paragraph(words, has_symbols=True) for words in paragraphs if words]


def _worked(example: Exercise, notation: tuple[str, ...]) -> Iterator[Block]:
    """Each question, its steps, and what its answer means."""
    sheet, solution = sheets([example], notation)[0], exact_solution(example, notation)
    yield from sheet.text
    yield from sheet.exhibits
    for part, worked in zip(example.parts, solution.parts, strict=True):
        yield from _paragraphs(part.text)
        if worked.steps:
            yield Working(worked.steps)
        right = [option.text for option in part.options if option.correct]
        yield from _paragraphs(" ".join([*right, worked.explanation]))
    yield from solution.exhibits
