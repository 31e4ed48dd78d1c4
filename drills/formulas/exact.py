"""The same steps in fractions and radicals."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import sympy

from drills import limits
from drills.errors import DrillsError
from drills.formulas.arithmetic import EXACT
from drills.formulas.dialects import TEXT
from drills.formulas.expression import Expr, operation, subexpressions
from drills.formulas.facts import Facts, apply
from drills.formulas.functions import total
from drills.formulas.graph import Plan
from drills.formulas.steps import Step
from drills.formulas.typeset import number
from drills.formulas.working_table import Layout, Table, assembled, shown_rows, table_layouts

LONGEST = 120  # characters; a longer exact value teaches nothing


class _Inexact(Exception):
    """A value, such as a p, has no form in fractions and radicals."""


def exactly(
    facts: Facts, plan: Plan, steps: Sequence[Step], notation: tuple[str, ...] = ()
) -> list[Step]:
    """One student's steps, with exact numbers wherever there are any."""
    if max(values.shape[-1] for values in facts.known.values()) > limits.EXACT_ROWS:
        raise DrillsError(f"Exact working is limited to {limits.EXACT_ROWS:,} rows.")

    @cache
    def value_of(id: str) -> Any:
        rule, quantity = plan.get(id), facts.graph.get(id)
        if np.isnan(facts[id]).any():
            raise _Inexact
        counted = quantity and (quantity.form == "count" or id.startswith(("rank_", "group_")))
        if rule is None or counted:
            return np.frompyfunc(lambda value: sympy.Rational(repr(value)), 1, 1)(facts[id])
        if any(
            operation(each).name not in (*EXACT, "symbol") for each in subexpressions(rule.expr)
        ):
            raise _Inexact
        return np.frompyfunc(sympy.expand, 1, 1)(apply(rule, value_of, arithmetic=EXACT))

    def table(layout: Layout) -> Table:
        columns = [
            apply(rule, value_of, part=formula.expr, arithmetic=EXACT)
            for rule, formula, _ in layout.values()
        ]
        n = columns[0].shape[-1]
        cells = [
            [number(_written(each), TEXT) for each in column[0, shown_rows(n)]]
            for column in columns
        ]
        totals = [
            number(_written(total(column)[0, 0]), TEXT) if each.summed else ""
            for column, each in zip(columns, layout.values(), strict=True)
        ]
        return assembled(tuple(each.formula for each in layout.values()), n, cells, totals)

    layouts = table_layouts(facts.graph, plan, [step.id for step in steps], notation)

    def exact(step: Step) -> Step:
        try:
            result = _written(value_of(step.id)[0, 0])
            numbers = step.numbers
            if (
                step.formula
                and facts.graph[step.id].form != "count"
                and not step.id.startswith("rank_")
            ):
                slots = (
                    apply(plan[step.id], value_of, part=slot, arithmetic=EXACT)
                    for slot in step.formula.slots
                )
                numbers = tuple(_written(each[0, 0]) for each in slots)
            return replace(
                step,
                numbers=numbers,
                exact=result,
                reproducible=True,
                table=step.table and table(layouts[step.id]),
            )
        except _Inexact:
            return step

    return [exact(step) for step in steps]


def _written(value: Expr) -> str:
    if len(text := str(sympy.together(sympy.expand(value)))) > LONGEST:
        raise _Inexact
    return text
