"""Blocks as plain lines of Unicode, with no escape codes."""

import textwrap
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from drills.documents import Block, Code, Paragraph, Table, Working
from drills.errors import printable
from drills.formulas.steps import Step
from drills.formulas.styled_text import plain
from drills.formulas.typeset import Formula
from drills.plots.terminal import text as plot_text

PLOT_WIDTH, PLOT_HEIGHT = 78, 16


def wrapped(text: str, width: int, first: str = "", rest: str | None = None) -> list[str]:
    indent = " " * len(first) if rest is None else rest
    return textwrap.wrap(
        printable(text),
        width,
        initial_indent=first,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )


def lines(blocks: Iterable[Block], width: int) -> list[str]:
    """With an empty line between blocks."""
    return [line for block in blocks for line in ["", *_block(block, width)]][1:]


def _block(block: Block, width: int) -> list[str]:
    match block:
        case Paragraph(text, has_symbols):
            return wrapped(plain(text) if has_symbols else text, width)
        case Code(text):
            return printable(text).splitlines()
        case Table():
            return table_lines(block, width)
        case Working(steps) if not any(map(_has_words, steps)):
            return [
                line
                for number, step in enumerate(steps, 1)
                for line in _brief(step, width, f"{number}. " if steps[1:] else "  ")
            ]
        case Working(steps):
            return [
                line
                for number, step in enumerate(steps, 1)
                for line in ["", *step_lines(step, width, f"{number}. ")]
            ][1:]
    return [*plot_text(block, min(width, PLOT_WIDTH), PLOT_HEIGHT), *wrapped(block.caption, width)]


def _has_words(step: Step) -> bool:
    return bool(step.purpose or step.table or step.terms or step.note)


def _brief(step: Step, width: int, label: str) -> list[str]:
    line = f"{label}{step.name}: {step.line()}"
    return [printable(line)] if cell_len(line) <= width else step_lines(step, width, label)


def step_lines(step: Step, width: int, label: str = "") -> list[str]:
    indent = " " * len(label)
    table = (
        [indent + line for line in table_lines(step.table, width - len(indent))]
        if step.table
        else []
    )
    symbol, *sides = step.sides()
    if cell_len(line := indent + symbol + "".join(sides)) <= width or not sides:
        worked = [line]
    else:  # a side to a line, with the equals signs in a column
        starts = [
            indent + symbol + " ",
            *[indent + " " * (cell_len(symbol) + 1)] * (len(sides) - 1),
        ]
        worked = [
            each
            for start, side in zip(starts, sides, strict=True)
            for each in wrapped(side.strip(), width, start, " " * (cell_len(start) + 2))
        ]
    return [
        *wrapped(f"{step.name}. {step.purpose}", width, label),
        *table,
        *worked,
        *wrapped(step.terms, width, indent),
        *wrapped(step.note, width, indent),
    ]


def table_lines(table: Table, width: int) -> list[str]:
    """Columns that do not fit go on below, beside the first column again."""
    headings = [each.symbols() if isinstance(each, Formula) else each for each in table.headings]
    columns = [
        _padded(column, left=not place)
        for place, column in enumerate(
            zip(headings, *table.rows, *filter(None, [table.totals]), strict=True)
        )
    ]
    groups = [[columns[0]]]
    for column in columns[1:]:
        if (
            len(groups[-1]) > 1
            and sum(cell_len(each[0]) + 2 for each in [*groups[-1], column]) - 2 > width
        ):
            groups.append([columns[0]])
        groups[-1].append(column)
    drawn = wrapped(table.caption, width)
    for place, group in enumerate(groups):
        head, *body = ["  ".join(row) for row in zip(*group, strict=True)]
        rule = "─" * cell_len(head)
        if table.totals:
            body.insert(-1, rule)
        drawn += [*[""] * bool(place), head, rule, *body]
    return [line.rstrip() for line in drawn]


def _padded(column: Sequence[str], *, left: bool) -> list[str]:
    cells = [printable(cell).replace("\n", " ") for cell in column]
    width = max(map(cell_len, cells))
    gaps = [" " * (width - cell_len(cell)) for cell in cells]
    return [cell + gap if left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]
