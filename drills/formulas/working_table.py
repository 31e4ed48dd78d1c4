"""The tables behind sums and columns: scores, deviations, squares and products."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from drills.formulas.arithmetic import CAREFUL
from drills.formulas.digits import written
from drills.formulas.expression import Expr, operation, subexpressions
from drills.formulas.facts import Facts, apply
from drills.formulas.graph import Graph, Plan, Rule, upstream
from drills.formulas.notation import formula_of
from drills.formulas.typeset import Formula
from drills.rounding import Array, fixed, keeping, rounded, signed

MOST_ROWS = 20  # a longer table shows only its ends
FIRST_ROWS, LAST_ROWS = 6, 2
ELLIPSIS = "⋮"


@dataclass(frozen=True, slots=True)
class Table:
    headings: tuple[str | Formula, ...]
    rows: tuple[tuple[str, ...], ...]  # the first cell of each names it
    totals: tuple[str, ...] = ()  # a last row, set apart
    caption: str = ""


class Column(NamedTuple):
    rule: Rule
    formula: Formula
    summed: bool


Layout = dict[str, Column]


def shown_rows(n: int) -> list[int]:
    return list(range(n)) if n <= MOST_ROWS else [*range(FIRST_ROWS), *range(n - LAST_ROWS, n)]


def working_tables(facts: Facts, layout: Layout) -> list[Table]:
    """A table for each student."""
    cells, totals, n = [], [], 0
    for rule, formula, summed in layout.values():
        values = apply(rule, facts.__getitem__, part=formula.expr, arithmetic=CAREFUL)
        n = values.shape[-1]
        cells.append([_cells(*each) for each in _with_decimals(values[:, shown_rows(n)])])
        totals.append(written(CAREFUL["sum"](values)) if summed else [""] * facts.size)
    headings = tuple(column.formula for column in layout.values())
    return [
        assembled(
            headings,
            n,
            [column[student] for column in cells],
            [column[student] for column in totals],
        )
        for student in range(facts.size)
    ]


def assembled(
    headings: tuple[Formula, ...], n: int, columns: list[list[str]], totals: list[str]
) -> Table:
    rows = list(zip((str(row + 1) for row in shown_rows(n)), *columns, strict=True))
    if n > MOST_ROWS:
        rows.insert(FIRST_ROWS, (ELLIPSIS,) * len(rows[0]))
    return Table(
        ("Row", *headings),
        tuple(rows),
        ("Sum", *(signed(each) for each in totals)) if any(totals) else (),
    )


def _with_decimals(values: Array) -> list[tuple[list[float], int]]:
    """Each student's cells, with the fewest decimals that show them all, up to the usual four."""
    decimals = most = keeping(np.abs(values).max(-1, keepdims=True), 4, 4)
    for fewer in range(1, 5):
        exact = np.abs(rounded(values, most - fewer) - values) <= 1e-14 * np.abs(values)
        decimals = np.where(exact.all(-1, keepdims=True), most - fewer, decimals)
    return list(zip(values.tolist(), decimals[:, 0].tolist(), strict=True))


def _cells(values: list[float], decimals: int) -> list[str]:
    return [signed(fixed(value, decimals)) for value in values]


def table_layouts(
    graph: Graph, plan: Plan, ids: Sequence[str], notation: tuple[str, ...]
) -> dict[str, Layout]:
    """For each step that opens a table, its columns by heading, and whether each has a total.

    Steps in a run share one table, until one needs a figure that the run itself works out.
    """
    tables: dict[str, Layout] = {}
    run: list[str] = []
    for id in ids:
        wanted = _columns_of(graph, plan, id) if id in plan else []
        if not wanted:
            run = []
            continue
        rests_on = upstream(
            plan, (rule.inputs[each.name] for rule, expr, _ in wanted for each in expr.free_symbols)
        )
        if not run or any(each in rests_on and graph[each].form != "column" for each in run):
            run = []
        run.append(id)
        columns = tables.setdefault(run[0], {})
        for rule, expr, summed in wanted:
            formula = formula_of(graph, rule, notation, expr)
            heading = formula.symbols()
            columns[heading] = Column(
                rule, formula, summed or (heading in columns and columns[heading].summed)
            )
    # Totals of the data alone are shown by the next table, if there is one.
    openers = list(tables)
    for opener, following in pairwise(openers):
        if all(
            formula.expr.is_Symbol and rule.inputs[formula.expr.name] not in plan
            for rule, formula, _ in tables[opener].values()
        ):
            shown = tables.pop(opener)
            tables[following] = {**shown, **tables[following], **shown}
    return {opener: _in_reading_order(graph, columns) for opener, columns in tables.items()}


def _in_reading_order(graph: Graph, columns: Layout) -> Layout:
    """Named columns first, as declared; then the squares and products."""

    def place(heading: str) -> tuple[int, str]:
        rule, formula, _ = columns[heading]
        return (
            graph.order(rule.inputs[formula.expr.name]) if formula.expr.is_Symbol else (10**6, "")
        )

    return {heading: columns[heading] for heading in sorted(columns, key=place)}


def _columns_of(graph: Graph, plan: Plan, id: str) -> list[tuple[Rule, Expr, bool]]:
    """The columns that a step adds up or works out, with those that they come from."""
    rule = plan[id]
    summed = [
        operation(each).operands[0]
        for each in subexpressions(rule.expr)
        if operation(each).name == "sum"
    ]
    sources = [rule.inputs[name.name] for each in summed for name in each.free_symbols]
    named = [
        graph.rule(each, replace(rule.route, formula=each))
        for each in upstream(
            plan,
            [id] if graph[id].form == "column" else sources,
            through=lambda each: _is_column(graph, each),
        )
        if _is_column(graph, each)
    ]
    return [*((each, each.expr, False) for each in named), *((rule, each, True) for each in summed)]


def _is_column(graph: Graph, id: str) -> bool:
    return (quantity := graph.get(id)) is not None and quantity.form == "column"
