"""What a student looks up in a table, counts off, or asks of software."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import fdtrc, fdtri, ncfdtr, ndtr, ndtri, stdtr, stdtrit

Column = NDArray[np.float64]


def ranks(values: Column) -> Column:
    """1 for the smallest. Ties share the mean of their places."""
    below, level = values[:, None] > values, values[:, None] == values
    return np.asarray(below.sum(axis=1) + (level.sum(axis=1) + 1) / 2)


def pearson(x: Column, y: Column) -> float:
    dx, dy = x - x.mean(), y - y.mean()
    return float(dx @ dy / np.sqrt((dx @ dx) * (dy @ dy)))


def pairs(x: Column, y: Column, direction: float) -> float:
    """How many pairs of rows are concordant (direction 1) or discordant (−1)."""
    return float((np.sign((x[:, None] - x) * (y[:, None] - y)) == direction).sum() / 2)


def power(f2: float, u: float, v: float, alpha: float) -> float:
    """Of the F test with u and v degrees of freedom, by Cohen's λ = f²(u + v + 1)."""
    return float(1 - ncfdtr(u, v, f2 * (u + v + 1), fdtri(u, v, 1 - alpha)))


@lru_cache(maxsize=256)
def v_for_power(f2: float, u: float, target: float, alpha: float) -> float:
    high = 2.0
    while power(f2, u, high, alpha) < target and high < 1e6:
        high *= 2
    return float(brentq(lambda v: power(f2, u, v, alpha) - target, high / 2, high))


def t_p(t: float, df: float, alternative: float) -> float:
    """Both tails, or the one that the alternative points to: 1 is the upper, and −1 the lower."""
    return float(stdtr(df, -alternative * t) if alternative else 2 * stdtr(df, -abs(t)))


def critical_t(alpha: float, df: float, alternative: float) -> float:
    """A one-sided test's has the sign of its tail."""
    return float(
        alternative * stdtrit(df, 1 - alpha) if alternative else stdtrit(df, 1 - alpha / 2)
    )


def cell(column: Column, row: float) -> float:
    return float(column[int(row) - 1])


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": np.sqrt,
    "sum": np.sum,
    "abs": np.abs,
    "sign": np.sign,
    "min": np.min,
    "max": np.max,
    "ln": np.log,
    "log10": np.log10,
    "exp": np.exp,
    "tanh": np.tanh,
    "atanh": np.arctanh,
    "ceil": np.ceil,
    "sorted": np.sort,
    "round": lambda value, decimals: np.round(value, int(decimals)),
    "without": lambda column, row: np.delete(column, int(row) - 1),
    "z_tails": lambda z: 2 * ndtr(-abs(z)),
    "z_cut": lambda alpha: ndtri(1 - alpha / 2),
    "t_tails": lambda t, df: 2 * stdtr(df, -abs(t)),
    "t_p": t_p,
    "is_level": lambda code, level: 1.0 * (code == level),
    "t_cut": lambda alpha, df: stdtrit(df, 1 - alpha / 2),
    "z_table": lambda alpha: round(ndtri(1 - alpha / 2), 2),
    "t_table": lambda alpha, df: round(stdtrit(df, 1 - alpha / 2), 3),
    "critical_t": critical_t,
    "critical_t_table": lambda alpha, df, side: round(critical_t(alpha, df, side), 3),
    "f_tail": lambda f, df1, df2: fdtrc(df1, df2, f),
    "f_power": power,
    "v_for_power": v_for_power,
    "ranks": ranks,
    "pearson": pearson,
    "pairs": pairs,
    "cell": cell,
}
