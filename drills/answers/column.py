"""A number for each row."""

import re
from collections.abc import Sequence
from dataclasses import replace

from drills.answers.kind import AnswerKind, Entries, Field, precision_of_each
from drills.answers.lists import LETTER, read_entry, split_list, unwrapped
from drills.answers.reading import Unreadable
from drills.exercise import Part
from drills.formulas.graph import Graph

_ROW_LABEL = re.compile(rf"(?<![^\s,;|])(?:{LETTER}{{1,12}}[ _]?)?(\d{{1,3}})(?: ?[:=]|\)|\.\s)\s*")


class Column(AnswerKind):
    by_row = True

    def labels(self, part: Part) -> tuple[str, ...]:
        return tuple(f"row {row}" for row in range(1, len(part.key) + 1))

    def _how_to_type(self, part: Part) -> str:
        each = precision_of_each(part)
        return f"{len(part.key)} values in order, {each}, with semicolons between them."

    def _how_to_fill(self, part: Part) -> str:
        return super()._how_to_fill(part) if part.decimals or part.percent else "Whole numbers."

    def fields(self, part: Part, graph: Graph) -> list[Field]:
        return [replace(field, boxes=slice(None)) for field in super().fields(part, graph)]

    def model_answer(self, part: Part, key: Sequence[float], graph: Graph) -> str:
        return super().model_answer(replace(part, key=tuple(key)), key, graph)

    def _read(self, part: Part, typed: str) -> Entries:
        text, boxes = self._sentence(part, typed), self.labels(part)
        if [int(row) for row in _ROW_LABEL.findall(text)] == list(range(1, len(boxes) + 1)):
            text = _ROW_LABEL.sub("", text)
        text = unwrapped(re.sub(r"^[^\d\[(=:]*+[=:]\s*|^c(?=\()", "", text))
        items = split_list(re.sub(r",? and ", ", ", text), len(boxes))
        if not items:
            raise Unreadable(
                f"This needs {len(boxes)} numbers, in order, with semicolons between "
                "and ? for a gap."
            )
        entries = []
        for box, item in zip(boxes, items, strict=True):
            try:
                entries.append(read_entry(item))
            except Unreadable as why:
                raise Unreadable(f"In {box}: {why}") from None
        return entries
