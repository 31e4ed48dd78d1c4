"""The table behind Kendall's counts: every pair of rows, and whether x and y order it alike."""

from collections.abc import Sequence
from itertools import combinations

from drills.formulas.facts import Facts
from drills.formulas.graph import Rule
from drills.formulas.working_table import Table
from drills.rounding import signed, trimmed

MOST_ROWS = 10  # which make 45 pairs
COUNTS = ("concordant", "discordant")


def pair_tables(facts: Facts, lines: Sequence[tuple[str, Rule | None]]) -> dict[str, list[Table]]:
    """For the first of these steps that counts pairs in the data, a table for each student."""
    counting = [id for id, rule in lines if id in COUNTS and rule and "x" in rule.inputs]
    if not counting or facts["x"].shape[-1] > MOST_ROWS:
        return {}
    return {counting[0]: list(map(_table, facts["x"].tolist(), facts["y"].tolist()))}


def _table(x: Sequence[float], y: Sequence[float]) -> Table:
    rows = tuple(
        (f"{i + 1}, {j + 1}", _compared(x[i], x[j]), _compared(y[i], y[j]), _kind(x, y, i, j))
        for i, j in combinations(range(len(x)), 2)
    )
    return Table(("Rows", "x", "y", "Pair"), rows)


def _compared(first: float, second: float) -> str:
    """'3 < 7'."""
    sign = "<" if first < second else ">" if first > second else "="
    return f"{signed(trimmed(first))} {sign} {signed(trimmed(second))}"


def _kind(x: Sequence[float], y: Sequence[float], i: int, j: int) -> str:
    if x[i] == x[j] or y[i] == y[j]:
        return "tied"
    return "concordant" if (x[i] < x[j]) == (y[i] < y[j]) else "discordant"
