"""How many digits a worked line shows, so that keying it into a calculator gives its result."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from drills.formulas.arithmetic import evaluate
from drills.formulas.expression import Expr
from drills.rounding import Array, fixed, keeping, rounded, trimmed

Decimals = NDArray[np.int64]

DECIMALS = 4
SIGNIFICANT = 4
MOST_SIGNIFICANT = 10  # in a result; a float's other five digits are for its inputs
TINY = 1e-4  # smaller results are written as powers of ten


def result_decimals(values: Array) -> Decimals:
    decimals = np.minimum(
        keeping(values, DECIMALS, SIGNIFICANT), keeping(values, 0, MOST_SIGNIFICANT)
    )
    # 2.53496 is not shown as 2.5350, which a reader would round to 2.54.
    for _ in range(3):
        misleads = [
            rounded(rounded(values, decimals), asked) != rounded(values, asked) for asked in (2, 3)
        ]
        decimals = decimals + (
            np.any(misleads, axis=0) & (decimals >= DECIMALS) & np.isfinite(values)
        )
    result: Decimals = decimals
    return result


def input_decimals(
    expr: Expr, inputs: Mapping[Expr, Array], result: Array
) -> tuple[list[Decimals], NDArray[np.bool_]]:
    """The fewest decimals for each input that give the result as shown, and where any do."""
    shown = result_decimals(result)
    usual = [result_decimals(values) for values in inputs.values()]
    most = [keeping(values, 0, 15) for values in inputs.values()]
    extra = np.zeros(result.shape, dtype=np.int64)
    while True:
        decimals = [
            np.minimum(each + extra, limit) for each, limit in zip(usual, most, strict=True)
        ]
        keyed = {
            slot: rounded(values, each)
            for (slot, values), each in zip(inputs.items(), decimals, strict=True)
        }
        reached = evaluate(expr, str, fixed=keyed)
        # A calculator is no float: the result must not hang on a tie that only rounding made.
        agrees = np.all(
            [
                rounded(reached * nudge, shown) == rounded(result, shown)
                for nudge in (1 - 1e-13, 1 + 1e-13)
            ],
            axis=0,
        )
        agrees |= np.abs(reached - result) <= 1e-14 * np.abs(result)
        retry = ~agrees & np.isfinite(result) & (extra < 12)
        if not retry.any():
            return decimals, agrees
        extra += retry


def written(values: Array, decimals: Decimals | None = None) -> list[str]:
    """Values as a step prints them: without trailing zeros if they are exact, else with."""
    decimals = result_decimals(values) if decimals is None else decimals
    exact = np.abs(rounded(values, decimals) - values) <= 1e-14 * np.abs(values)
    return [
        _one(value, places, is_exact)
        for value, places, is_exact in zip(
            values.ravel().tolist(), decimals.ravel().tolist(), exact.ravel().tolist(), strict=True
        )
    ]


def _one(value: float, decimals: int, exact: bool) -> str:
    if 0 < abs(value) < TINY:
        return f"{value:.{max(decimals + int(np.floor(np.log10(abs(value)))), 1)}e}"
    return trimmed(value, decimals) if exact else fixed(value, decimals)
