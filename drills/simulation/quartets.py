"""Four data sets to compare: alike in their figures, or far apart in r."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from drills.formulas import Facts
from drills.formulas.diagnostics import outlier_t
from drills.rounding import Array, rounded
from drills.simulation.columns import in_steps, pair, standard
from drills.simulation.design import Design, Sample, Scale
from drills.simulation.shapes import cloud, evenly, fitting, numbered, on_scales, unbent

SHARED = ("mean_x", "mean_y", "sd_x", "sd_y", "r", "slope", "intercept")
STRAY = 2.2  # a studentized residual; the largest in Anscombe's own plain set is 2.08

# F. J. Anscombe (1973), Graphs in statistical analysis, The American Statistician 27, 17–21.
ANSCOMBE_X = (10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5) * 3 + (8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8)
ANSCOMBE_Y = (
    (8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68),
    (9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74),
    (7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73),
    (6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89),
)


def anscombe(design: Design, rng: Generator) -> Sample:
    return Sample((np.array(ANSCOMBE_X, float), np.ravel(ANSCOMBE_Y)), numbered(11, 11, 11, 11))


def quartet(design: Design, rng: Generator) -> Sample | None:
    """A line, a curve, an outlier and a leverage point, with the decimals needed to agree."""
    n, (scale_x, scale_y) = design.n, design.scales
    place = evenly(n, rng)
    spike, lever = np.zeros((2, n))
    spike[n - 1 - max(1, n // 6) if design.r[0] > 0 else max(1, n // 6)] = lever[-1] = 1
    plain, stacked = unbent(place, rng.uniform(-1, 1, n)), rng.uniform(-1, 1, n)
    if outlier_t(place, plain).item() > STRAY:
        return None
    order = rng.permutation(n)
    xs = np.array([standard(place)] * 3 + [standard(lever)])[:, order]
    noises = np.array([plain, -(standard(place) ** 2), spike, stacked])[:, order]
    for decimals in range(2, 9):
        # A little less spread each time keeps the shared figures off a rounding tie.
        spread_x, spread_y = rng.uniform(0.96, 1, 2)
        x = _levered(xs * spread_x, _finer(scale_x, decimals))
        if not np.ptp(x, axis=1).all():
            continue
        ys = np.array([pair(design.r[0], *each)[1] for each in zip(x, noises, strict=True)])
        y = _rows(ys * spread_y * fitting(ys, scale_y), _finer(scale_y, decimals))
        facts = Facts({"x": x, "y": y})
        figures = np.hstack([facts[name] for name in SHARED])
        agree = rounded(figures.min(axis=0) - 1e-6, 2) == rounded(figures.max(axis=0) + 1e-6, 2)
        if agree.all() and abs(facts["r"] - design.r[0]).max() < 0.005:
            return Sample((x.ravel(), y.ravel()), numbered(n, n, n, n))
    return None


def _finer(scale: Scale, decimals: int) -> Scale:
    """With a mean that two decimals can show, and at least these decimals."""
    mean = round(scale.mean, 2) if scale.sd > 0.1 else scale.mean
    more = None if scale.decimals is None else max(scale.decimals, decimals)
    return replace(scale, mean=mean, decimals=more)


def _rows(z: Array, scale: Scale) -> Array:
    return np.array([in_steps(row, scale) for row in z]) / scale.steps


def _levered(z: Array, scale: Scale) -> Array:
    """The four x columns, shrunk until the last one's common value is a whole number of steps."""
    z = z * fitting(z, scale)
    if scale.decimals is not None:
        below = -z[3].min() * scale.sd * scale.steps
        z *= np.floor(below) / below
        scale = replace(scale, mean=round(scale.mean, scale.decimals))
    return _rows(z, scale)


def panels(design: Design, rng: Generator) -> Sample | None:
    n = design.n
    targets = rng.permutation([-0.88, -0.45, 0, 0.45, 0.88])[:4] + rng.uniform(-0.04, 0.04, 4)
    data = np.array([on_scales(*cloud(n, r, rng), design) for r in targets])
    x, y = data[:, 0], data[:, 1]
    r = np.sort(Facts({"x": x, "y": y})["r"].ravel())
    shows = np.diff(r).min() >= 0.36 and r[0] < -0.3 and r[-1] > 0.3
    return Sample((x.ravel(), y.ravel()), numbered(n, n, n, n)) if shows else None
