"""A panel's marks in character cells, with lines in braille dots."""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from drills.exercise import LETTERS
from drills.plots.figure import Band, Bars, Keyed, Label, Line, Panel, Points, Segments, Squares
from drills.plots.labels import cells, shortened

MARKERS = "●□△×◇+"
BRAILLE = 0x2800
DOT_BITS = ((1, 8), (2, 16), (4, 32), (64, 128))  # a cell is four dots high and two wide
EIGHTHS = " ▁▂▃▄▅▆▇█"
SHADE, HEAVY, CROWD = "░", "█", "#"
MOST_MARKERS = 40  # a larger cloud is drawn in dots, which place a point eight times as finely
LEAST_MARKER_ROWS = 7

Dot = tuple[int, int]


class Grid:
    """Rows of cells. The second cell of a wide character is empty."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [[" "] * width for _ in range(height)]

    def write(self, row: int, column: int, text: str) -> None:
        """Put text at a place, or as near as it fits."""
        text = text if cells(text) <= self.width else shortened(text, self.width)
        column = max(min(column, self.width - cells(text)), 0)
        line = self.rows[row]
        for character in text:
            size = cells(character)
            if size:
                line[column : column + size] = [character, ""][:size]
            elif column:
                line[column - 1] += character
            column += size

    def centre(self, row: int, middle: float, text: str) -> None:
        self.write(row, int(middle - cells(text) / 2 + 0.5), text)


class Canvas(Grid):
    """One panel, drawn."""

    def __init__(self, panel: Panel, width: int, height: int) -> None:
        super().__init__(width, height)
        self.x, self.y = panel.x, panel.y
        self.per_x = 2 * width / (self.x.high - self.x.low)
        self.per_y = 4 * height / (self.y.high - self.y.low)
        if panel.diagram:
            self.per_x = self.per_y = min(self.per_x, self.per_y)
        self.counted = False  # whether a digit stands for several points
        clouds = [mark for mark in panel.marks if isinstance(mark, Points)]
        for mark in panel.marks:
            if not isinstance(mark, Points):
                self._draw(mark)
        plain = len(clouds) == len(panel.marks) and not any(c.shape or c.name for c in clouds)
        places = {place for cloud in clouds for place in zip(cloud.x, cloud.y, strict=True)}
        many = len(places) > min(MOST_MARKERS, width * height / 8)
        self._points(clouds, as_dots=plain and (many or height < LEAST_MARKER_ROWS))

    def across(self, x: float) -> int:
        """The column of dots."""
        dot = self.width + (x - (self.x.low + self.x.high) / 2) * self.per_x
        return min(max(int(dot), 0), 2 * self.width - 1)

    def down(self, y: float) -> int:
        """The row of dots."""
        dot = 2 * self.height - (y - (self.y.low + self.y.high) / 2) * self.per_y
        return min(max(int(dot), 0), 4 * self.height - 1)

    def _draw(self, mark: Line | Segments | Squares | Band | Bars | Label) -> None:
        match mark:
            case Line():
                corners = zip(map(self.across, mark.x), map(self.down, mark.y), strict=True)
                dots = [dot for start, end in pairwise(corners) for dot in _between(start, end)]
                self._stroke(dots, mark.dashed)
            case Segments():
                for x, y, to_x, to_y in zip(mark.x, mark.y, mark.to_x, mark.to_y, strict=True):
                    start = self.across(x), self.down(y)
                    dots = _between(start, (self.across(to_x), self.down(to_y)))
                    self._stroke(dots, mark.dashed, mark.heavy)
            case Squares():
                for x, y, to_y in zip(mark.x, mark.y, mark.to_y, strict=True):
                    self._square(self.across(x), self.down(y), self.down(to_y))
            case Band():
                self._band(mark)
            case Bars():
                self._bars(mark)
            case Label():
                words = shortened(mark.text, self.width)
                middle = self.across(mark.x) // 2 + 0.5 + mark.side * (cells(words) + 1) / 2
                self.centre(self.down(mark.y) // 4, middle, words)

    def _stroke(self, dots: list[Dot], dashed: bool, heavy: bool = False) -> None:
        for step, (x, y) in enumerate(dict.fromkeys(dots)):
            if heavy:
                self.rows[y // 4][x // 2] = HEAVY
            elif not dashed or step % 4 < 2:
                self._dot(x, y)

    def _square(self, x: int, y: int, to_y: int) -> None:
        side = abs(to_y - y)
        to_x = min(x + side, 2 * self.width - 1) if x < self.width else max(x - side, 0)
        for start, end in pairwise([(x, y), (to_x, y), (to_x, to_y), (x, to_y), (x, y)]):
            self._stroke(_between(start, end), dashed=False)

    def _dot(self, x: int, y: int) -> None:
        row, column = self.rows[y // 4], x // 2
        if row[column] != HEAVY:
            bits = ord(row[column][0]) if "⠀" <= row[column] <= "⣿" else BRAILLE
            row[column] = chr(bits | DOT_BITS[y % 4][x % 2])

    def _band(self, band: Band) -> None:
        dots = [self.across(x) for x in band.x]
        for column in range((dots[0] + 1) // 2, (dots[-1] + 1) // 2):
            top, bottom = (
                self.down(float(np.interp(2 * column + 0.5, dots, edge)))
                for edge in (band.high, band.low)
            )
            for row in range((top + 2) // 4, (bottom + 2) // 4):
                self.rows[row][column] = SHADE

    def _bars(self, bars: Bars) -> None:
        """Bars that share a column show as the tallest of them."""
        tallest: dict[int, float] = defaultdict(float)
        edges = pairwise(self.across(edge) // 2 for edge in bars.edges)
        for (left, right), height in zip(edges, bars.heights, strict=True):
            for column in range(left, max(right, left + 1)):
                tallest[column] = max(tallest[column], height)
        base = self.down(0) // 4
        for column, height in tallest.items():
            eighths = max(2 * (4 * base + 4 - self.down(height)), 1) if height else 0
            for up in range(-(-eighths // 8)):
                self.rows[base - up][column] = EIGHTHS[min(eighths - 8 * up, 8)]

    def _points(self, clouds: list[Points], as_dots: bool) -> None:
        """Where one point would hide another, the cell shows how many it holds."""
        held: dict[Dot, list[tuple[Dot, int]]] = defaultdict(list)
        for cloud in clouds:
            for x, y in zip(map(self.across, cloud.x), map(self.down, cloud.y), strict=True):
                held[y // 4, x // 2].append(((x, y), cloud.shape))
        for (row, column), points in held.items():
            if as_dots and (dots := _parted([dot for dot, _ in points])):
                for dot in dots:
                    self._dot(*dot)
            elif len(points) == 1:
                self.rows[row][column] = marker(points[0][1])
            else:
                self.rows[row][column] = str(len(points)) if len(points) < 10 else CROWD
                self.counted = True


def _parted(dots: list[Dot]) -> list[Dot]:
    """A dot for each of a cell's points: one that would hide another moves to the dot beside it.

    A digit among dots would outweigh them all. Nothing, if there is no room.
    """
    taken = list(dict.fromkeys(dots))
    for x, y in (Counter(dots) - Counter(taken)).elements():
        beside = [(x ^ 1, y), (x, y ^ 1), (x ^ 1, y ^ 1)]
        if not (free := [dot for dot in beside if dot not in taken]):
            return []
        taken.append(free[0])
    return taken


def marker(shape: int) -> str:
    return MARKERS[shape] if shape < len(MARKERS) else LETTERS[shape % len(LETTERS)]


def key(mark: Keyed) -> str:
    """A sample of the mark for the legend."""
    match mark:
        case Points():
            return marker(mark.shape)
        case Segments(heavy=True) | Bars():
            return HEAVY
        case Band():
            return SHADE
        case Squares():
            return "⣏⣹"
    return "⠒ ⠒" if mark.dashed else "⠒⠒⠒"


def _between(start: Dot, end: Dot) -> list[Dot]:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    return [(x + round(across * i / steps), y + round(down * i / steps)) for i in range(steps + 1)]
