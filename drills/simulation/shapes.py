"""What the lessons share: a shape in z-scores, put on the scales without bending it."""

import numpy as np

from drills.rounding import Array
from drills.simulation.columns import in_steps, pair, standard
from drills.simulation.design import Design, Sample, Scale

ABOUT = 0.05  # how near a lesson comes to an r that it does not hit exactly


def fitting(z: Array, scale: Scale) -> float:
    """The factor, at most 1, by which z-scores must shrink to fit the scale's range."""
    below, above = (scale.low - scale.mean) / scale.sd, (scale.high - scale.mean) / scale.sd
    return float(min(1, 0.999 * below / z.min(), 0.999 * above / z.max()))


def printed(shape: Array, scale: Scale) -> Array:
    """A shape with the scale's mean and decimals, and its SD unless the range is too tight."""
    z = standard(shape)
    return in_steps(z * fitting(z, scale), scale) / scale.steps


def on_scales(x: Array, y: Array, design: Design) -> tuple[Array, Array]:
    return printed(x, design.scales[0]), printed(y, design.scales[1])


def cloud(n: int, r: float, rng: np.random.Generator) -> tuple[Array, Array]:
    """z-scores with exactly this r, and short tails so that no point passes for an outlier."""
    x, noise = rng.triangular(-1, 0, 1, (2, n))
    return pair(r, x, noise)


def evenly(n: int, rng: np.random.Generator) -> Array:
    """Rising values from 0 to 1, with gaps of at least half the average."""
    return (np.arange(n) + rng.uniform(0.25, 0.75, n)) / n


def unbent(x: Array, noise: Array) -> Array:
    """The noise, less any slope, arch or S that it has by chance."""
    left: Array = noise - np.polyval(np.polyfit(x, noise, 3), x)
    return left


def numbered(*sizes: int) -> Array:
    """The group of each row, for groups of these sizes one after another."""
    return np.repeat(np.arange(1.0, len(sizes) + 1), sizes)


def shuffled(sample: Sample, what: str | None, rng: np.random.Generator) -> Sample:
    """With its "rows" in random order, or its "groups" numbered at random, or as it is."""
    group = sample.group
    if what == "rows":
        order = rng.permutation(len(sample.columns[0]))
    elif what == "groups" and group is not None:
        group = 1.0 + rng.permutation(int(group.max()))[group.astype(int) - 1]
        order = group.argsort(kind="stable")
    else:
        return sample
    columns = tuple(column[order] for column in sample.columns)
    return Sample(columns, None if group is None else group[order])
