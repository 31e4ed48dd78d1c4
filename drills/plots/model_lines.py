"""A model's predictions over its raw data: a curve, or a line for each group or value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from drills.errors import DrillsError
from drills.formulas import Facts
from drills.formulas.design import design
from drills.plots.figure import Figure, Label, Line, Mark, Panel, Points
from drills.plots.labels import shortened
from drills.plots.sample import Samples, Student, defined, grid
from drills.plots.scatters import NO_LINE, scatter_figure
from drills.rounding import Array

CURVE_POINTS = 41
LABEL_WIDTH = 10  # characters
LABEL_ROOM, LABEL_GAP = 0.28, 0.06  # as shares of the axes


class Lines(NamedTuple):
    """How to draw a model whose raw variables are among the samples' columns."""

    facts: Facts
    columns: Sequence[str]  # for each of the model's variables: x, x2, group, or '' if it is held
    held: Mapping[int, Array | float] = {}  # by place, the value of each variable that is held
    back: bool = False  # the samples' y is raw, and the model's is its logarithm
    name: str = "the fitted curve"


def curve(samples: Samples) -> Iterator[Figure]:
    return _fitted(samples, ["x", "x^2"], "y", "the least-squares quadratic curve")


def log_curve(samples: Samples) -> Iterator[Figure]:
    return _fitted(samples, ["ln(x)"], "y", "the curve from a line fitted to the logarithm of x")


def exponential_curve(samples: Samples) -> Iterator[Figure]:
    return _fitted(samples, ["x"], "ln(y)", "the curve from a line fitted to the logarithm of y")


def power_curve(samples: Samples) -> Iterator[Figure]:
    return _fitted(samples, ["ln(x)"], "ln(y)", "the curve from a line fitted to both logarithms")


def interaction(samples: Samples) -> Iterator[Figure]:
    """By group if there are groups, and otherwise by x2."""
    if not samples.data.keys() & {"group", "x2"}:
        raise DrillsError("The plot 'interaction' needs data with a column 'group' or 'x2'.")
    other = "group" if "group" in samples.data else "x2"
    return _fitted(samples, ["x", other, f"x*{other}"], "y", "fitted lines")


def parallel_lines(samples: Samples) -> Iterator[Figure]:
    return _fitted(samples, ["x", "group"], "y", "lines fitted with one slope")


def _fitted(samples: Samples, x: list[str], y: str, name: str) -> Iterator[Figure]:
    variables, levels = dict(samples.data), {}
    if "group" in x:
        variables["group"] = variables["group"] - 1
        count = max(int(samples.data["group"].max()), 2)
        levels["group"] = [str(level) for level in range(count)]
    found = design(variables, x, y, levels)
    finite = {id: np.where(np.isfinite(own), own, np.nan) for id, own in found.known.items()}
    columns = [variable.name for variable in found.model.variables]
    return drawn(samples, Lines(Facts(finite, (found.model,)), columns, {}, y != "y", name))


def drawn(samples: Samples, lines: Lines, note: str = "") -> Iterator[Figure]:
    """One line; or one for each group; or one for low and one for high values of x2."""
    across = grid(samples.data["x"], 2 if _is_straight(lines) else CURVE_POINTS)
    settings = _settings(samples, lines)
    heights = [_heights(lines, across, setting).tolist() for setting in settings]
    for i, student in enumerate(samples.students()):
        points, names = _points(student, lines, len(settings))
        fits = [own[i] for own in heights]
        if not all(map(defined, fits)):
            yield scatter_figure(Panel(student.axis("x"), student.axis("y"), points), note=NO_LINE)
            continue
        panel = _panel(student, points, across[i].tolist(), fits, names)
        yield scatter_figure(panel, lines.name + _for_whom(student, lines), note)


def _is_straight(lines: Lines) -> bool:
    model = lines.facts.graph.model
    place = lines.columns.index("x") + 1
    factors = [f for column in (model.columns if model else ()) for f in column]
    uses = [factor for factor in factors if place in factor.variables]
    return not lines.back and all(factor.written == f"(at{place})" for factor in uses)


def _settings(samples: Samples, lines: Lines) -> list[Array | float]:
    """The other variable's value on each line."""
    if "group" in lines.columns:
        return list(range(max(int(samples.data["group"].max()), 2)))
    if "x2" in lines.columns:
        other = Facts({"y": samples.data["x2"]})
        return [other["mean_y"] + side * other["sd_y"] for side in (-1, 1)]
    return [0]


def _heights(lines: Lines, across: Array, setting: Array | float) -> Array:
    point = {
        f"value{place}": across if column == "x" else setting if column else lines.held[place]
        for place, column in enumerate(lines.columns)
    }
    facts = Facts({**lines.facts.known, **point}, lines.facts.own)
    return facts[f"{'predict_back' if lines.back else 'predict'}@{','.join(point)}"]


def _points(student: Student, lines: Lines, count: int) -> tuple[list[Mark], list[str]]:
    """The points, and each line's name."""
    if "group" in lines.columns:
        groups = list(student.by_group())
        names = {number: name for number, name, _, _ in groups}
        marks: list[Mark] = [Points(x, y, number - 1, name) for number, name, x, y in groups]
        return marks, [names.get(number, "") for number in range(1, count + 1)]
    points = Points(student.columns["x"], student.columns["y"])
    return [points], ["1 SD below", "1 SD above"] if "x2" in lines.columns else [""]


def _panel(
    student: Student, points: list[Mark], x: list[float], fits: list[list[float]], names: list[str]
) -> Panel:
    """Two lines differ by their dashes. More have their names at their right-hand ends."""
    across, up = student.axis("x"), student.axis("y", *fits)
    if len(fits) <= 2:
        lines = [
            Line(x, y, dashed=len(fits) == 2 and place == 0, name=name)
            for place, (y, name) in enumerate(zip(fits, names, strict=True))
        ]
        return Panel(across, up, [*points, *lines])
    room, gap = LABEL_ROOM * (across.high - across.low), LABEL_GAP * (up.high - up.low)
    labels, below = [], up.high
    for end, name in sorted(zip((y[-1] for y in fits), names, strict=True), reverse=True):
        below = max(min(end, below - gap), up.low)
        labels.append(Label(x[-1] + room / 2, below, shortened(name, LABEL_WIDTH)))
    across = replace(across, high=max(across.high, x[-1] + room))
    return Panel(across, up, [*points, *(Line(x, y) for y in fits), *labels])


def _for_whom(student: Student, lines: Lines) -> str:
    if "group" in lines.columns:
        return ", one for each group"
    if "x2" in lines.columns:
        return f" for {student.named('x2')} one SD below and above its mean"
    return ""
