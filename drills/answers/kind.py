"""What every kind of answer can say and do. The defaults are those of a list of numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from drills import limits
from drills.answers.reading import Reading, Unreadable, within_length
from drills.answers.shapes import Shape
from drills.exercise import NO_ENTRY, Part
from drills.formulas.dialects import grouped
from drills.formulas.graph import Graph
from drills.formulas.quantity import Form
from drills.formulas.wording import p_text
from drills.rounding import fixed, signed

Entries = list[Reading | None]  # one for each box; None where it was left empty

SENTENCE_CHARACTERS = 3 * limits.ANSWER_CHARACTERS
BOX_CHARACTERS = 30  # more for each box, on average
_SHAPES: dict[Form, Shape] = {"count": "count", "p": "p"}
_PLACES = ("no decimals", "one decimal", "two decimals", "three decimals", "four decimals")


@dataclass(frozen=True, slots=True)
class Field:
    """One quantity that a part asks for, and how precisely."""

    id: str
    boxes: slice  # its place among the part's boxes
    decimals: int | None  # of the value as a proportion; None if no precision was asked
    as_typed: bool  # judged at the digits typed


class AnswerKind:
    single = False  # one number, with its symbol before it
    by_row = False  # one quantity, with a box for each row
    ends_in_p = False  # the last box holds a p-value, and may hold a bound
    several = False  # more than one option may be chosen
    restates = False  # it may repeat an earlier answer
    tidying: tuple[tuple[str, str], ...] = ()  # rewrites of a filled pattern; a page runs them too

    def labels(self, part: Part) -> tuple[str, ...]:
        """One for each box, where a form gives every number a box of its own."""
        return ("",)

    def joined(self, part: Part, entries: Sequence[str]) -> str:
        """The entries of the boxes as one typed answer: '2' and '' make '[2; ?]'."""
        if len(self.labels(part)) == 1 or not any(entry.strip() for entry in entries):
            return "".join(entries).strip()
        return self.tidied(self.pattern(part).format(*(it.strip() or NO_ENTRY for it in entries)))

    def tidied(self, text: str) -> str:
        for pattern, plain in self.tidying:
            text = re.sub(pattern, plain, text)
        return text

    def from_hand_in(self, text: str) -> str:
        """The answer that follows a label in a hand-in, whose line breaks mean nothing."""
        return " ".join(text.split())

    def pattern(self, part: Part) -> str:
        """The answer, with a numbered place for the entry of each box."""
        return f"[{'; '.join(f'{{{box}}}' for box in range(len(self.labels(part))))}]"

    def layout(self, part: Part) -> Sequence[int | str]:
        """The boxes in the order in which a page draws them, and any text between them."""
        return range(len(self.labels(part)))

    def template(self, part: Part) -> str:
        """The text to complete, where the boxes stand within one."""
        return ""

    def shown_answer(self, part: Part) -> str:
        """The key, as a solution gives it."""
        return signed(grouped(part.answer) if self.single else part.answer)

    def shapes(self, part: Part, graph: Graph) -> list[Shape]:
        """What the entry of each box should look like."""
        forms = (graph[self.ask_at(part, box)].form for box in range(len(part.key)))
        return [_SHAPES.get(form, "number") for form in forms]

    def instruction(self, part: Part) -> str:
        """For a student who types the whole answer."""
        return self._how_to_type(part) + _working(part)

    def box_instruction(self, part: Part) -> str:
        """For a student who has a box for each number."""
        return self._how_to_fill(part) + _working(part)

    def number_instruction(self, part: Part) -> str:
        """For boxes that take nothing but a number, as those of an LMS."""
        return self._how_to_enter(part) + _working(part)

    def _how_to_type(self, part: Part) -> str:
        return self._how_to_fill(part)

    def _how_to_fill(self, part: Part) -> str:
        return precision(part)

    def _how_to_enter(self, part: Part) -> str:
        return self._how_to_fill(part)

    def fields(self, part: Part, graph: Graph) -> list[Field]:
        """The part's quantities, in the order in which they are worked."""
        return [
            self._field(part, id, slice(box, box + 1), graph[id].form)
            for box, id in enumerate(part.asks if part.key else ())
        ]

    def _field(self, part: Part, id: str, boxes: slice, form: Form) -> Field:
        if part.decimals is None:
            return Field(id, boxes, None, as_typed=form == "count")
        if form == "count":
            return Field(id, boxes, 0, as_typed=True)
        return Field(id, boxes, part.decimals + 2 * part.percent, as_typed=False)

    def ask_at(self, part: Part, box: int) -> str:
        """The quantity that a box holds."""
        return part.asks[0 if self.by_row else box]

    def model_answer(self, part: Part, key: Sequence[float], graph: Graph) -> str:
        """The key, as a student should type it."""
        entries = [
            self._shown(part, value, graph[self.ask_at(part, box)].form)
            for box, value in enumerate(key)
        ]
        return self.joined(part, entries)

    def _shown(self, part: Part, value: float, form: Form) -> str:
        decimals = 2 if part.decimals is None else part.decimals
        if form == "p":
            return p_text(value, decimals)
        if part.percent:
            return f"{fixed(100 * value, decimals)}%"
        return fixed(value, 0 if form == "count" else decimals)

    def read(self, part: Part, typed: str) -> Entries:
        """A Reading for each box, or None for an empty one. Raises Unreadable."""
        if is_blank(typed):
            return [None] * len(self.labels(part))
        entries = self._read(part, typed)
        if any(entry and entry.relation for entry in entries[: -1 if self.ends_in_p else None]):
            raise Unreadable("Give the value itself, without < or >.")
        return entries

    def _read(self, part: Part, typed: str) -> Entries:
        raise NotImplementedError

    def _sentence(self, part: Part, typed: str) -> str:
        """The normalised text of an answer that has several boxes."""
        most = SENTENCE_CHARACTERS + BOX_CHARACTERS * len(self.labels(part))
        return within_length(typed, most).rstrip(".")

    def chosen(self, part: Part, typed: str) -> set[int]:
        """The places of the options that an answer names. Raises Unreadable."""
        return set()

    def style_notes(self, part: Part, entries: Entries) -> list[str]:
        """Advice on how the answer is written, which costs no marks."""
        return []


def is_blank(typed: str) -> bool:
    return typed.strip(" \t\r\n\u00a0\u200b'") in ("", "-")


def places(decimals: int | None) -> str:
    """2 is 'two decimals'."""
    decimals = decimals or 0
    return _PLACES[decimals] if decimals < len(_PLACES) else f"{decimals} decimals"


def precision(part: Part) -> str:
    """The instruction for a box that takes one number."""
    if part.percent:
        return f"As a percentage, with {places(part.decimals)}."
    return f"{places(part.decimals).capitalize()}." if part.decimals else "A whole number."


def precision_of_each(part: Part) -> str:
    return f"to {places(part.decimals)}" if part.decimals else "as whole numbers"


def _working(part: Part) -> str:
    if not part.working_decimals:
        return ""
    return f" Keep at least {part.working_decimals} decimals in your working."
