"""Data with a target correlation."""

from collections.abc import Sequence

import numpy as np

from drills.errors import DrillsError
from drills.rounding import Array
from drills.simulation import Design, Scale, draw


def simulate(
    n: int,
    r: float | Sequence[float],
    *,
    mean: float | Sequence[float] = 0,
    sd: float | Sequence[float] = 1,
    decimals: int | None = None,
    empirical: bool = True,
    seed: int | None = None,
    lesson: str = "",
    margins: Sequence[Sequence[float]] = (),
) -> dict[str, Array]:
    """Columns x and y, or x1, x2... if `r` is the upper triangle of a larger matrix, row by row.

    Empirical data has exactly these means, SDs and correlations; with `decimals`, it has each r
    to two decimals as printed. `margins` gives each variable's category shares, or () for none.
    """
    correlations = np.atleast_1d(r).astype(float).tolist()
    k = round((1 + np.sqrt(1 + 8 * len(correlations))) / 2)
    if k * (k - 1) // 2 != len(correlations):
        raise DrillsError(
            f"{len(correlations)} correlations make no upper triangle: give 1, 3, 6, 10... "
            "for 2, 3, 4, 5... variables."
        )
    if seed is not None and seed < 0:
        raise DrillsError(f"The seed must not be negative, not {seed}.")
    settings = {
        "means": np.atleast_1d(mean).tolist(),
        "SDs": np.atleast_1d(sd).tolist(),
        "margins": list(margins) or [()],
    }
    for name, values in settings.items():
        if len(values) not in (1, k):
            raise DrillsError(
                f"There are {k} variables but {len(values)} {name}. "
                "Give one for all, or one for each."
            )
    means, sds, shares = (values * (k // len(values)) for values in settings.values())
    scales = tuple(
        Scale(m, s, decimals, margins=tuple(each))
        for m, s, each in zip(means, sds, shares, strict=True)
    )
    sample = draw(
        Design(n, tuple(correlations), scales, empirical, lesson), np.random.default_rng(seed)
    )
    names = (
        ["x", "y", "x2"] if k == 2 or lesson == "confounder" else [f"x{j + 1}" for j in range(k)]
    )
    columns = dict(zip(names, sample.columns, strict=False))
    return columns if sample.group is None else {**columns, "group": sample.group}
