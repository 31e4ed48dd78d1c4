"""Ranks, pairs in order, and the exact tests that count orderings."""

from functools import lru_cache
from itertools import permutations
from math import factorial

import numpy as np
from numpy.typing import NDArray

from drills.rounding import Array

SPEARMAN_EXACT_UP_TO = 9
KENDALL_EXACT_UP_TO = 49


def _runs(*columns: Array) -> tuple[NDArray[np.intp], Array, Array]:
    """The order that sorts the rows and, in that order, the first and last place of each's ties."""
    order = np.lexsort(columns[::-1])
    places = np.arange(order.shape[-1], dtype=float)
    changes = np.any([np.diff(np.take_along_axis(each, order, -1)) != 0 for each in columns], 0)
    edge = np.ones((*order.shape[:-1], 1), bool)
    starts = np.where(np.concatenate([edge, changes], -1), places, 0)
    ends = np.where(np.concatenate([changes, edge], -1), places, np.inf)
    return (
        order,
        np.maximum.accumulate(starts, -1),
        np.minimum.accumulate(ends[..., ::-1], -1)[..., ::-1],
    )


def ranks(column: Array) -> Array:
    """From 1 for the smallest; ties share the mean of their places."""
    order, first, last = _runs(column)
    result = np.empty(column.shape)
    np.put_along_axis(result, order, (first + last) / 2 + 1, -1)
    return result


def _tie_sizes(*columns: Array) -> Array:
    _, first, last = _runs(*columns)
    return last - first + 1


def tied_pairs(*columns: Array) -> Array:
    """Pairs of rows that are equal in every one of the columns."""
    result: Array = (_tie_sizes(*columns) - 1).sum(-1, keepdims=True) / 2
    return result


def concordant(x: Array, y: Array) -> Array:
    """Pairs of rows in which both x and y rise, counted a binary digit of y's rank at a time."""
    x, y = np.broadcast_arrays(x, y)
    # Falling y within tied x, so that no pair tied on x counts as a rise.
    codes = np.take_along_axis((2 * ranks(y)).astype(np.int64), np.lexsort((-y, x)), -1)
    count = np.zeros((*x.shape[:-1], 1))
    for digit in reversed(range(int(codes.max()).bit_length())):
        low = 1 - (codes >> digit & 1)
        lows_before = low.cumsum(-1) - low
        new_block = np.diff(codes >> digit + 1, prepend=-1) != 0
        lows_before -= np.maximum.accumulate(lows_before * new_block, -1)
        count += (lows_before * (1 - low)).sum(-1, keepdims=True)
        codes = np.take_along_axis(codes, np.argsort(codes >> digit, stable=True), -1)
    return count


def kendall_spread(x: Array, y: Array) -> Array:
    """The SD of C − D when x and y are independent, allowing for ties."""
    n = x.shape[-1]

    def sums(column: Array) -> list[Array]:
        t = _tie_sizes(column)  # each of a tie's t rows adds 1/t of its term
        return [
            each.sum(-1, keepdims=True)
            for each in ((t - 1) * (2 * t + 5), t - 1, (t - 1) * (t - 2))
        ]

    (ax, bx, cx), (ay, by, cy) = sums(x), sums(y)
    pairs = n * (n - 1.0)
    spread: Array = np.sqrt(
        (pairs * (2 * n + 5) - ax - ay) / 18
        + bx * by / (2 * pairs)
        + cx * cy / (9 * pairs * (n - 2))
    )
    return spread


@lru_cache(64)
def _squared_gap_shares(n: int) -> Array:
    """The share of orderings with Σd²/2 = 0, 1, 2..."""
    gaps = np.array(list(permutations(range(n))), dtype=np.int8) - np.arange(n, dtype=np.int8)
    return np.bincount((gaps**2).sum(1) // 2) / factorial(n)


@lru_cache(64)
def _discordance_shares(n: int) -> Array:
    """The share of orderings with 0, 1, 2... discordant pairs."""
    shares = np.ones(1)
    for size in range(2, n + 1):
        shares = np.convolve(shares, np.full(size, 1 / size))
    return shares


def exact_where_possible(
    coefficient: Array, n: Array, ties: Array, approximate: Array, *, spearman: bool, side: int = 0
) -> Array:
    """The p-value: of both tails, or of the upper (side 1) or lower (−1) one.

    Both coefficients fall evenly from 1 to −1 over their table of shares.
    """
    coefficient, n, ties, p = (
        each.copy() for each in np.broadcast_arrays(coefficient, n, ties, approximate)
    )
    most = SPEARMAN_EXACT_UP_TO if spearman else KENDALL_EXACT_UP_TO
    exact = (ties == 0) & (n <= most) & (np.abs(coefficient) <= 1)
    for size in np.unique(n[exact]):
        tail = (_squared_gap_shares if spearman else _discordance_shares)(int(size)).cumsum()
        here = exact & (n == size)
        reach = side * coefficient[here] if side else np.abs(coefficient[here])
        place = np.rint((1 - reach) / 2 * (len(tail) - 1)).astype(int)
        p[here] = np.minimum(tail[place] * (1 if side else 2), 1)
    result: Array = p
    return result
