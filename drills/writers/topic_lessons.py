"""A topic's lesson as a page, or as screens of a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from drills.documents.blocks import Block, Section, Working
from drills.documents.topic_lessons import TopicLesson
from drills.plots import Figure
from drills.writers.markup import template
from drills.writers.terminal import lines, step_lines


def lesson_page(lesson: TopicLesson, *, back: str = "") -> str:
    """`back` is the address of the practice pages that it stands among."""
    return template("lesson")(title=lesson.title, lesson=lesson, back=back)


def screens(sections: Sequence[Section], width: int, height: int) -> list[list[str]]:
    """Lines, a screenful at a time. A plot, table or step is split only if no screen holds it."""
    found: list[list[str]] = []
    for heading, blocks in sections:
        # A lesson's own words explain its plots, and need the captions' rows to stay beside them.
        bare = [replace(b, caption="") if isinstance(b, Figure) else b for b in blocks]
        first, *rest = _pieces(bare, width)
        pieces = [[heading, "─" * len(heading), *first] if heading else first, *rest]
        whole = sum(len(piece) + 1 for piece in pieces)
        if not found or len(found[-1]) + whole > height:
            found.append([])
        for piece in pieces:
            if not found[-1]:
                found[-1] += piece
            elif len(found[-1]) + 1 + len(piece) <= height:
                found[-1] += ["", *piece]
            else:
                found.append(piece)
    return [rows[top : top + height] for rows in found for top in range(0, len(rows), height)]


def _pieces(blocks: Sequence[Block], width: int) -> Iterator[list[str]]:
    """What belongs on one screen. A question stays with the first of its steps."""
    held: list[str] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if isinstance(block, Working):
            for number, step in enumerate(block.steps, 1):
                yield [*held, *step_lines(step, width, f"{number}. ")]
                held = []
        elif isinstance(following, Working):
            held = [*lines([block], width), ""]
        else:
            yield lines([block], width)
