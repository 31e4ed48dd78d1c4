"""The plots that a problem can name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from drills.errors import DrillsError, did_you_mean
from drills.exercise import Variable
from drills.plots import areas, diagnostics, model_lines, scatters
from drills.plots.figure import Figure, Points
from drills.plots.sample import MOST_POINTS, Samples
from drills.rounding import Array

MODEL_LINES = {
    "curve": model_lines.curve,
    "log-curve": model_lines.log_curve,
    "exponential-curve": model_lines.exponential_curve,
    "power-curve": model_lines.power_curve,
    "interaction": model_lines.interaction,
    "parallel-lines": model_lines.parallel_lines,
}
PLOTS: dict[str, Callable[[Samples], Iterator[Figure]]] = {
    "scatter": scatters.scatter,
    "line": scatters.line,
    "eye-line": scatters.eye_line,
    "level-means": scatters.level_means,
    "band": scatters.band,
    "residuals": scatters.residuals,
    "residual-plot": scatters.residual_plot,
    "crosshairs": scatters.crosshairs,
    "groups": scatters.groups,
    "group-lines": scatters.group_lines,
    "panels": scatters.panels,
    "panel-lines": scatters.panel_lines,
    "ranks": scatters.ranks,
    "standardized": scatters.standardized,
    "densities": areas.densities,
    "matrix": scatters.matrix,
    "overlap": areas.overlap,
    "qq": diagnostics.qq,
    "histogram": diagnostics.histogram,
    "influence": diagnostics.influence,
    **MODEL_LINES,
}
# These need a group column.
GROUPED = ("groups", "group-lines", "panels", "panel-lines", "parallel-lines")


def figures(
    name: str,
    data: Mapping[str, Array],
    variables: Sequence[Mapping[str, Variable]],
    groups: Sequence[Sequence[str]] = (),
    level: float = 0.95,
    *,
    picks: Sequence[Mapping[str, float]] = (),
) -> list[Figure]:
    """The named plot for each student. Columns have the shape (students, rows)."""
    if name not in PLOTS:
        raise DrillsError(f"There is no plot called '{name}'.{did_you_mean(name, PLOTS)}")
    for column in ("x", "y", "group") if name in GROUPED else ("x", "y"):
        if column not in data:
            raise DrillsError(f"The plot '{name}' needs data with a column '{column}'.")
    columns = {key: np.atleast_2d(np.asarray(values, dtype=float)) for key, values in data.items()}
    samples = Samples(columns, variables, groups or [()] * len(variables), level, picks)
    return described(samples, PLOTS[name](samples))


def described(samples: Samples, drawn: Iterator[Figure]) -> list[Figure]:
    """The figures, each saying so if it shows only some of the rows."""
    rows = samples.data["x"].shape[1]
    return [_sampled(each, rows) for each in drawn] if rows > MOST_POINTS else list(drawn)


def _sampled(figure: Figure, rows: int) -> Figure:
    """The figure, saying that its points are a sample."""
    if not any(isinstance(mark, Points) for p in figure.cells.values() for mark in p.marks):
        return figure
    note = f" The points are an even sample of the {rows:,} rows; all else comes from every row."
    return replace(figure, alt=figure.alt + note, caption=figure.caption + note)
