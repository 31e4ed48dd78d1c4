"""Data that misleads r. Each function proposes a sample, and returns it if the effect shows."""

from math import copysign, sqrt

import numpy as np
from numpy.random import Generator

from drills.errors import DrillsError
from drills.formulas import Facts
from drills.rounding import Array, decimals_of, rounded
from drills.simulation.columns import pair, standard
from drills.simulation.design import Design, Sample, Scale
from drills.simulation.exact import exact_sample, exact_samples, pearson
from drills.simulation.shapes import ABOUT, cloud, evenly, numbered, on_scales


def _signed(design: Design) -> tuple[float, float]:
    """The sign and the size of the first r. Shapes are built rising, then flipped."""
    return -1.0 if design.r[0] < 0 else 1.0, abs(design.r[0])


def _stands_out(column: Array) -> bool:
    """Whether the last value lies clearly beyond all the others."""
    others = column[:-1]
    return bool(max(column[-1] - others.max(), others.min() - column[-1]) > others.std() / 2)


def _with_outlier(design: Design, regular: float, whole: float, rng: Generator) -> Sample | None:
    """A cloud with one r, and a last point on a diagonal that takes it to another."""
    n, (sign, _) = design.n, _signed(design)
    way = copysign(1, whole - regular)
    far = sqrt((n - 2) * (whole - regular) / (way - whole) * n / (n - 1)) * rng.choice((-1, 1))
    x, y = cloud(n - 1, regular, rng)
    x, y = on_scales(np.append(x, far), sign * np.append(y, way * far), design)
    shows = (
        abs(sign * pearson(x[:-1], y[:-1]) - regular) <= ABOUT
        and abs(sign * pearson(x, y) - whole) <= ABOUT
        and (_stands_out(x) or _stands_out(y))
    )
    return Sample((x, y), numbered(n - 1, 1)) if shows else None


def outlier_raises(design: Design, rng: Generator) -> Sample | None:
    r = abs(design.r[0])
    return _with_outlier(design, rng.uniform(-0.15, min(0.15, r - 0.4)), r, rng)


def outlier_lowers(design: Design, rng: Generator) -> Sample | None:
    r = abs(design.r[0])
    return _with_outlier(design, r, r - rng.uniform(0.45, 0.75), rng)


def outlier_neutral(design: Design, rng: Generator) -> Sample | None:
    """A last point far out on one axis, and just so far off the trend that r stays as it was."""
    n, (sign, r) = design.n, _signed(design)
    x, y = cloud(n - 1, r, rng)
    far, heights = rng.uniform(3.8, 4.5), np.linspace(0, 3.8, 39)
    weight = 1 / n * (n - 1) / (n - 2)  # of the new point's products, beside the others' SS
    with_it = (r + weight * far * heights) / np.sqrt(
        (1 + weight * far**2) * (1 + weight * heights**2)
    )
    point = rng.choice((-1, 1)) * rng.permutation([far, heights[np.abs(with_it - r).argmin()]])
    x, y = on_scales(np.append(x, point[0]), sign * np.append(y, point[1]), design)
    shows = all(abs(sign * pearson(x[:rows], y[:rows]) - r) <= ABOUT for rows in (n - 1, n))
    return Sample((x, y), numbered(n - 1, 1)) if shows else None


def curve(way: int, design: Design, rng: Generator) -> Sample | None:
    """An inverted U (`way` is −1) or a U (1)."""
    x = standard(rng.permutation(evenly(design.n, rng)))
    noisy = rng.uniform(0.1, 0.25) * rng.standard_normal(design.n) + way * x**2
    x, y = on_scales(*pair(rng.uniform(-0.06, 0.06), x, noisy), design)
    shows = abs(pearson(x, y)) <= 0.1 and way * pearson((x - x.mean()) ** 2, y) >= 0.85
    return Sample((x, y)) if shows else None


def bend(design: Design, rng: Generator) -> Sample | None:
    """A sample small enough to rank by hand gets more tries, to be free of ties if it can."""
    sample = None
    for _ in range(30 if design.n <= 12 else 1):
        sample = _levelling(design, rng) or sample
        if not sample or all(len(np.unique(each)) == design.n for each in sample.columns):
            break
    return sample


def _levelling(design: Design, rng: Generator) -> Sample | None:
    """A noisy climb to a gently rising plateau, with more of the rows where it is steep."""
    n, (sign, _) = design.n, _signed(design)
    skew = rng.uniform(1.5, 2.8)
    x = np.expm1(skew * rng.permutation(evenly(n, rng))) / np.expm1(skew)
    trend = standard(rng.uniform(0.15, 0.3) * x - np.exp(-rng.uniform(9, 12) * x))
    noise = rng.uniform(0.35, 0.55) * rng.triangular(-1, 0, 1, n)
    x, y = on_scales(x, sign * (trend + noise), design)
    spearman = sign * Facts({"x": x, "y": y})["spearman"].item()
    shows = spearman >= 0.85 and spearman - sign * pearson(x, y) >= 0.1
    return Sample((x, y)) if shows else None


def restricted_range(design: Design, x: Array, y: Array) -> Sample | None:
    n, (sign, r) = design.n, _signed(design)
    upper = x >= np.sort(x)[-max(5, n // 3 if n <= 60 else n // 4)]
    drop = 0.2 if n <= 60 else 0.15
    shows = upper.mean() <= 0.6 and 0 <= sign * pearson(x[upper], y[upper]) <= r - drop
    return Sample((x, y), 2.0 - upper) if shows else None


def extreme_groups(design: Design, x: Array, y: Array) -> Sample | None:
    n, (sign, r) = design.n, _signed(design)
    ordered, tail = np.sort(x), max(3, n // 8)
    tails = (x <= ordered[tail - 1]) | (x >= ordered[-tail])
    rise = min(0.15 if n <= 60 else 0.1, 0.4 * (1 - r))
    shows = tails.mean() <= 0.7 and sign * pearson(x[tails], y[tails]) >= r + rise
    return Sample((x, y), 2.0 - tails) if shows else None


def _two_groups(design: Design, within: float, pooled: float, rng: Generator) -> Sample | None:
    """Two clouds with one r, set apart along a diagonal until together they have another."""
    n, (sign, _) = design.n, _signed(design)
    way, half = copysign(1, pooled - within), n // 2
    apart = sqrt((n - 2) * (pooled - within) / (way - pooled) * n / (half * (n - half)))
    group = numbered(half, n - half)
    x, y = np.hstack([cloud(size, within, rng) for size in (half, n - half)])
    x, y = on_scales(x + apart * group, sign * (y + way * apart * group), design)
    shows = abs(sign * pearson(x, y) - pooled) <= ABOUT and all(
        abs(sign * pearson(x[rows], y[rows]) - within) <= 2 * ABOUT
        for rows in (group == 1, group == 2)
    )
    return Sample((x, y), group) if shows else None


def combined_groups(design: Design, rng: Generator) -> Sample | None:
    pooled = min(max(abs(design.r[0]), 0.7), 0.9)
    return _two_groups(design, rng.uniform(-0.1, 0.1), pooled, rng)


def simpson(design: Design, rng: Generator) -> Sample | None:
    within = min(max(abs(design.r[0]), 0.5), 0.9)
    return _two_groups(design, within, -rng.uniform(0.4, 0.65), rng)


def similar_groups(design: Design, rng: Generator) -> Sample | None:
    """Two clouds with one r and one centre, so that pooling changes nothing."""
    r = abs(design.r[0])
    return _two_groups(design, r, r, rng)


def three_pairs(design: Design, rng: Generator) -> Sample | None:
    """One pair is unrelated, one loosely related and one tightly, in any order and direction."""
    sizes = rng.uniform((0, 0.42, 0.78), (0.06, 0.48, 0.83)).round(2)
    r = rng.permutation(sizes) * rng.choice((-1, 1), 3)
    return exact_sample(Design(design.n, tuple(r.tolist()), _three_scales(design)), rng)


def _three_scales(design: Design) -> tuple[Scale, ...]:
    return (*design.scales, Scale(50, 10, design.scales[0].decimals))[:3]


def confounder(design: Design, rng: Generator) -> Sample | None:
    """The partial r is 0 when r(x, y) is the product of the other two."""
    if len(design.scales) == 2:
        r = design.r[0]
        with_x = round(sqrt(abs(r)), 2)
        with_y = round(r / with_x, 2)
    else:
        _, with_x, with_y = design.r
        r = with_x * with_y
        if abs(r) < 0.25 or max(abs(with_x), abs(with_y)) > 0.95:
            raise DrillsError(
                "A confounder's correlations with x and y (the last two) must each be within "
                f"±0.95, with a product at least 0.25 in size, not {with_x:g} and {with_y:g}."
            )
    for sample in exact_samples(Design(design.n, (r, with_x, with_y), _three_scales(design)), rng):
        x, y, x2 = sample.columns
        if abs(pearson(*Facts({"x": x2, "y": np.array([x, y])})["residuals"])) <= 0.1:
            return sample
    return None


def unequal_spread(design: Design, rng: Generator) -> Sample | None:
    n = design.n
    place = evenly(n, rng)
    # Neighbours fall on opposite sides, so that even a few rows show a fan and not a curve.
    sides = np.outer(rng.choice((-1, 1), n // 2 + 1), (1, -1)).ravel()[:n]
    noise = sides * rng.uniform(min(0.5, 8 / n), 1, n) * (0.05 + place**1.3)
    x, y = on_scales(*pair(design.r[0], place, noise), design)
    residuals = Facts({"x": x, "y": y})["residuals"].ravel()
    low, middle, high = (each @ each / len(each) for each in np.array_split(residuals, 3))
    if high >= 2.5**2 * low and low < middle < high and abs(pearson(x, y) - design.r[0]) <= ABOUT:
        order = rng.permutation(n)
        return Sample((x[order], y[order]))
    return None


def rescale_linear(design: Design, rng: Generator) -> Sample:
    (times, plus), scale = design.rescale, design.scales[0]
    if not (1e-9 <= abs(times) <= 1e9 and abs(plus) <= 1e9 * abs(times) * scale.sd):
        raise DrillsError(
            f"Cannot rescale x as {times:g}x + {plus:g}: the multiplier must be 1e-9 to 1e9 in "
            "size, and the constant must not swamp x."
        )
    x, y = exact_sample(design, rng).columns
    x2 = times * x + plus
    of_times, of_plus = (decimals_of(np.array([each])) for each in design.rescale)
    if scale.decimals is not None and of_times is not None and of_plus is not None:
        decimals = max(scale.decimals + of_times, of_plus)
        if np.abs(x2).max() * 10.0**decimals < 1e14:
            x2 = rounded(x2, decimals)  # removes float error alone
    return Sample((x, y, x2))


def rescale_nonlinear(design: Design, x: Array, y: Array) -> Sample | None:
    x2 = 10 * 3 ** standard(x)
    if design.scales[0].decimals is not None:
        # The fewest decimals at which no two values of x merge.
        distinct = np.unique(x2)
        keeps = (d for d in range(1, 13) if np.diff(rounded(distinct, d)).all())
        x2 = rounded(x2, next(keeps, 12))
    before, after = (Facts({"x": each, "y": y}) for each in (x, x2))
    shows = (
        abs(before["r"] - after["r"]).item() >= 0.08
        and abs(before["spearman"] - after["spearman"]).item() < 1e-12
    )
    return Sample((x, y, x2)) if shows else None
