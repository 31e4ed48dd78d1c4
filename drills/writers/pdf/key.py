"""The key for marking on paper, as data for key.typ."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field

from drills.answers.sentence import letters_of
from drills.documents import Question, Sheet
from drills.exercise import Part
from drills.formulas.wording import p_text, points_text
from drills.marking.lookup import Lookup, SlipRange
from drills.rounding import fixed, signed, trimmed
from drills.writers.pdf.blocks import Data, worded
from drills.writers.pdf.fonts import Heading, one_line

SLIPS = 3  # for each number
SECTION_ROWS = 200  # about four pages
TALL = 15  # rows; a longer entry may run over a page


@dataclass
class Section:
    """Some students' entries, and the slips that they refer to by number."""

    title: str
    numbers: dict[str, int]  # of slips, by title: the same throughout a file
    is_compact: bool  # so the words of a sentence are answered by letter
    entries: list[Data] = field(default_factory=list)
    slips: set[tuple[int, str]] = field(default_factory=set)
    rows: int = 0
    system: bool = False

    @property
    def full(self) -> bool:
        return self.rows >= SECTION_ROWS

    def data(self) -> Data:
        slips = [(f"[{number}]", title) for number, title in sorted(self.slips)]
        return {"title": f"{self.title}: key", "slips": slips, "entries": self.entries}

    def add(
        self, who: Heading, sheets: Sequence[Sheet], boxes: Sequence[dict[str, list[Lookup]]]
    ) -> None:
        problems, height = [], 0
        for number, (sheet, own) in enumerate(zip(sheets, boxes, strict=True), 1):
            rows = [row for each in sheet.questions for row in self._rows(each, own)]
            title = f"{number}. {one_line(sheet.exercise.title)}" if len(sheets) > 1 else ""
            problems.append({"title": title, "cells": [cell for row in rows for cell in row]})
            height += len(rows)
        self.entries.append({"who": asdict(who), "problems": problems, "tall": height > TALL})
        self.rows += height
        self.system |= who.system

    def _rows(
        self, question: Question, boxes: dict[str, list[Lookup]], gap: str = ""
    ) -> Iterator[Sequence[str | Data]]:
        """The part, its answer, the accepted values and the slips. Words take the whole row."""
        part, letter = question.part, f"({question.letter}) {gap}".strip()
        answer = signed(part.answer)
        if part.rubric:
            yield [letter, {"words": worded(part.answer)}]
            for criterion in part.rubric:
                yield ["", {"words": f"[{points_text(criterion.points)}] {worded(criterion.text)}"}]
            return
        if part.gaps:
            for label, own in zip(question.labels, question.gaps, strict=True):
                yield from self._rows(own, boxes, f"{label} [{trimmed(own.part.points, 2)}]")
            return
        if gap and part.options:
            yield [letter, {"words": self._word(part)}]
            return
        if part.options:
            yield [letter, answer, "", *[""] * SLIPS]
            return
        for label, box in zip(question.labels, boxes[part.id], strict=True):
            key = _value(box.key, box) if label else answer
            yield [f"{letter} {label}", key, _accepted(box), *self._slips(box)]

    def _word(self, gap: Part) -> str:
        """'rises', or 'B: rises' where the answer sheet has letters."""
        letters = letters_of(gap) if self.is_compact else ""
        place = [option.correct for option in gap.options].index(True)
        return f"{letters[place]}: {worded(gap.answer)}" if letters else worded(gap.answer)

    def _slips(self, box: Lookup) -> list[str]:
        first: dict[str, SlipRange] = {}
        for slip in box.slips:
            if slip.is_own:
                first.setdefault(slip.title, slip)
        shown = []
        for slip in list(first.values())[:SLIPS]:
            number = self.numbers.setdefault(slip.title, len(self.numbers) + 1)
            self.slips.add((number, slip.title))
            shown.append(f"{_span(slip.low, slip.high, box)} [{number}]")
        return shown + [""] * (SLIPS - len(shown))


def _value(value: float, box: Lookup) -> str:
    text = p_text(value, box.decimals) if box.form == "p" else fixed(value, box.decimals)
    return signed(text).replace(" ", "\u00a0")


def _span(low: float, high: float, box: Lookup) -> str:
    return "\u00a0to ".join(dict.fromkeys((_value(low, box), _value(high, box))))


def _accepted(box: Lookup) -> str:
    return " or ".join(dict.fromkeys(_span(low, high, box) for low, high in box.correct))
