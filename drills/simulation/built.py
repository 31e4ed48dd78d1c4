"""Variables built from one another by formulas, in standard units."""

from collections.abc import Callable, Mapping
from math import log, sqrt

import numpy as np
import scipy  # which loads scipy.special when it is first used
from numpy.random import Generator

from drills.errors import DrillsError
from drills.formulas.arithmetic import CALCULATOR, CONDITIONS, Arithmetic, evaluate
from drills.formulas.expression import parse
from drills.rounding import Array
from drills.simulation.columns import confined, in_steps, inside, standard
from drills.simulation.design import Scale

# Random errors, each with a mean of 0 and an SD of 1.
ERRORS: dict[str, Callable[[Generator, int], Array]] = {
    "noise": lambda rng, n: rng.standard_normal(n),
    "skewed": lambda rng, n: rng.exponential(size=n) - 1,
    "heavy": lambda rng, n: rng.standard_t(3, n) / sqrt(3),
    "even": lambda rng, n: rng.uniform(-sqrt(3), sqrt(3), n),
    "bell": lambda rng, n: scipy.special.ndtri((rng.permutation(n) + 0.5) / n),  # normal quantiles
}
OWN_FUNCTIONS = {"between": 2, "in_row": 1}  # with the number of arguments


def built(formula: str, known: Mapping[str, Array | float], n: int, rng: Generator) -> Array:
    """A formula's standard scores: '0.6*x + 0.8*noise' correlates about .6 with x."""

    def value_of(name: str) -> Array | float:
        return known[name] if name in known else ERRORS[name](rng, n)

    arithmetic: Arithmetic = {
        **CALCULATOR,
        **{name: _as_number(test) for name, test in CONDITIONS.items()},
        "between": lambda one, other: one + (other - one) * rng.random(),
        "in_row": lambda row: 1.0 * (np.arange(1, n + 1) == row),
    }
    values = np.broadcast_to(evaluate(parse(formula), value_of, arithmetic), n).astype(float)
    if not np.isfinite(values).all() or not np.ptp(values):
        raise DrillsError(f"'{formula}' is constant, or has no value in some row.")
    return standard(values)


def _as_number(test: Callable[..., Array]) -> Callable[..., Array]:
    return lambda *operands: 1.0 * test(*operands)


def on_scale(scores: Array, scale: Scale) -> Array:
    """Standard scores as a variable's printed values. Groups are cut at their margins."""
    if scale.margins:
        shares = (scores.argsort().argsort() + 0.5) / len(scores)
        edges = np.cumsum(scale.margins)[:-1] / sum(scale.margins)
        return np.searchsorted(edges, shares).astype(float)
    if not inside(scores, scale.room):
        scores = confined(scores, scale.room)
    return in_steps(scores, scale) / scale.steps


def on_log_scale(scores: Array, scale: Scale) -> Array:
    """Positive values, skewed as incomes are, whose logarithms follow the scores."""
    variance = log(1 + (scale.sd / scale.mean) ** 2)
    values = scale.mean * np.exp(sqrt(variance) * scores - variance / 2)
    low, high = scale.ends
    steps: Array = np.rint(values * scale.steps).clip(max(low, 1), high)
    return steps / scale.steps
