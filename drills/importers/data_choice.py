"""Which of a table's columns the predictors and the outcome use."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from drills import limits
from drills.errors import DrillsError, did_you_mean, prefixed
from drills.formulas.term_syntax import variables_in
from drills.importers.data_layout import ROW_NAMES
from drills.importers.grids import Grid
from drills.importers.table import Table, loose, quoted, some

_UNNAMED = re.compile(rf"|Unnamed: \d+|\.\.\.\d+|{re.escape(ROW_NAMES)}")  # from R and pandas
_TERM_SIGNS = re.compile(r"[*^²³×]")


class Choice(NamedTuple):
    x: list[str]  # terms, in which a lone column is spelled as its heading is
    y: str
    positions: list[int]  # of the columns that they use


class Chosen(NamedTuple):
    text: str
    positions: list[int]


def headings_only(name: str, headings: Sequence[str]) -> Table:
    """For choosing among columns that are not rows of text."""
    return Table(Grid(name, "", lambda: iter([])), 0, tuple(headings))


def choose(table: Table, x: Sequence[str], y: str | None) -> Choice:
    """The named columns or terms, or else the columns that are plainly x and y."""
    if len(x) > limits.VARIABLES:
        raise DrillsError(f"That is more than the limit of {limits.VARIABLES} predictors.")
    xs, ys = [term_of(table, text) for text in x], [term_of(table, y)] if y else []
    if not (xs and ys):
        xs, ys = _completed(table, xs, ys)
    if not (xs and ys):
        if table.grid.separator and (row := next(filter(table.overflows, table.rows()), None)):
            raise table.overflow(row.number)
        advice = "Name them with --x and --y" if table.width > 1 else "It needs two"
        raise DrillsError(
            f"{table.name}: cannot tell which columns are x and y. {advice}. "
            f"Its columns are {some(table.headings)}."
        )
    positions = list(dict.fromkeys(at for term in xs + ys for at in term.positions))
    for at in positions:
        if table.headings.count(table.headings[at]) > 1:
            raise table.repeated(at)
    for term in xs + ys:
        if (xs + ys).count(term) > 1:
            raise DrillsError(f"{table.name}: column {quoted(term.text)} is named twice.")
    return Choice([term.text for term in xs], ys[0].text, positions)


def term_of(table: Table, text: str) -> Chosen:
    """A heading as it is written comes first; then a term; then a heading loosely spelled.

    So x^2 is a square even beside a column x2.
    """
    is_word = re.fullmatch(r"[\w. ]*", text)
    folded = [heading.casefold() for heading in table.headings]
    if not is_word and text.strip().casefold() not in folded:
        try:
            with prefixed(table.name):
                used = variables_in(text, set(table.headings))
            return Chosen(text.strip(), [table.headings.index(name) for name in used])
        except DrillsError:
            if _TERM_SIGNS.search(text) or ("(" in text and loose(text) not in table.keys):
                raise
    return _column(table, position(table, text))


def _column(table: Table, at: int) -> Chosen:
    return Chosen(table.headings[at], [at])


def _completed(
    table: Table, xs: list[Chosen], ys: list[Chosen]
) -> tuple[list[Chosen], list[Chosen]]:
    """With the columns that are plainly meant for whichever was not named."""

    def unused(positions: Sequence[int]) -> list[int]:
        used = {at for term in xs + ys for at in term.positions}
        return [at for at in positions if at not in used]

    is_named = bool(xs or ys)
    free = unused([at for at, text in enumerate(table.headings) if not _UNNAMED.fullmatch(text)])
    if len(free) > (not xs) + (not ys):
        free = _filled(table, free) or free
    keys = {at: table.keys[at] for at in free}
    xs = xs or _called(table, keys, "x") or _called(table, keys, r"x\d+")
    ys = ys or _called(table, keys, "y")
    if len(free) == 2 and not (is_named or ys) and len(xs) == 2:
        xs = []  # x1 and x2 alone
    rest = [_column(table, at) for at in unused(free)]
    return (xs or rest[:1], ys or rest[-1:]) if len(rest) == (not xs) + (not ys) else (xs, ys)


def _filled(table: Table, positions: list[int]) -> list[int]:
    empty = set(positions)
    for row in table.rows():
        empty = {at for at in empty if not row.cells[at]}
        if not empty:
            break
    return [at for at in positions if at not in empty]


def _called(table: Table, keys: dict[int, str], pattern: str) -> list[Chosen]:
    found = [at for at, key in keys.items() if re.fullmatch(pattern, key)]
    found.sort(key=lambda at: (len(keys[at]), keys[at]))
    return [_column(table, position(table, key)) for key in dict.fromkeys(keys[at] for at in found)]


def position(table: Table, name: str) -> int:
    if name.strip() in table.headings:
        return table.headings.index(name.strip())
    if loose(name) and (at := table.column(name)) is not None:
        return at
    raise DrillsError(
        f"{table.name} has no column {quoted(name)}."
        f"{did_you_mean(name, (quoted(each)[1:-1] for each in table.headings[:1000]))} "
        f"Its columns are {some(table.headings)}."
    )


def missing_codes(table: Table, at: int, missing: Sequence[str]) -> list[str]:
    """Those of '999' and 'hours=999' that apply to one column."""
    codes = []
    for declared in missing:
        column, _, code = declared.rpartition("=")
        if not column or position(table, column) == at:
            codes.append(code.strip())
    return codes
