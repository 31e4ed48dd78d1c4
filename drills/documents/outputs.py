"""Regression results as tables. A figure not at hand is a gap."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from drills.documents.blocks import Block, Table
from drills.formulas.graph import Graph
from drills.formulas.typeset import symbol
from drills.formulas.wording import p_text
from drills.rounding import signed
from drills.software.figures import GAP, SOURCES, coefficient_ids


@dataclass(frozen=True)
class Results:
    graph: Graph
    value: Callable[[str], float | None]
    text: Callable[[str, float], str]  # a value as it was given, or to the usual digits
    predictors: Sequence[str]
    outcome: str

    def cell(self, id: str) -> str:
        if not id:
            return ""
        value = self.value(id)
        return (
            GAP
            if value is None
            else p_text(value)
            if self.graph[id].form == "p"
            else self.text(id, value)
        )


def _table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], cell: Callable[[str], str], caption: str
) -> Table:
    return Table(
        tuple(headings),
        tuple((name, *(signed(cell(id)) for id in ids)) for name, *ids in rows),
        caption=caption,
    )


def anova(results: Results) -> list[Block]:
    rows = [(name, *ids) for name, ids in zip(("Model", "Residual", "Total"), SOURCES, strict=True)]
    return [_table(("Source", "SS", "df", "MS", "F", "p"), rows, results.cell, "ANOVA")]


def coefficients(results: Results) -> list[Block]:
    named = zip(
        ("Intercept", *results.predictors), coefficient_ids(results.graph.predictors), strict=True
    )
    rows = [(name, ids.estimate, ids.se, ids.t, ids.p) for name, ids in named]
    return [_table(("Term", "Estimate", "SE", "t", "p"), rows, results.cell, "Coefficients")]


def correlations(results: Results) -> list[Block]:
    names = [results.outcome, *results.predictors]
    symbols = [
        "y",
        *(["x"] if len(names) == 2 else (symbol(f"x_{j}") for j in range(1, len(names)))),
    ]

    def id(row: int, column: int) -> str:
        pair = f"r_{column or 'y'}{'_' * (row > 9)}{row}"
        return "" if column >= row else "r" if len(names) == 2 else pair

    rows = [
        (f"{name}, {symbols[row]}", *(id(row, column) for column in range(len(names) - 1)))
        for row, name in enumerate(names)
        if row
    ]
    return [
        _table(("Variable", f"{names[0]}, y", *symbols[1:-1]), rows, results.cell, "Correlations")
    ]


OUTPUTS = {
    "anova": anova,
    "coefficients": coefficients,
    "correlations": correlations,
}
