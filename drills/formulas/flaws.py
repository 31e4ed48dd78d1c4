"""A worked solution with one slip in it, for a student to find."""

import re
from collections.abc import Sequence

from drills.formulas.expression import operation, subexpressions
from drills.formulas.facts import Facts
from drills.formulas.functions import FUNCTIONS
from drills.formulas.graph import Plan, upstream
from drills.formulas.quantity import Route, Slip

# Ways to spoil a right formula: what to find in it, what to put there, and the error's name.
ALTERATIONS = (
    (r"/ n$", "/ (n - 1)", "Divided by n − 1 instead of n"),
    (r"/ (df_\w+|\(n - \d\))$", "/ n", "Divided by n instead of the df"),
    (r"^sum\(d(\w+)\^2\)$", r"sum(\1^2)", "Squared the scores, not their deviations"),
    (r"^sum\(dx \* dy\)$", "sum(x * y)", "Multiplied the scores, not their deviations"),
    (r"^sum\(dx \* dy\)$", "sum(abs(dx * dy))", "Lost the signs of the products"),
    (r"^sum\([^()]*\)$", r"\g<0> / (n - 1)", "Divided a total by n − 1"),
    (r" - ", " + ", "Added instead of subtracted"),
    (r" \+ ", " - ", "Subtracted instead of added"),
    (r"^(\w+) / (\w+)$", r"\2 / \1", "Turned the fraction upside down"),
    (r"^(\w+) \* ", r"\1 + ", "Added instead of multiplied"),
    (r"^sqrt", "", "Forgot the square root"),
    (r"^(\w+)\^2$", r"2 * \1", "Doubled instead of squared"),
)


def planted_flaws(facts: Facts, plan: Plan, steps: Sequence[str]) -> list[tuple[str, Slip, str]]:
    """Flaws for every step: the slips that can be written there, and its own formula altered.

    A mean has no such slip, but `sum(x) / n` can become `sum(x) / (n - 1)`.
    """
    found = possible_flaws(facts, plan, steps)
    for step in steps:
        if step not in plan:
            continue
        right = plan[step].route.formula
        for pattern, replacement, title in ALTERATIONS:
            wrong = re.sub(pattern, replacement, right, count=1)
            inputs = facts.graph.rule(step, Route("usual", wrong)).inputs.values()
            if wrong != right and all(id in facts for id in inputs):
                feedback = f"With the right formula, this step gives {{{step}}}."
                found.append((step, Slip("altered", title, wrong, feedback), wrong))
    return found


def possible_flaws(facts: Facts, plan: Plan, steps: Sequence[str]) -> list[tuple[str, Slip, str]]:
    """The step, slip and formula of each slip that can be written with what is worked before it."""
    found = []
    for place, step in enumerate(steps):
        before = (
            {*upstream(plan, [*steps[:place], *plan[step].inputs.values()]), *facts.known}
            if step in plan
            else set()
        )
        for slip in facts.graph[step].slips:
            for formula in slip.formulas.split(" | "):
                rule = facts.graph.rule(step, Route(slip.code, formula))
                calls = {
                    operation(each).name for each in subexpressions(rule.expr)
                } & FUNCTIONS.keys()
                # A wrong sum would show in an earlier table, and a bare symbol is no working.
                plausible = not (slip.in_output or slip.vague or calls or rule.expr.is_Symbol)
                if plausible and before >= set(rule.inputs.values()):
                    found.append((step, slip, formula))
    return found


def flawed(facts: Facts, plan: Plan, step: str, formula: str) -> tuple[Facts, Plan]:
    """The facts and the plan of someone who uses this formula in one step, and carries on."""
    plan = {**plan, step: facts.graph.rule(step, Route("usual", formula))}
    return Facts(facts.known, facts.own, following=plan), plan
