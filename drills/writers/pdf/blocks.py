"""Blocks as data for pages.typ. Measuring in typst is slow, so only what may not fit is marked."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from drills.documents import Block, Code, Paragraph, Table, Working
from drills.formulas.dialects import TYPST, grouped
from drills.formulas.steps import Step
from drills.formulas.styled_text import Layouts, styled
from drills.formulas.symbols_in_text import with_symbols
from drills.formulas.typeset import Formula
from drills.plots import Figure
from drills.plots.description import alt_text
from drills.plots.labels import cells
from drills.plots.typst_runtime import drawing
from drills.writers.pdf.fonts import one_line
from drills.writers.table_layout import column_widths, narrow_tables

Data = dict[str, Any]

SHORT_LINE = 46  # characters of a formula, written on one line, that always fit a column
COLUMN_DIGITS = 60  # across a solution's column
TABLE_POINTS = 9.5
PAGE_DIGITS = 100  # across the page, at that size
BESIDE_DIGITS = 45  # beside a plot
SMALL_DIGITS, SMALL_CELL = 36, 30  # beside questions, and with no cell wrapped over many lines
TALL = 25  # rows; a longer table may run over a page
SMALL_PLOT = 360  # pixels across
_NUMBER = re.compile(r"−?[\d.]+")
# Control characters, which no text holds, stand around each run that is not plain.
_LAYOUTS: Layouts = {
    "text": lambda text: with_symbols(text, "\x1f{}\x1f{}\x1f"),
    "maths": "\x1e{}\x1e".format,
    "*": "\x1d{}\x1d".format,
    "**": "\x1c{}\x1c".format,
}


def worded(text: str) -> str:
    """For `worded` in blocks.typ."""
    return styled(one_line(text), TYPST, _LAYOUTS)


def blocks(shown: Iterable[Block]) -> list[Data]:
    """A small plot stands beside the narrow table or small plot before it."""
    laid: list[Data] = []
    for each in map(_block, shown):
        if each["kind"] == "plot" and each["narrow"] and laid and laid[-1].get("narrow"):
            each = {"kind": "pair", "both": [laid.pop(), each]}
        laid.append(each)
    return laid


def _block(block: Block) -> Data:
    match block:
        case Paragraph(text, has_symbols):
            return {"kind": "text", "text": worded(text) if has_symbols else one_line(text)}
        case Code(text):
            lines = (" ".join(map(one_line, line.split(" "))) for line in text.split("\n"))
            return {"kind": "code", "text": "\n".join(lines)}
        case Table():
            return _table(block)
        case Working():
            return {"kind": "steps", "steps": steps(block.steps)}
    return _plot(block)


def _plot(figure: Figure) -> Data:
    svg = drawing(figure)
    width = int(re.findall(r'width="(\d+)"', svg[:200])[0])
    return {
        "kind": "plot",
        "svg": svg,
        "width": width,
        "narrow": width <= SMALL_PLOT,
        "alt": one_line(alt_text(figure)),
        "caption": one_line(figure.caption),
    }


def _table(table: Table) -> Data:
    headings = [
        {"maths": each.symbols(TYPST)} if isinstance(each, Formula) else one_line(each)
        for each in table.headings
    ]
    working = any(isinstance(each, Formula) for each in table.headings)
    digits, tall = _least_width(table), len(table.rows) > TALL
    longest_cell = max((len(cell) for row in table.rows for cell in row), default=0)
    return {
        "kind": "table",
        "caption": one_line(table.caption),
        "headings": headings,
        # A cell for each column of working takes a third of the time of a cell for each number.
        "cells": [grouped("\n".join(column)) for column in zip(*table.rows, strict=True)]
        if working
        else [_cell(cell, table) for row in table.rows for cell in row],
        "folds": [x for x, each in enumerate(headings) if x and each == headings[0]],
        "totals": list(map(grouped, table.totals)),
        "rows": len(table.rows),
        "tall": tall,
        "narrow": digits <= BESIDE_DIGITS and not tall,
        "small": digits <= SMALL_DIGITS and longest_cell <= SMALL_CELL and not tall,
        # Words wrap, and a table of them may be pages long. Working is shrunk whole.
        "wide": working and digits > 0.8 * PAGE_DIGITS,
        "digits": digits,
        "size": TABLE_POINTS * (1 if working else min(1, PAGE_DIGITS / digits)),
    }


def _cell(text: str, table: Table) -> str:
    if _NUMBER.fullmatch(text):
        return grouped(text)
    return _LAYOUTS["text"](one_line(text)) if table.has_symbols else one_line(text)


def _least_width(table: Table) -> int:
    """In digits, with all wrapped that can be."""
    rows = [*table.rows, table.totals] if table.totals else table.rows
    width = 0
    for heading, *column in zip(table.headings, *rows, strict=True):
        words = [heading.symbols()] if isinstance(heading, Formula) else heading.split()
        width += 2 + cells(max([*words, *" ".join(column).split()], key=len, default=""))
    return width


def steps(shown: Sequence[Step]) -> list[Data]:
    return [
        {
            "name": f"{number}. {worded(step.name)}.",
            "purpose": f" {worded(step.purpose)}",
            "tables": _for_a_column(step.table) if step.table else [],
            "line": _line(step),
            "note": worded(f"{step.terms} {step.note}".strip()),
        }
        for number, step in enumerate(shown, 1)
    ]


def _for_a_column(table: Table) -> list[Data]:
    return list(map(_table, narrow_tables(table, column_widths(table), COLUMN_DIGITS)))


def _line(step: Step) -> str | list[Sequence[str]]:
    """One formula; or, if it may need to wrap, each side with the sign before it."""
    if len(step.line()) <= SHORT_LINE:
        return step.line(TYPST)
    first, *others = step.sides(TYPST)
    return [("", first), *((side[0], side[1:]) for side in others)]
