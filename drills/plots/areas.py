"""Plots in which area carries the meaning: densities, and the overlap that is r²."""

from collections.abc import Iterator
from math import isfinite

import numpy as np

from drills.plots.axes import axis
from drills.plots.figure import Axis, Band, Bars, Figure, Line, Mark, Panel, Segments, circle
from drills.plots.sample import Samples, Student
from drills.plots.scatters import span
from drills.rounding import Array

FINE_BINS = 512  # rows are binned first, so that a million cost little more than ten
MOST_RUG_MARKS = 200


def densities(samples: Samples) -> Iterator[Figure]:
    for i, student in enumerate(samples.students()):
        x, y = (
            _distribution(student, c, samples.data[c][i], float(samples.pair[f"sd_{c}"][i, 0]))
            for c in "xy"
        )
        first, second = map(student.named, "xy")
        what = f"The distributions of {first} and of {second}, side by side."
        ranges = f"The first axis runs {span(x.x)}, and the second {span(y.x)}."
        yield Figure(f"{what} {ranges}", [x, y], 2, what)


def overlap(samples: Samples) -> Iterator[Figure]:
    several = len(samples.predictors) > 1
    for student, r2 in zip(samples.students(), samples.model["r2"][:, 0].tolist(), strict=True):
        x, y = "the predictors" if several else student.named("x"), student.named("y")
        what = f"Two circles stand for the variance of {x} and of {y}."
        symbol = "R²" if several else "r²"
        marks: list[Mark] = []
        offset = _offset(r2) if isfinite(r2) else 0
        if isfinite(r2):
            what += f" The shaded share of each circle is {symbol}."
            across = (1 - offset) * np.sin(np.linspace(-np.pi / 2, np.pi / 2, 41))
            up = np.sqrt(np.maximum(1 - (np.abs(across) + offset) ** 2, 0))
            marks = [
                Band(across.tolist(), (-up).tolist(), up.tolist(), f"Shared ({symbol})"),
                circle(
                    -offset, 0, 1, dashed=True, name="Predictors" if several else student.label("x")
                ),
                circle(offset, 0, 1, name=student.label("y")),
            ]
        else:
            what = f"No overlap can be drawn, as {symbol} is undefined for these data."
        panel = Panel(
            Axis("", -1.05 - offset, 1.05 + offset), Axis("", -1.05, 1.05), marks, diagram=True
        )
        yield Figure(what, [panel], caption=what)


def _offset(share: float) -> float:
    """Half the distance between two unit circles that have this share of their area in common."""
    angle = np.linspace(0, np.pi / 2, 400)
    return float(np.interp(share, (2 * angle - np.sin(2 * angle)) / np.pi, np.cos(angle)))


def _distribution(student: Student, column: str, values: Array, sd: float) -> Panel:
    """A smooth density, or counts where a curve would mislead."""
    if student.variable(column).levels or not sd > 0:
        return _counts(student.axis(column), values)
    width = 1.06 * sd * len(values) ** -0.2  # the normal reference rule for a Gaussian kernel
    start = values.min()
    counts, edges = np.histogram((values - start) / width, FINE_BINS)
    centres = ((edges[:-1] + edges[1:]) / 2)[counts > 0]
    at = np.linspace(0, edges[-1], 81)  # no tails, which would suggest impossible values
    height = np.exp(-0.5 * (at[:, None] - centres) ** 2) @ counts[counts > 0]
    xs, ys = (start + at * width).tolist(), (height / height.max()).tolist()
    marks: list[Mark] = [Band(xs, [0] * len(xs), ys), Line(xs, ys)]
    if len(values) <= MOST_RUG_MARKS:
        rug = student.columns[column]
        marks.append(Segments(rug, [0] * len(rug), rug, [0.05] * len(rug)))
    return Panel(student.axis(column), Axis("Density", 0, 1.05), marks)


def _counts(x: Axis, values: Array) -> Panel:
    levels, counts = (each.tolist() for each in np.unique(values, return_counts=True))
    half = 0.3 * (x.high - x.low) / len(x.ticks)
    bars = [Bars((at - half, at + half), [count]) for at, count in zip(levels, counts, strict=True)]
    return Panel(x, axis("Count", [0], counts, whole=True, margin=0), bars)
