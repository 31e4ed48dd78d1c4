"""Data for checking a line's assumptions: each shows one pattern, and clearly no other.

Each function proposes a sample, and returns it if the printed numbers show the pattern.
"""

from dataclasses import replace

import numpy as np
import scipy
from numpy.random import Generator

from drills.formulas.diagnostics import curvature, outlier_t, skew, spread_ratio
from drills.rounding import Array
from drills.simulation.columns import pair, standard
from drills.simulation.design import Design, Sample, Scale
from drills.simulation.exact import pearson
from drills.simulation.shapes import ABOUT, evenly, on_scales, printed, unbent

STRETCH = 5  # neighbours, among which the noise takes a high, a middling and a low value


def _even_noise(x: Array, rng: Generator) -> Array:
    """Standardized noise with short tails, no bend, and one spread all along x."""
    stretches = [rng.permutation(evenly(STRETCH, rng)) for _ in range(len(x) // STRETCH + 1)]
    shares = np.concatenate(stretches)[: len(x)] + rng.uniform(-0.05, 0.05, len(x))
    noise = scipy.special.ndtri(0.05 + 0.9 * shares)
    return standard(unbent(x, noise[x.argsort().argsort()]))


def _places(n: int, rng: Generator) -> Array:
    return standard(rng.permutation(evenly(n, rng)))


def _on_target(x: Array, y: Array, design: Design) -> bool:
    return abs(pearson(x, y) - design.r[0]) <= ABOUT


def _is_plain(x: Array, y: Array) -> bool:
    return (
        abs(curvature(x, y).item()) <= 0.15
        and 0.8 <= spread_ratio(x, y).item() <= 1.25
        and outlier_t(x, y).item() <= 2.4
    )


def even_spread(design: Design, rng: Generator) -> Sample | None:
    x = _places(design.n, rng)
    x, y = on_scales(*pair(design.r[0], x, _even_noise(x, rng)), design)
    return Sample((x, y)) if _is_plain(x, y) and _on_target(x, y, design) else None


def stray_point(design: Design, rng: Generator) -> Sample | None:
    """One point is moved far up or down, near enough to the mean of x not to tilt the line."""
    x = _places(design.n, rng)
    noise, stray = _even_noise(x, rng), rng.choice(np.flatnonzero(np.abs(x) < 1))
    noise[stray] = rng.choice((-1, 1)) * rng.uniform(5.5, 7)
    x, y = on_scales(*pair(design.r[0], x, noise), design)
    shows = (
        outlier_t(x, y).item() >= 5
        and _is_plain(np.delete(x, stray), np.delete(y, stray))
        and _on_target(x, y, design)
    )
    return Sample((x, y)) if shows else None


def bowed(way: int, design: Design, rng: Generator) -> Sample | None:
    """A trend whose middle lies above the line (`way` is −1) or below it (1)."""
    x = _places(design.n, rng)
    noise = way * standard(x**2) + rng.uniform(0.35, 0.5) * _even_noise(x, rng)
    x, y = on_scales(*pair(design.r[0], x, noise), design)
    shows = way * curvature(x, y).item() >= 0.8 and _on_target(x, y, design)
    return Sample((x, y)) if shows else None


def bowed_and_selected(way: int, design: Design, rng: Generator) -> Sample | None:
    """The same, with the top third of x as group 1."""
    if not (sample := bowed(way, design, rng)):
        return None
    x = sample.columns[0]
    return replace(sample, group=2.0 - (x >= np.sort(x)[-(design.n // 3)]))


def _logarithmic(
    design: Design, skewed: Scale, other: Scale, rng: Generator
) -> tuple[Array, Array] | None:
    """A column that is skewed right, and one that has the design's r with its logarithm."""
    values = printed(np.exp(rng.uniform(3, 3.6) * rng.permutation(evenly(design.n, rng))), skewed)
    if values.min() <= 0:
        return None
    logs = standard(np.log(values))
    partner = printed(pair(design.r[0], logs, _even_noise(logs, rng))[1], other)
    gain = abs(pearson(logs, partner)) - abs(pearson(values, partner))
    return (values, partner) if gain >= 0.04 and _on_target(logs, partner, design) else None


def log_x(design: Design, rng: Generator) -> Sample | None:
    columns = _logarithmic(design, design.scales[0], design.scales[1], rng)
    return Sample(columns) if columns else None


def log_y(design: Design, rng: Generator) -> Sample | None:
    columns = _logarithmic(design, design.scales[1], design.scales[0], rng)
    return Sample(columns[::-1]) if columns else None


def one_peak(tail: int, design: Design, rng: Generator) -> Sample | None:
    """x is a smooth hump, with a long tail to the right (`tail` is 1), the left (−1) or neither."""
    z = scipy.special.ndtri(rng.permutation(evenly(design.n, rng)))
    x = tail * np.exp(rng.uniform(0.5, 0.65) * z) if tail else z
    x, y = on_scales(*pair(design.r[0], x, _even_noise(z, rng)), design)
    lean = skew(x).item()
    shows = tail * lean >= 0.9 if tail else abs(lean) <= 0.1
    return Sample((x, y)) if shows and _on_target(x, y, design) else None
