"""What to keep on a terminal's screen with a question: as much of the problem as can be read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from drills.documents import Block, Paragraph
from drills.errors import printable
from drills.plots import Figure
from drills.tutor.layout import abreast, fitted
from drills.tutor.screen import Prompt, Tone, asking_lines, question_lines

Row = tuple[Tone, str]
MOST_RESULT_ROWS = 3
BESIDE = 0.55  # the share of the width that a plot takes beside its question
GAP = 2


@dataclass(frozen=True, slots=True)
class View:
    rows: list[Row]
    hidden: list[Block]  # the story, data or plots that had to be left out


def view(blocks: Sequence[Block], prompt: Prompt, width: int, height: int) -> View:
    """The fullest that fits. Only the question alone may be taller than `height`."""
    asking = _asking(prompt, width)
    for kept in _selections(blocks, is_visual=prompt.visual):
        hidden = [block for block in blocks if not any(block is own for own in kept)]
        room = height - len(asking) - 1
        if layout := fitted(kept, width, room, is_read=prompt.visual):
            return View([("quiet", "─" * width), *_untoned(layout), *asking], hidden)
        if prompt.visual and (rows := _beside(kept, prompt, width, height)):
            return View(rows, hidden)
    return View(asking, list(blocks))


def _selections(blocks: Sequence[Block], *, is_visual: bool) -> Iterator[list[Block]]:
    """From everything to the least that is of use. A choice may have to be read from the plot."""

    def without(*kinds: type) -> list[Block]:
        return [block for block in blocks if not isinstance(block, kinds)]

    plots: list[Block] = [block for block in blocks if isinstance(block, Figure)]
    data = without(Paragraph, Figure)
    plot_first = [without(Paragraph), plots] if plots and (is_visual or not data) else []
    return filter(None, [list(blocks), *plot_first, without(Figure), data])


def _beside(kept: Sequence[Block], prompt: Prompt, width: int, height: int) -> list[Row]:
    """One plot as tall as the screen, with the rest in a column on its right."""
    plots = [block for block in kept if isinstance(block, Figure)]
    if len(plots) != 1 or len(plots[0].panels) > 1:
        return []
    rule, left = _results(prompt.so_far, width), int(BESIDE * width)
    room, right = height - len(rule), width - left - GAP
    column = question_lines(prompt, right)
    if rest := [block for block in kept if not isinstance(block, Figure)]:
        if not (above := fitted(rest, right, room - len(column) - 1)):
            return []
        column = [*above, "", *column]
    plot = fitted(plots, left, room, is_read=True)
    if not plot or len(column) > room or max(map(cell_len, column)) > right:
        return []
    return [*rule, *_untoned(abreast([plot, column], left + GAP))]


def _untoned(rows: Sequence[str]) -> list[Row]:
    return [("", row) for row in rows]


def _asking(prompt: Prompt, width: int) -> list[Row]:
    text = asking_lines(prompt, width)
    title: list[Row] = [("title", row) for row in text]
    rest = question_lines(prompt, width)[len(text) :]
    return [*_results(prompt.so_far, width), *title, *_untoned(rest)]


def _results(results: Sequence[str], width: int) -> list[Row]:
    """A rule across the screen that holds the results so far, on up to three rows."""
    rows = ["── So far:" if results else "─"]
    for result in map(printable, dict.fromkeys(results)):
        if cell_len(f"{rows[-1]} {result},") > width:
            rows.append("  ")
        rows[-1] += f" {result},"
    if len(rows) > MOST_RESULT_ROWS:  # calc lists them all
        return _results(results[1:], width)
    last = f"{rows[-1].rstrip(',')} " if results else ""
    rows[-1] = (last + "─" * (width - cell_len(last))).rstrip()
    return [("quiet", row) for row in rows]
