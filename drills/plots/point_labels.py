"""Where to write a few words beside chosen points, so that they cover nothing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from drills.plots.figure import Label, Line, Panel, Points, Values

# As shares of the axes. A terminal of 80 by 24 has the coarsest letters and lines.
LETTER, LINE = 1 / 36, 1 / 13
PLACES_ON_A_LINE = 40
# The side of the point, and the lines above it, in order of preference.
PLACES = ((1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Box(NamedTuple):
    """Its centre and its size, as shares of the axes."""

    x: float
    y: float
    width: float
    height: float

    def meets(self, other: "Box") -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2
            and abs(self.y - other.y) < (self.height + other.height) / 2
        )

    @property
    def is_inside(self) -> bool:
        return abs(self.x - 0.5) <= (1 - self.width) / 2 and 0 <= self.y <= 1


def labels_beside(chosen: Points, words: Sequence[str], panel: Panel) -> list[Label]:
    """A label to the right of each chosen point, unless another side has less in the way.

    To leave the panel is worst. Then comes covering a label, a point, and last a line.
    """
    x, y = panel.x, panel.y
    width, height = x.high - x.low, y.high - y.low

    def boxes(across: Iterable[float], up: Iterable[float], size: float = 0) -> list[Box]:
        places = zip(across, up, strict=True)
        return [Box((a - x.low) / width, (b - y.low) / height, size, 0) for a, b in places]

    dots, strokes = [], []
    for mark in panel.marks:
        if isinstance(mark, Points):
            dots += boxes(mark.x, mark.y, LETTER)
        elif isinstance(mark, Line):
            strokes += boxes(_filled_in(mark.x), _filled_in(mark.y))
    written: list[Box] = []

    def obstacles(box: Box) -> tuple[int, ...]:
        met = (any(map(box.meets, others)) for others in (written, dots, strokes))
        return (not box.is_inside, *met)

    labels = []
    for dot, text in zip(boxes(chosen.x, chosen.y), words, strict=True):
        sides = _around(dot, text)
        written.append(box := min(sides, key=obstacles))
        labels.append(Label(x.low + dot.x * width, y.low + box.y * height, text, sides[box]))
    return labels


def _filled_in(corners: Values) -> list[float]:
    """Places all along a line, from those of its corners."""
    steps = np.linspace(0, len(corners) - 1, PLACES_ON_A_LINE)
    places: list[float] = np.interp(steps, range(len(corners)), corners).tolist()
    return places


def _around(dot: Box, text: str) -> dict[Box, int]:
    """Each place for the text, with its side."""
    width = LETTER * len(text)
    aside, away = width / 2 + 0.75 * LETTER, 1.05 * LINE
    return {Box(dot.x + side * aside, dot.y + up * away, width, LINE): side for side, up in PLACES}
