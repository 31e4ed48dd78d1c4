"""A problem's story, data and plots, fitted into the rows that a screen has to spare."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

from drills.documents import Block, Code, Paragraph, Table, Working
from drills.plots import Figure
from drills.plots.terminal import fits_abreast
from drills.plots.terminal import text as plot_text
from drills.writers.terminal import lines, table_lines, wrapped

GAP = 4
# In columns and rows. A plot that an answer is read from needs more than one that illustrates.
LEAST_PLOT, LEAST_PANELS = (36, 10), (64, 14)
LEAST_TO_READ, LEAST_PANELS_TO_READ = (32, 15), (64, 20)
BEST_PLOT_HEIGHT = 20
WIDEST_SHAPE = 4  # columns for each row; a flatter plot hides its tilt


def fitted(
    blocks: Sequence[Block], width: int, height: int, *, is_read: bool = False
) -> list[str] | None:
    """The roomiest layout of all these blocks that fits, if any does.

    `is_read` says that an answer must be read from the plots.
    """
    story = [
        line for each in blocks if isinstance(each, Paragraph) for line in lines([each], width)
    ]
    figures = [each for each in blocks if isinstance(each, Figure)]
    data = [each for each in blocks if not isinstance(each, Paragraph | Figure)]
    for spacer in ([""] * bool(story and (data or figures)), []):
        room = height - len(story) - len(spacer)
        for form in _forms(data, width):
            body = _with_plots(form, figures, width, room, is_read) if figures else form
            if body is not None and len(body) <= room:
                return [*story, *spacer, *body]
    return None


def panels_of(figure: Figure) -> list[Figure]:
    """Each as a figure of its own."""
    return [replace(figure, panels=[panel], columns=1) for panel in figure.cells.values()]


def _forms(data: Sequence[Block], width: int) -> Iterator[list[str]]:
    """The same figures, in ever less space."""
    yield lines(data, width)
    for across in (False, True):
        yield [line for block in data for line in _tight(block, width, across)]


def _tight(block: Block, width: int, across: bool) -> list[str]:
    if isinstance(block, Working):
        return [
            line
            for number, step in enumerate(block.steps, 1)
            for line in wrapped(step.line(), width, f"{number}. ")
        ]
    if isinstance(block, Table) and _is_data(block):
        return _across(block, width) if across else _narrow(block, width)
    if isinstance(block, Code):
        return [line for line in lines([block], width) if line]
    return _unruled(lines([block], width))


def _unruled(rows: list[str]) -> list[str]:
    return [row for row in rows if row.strip("─")]


def _is_data(table: Table) -> bool:
    """A row for each case, numbered from 1."""
    return table.rows[0][0] == "1" and str(table.headings[-1]).endswith(", y")


def _narrow(table: Table, width: int) -> list[str]:
    """Headed by symbols alone, with their meanings above."""
    split = [str(each).rpartition(", ") for each in table.headings]
    key = dict.fromkeys(f"{symbol}: {label}" for label, _, symbol in split if label)
    bare = replace(table, headings=tuple(symbol for _, _, symbol in split))
    return [
        *(line for each in key for line in wrapped(each, width)),
        *_unruled(table_lines(bare, width)),
    ]


def _across(table: Table, width: int) -> list[str]:
    """A line for each variable."""
    each_fold = len(set(table.headings))
    cases = [
        row[start : start + each_fold]
        for start in range(0, len(table.headings), each_fold)
        for row in table.rows
        if row[start]
    ]

    def drawn(names: Sequence[object]) -> list[str]:
        headings, *rows = zip(map(str, names), *cases, strict=True)
        return _unruled(table_lines(Table(headings, tuple(rows)), width))

    names = [str(each) for each in table.headings[:each_fold]]
    key = wrapped("; ".join(each for each in names if ", " in each), width)
    return min(drawn(names), [*key, *drawn([each.rpartition(", ")[2] for each in names])], key=len)


def _with_plots(
    form: list[str], figures: Sequence[Figure], width: int, height: int, is_read: bool
) -> list[str] | None:
    """Beside the data if there is room, and else below it."""
    left = max((cell_len(line) + GAP for line in form), default=0)
    if len(form) <= height and (plots := _plots(figures, width - left, height, is_read)):
        return abreast([form, plots], left)
    plots = _plots(figures, width, height - len(form), is_read)
    return [*form, *plots] if plots else None


def abreast(columns: Sequence[list[str]], pitch: int) -> list[str]:
    return [
        ("".join(set_cell_size(each, pitch) for each in others) + last).rstrip()
        for *others, last in zip_longest(*columns, fillvalue="")
    ]


def _plots(figures: Sequence[Figure], width: int, height: int, is_read: bool) -> list[str]:
    """Side by side, or one above another. Nothing, if they would be too small to read."""
    pitch = (width + GAP) // len(figures)
    if all(beside := [_plot(each, pitch - GAP, height, is_read) for each in figures]):
        return abreast(beside, pitch)
    stacked = [_plot(each, width, height // len(figures), is_read) for each in figures]
    return [line for each in stacked for line in each] if all(stacked) else []


def _plot(figure: Figure, width: int, height: int, is_read: bool) -> list[str]:
    one, several = (LEAST_TO_READ, LEAST_PANELS_TO_READ) if is_read else (LEAST_PLOT, LEAST_PANELS)
    least_width, least_height = one if fits_abreast(figure, width) else several
    least_width = max(least_width, several[0]) if len(figure.panels) > 1 else least_width
    if width < least_width or height < least_height:
        return []
    rows = min(height, BEST_PLOT_HEIGHT * figure.rows)
    drawn = plot_text(figure, min(width, WIDEST_SHAPE * rows * len(figure.panels)), rows)
    return drawn if len(drawn) <= height else []
