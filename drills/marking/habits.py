"""A fixed panel of honest students, who differ in the routes they take and in where they round.

Each keeps at least two decimals and two significant digits in every intermediate. Their values
are arrays of shape (habits, students, rows); the first habit gives the exact value.
"""

import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drills.formulas.arithmetic import CALCULATOR
from drills.formulas.expression import Expr, operation, subexpressions
from drills.formulas.facts import Facts, apply
from drills.formulas.functions import FUNCTIONS
from drills.formulas.graph import Rule
from drills.marking.routes import Routes, routes_for
from drills.rounding import Array, keeping

HABITS = 192
FEW_HABITS = 48  # the first of them, for carried answers and slips
UNROUNDING = 6  # the very first, which keep every digit
BY_HAND = 200  # rows; nobody rounds their way through a longer column
_UNROUNDED = 2.0**200  # as a scale, changes no digit
_BY_PENCIL = ("sum", "pick", "entry", "list", "other_rows")
_AS_PRINTED = ("alpha", "x_in@", "y_in@", "x2_in@")
# A product adds up a short column several times as fast as a sum does.
_BY_ROWS = {**CALCULATOR, "sum": lambda column: column @ np.ones((column.shape[-1], 1))}
Chosen = slice | NDArray[np.intp]


def _chance(*about: object) -> Array:
    """A number in [0, 1) for each habit, the same in every run and release of numpy."""
    seed = zlib.crc32(repr(about).encode())
    return np.asarray(np.random.PCG64(seed).random_raw(HABITS) / 2.0**64, dtype=float)


def _one_of(choices: list[float], *about: object) -> Array:
    return np.take(np.array(choices, dtype=float), (_chance(*about) * len(choices)).astype(int))


_DECIMALS = _one_of([2, 2, 2, 2, 2, 2, 2, 3], "decimals")
_ROUNDS_RESULTS = _one_of([1, 1, 0.7, 0.4], "results")
_ROUNDS_WITHIN = _one_of([0, 1, 0.5, 0.5], "within")
_FICKLE = _chance("fickle") < 0.4  # uses one figure rounded here and in full there
_TIES = _one_of([1 + 1e-12, 1 + 1e-12, 1 - 1e-12], "ties")


@cache
def _scales(id: str, use: str) -> tuple[Array, Array]:
    """For one rounding place, each habit's power of ten, and its nudge for ties."""
    chance = np.where(_FICKLE, _chance(id, use), _chance(id)) if id else _chance(use)
    rounds = chance < (_ROUNDS_RESULTS if id else _ROUNDS_WITHIN)
    rounds[:UNROUNDING] = False
    return np.where(rounds, 10**_DECIMALS, _UNROUNDED)[:, None, None], np.where(rounds, _TIES, 1)[
        :, None, None
    ]


@cache
def jitter(id: str) -> Array:
    """Where in its last typed digit each habit's unrounded answer lay."""
    offsets = _one_of([0, -0.499, 0.499], "jitter", id)
    offsets[0], offsets[1:UNROUNDING] = (
        0,
        np.copysign(0.499, _chance("end", id) - 0.5)[1:UNROUNDING],
    )
    offsets[2], offsets[4] = -offsets[1], -offsets[3]  # both ends, whatever chance gave
    return offsets[:, None, None]


@cache
def _takers(id: str, routes: int, habits: int) -> list[NDArray[np.intp]]:
    """The habits that take each route. The usual route is twice as common."""
    taken = _one_of([0, *range(routes)], "route", id)[:habits]
    taken[0] = 0
    return [np.flatnonzero(taken == route) for route in range(routes)]


@cache
def _by_software(expr: Expr, *, long: bool) -> list[Expr]:
    """The parts of a formula that nobody works from rounded figures."""
    name, operands = operation(expr)
    if name in FUNCTIONS and FUNCTIONS[name].of_columns and (long or name not in _BY_PENCIL):
        return [expr]
    return [each for operand in operands for each in _by_software(operand, long=long)]


class Panel:
    """Values with a row for each habit, or with one row where all habits agree."""

    def __init__(self, facts: Facts, ids: Iterable[str], habits: int = HABITS) -> None:
        self.facts, self.habits = facts, habits
        self.routes: Routes = routes_for(facts, ids)
        self.long = any(values.shape[-1] > BY_HAND for values in facts.known.values())
        self._values: dict[str, Array] = {}

    def __getitem__(self, id: str) -> Array:
        if id not in self._values:
            self._values[id] = self._reached(id)
        return self._values[id]

    def _is_worked(self, id: str) -> bool:
        return (
            id in self.routes.forward
            and self.habits > 1
            and not (self.long and self.facts[id].shape[-1] > 1)
        )

    def _reached(self, id: str) -> Array:
        exact = self.facts[id][None]
        if not self._is_worked(id):
            return exact
        rules = self.routes.forward[id]
        groups = _takers(id.partition("@")[0], len(rules), self.habits)
        results = [
            (takers, self.worked(rule, habits=takers))
            for rule, takers in zip(rules, groups, strict=True)
            if len(takers)
        ]
        if all(
            len(each) == 1 and (np.abs(each - exact) <= 1e-12 * np.abs(exact)).all()
            for _, each in results
        ):
            return exact
        values = np.empty((self.habits, *exact.shape[1:]))
        for takers, each in results:
            values[takers] = each
        values[0] = exact[0]
        return values

    def _input(self, id: str, own: Mapping[str, Array], habits: Chosen) -> Array:
        if id not in own and self._is_worked(id) and self.facts[id].shape[-1] > 1:
            return self.worked(self.routes.plan[id], habits=habits)  # for these habits alone
        values = own[id] if id in own else self[id]
        return values if len(values) == 1 or self.habits == 1 else values[habits]

    def worked(
        self, rule: Rule, own: Mapping[str, Array] | None = None, habits: Chosen | None = None
    ) -> Array:
        """A rule's value as these habits work it, with `own` figures in place of honest ones."""
        chosen = slice(self.habits) if habits is None else habits
        formula, rounds = rule.route.formula, self.habits > 1

        def kept_input(id: str) -> Array:
            values, quantity = self._input(id, own or {}, chosen), self.facts.graph.get(id)
            if (
                not (rounds and quantity)
                or id in self.facts.known
                or quantity.form == "count"
                or quantity.id in _AS_PRINTED
            ):
                return values
            return _kept(values, _scales(quantity.id, formula), chosen)

        def kept_within(expr: Expr, values: Any) -> Any:
            if np.ndim(values) < 3 or operation(expr).name in ("pick", "other_rows", "neg"):
                return values
            return _kept(values, _scales("", f"{formula} {_places(rule.expr)[expr]}"), chosen)

        with np.errstate(all="ignore"):
            inputs = {id: kept_input(id) for id in _pencilled(rule, self.long)}
        fixed = {
            each: apply(rule, self.facts.__getitem__, part=each)[None]
            for each in _by_software(rule.expr, long=self.long)
        }
        result: Array = apply(
            rule,
            inputs.__getitem__,
            arithmetic=_BY_ROWS,
            keep=kept_within if rounds else None,
            fixed=fixed,
        )
        return result

    def reached(self, id: str) -> Array:
        """Every value that a habit reaches, by a forward or a backward route."""
        values = np.concatenate([self[id], *map(self.worked, self.routes.backward.get(id, []))])
        quantity, exact = self.facts.graph[id], self.facts[id]
        if quantity.low == 0 and quantity.form == "number":
            # A spread that rounding has halved, as when r became 1.00, is plainly not the answer.
            values = np.where((exact / 2 <= values) & (values <= 2 * exact), values, exact)
        return np.asarray(np.clip(values, quantity.low, quantity.high))

    def span(self, id: str) -> tuple[Array, Array]:
        return extent(self.reached(id))


@cache
def _pencilled(rule: Rule, long: bool) -> list[str]:
    """The inputs that are used outside the parts left to software."""
    skipped = _by_software(rule.expr, long=long)

    def names(expr: Expr) -> list[str]:
        inner = (
            []
            if expr in skipped
            else [each for operand in operation(expr).operands for each in names(operand)]
        )
        return [expr.name] if expr.is_Symbol else inner

    return [rule.inputs[name] for name in dict.fromkeys(names(rule.expr))]


@cache
def _places(expr: Expr) -> dict[Expr, int]:
    return {each: place for place, each in enumerate(subexpressions(expr))}


def _kept(values: Array, rounding: tuple[Array, Array], habits: Chosen) -> Array:
    """Values as these habits write them down. What needs no rounding stays one row."""
    first = values[0]
    if (
        len(values) == 1
        and (np.abs(np.rint(first * 100) / 100 - first) <= 1e-12 * np.abs(first)).all()
    ):
        return values
    scale, nudge = rounding[0][habits], rounding[1][habits]
    result: Array = values * (scale * nudge)
    np.rint(result, out=result)
    result *= 1 / scale
    if (small := (np.abs(first) < 0.1) & (first != 0)).any():
        finer = np.maximum(scale[:, 0], 10.0 ** keeping(first[small], 2, 2))
        result[:, small] = np.rint(values[:, small] * finer * nudge[:, 0]) / finer
    return result


def extent(values: Array) -> tuple[Array, Array]:
    """The least and greatest over the habits, leaving out what overflowed."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    return (
        extent(np.where(np.isinf(values), np.nan, values))
        if np.isinf([low, high]).any()
        else (low, high)
    )
