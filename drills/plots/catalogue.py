"""The plots that a problem can name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from drills.errors import DrillsError, did_you_mean
from drills.exercise import Variable
from drills.plots import areas, scatters
from drills.plots.figure import Figure, Points
from drills.plots.sample import MOST_POINTS, Samples
from drills.rounding import Array


@dataclass(frozen=True, slots=True)
class Plot:
    describe: Callable[[Samples], Iterator[Figure]]
    summary: str
    reveals: bool = False  # it gives away the fit, or the means through which the line passes
    grouped: bool = False  # it needs a group column


PLOTS = {
    "scatter": Plot(scatters.scatter, "The points alone"),
    "line": Plot(scatters.line, "The points and the fitted line", reveals=True),
    "band": Plot(scatters.band, "The fitted line and its confidence band", reveals=True),
    "residuals": Plot(scatters.residuals, "The line, and a segment a residual", reveals=True),
    "residual-plot": Plot(scatters.residual_plot, "Residuals against fitted values", reveals=True),
    "crosshairs": Plot(scatters.crosshairs, "The means, and the products' signs", reveals=True),
    "groups": Plot(scatters.groups, "A different marker for each group", grouped=True),
    "group-lines": Plot(
        scatters.group_lines, "Each group's line, and the pooled line", reveals=True, grouped=True
    ),
    "panels": Plot(scatters.panels, "A scatterplot for each group, on shared axes", grouped=True),
    "panel-lines": Plot(
        scatters.panel_lines, "A scatterplot and line for each group", reveals=True, grouped=True
    ),
    "ranks": Plot(scatters.ranks, "The ranks of y against the ranks of x"),
    "standardized": Plot(scatters.standardized, "The z-scores of y against those of x"),
    "densities": Plot(areas.densities, "The distributions of x and of y"),
    "matrix": Plot(scatters.matrix, "A scatterplot for each pair of variables"),
    "overlap": Plot(areas.overlap, "Two circles whose shared area is r²", reveals=True),
}


def figures(
    name: str,
    data: Mapping[str, Array],
    variables: Sequence[Mapping[str, Variable]],
    groups: Sequence[Sequence[str]] = (),
    level: float = 0.95,
) -> list[Figure]:
    """The named plot for each student. Columns have the shape (students, rows)."""
    if name not in PLOTS:
        raise DrillsError(f"There is no plot called '{name}'.{did_you_mean(name, PLOTS)}")
    for column in ("x", "y", "group") if PLOTS[name].grouped else ("x", "y"):
        if column not in data:
            raise DrillsError(f"The plot '{name}' needs data with a column '{column}'.")
    columns = {key: np.atleast_2d(np.asarray(values, dtype=float)) for key, values in data.items()}
    samples = Samples(columns, variables, groups or [()] * len(variables), level)
    described, rows = PLOTS[name].describe(samples), columns["x"].shape[1]
    return [_sampled(each, rows) for each in described] if rows > MOST_POINTS else list(described)


def _sampled(figure: Figure, rows: int) -> Figure:
    """The figure, saying that its points are a sample."""
    if not any(isinstance(mark, Points) for p in figure.cells.values() for mark in p.marks):
        return figure
    note = f" The points are an even sample of the {rows:,} rows; all else comes from every row."
    return replace(figure, alt=figure.alt + note, caption=figure.caption + note)
