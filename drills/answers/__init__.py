"""The kinds of answer: how each is asked for, shown and read. Each has a module."""

from collections.abc import Sequence

from drills.answers.apa import Apa
from drills.answers.choice import Choice, Multiple
from drills.answers.column import Column
from drills.answers.equation import Equation
from drills.answers.interval import Interval
from drills.answers.kind import AnswerKind, Entries, Field
from drills.answers.number import Number
from drills.answers.p_value import PValue
from drills.answers.reading import Reading, Unreadable
from drills.answers.sentence import Sentence, Word
from drills.answers.shapes import SHAPES
from drills.answers.written import Written
from drills.exercise import NO_ENTRY, Kind, Part

__all__ = [
    "SENTENCE",
    "AnswerKind",
    "Entries",
    "Field",
    "Reading",
    "Unreadable",
    "kind_of",
    "labels_of",
    "page_rules",
    "typed_in",
]

SENTENCE = Sentence()
_KINDS: dict[Kind, AnswerKind] = {
    "number": Number(),
    "p": PValue(),
    "column": Column(),
    "interval": Interval(),
    "equation": Equation(),
    "apa": Apa(),
    "choice": Choice(),
    "multiple": Multiple(),
    "sentence": SENTENCE,
    "word": Word(),
    "written": Written(),
}


def kind_of(part: Part) -> AnswerKind:
    return _KINDS[part.kind]


def labels_of(part: Part) -> tuple[str, ...]:
    """A label for each of the part's boxes."""
    return kind_of(part).labels(part)


def typed_in(part: Part, boxes: Sequence[str]) -> str:
    """A page's entries as one typed answer: the letters that are ticked, or each box's text."""
    if part.options:
        return ", ".join(boxes)
    count = len(labels_of(part))
    return kind_of(part).joined(part, [*boxes, *[""] * count][:count])


def page_rules() -> dict[str, object]:
    """What the script of a page needs to check the look of entries, and to join them."""
    tidying = {name: kind.tidying for name, kind in _KINDS.items()}
    return {"shapes": SHAPES, "tidying": tidying, "gap": NO_ENTRY}
