"""Columns as directions: unit vectors with mean 0, whose dot products are their correlations."""

from math import inf, sqrt

import numpy as np

from drills.rounding import Array
from drills.simulation.design import Scale

Room = tuple[float, float]  # a range, as z-scores


def unit(values: Array) -> Array:
    """Centred and of length 1, or all zeros for a constant."""
    centred: Array = values - values.sum() / len(values)
    length = sqrt(centred @ centred)
    return centred / length if length > 1e-9 else centred * 0


def standard(values: Array) -> Array:
    """With mean 0 and SD 1."""
    return unit(values) * sqrt(len(values) - 1)


def cholesky_row(factor: Array, r: Array) -> Array:
    """The next row of a Cholesky factor, for a variable with these r. Pivots may be zero."""
    j = len(r)
    row = np.zeros(j + 1)
    left = 1.0
    for i in range(j):
        if factor[i, i] > 1e-7:
            row[i] = weight = (r[i] - (factor[i, :i] @ row[:i] if i else 0)) / factor[i, i]
            left -= weight * weight
    if left > 1e-13:
        row[j] = sqrt(left)
        return row
    return row / sqrt(1 - left)


class Frame:
    """The columns so far, as orthonormal axes, on which the next column is built."""

    def __init__(self, n: int, k: int) -> None:
        self.axes = np.empty((k, n))
        self.factor = np.zeros((k, k))  # each column's coordinates
        self.count = 0

    def unrelated(self, values: Array) -> Array:
        """The direction of what the columns so far do not explain."""
        axes = self.axes[: self.count]
        return unit(values - (axes @ values) @ axes if self.count else values)

    def related(self, r: Array, noise: Array) -> Array:
        """z-scores with exactly these correlations with the columns so far."""
        j, length = self.count, sqrt(len(noise) - 1)
        if not j:
            return unit(noise) * length
        row = cholesky_row(self.factor, r) * length
        z: Array = row[:j] @ self.axes[:j] + row[j] * self.unrelated(noise)
        return z

    def correlations(self, values: Array) -> Array:
        j = self.count
        return self.factor[:j, :j] @ (self.axes[:j] @ unit(values))

    def add(self, values: Array) -> None:
        j, direction = self.count, unit(values)
        self.axes[j] = self.unrelated(direction) if j else direction
        self.factor[j, : j + 1] = self.axes[: j + 1] @ direction if j else 1
        self.count += 1


def pair(r: float, x: Array, noise: Array) -> tuple[Array, Array]:
    """x and a partner made from this noise, as z-scores with exactly this r."""
    frame = Frame(len(x), 1)
    frame.add(x)
    return standard(x), frame.related(np.array([r]), noise)


def inside(z: Array, room: Room) -> bool:
    low, high = room
    return bool((low == -inf or low <= z.min()) and (high == inf or z.max() <= high))


def confined(z: Array, room: Room) -> Array:
    """z-scores bent smoothly into their room, in the same order, with mean near 0 and SD near 1.

    Each limit is the asymptote of a hyperbola, so values thin out towards it instead of piling up.
    """
    low, high = max(room[0], -1e3), min(room[1], 1e3)
    softness = min(1, -low, high) ** 2

    def bend(t: Array) -> Array:
        arms: Array = np.sqrt((t - low) ** 2 + softness) - np.sqrt((t - high) ** 2 + softness)
        return (arms + low + high) / 2

    shift, stretch, some = 0.0, 1.0, z[:20_000]
    for _ in range(20):
        bent = bend(shift + stretch * some)
        mean = bent.sum() / len(some)
        sd = sqrt(max(bent @ bent - len(some) * mean**2, 0) / (len(some) - 1))
        if max(abs(mean), abs(sd - 1)) < 0.01 or sd < 0.01:
            break
        shift, stretch = (shift - mean * stretch) / sd, stretch / sd
    return bend(shift + stretch * z)


def in_steps(z: Array, scale: Scale) -> Array:
    """z-scores as the scale's values, in steps, with the mean as near its target as can be."""
    n, mean = len(z), scale.mean * scale.steps
    if scale.decimals is None:
        return mean + scale.sd * z
    base = round(mean)  # sums of the small remainders are exact
    values = z * (scale.sd * scale.steps) + (mean - base)
    low, high = scale.ends
    if low > -inf or high < inf:
        values = np.minimum(np.maximum(values, low - base), high - base)
    whole: Array = np.floor(values)
    # The largest remainders round up, and just enough of them to make the total right.
    everyone, some = divmod(round(n * (mean - base)) - int(whole.sum()), n)
    whole[(whole - values).argpartition(some)[:some]] += 1
    return whole + (base + everyone)
