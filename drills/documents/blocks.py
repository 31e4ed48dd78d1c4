"""What a document is made of. All text is plain, and the writer escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from drills.formulas.steps import Step
from drills.formulas.working_table import Table
from drills.plots import Figure

__all__ = ["Block", "Code", "Paragraph", "Section", "Table", "Working"]


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str


@dataclass(frozen=True, slots=True)
class Code:
    """Software's output, set in a fixed width."""

    text: str


@dataclass(frozen=True, slots=True)
class Working:
    """Steps, numbered from 1."""

    steps: tuple[Step, ...]


Block = Paragraph | Table | Figure | Code | Working
Section = tuple[str, Sequence[Block]]  # a heading, which may be empty, and its blocks
