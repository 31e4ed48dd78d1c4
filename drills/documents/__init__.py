"""Sheets, solutions and reports as plain blocks, which every writer draws in its own way."""

from drills.documents.blocks import Block, Code, Paragraph, Table, Working
from drills.documents.sheets import Question, Sheet, sheets
from drills.documents.solutions import Solution, solutions
from drills.documents.variants import by_variant

__all__ = [
    "Block",
    "Code",
    "Paragraph",
    "Question",
    "Sheet",
    "Solution",
    "Table",
    "Working",
    "by_variant",
    "sheets",
    "solutions",
]
