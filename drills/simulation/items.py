"""Likert and binary items: how many cases fall in each category, and which."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from drills.rounding import Array
from drills.simulation.design import Scale

Counts = NDArray[np.int64]
MOST_MOVED = 3  # cases of one item that may change category to bring r within reach


def nearest_counts(margins: tuple[float, ...], n: int) -> Counts:
    """Whole counts by largest remainder."""
    ideal = np.array(margins) * n / sum(margins)
    counts: Counts = np.floor(ideal).astype(np.int64)
    counts[np.argsort(counts - ideal, kind="stable")[: n - counts.sum()]] += 1
    return counts


def categorised(z: Array, scale: Scale, counts: Counts) -> Array:
    """The lowest z-scores get the first code, and so on."""
    values = np.empty(len(z))
    cuts = np.minimum(counts.cumsum()[:-1], len(z) - 1)
    values[z.argpartition(cuts)] = np.repeat(scale.codes, counts)
    return values


def workable_counts(items: list[Scale], n: int, low: Array, high: Array) -> list[list[Counts]]:
    """Counts for every item that leave each pair an r between low and high; the nearest first.

    Fixed counts fix both sums of squares, so r moves in jumps that can skip its target.
    """
    pairs = list(combinations(range(len(items)), 2))
    rng = np.random.default_rng(0)  # the same candidates for every student
    size = 20 + 6000 // len(pairs) if pairs else 20
    options = [_near_counts(item.margins, n, size, rng) for item in items]
    # Σx and Σxy follow from the numbers of cases above each cut between categories.
    above = [n - each.cumsum(axis=1)[:, :-1].astype(float) for each in options]
    totals = [each.sum(axis=1) for each in above]
    ss = [
        each @ np.arange(1, 2 * each.shape[1], 2) - total**2 / n
        for each, total in zip(above, totals, strict=True)
    ]
    works = np.all([each > 1e-6 for each in ss], axis=0)
    for i, j in pairs:
        a, b = above[i][:, :, None], above[j][:, None, :]
        least, most = np.maximum(a + b - n, 0).sum(axis=(1, 2)), np.minimum(a, b).sum(axis=(1, 2))
        chance, spread = totals[i] * totals[j] / n, np.sqrt(np.abs(ss[i] * ss[j]))
        first = np.maximum(np.ceil(chance + low[i, j] * spread), least)
        works &= first <= np.minimum(chance + high[i, j] * spread, most)
    distance = sum(
        (each - np.array(item.margins) * n) ** 2 @ np.ones(len(item.margins))
        for each, item in zip(options, items, strict=True)
    )
    order = np.argsort(np.round(distance, 6), kind="stable")
    return [[each[row] for each in options] for row in order[works[order]][:100]]


def _near_counts(margins: tuple[float, ...], n: int, size: int, rng: np.random.Generator) -> Counts:
    """Rows of counts: the nearest, then others with a few cases moved."""
    counts = np.tile(nearest_counts(margins, n), (size, 1))
    rows = np.arange(size)
    for _ in range(MOST_MOVED):
        source, goal = rng.choice(np.flatnonzero(margins), (2, size))
        moved = (rng.random(size) < 0.3 + 0.7 * rows / size) & (counts[rows, source] > 1)
        moved[0] = False
        counts[rows, source] -= moved
        counts[rows, goal] += moved
    return counts
