"""What a document is made of. All text is plain, and the writer escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from drills.exercise import Exercise
from drills.formulas.steps import Step
from drills.formulas.working_table import Table
from drills.plots import Figure

__all__ = ["Block", "Code", "DataFile", "Paragraph", "Section", "Table", "Working"]


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    has_symbols: bool = False  # such as SS_R, to typeset


@dataclass(frozen=True, slots=True, kw_only=True)
class DataFile(Paragraph):
    """Words that name a lab's data file. A writer that can, offers the file with them."""

    exercise: Exercise


@dataclass(frozen=True, slots=True)
class Code:
    """Software's output, set in a fixed width."""

    text: str
    narrow: str = ""  # as the software prints it in a narrow window


@dataclass(frozen=True, slots=True)
class Working:
    """Steps, numbered from 1."""

    steps: tuple[Step, ...]


Block = Paragraph | Table | Figure | Code | Working
Section = tuple[str, Sequence[Block]]  # a heading, which may be empty, and its blocks
