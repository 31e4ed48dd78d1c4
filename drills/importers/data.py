"""A data file: which rows are data, and the numbers or groups in the columns that are used."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from drills import limits
from drills.errors import DrillsError
from drills.importers.columns import NumberColumn
from drills.importers.data_choice import choose, missing_codes
from drills.importers.data_labelled import is_labelled, read_labelled
from drills.importers.data_layout import ROW_NAMES, data_table
from drills.importers.data_model import DataFile, modelled
from drills.importers.grids import Chunk, Grid, grids_of
from drills.importers.numbers import parse
from drills.importers.table import Table, loose, quoted
from drills.importers.text import read_file

__all__ = ["DataFile", "read_data"]

_SUMMARIES = {"total", "totals", "grandtotal", "sum", "mean", "average", "sd"}
_VARIABLE = re.compile(r"(?<![\w.])[^\W\d][\w.]*+(?!\()")


def read_data(
    path: str | Path,
    x: Sequence[str] = (),
    y: str | None = None,
    *,
    missing: Sequence[str] = (),
    encoding: str | None = None,
    most_groups: int = 2,
) -> DataFile:
    """The named columns or terms of a file, or the columns that are plainly x and y.

    `missing` lists codes for no value: '999' in every column, or 'hours=999' in one.
    A column of text may have up to `most_groups` different words.
    """
    name, raw = read_file(path)
    if is_labelled(raw):
        return read_labelled(name, raw, x, y, missing=missing, encoding=encoding)
    table = _table(grids_of(name, raw, encoding), [*x, y] if y else list(x))
    choice = choose(table, x, y)
    columns = [
        NumberColumn(table, at, missing_codes(table, at, missing), most_groups=most_groups)
        for at in choice.positions
    ]
    count = 0
    for numbers, rows in _data_rows(table, choice.positions):
        if (count := count + len(rows)) > limits.DATA_ROWS:
            raise DrillsError(f"{table.name} has more than the limit of {limits.DATA_ROWS:,} rows.")
        for column in columns:
            at = column.at
            column.extend([row[at] for row in rows], numbers)
    if not count:
        raise DrillsError(f"{table.name} has headings but no rows of data.")
    marks = {mark for column in columns for mark in column.marks}
    read = {table.headings[column.at]: column.raw(marks) for column in columns}
    notes = []
    if table.headings[0] == ROW_NAMES:
        notes.append(
            f"{table.name}: the first column has no heading, and is read as R's row names."
        )
    return modelled(table.name, read, choice.x, choice.y, notes)


def _table(found: list[Grid], terms: list[str]) -> Table:
    """The one with these headings; or else with the names inside them, as 'age' is in 'age^2'."""
    table = data_table(found, terms)
    names = [
        name
        for term in terms
        for name in ([term] if loose(term) in table.keys else _VARIABLE.findall(term))
    ]
    other = table if names == terms else data_table(found, names)
    return other if set(map(loose, names)) <= set(other.keys) else table


def _data_rows(table: Table, used: list[int]) -> Iterator[tuple[Sequence[int], Chunk]]:
    """Chunks of rows with their numbers in the file. Only an irregular chunk is looked into."""
    start, width, first = 1, table.width, used[0]
    last: tuple[Sequence[int], Chunk] = ((), [])
    for chunk in table.grid.chunks():
        numbers = range(start, start + len(chunk))
        start += len(chunk)
        regular = numbers[0] > table.last_heading_row and set(map(len, chunk)) == {width}
        if regular and {"", table.headings[first]}.isdisjoint([row[first] for row in chunk]):
            last = numbers, chunk
        else:
            rows = zip(numbers, chunk, strict=True)
            kept = {number: row for number, row in rows if _is_data(table, used, number, row)}
            if not kept:
                continue
            last = list(kept), list(kept.values())
        yield last
    _refuse_summary(table, *last)


def _is_data(table: Table, used: list[int], number: int, row: list[str]) -> bool:
    width = table.width
    if number <= table.last_heading_row or not "".join(row[:width]).strip():
        return False
    if len(row) > width:
        pushed = table.grid.separator == "," and parse(row[width])
        if pushed or (table.grid.separator and "".join(row[len(table.headings) :]).strip()):
            raise table.overflow(number)
    elif len(row) <= max(used):
        lacked = table.headings[min(at for at in used if at >= len(row))]
        raise DrillsError(
            f"{table.where(number)} ends before column {quoted(lacked)}, after {quoted(row[-1])}. "
            "Complete or delete the row; write NA for a missing value."
        )
    return row[used[0]] != table.headings[used[0]] or tuple(row) != table.headings


def _refuse_summary(table: Table, numbers: Sequence[int], rows: Chunk) -> None:
    """A last row of totals would pass for one more case."""
    labels = [loose(row[0]) in _SUMMARIES for row in rows]
    if labels[-1:] == [True] and not any(labels[:-4]) and not labels[0]:
        at = labels.index(True)
        raise DrillsError(
            f"{table.where(numbers[at])}: {quoted(rows[at][0])} looks like a summary of the rows "
            "above it, not a case. Delete that row."
        )
