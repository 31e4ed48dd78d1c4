"""Scatterplots, and what is drawn over them. Each function yields a figure for each student."""

import re
from collections.abc import Iterator, Sequence
from math import ceil, sqrt

import numpy as np

from drills.errors import DrillsError, listed, mid_sentence
from drills.formulas import Facts
from drills.plots.axes import axis
from drills.plots.figure import Axis, Band, Figure, Label, Line, Mark, Panel, Points, Segments
from drills.plots.sample import GOLDEN, Samples, Student, defined, grid
from drills.rounding import trimmed

Figures = Iterator[Figure]

NO_LINE = "No line can be fitted to these data."
MATRIX_PREDICTORS = 5
JITTER = 0.18  # to each side of a level, in steps between levels


def scatter(samples: Samples) -> Figures:
    for student in samples.students():
        yield scatter_figure(_panel(student, [_points(student)]))


def line(samples: Samples) -> Figures:
    for student, fit in zip(samples.students(), samples.lines(), strict=True):
        panel = _panel(student, [_points(student), *fit])
        yield (
            scatter_figure(panel, _the_line(samples, student))
            if fit
            else scatter_figure(panel, note=NO_LINE)
        )


def eye_line(samples: Samples) -> Figures:
    """With a line that was not fitted: the picks a_eye and b_eye are its intercept and slope."""
    if not (samples.picks and samples.picks[0].keys() >= {"a_eye", "b_eye"}):
        raise DrillsError("The plot 'eye-line' needs the picks a_eye and b_eye.")
    for student, picks in zip(samples.students(), samples.picks, strict=True):
        ends = min(student.columns["x"]), max(student.columns["x"])
        drawn = Line(ends, [picks["a_eye"] + picks["b_eye"] * x for x in ends], dashed=True)
        yield scatter_figure(
            _panel(student, [_points(student), drawn]), "the line drawn by eye (dashed)"
        )


def level_means(samples: Samples) -> Figures:
    """For an x with a few levels: its points moved sideways, and a bar at each level's mean."""
    all_x, all_y = samples.data["x"], samples.data["y"]
    for student, every_x, every_y in zip(samples.students(), all_x, all_y, strict=True):
        x, y = (np.array(student.columns[name]) for name in "xy")
        # Steps of the golden ratio keep neighbours on y far apart across.
        places = np.lexsort((y, x)).argsort()
        moved = x + JITTER * (2 * (places * GOLDEN % 1) - 1)
        bars = [
            Line((level - 1.5 * JITTER, level + 1.5 * JITTER), (mean, mean))
            for level in np.unique(x).tolist()
            for mean in [float(every_y[every_x == level].mean())]
        ]
        across = student.axis("x", (x.min() - 0.5, x.max() + 0.5))
        panel = Panel(across, student.axis("y"), [Points(moved.tolist(), y.tolist()), *bars])
        note = "The points are moved a little sideways, so that all can be seen."
        yield scatter_figure(panel, "a bar at each group's mean", note)


def band(samples: Samples) -> Figures:
    x, y = samples.data["x"], samples.data["y"]
    at = grid(x, 21)
    facts = Facts({"x": x, "y": y, "at": at, "level": samples.level})
    limits = (each.tolist() for each in (at, facts["mean_ci_low@at"], facts["mean_ci_high@at"]))
    shading = f"the {trimmed(100 * samples.level)}% confidence band for the mean (shaded)"
    for student, fit, xs, low, high in zip(
        samples.students(), samples.lines(), *limits, strict=True
    ):
        marks: list[Mark] = [_points(student), *fit]
        if not fit:
            yield scatter_figure(_panel(student, marks), note=NO_LINE)
        elif not defined(low):
            note = "There are too few rows for a confidence band."
            yield scatter_figure(_panel(student, marks), _the_line(samples, student), note)
        else:
            panel = _panel(student, [Band(xs, low, high), *marks])
            yield scatter_figure(panel, f"{_the_line(samples, student)} and {shading}")


def residuals(samples: Samples) -> Figures:
    students = samples.students(fitted=samples.pair["fitted"])
    for student, fit in zip(students, samples.lines(), strict=True):
        x, y, fitted = (student.columns[name] for name in ("x", "y", "fitted"))
        if fit:
            panel = _panel(student, [Segments(x, y, x, fitted), Points(x, y), *fit])
            yield scatter_figure(
                panel, f"{_the_line(samples, student)} and each residual as a segment"
            )
        else:
            yield scatter_figure(_panel(student, [Points(x, y)]), note=NO_LINE)


def residual_plot(samples: Samples) -> Figures:
    errors = samples.model["residuals"]
    # A perfect fit leaves only the noise of floats, which an axis would blow up into a pattern.
    noise = 1e-11 * np.ptp(samples.data["y"], axis=1, keepdims=True)
    errors = np.where(np.abs(errors) <= noise, 0, errors)
    for student in samples.students(fitted=samples.model["fitted"], errors=errors):
        fitted, left = student.columns["fitted"], student.columns["errors"]
        if not defined(fitted):
            yield scatter_figure(_panel(student, [_points(student)]), note=NO_LINE)
            continue
        reach = max(map(abs, left))
        x, y = (
            axis(f"Fitted value of {student.named('y')}", fitted),
            axis("Residual", (-reach, reach)),
        )
        zero = Line((x.low, x.high), (0, 0), dashed=True)
        yield scatter_figure(Panel(x, y, [Points(fitted, left), zero]), "a dashed line at zero")


def crosshairs(samples: Samples) -> Figures:
    means = (samples.pair[name][:, 0].tolist() for name in ("mean_x", "mean_y"))
    for student, mean_x, mean_y in zip(samples.students(), *means, strict=True):
        x, y = _widened(student.axis("x")), _widened(student.axis("y"))
        signs = [
            Label(across, up, "+" if i == j else "−")
            for i, across in enumerate(_corners(x))
            for j, up in enumerate(_corners(y))
        ]
        panel = Panel(x, y, [*_cross(x, y, mean_x, mean_y), *signs, _points(student)])
        note = "Each corner shows the sign of the products of deviations in its quarter."
        yield scatter_figure(panel, "dashed lines at the two means", note)


def ranks(samples: Samples) -> Figures:
    for student in samples.students(rank_x=samples.pair["rank_x"], rank_y=samples.pair["rank_y"]):
        ends = (1, samples.data["x"].shape[1])
        x, y = (axis(_measured_in("rank", student.label(name)), ends, whole=True) for name in "xy")
        yield scatter_figure(Panel(x, y, [_points(student, "rank_x", "rank_y")]))


def standardized(samples: Samples) -> Figures:
    for student in samples.students(zx=samples.pair["zx"], zy=samples.pair["zy"]):
        scores = student.columns["zx"] + student.columns["zy"]
        if not defined(scores):
            note = "A constant column has no z-scores, so these are the raw values."
            yield scatter_figure(_panel(student, [_points(student)]), note=note)
            continue
        reach = max(map(abs, scores))
        x, y = (
            axis(_measured_in("z-score", student.label(c)), (-reach, reach), whole=True)
            for c in "xy"
        )
        panel = Panel(x, y, [*_cross(x, y, 0, 0), _points(student, "zx", "zy")])
        yield scatter_figure(panel, "dashed lines at zero")


def groups(samples: Samples) -> Figures:
    for student in samples.students():
        yield scatter_figure(_panel(student, _marked(student)), _the_markers(student))


def group_lines(samples: Samples) -> Figures:
    fits = samples.group_lines("Within a group"), samples.lines(True, "All together")
    for student, within, pooled in zip(samples.students(), *fits, strict=True):
        lines = [each for fit in within.values() for each in fit]
        note = "Solid lines are fitted within groups, and the dashed line to all rows together."
        panel = _panel(student, [*_marked(student), *lines, *pooled])
        yield scatter_figure(panel, _the_markers(student), note if pooled else NO_LINE)


def panels(samples: Samples) -> Figures:
    for student in samples.students():
        yield _by_group(student, {})


def panel_lines(samples: Samples) -> Figures:
    for student, fits in zip(samples.students(), samples.group_lines(), strict=True):
        yield _by_group(student, fits)


def matrix(samples: Samples) -> Figures:
    names = [*samples.predictors[:MATRIX_PREDICTORS], "y"]
    left_out = len(samples.predictors) > MATRIX_PREDICTORS
    note = f" Only the first {MATRIX_PREDICTORS} predictors are shown." * left_out
    for student in samples.students():
        axes = {name: student.axis(name) for name in names}
        triangle = [
            Panel(axes[x], axes[y], [_points(student, x, y)]) if column <= row else None
            for row, y in enumerate(names[1:])
            for column, x in enumerate(names[:-1])
        ]
        what = f"A scatterplot for each pair of {listed(map(student.named, names))}.{note}"
        ranges = " ".join(f"The axis of {student.named(c)} runs {span(axes[c])}." for c in names)
        yield Figure(f"{what} {ranges}", triangle, len(names) - 1, what)


def span(of: Axis) -> str:
    """An axis's range, in words."""
    return f"from {of.ticks[0][1]} to {of.ticks[-1][1]}"


def _points(student: Student, x: str = "x", y: str = "y") -> Points:
    return Points(student.columns[x], student.columns[y])


def _marked(student: Student) -> list[Mark]:
    return [Points(x, y, number - 1, name) for number, name, x, y in student.by_group()]


def _panel(student: Student, marks: Sequence[Mark]) -> Panel:
    """The student's x and y axes, stretched to hold any line or band."""
    heights = [mark.y for mark in marks if isinstance(mark, Line)]
    heights += [edge for mark in marks if isinstance(mark, Band) for edge in (mark.low, mark.high)]
    return Panel(student.axis("x"), student.axis("y", *heights), marks)


def _by_group(student: Student, fits: dict[int, list[Line]]) -> Figure:
    lines = [each for fit in fits.values() for each in fit]
    whole = _panel(student, lines)
    each = [
        Panel(whole.x, whole.y, [Points(x, y), *fits.get(number, ())], name)
        for number, name, x, y in student.by_group()
    ]
    extra = f"one panel each for {listed(panel.title for panel in each)}"
    words = scatter_figure(whole, extra, "Each line is fitted within its panel." if lines else "")
    return Figure(words.alt, each, ceil(sqrt(len(each))), words.caption)


def scatter_figure(panel: Panel, extra: str = "", note: str = "") -> Figure:
    """A figure whose words say what is plotted, and nothing of what it shows."""
    what = (
        f"{panel.y.label} against {mid_sentence(panel.x.label)}{', with ' if extra else ''}{extra}."
    )
    caption = f"{what} {note}" if note else what
    ranges = f"The horizontal axis runs {span(panel.x)}, and the vertical axis {span(panel.y)}."
    return Figure(f"Scatterplot of {mid_sentence(caption)} {ranges}", [panel], caption=caption)


def _the_line(samples: Samples, student: Student) -> str:
    alone = f" for {student.named('x')} alone" if len(samples.predictors) > 1 else ""
    return f"the least-squares line{alone}"


def _the_markers(student: Student) -> str:
    return f"a different marker for {listed(name for _, name, _, _ in student.by_group())}"


def _measured_in(unit: str, label: str) -> str:
    """The label with this unit in place of its own."""
    return f"{re.sub(r' [(][^()]*[)]$', '', label)} ({unit})"


def _cross(x: Axis, y: Axis, at_x: float, at_y: float) -> list[Line]:
    return [Line((at_x, at_x), (y.low, y.high), True), Line((x.low, x.high), (at_y, at_y), True)]


def _widened(of: Axis) -> Axis:
    """The axis with room at its ends, where no point can be."""
    room = 0.06 * (of.high - of.low)
    return Axis(of.label, of.low - room, of.high + room, of.ticks)


def _corners(of: Axis) -> tuple[float, float]:
    inset = 0.04 * (of.high - of.low)
    return of.low + inset, of.high - inset
