"""The key for marking on paper, as data for key.typ."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from drills.documents import Question, Sheet
from drills.formulas.wording import p_text
from drills.marking.boxes import Box, SlipRange
from drills.rounding import fixed
from drills.writers.pdf.blocks import Data
from drills.writers.pdf.lettering import Lettering, printable

MOST_SLIPS = 3
TALL = 15  # rows; a longer entry may run over a page


def section(title: str, entries: list[object]) -> Data:
    return {"title": f"{printable(title)}: key", "entries": entries}


def entry(who: Lettering, sheets: Sequence[Sheet], boxes: Sequence[dict[str, list[Box]]]) -> Data:
    problems, height = [], 0
    for number, (sheet, own) in enumerate(zip(sheets, boxes, strict=True), 1):
        rows = [row for each in sheet.questions for row in _rows(each, own.get(each.part.id, []))]
        title = f"{number}. {printable(sheet.exercise.title)}" if len(sheets) > 1 else ""
        problems.append({"title": title, "cells": [cell for row in rows for cell in row]})
        height += len(rows)
    return {"who": asdict(who), "problems": problems, "tall": height > TALL}


def _rows(question: Question, boxes: list[Box]) -> Iterator[tuple[str, str, str, str]]:
    """The part, its answer, the accepted values and the slips."""
    part, letter = question.part, f"({question.letter})"
    answer = part.answer.replace("-", "−")
    if len(boxes) > 1:
        for label, box in zip(part.boxes, boxes, strict=True):
            yield f"{letter} {label}", _value(box.key, box), _accepted(box), _slips(box)
    elif boxes:
        yield letter, answer, _accepted(boxes[0]), _slips(boxes[0])
    else:
        yield letter, answer, "", ""


def _value(value: float, box: Box) -> str:
    text = p_text(value, box.decimals) if box.is_p else fixed(value, box.decimals)
    return text.replace("-", "−").replace(" ", "\u00a0")


def _span(low: float, high: float, box: Box) -> str:
    return "\u00a0to ".join(dict.fromkeys((_value(low, box), _value(high, box))))


def _accepted(box: Box) -> str:
    return " or ".join(dict.fromkeys(_span(low, high, box) for low, high in box.correct))


def _slips(box: Box) -> str:
    first: dict[str, SlipRange] = {}
    for slip in box.slips:
        first.setdefault(slip.title, slip)
    return " · ".join(
        f"{_span(slip.low, slip.high, box)}:\u00a0{slip.title}"
        for slip in list(first.values())[:MOST_SLIPS]
    )
