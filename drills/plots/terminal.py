"""Figures as plain lines of Unicode, without escape codes."""

from collections import defaultdict
from dataclasses import dataclass, replace

from drills.plots.axes import spaced
from drills.plots.braille import Canvas, Grid, key
from drills.plots.figure import Axis, Figure, Line, Points
from drills.plots.labels import cells, shortened

LEAST_COLUMNS, LEAST_ROWS = 6, 2  # of one panel
ROOMY_COLUMNS, ROOMY_ROWS = 15, 7
MARGIN = 0.02  # of the height of the marks
MOST_ABREAST = 3  # panels that need axes of their own
COUNT_NOTES = ("digits count points (#: 10+)", "2 = 2 points")


@dataclass(frozen=True, slots=True)
class Layout:
    """How a figure's panels divide the cells."""

    figure: Figure
    header: list[str]  # the legend, and the y label if there is only one
    x_label: str | None  # None if the panels' labels differ
    y_label: str | None
    gutter: int  # columns for the y axis and its ticks
    gap: int  # columns between panels
    across: int  # columns and rows of one panel
    up: int
    above: int  # rows over and under each panel
    below: int
    footer: int  # rows under the last panels


def text(figure: Figure, width: int, height: int) -> list[str]:
    """The figure in at most this width, and in this height unless its panels cannot fit."""
    figure = _cropped(figure)
    layout = _layout(figure, width, height)
    panels = list(figure.cells.values())
    if layout.up < ROOMY_ROWS and fits_abreast(figure, width):
        layout = _layout(_in_one_row(figure), width, height)
    if layout.across >= LEAST_COLUMNS:
        return _drawn(layout, width)
    if len(panels) == 1:
        return _flowed(figure.alt.split(), width, " ")
    alone = (replace(figure, panels=[panel], columns=1) for panel in panels)
    return [line for each in alone for line in text(each, width, height)]


def fits_abreast(figure: Figure, width: int) -> bool:
    """Whether its panels can stand in one row, as they do when rows are few."""
    panels = figure.cells.values()
    are_alike = len({(panel.x, panel.y) for panel in panels}) == 1
    has_room = _layout(_in_one_row(figure), width, ROOMY_ROWS).across >= ROOMY_COLUMNS
    return has_room and (are_alike or len(panels) <= MOST_ABREAST)


def _in_one_row(figure: Figure) -> Figure:
    return replace(figure, panels=list(figure.cells.values()), columns=len(figure.cells))


def _cropped(figure: Figure) -> Figure:
    """Rows are few, so a y axis spans only its marks: −60 to 60 may become −45 to 35."""
    heights: dict[Axis, list[float]] = defaultdict(list)
    for panel in figure.cells.values():
        for mark in panel.marks:
            if isinstance(mark, Points | Line) and not panel.diagram and panel.y.numeric:
                heights[panel.y] += mark.y
            else:
                heights[panel.y] += panel.y.low, panel.y.high

    def cropped(axis: Axis) -> Axis:
        low, high = min(heights[axis], default=axis.low), max(heights[axis], default=axis.high)
        margin = MARGIN * (high - low)
        low, high = max(low - margin, axis.low), min(high + margin, axis.high)
        ticks = tuple(tick for tick in axis.ticks if low <= tick[0] <= high)
        return replace(axis, low=low, high=high, ticks=ticks) if len(ticks) > 1 else axis

    panels = [panel and replace(panel, y=cropped(panel.y)) for panel in figure.panels]
    return replace(figure, panels=panels)


def _layout(figure: Figure, width: int, height: int) -> Layout:
    panels, shared = figure.cells.values(), figure.shares_axes
    longest = max((cells(name) for panel in panels for _, name in panel.y.ticks), default=0)
    if not all(panel.y.numeric for panel in panels):
        longest = min(longest, max(width // (3 * figure.columns), 6))
    gutter = longest + 1
    gap = 2 if shared else gutter + 2
    across = (width - gutter - gap * (figure.columns - 1)) // figure.columns

    x_label, y_label = _only({p.x.label for p in panels}), _only({p.y.label for p in panels})
    entries = [f"{key(mark)} {mark.name}" for mark in figure.legend]
    header = _flowed([f"↑ {y_label}"] * bool(y_label) + entries, width, "  ")
    above = any(panel.title for panel in panels) + (y_label is None)
    # Under each panel is its axis; the ticks and label go under each, or under the last row.
    below, footer = (0, 0) if all(p.diagram for p in panels) else (1, 2) if shared else (3, 0)
    up = max((height - len(header) - footer) // figure.rows - above - below, LEAST_ROWS)
    return Layout(figure, header, x_label, y_label, gutter, gap, across, up, above, below, footer)


def _drawn(layout: Layout, width: int) -> list[str]:
    pitch = layout.above + layout.up + layout.below
    grid = Grid(width, layout.figure.rows * pitch + layout.footer)
    counted = False
    for (row, column), panel in layout.figure.cells.items():
        top, left = (
            row * pitch + layout.above,
            layout.gutter + column * (layout.across + layout.gap),
        )
        canvas = Canvas(panel, layout.across, layout.up)
        counted |= canvas.counted
        for i, line in enumerate(canvas.rows):
            grid.rows[top + i][left : left + layout.across] = line
        title = shortened(panel.title, layout.across)
        grid.centre(top - layout.above, left + layout.across / 2, title)
        if not panel.diagram:
            _axes(grid, canvas, layout, (row, column), top, left)
    if layout.x_label:
        grid.centre(-1, (layout.gutter + width) / 2, shortened(layout.x_label, width))
    header = layout.header
    if counted and header:
        header = [*header[:-1], _noted(header[-1], width)]
    return header + ["".join(line).rstrip() for line in grid.rows]


def _axes(
    grid: Grid, canvas: Canvas, layout: Layout, cell: tuple[int, int], top: int, left: int
) -> None:
    """A panel's axes. Those that it shares are named only at the edge of the figure."""
    (row, column), figure, bottom = cell, layout.figure, top + canvas.height
    shared = figure.shares_axes
    first, last = not shared or column == 0, not shared or row == figure.rows - 1
    _y_axis(grid, canvas, top, left - 1, layout.gutter - 1 if first else 0)
    _x_axis(grid, canvas, bottom, left, named=last or (row + 1, column) not in figure.cells)
    if first and layout.y_label is None:
        room = grid.width if shared else layout.gutter + canvas.width
        grid.write(top - 1, left - layout.gutter, shortened(f"↑ {canvas.y.label}", room))
    if last and layout.x_label is None:
        grid.centre(bottom + 2, left + canvas.width / 2, shortened(canvas.x.label, canvas.width))


def _y_axis(grid: Grid, canvas: Canvas, top: int, column: int, room: int) -> None:
    for row in range(canvas.height):
        grid.rows[top + row][column] = "│"
    for value, name in spaced(canvas.y, canvas.height, 1.8 if canvas.y.numeric else 1)[0]:
        row, name = top + canvas.down(value) // 4, shortened(name, room)
        grid.write(row, column - room, " " * (room - cells(name)) + name + "┤")


def _x_axis(grid: Grid, canvas: Canvas, row: int, left: int, named: bool) -> None:
    grid.write(row, left - 1, "└" + "─" * canvas.width)
    longest = max((cells(name) for _, name in canvas.x.ticks), default=0)
    ticks, _ = spaced(canvas.x, canvas.width, longest + 1)
    free = left - 1  # the first cell that the next name may take
    for value, name in ticks:
        column = left + canvas.across(value) // 2
        grid.rows[row][column] = "┬"
        if not canvas.x.numeric:
            name = shortened(name, (canvas.width + 1) // len(ticks) - 1)
        start = min(max(column - cells(name) // 2, left - 1), left + canvas.width - cells(name))
        if named and start >= free:
            grid.write(row + 1, start, name)
            free = start + cells(name) + 1


def _only(labels: set[str]) -> str | None:
    return labels.pop() if len(labels) == 1 else None


def _flowed(entries: list[str], width: int, between: str) -> list[str]:
    """The entries in as few lines as hold them."""
    lines: list[str] = []
    for entry in (shortened(each, width) for each in entries):
        if lines and cells(lines[-1] + between + entry) <= width:
            lines[-1] += between + entry
        else:
            lines.append(entry)
    return lines


def _noted(line: str, width: int) -> str:
    """The line with a note at its right on what digits mean, if there is room."""
    room = width - cells(line)
    return line + next((note.rjust(room) for note in COUNT_NOTES if len(note) + 2 <= room), "")
