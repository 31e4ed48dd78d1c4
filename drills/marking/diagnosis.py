"""Where each known slip leads, in the step that was asked or in one before it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from drills.formulas.graph import Graph, Rule, upstream
from drills.formulas.quantity import Route, Slip
from drills.formulas.wording import SMALLEST_P
from drills.marking import policy
from drills.marking.derivations import Derivation, Routes, usual_derivations
from drills.marking.rounding import Figures, Panel
from drills.marking.software_slips import SOFTWARE
from drills.marking.spans import Mask, Span, extent
from drills.rounding import Array

# Slips that any answer can suffer.
GENERAL = {
    code: Slip(code, title, "", feedback, moves_point=code.startswith(("decimal", "percent")))
    for code, title, feedback in (
        (
            "sign",
            "The wrong sign",
            "The size is right, but the sign is not. Follow the minus signs through each step.",
        ),
        (
            "decimal_point",
            "A misplaced decimal point",
            "The digits are right, but the decimal point is in the wrong place.",
        ),
        (
            "percent_for_proportion",
            "A percentage given for a proportion",
            "That is the percentage. Divide it by 100, or type the % sign.",
        ),
        (
            "less_than_left_out",
            "The < left out of p < .001",
            "p is smaller than .001, so write p < .001, with the sign.",
        ),
        (
            "bound_for_value",
            "A bound given for the value",
            "That is true, but the value itself was asked for. Only p < .001 is given as a bound.",
        ),
        ("rounded_too_far", "Rounded too far", "That is rounded too far: keep more decimals."),
        (
            "rounded_too_early",
            "Rounded too early",
            "The rounding came too early, and a later step magnified it. "
            "Keep every digit until the end.",
        ),
    )
}
UNDECLARED = GENERAL | SOFTWARE  # the slips that belong to no one quantity


class Outcome(NamedTuple):
    """The values to which a slip leads, for each student. Several columns are alternatives."""

    slip: Slip
    step: str  # the quantity in which it is made
    exact: Array  # without any rounding
    low: Array
    high: Array


def slip_named(graph: Graph, code: str, step: str) -> Slip:
    declared = (slip for slip in graph[step].slips if slip.code == code)
    return next(declared, None) or UNDECLARED[code]


def slip_outcomes(
    panel: Panel, target: str, answered: frozenset[str], low: Array, high: Array
) -> list[Outcome]:
    """The likeliest first: the target's own slips, the general ones, then those of earlier steps.

    `low` and `high` are as far as honest rounding takes the key.
    """
    found = [
        _outcome(panel, it, target, panel.worked(rule)) for it, rule in _own_slips(panel, target)
    ]
    found += _general_outcomes(panel, target, low, high)
    if not panel.by_hand and panel.facts.has_data:
        return found  # software worked the earlier steps
    # Rounding moves a slip of an earlier step by about the share that it moves the key.
    exact = panel.facts[target]
    share = np.maximum(exact - low, high - exact) / (np.abs(exact) + high - low + 1e-300)
    unrounded = Panel(panel.facts, [target], 1)
    earlier = _earlier_slips(panel.routes, target, answered)
    made: dict[Rule, Array] = {}
    for slip, rules, derivation in earlier:
        made |= {rule: unrounded.worked(rule) for rule in rules if rule not in made}
        value = _finite(unrounded.derived(derivation, {rule.id: made[rule] for rule in rules})[0])
        reach = share * np.abs(value)
        found.append(Outcome(slip, rules[0].id, value, value - reach, value + reach))
    return found


def carried_outcomes(
    panel: Panel, target: str, own: Figures, wrong: Mapping[str, Mask]
) -> Iterator[Outcome]:
    """The target's slips, made with a student's own figures, where any that go in are wrong."""
    for slip, rule in _own_slips(panel, target):
        masks = [wrong[id].any(-1, keepdims=True) for id in rule.inputs.values() if id in wrong]
        # Nobody misreads a question as asking for the wrong answer that they gave before.
        if np.any(masks) and not (slip.vague or (slip.final and rule.expr.is_Symbol)):
            values = np.where(np.any(masks, axis=0), panel.worked(rule, own), np.nan)
            yield _outcome(panel, slip, target, values)


def _own_slips(panel: Panel, target: str) -> Iterator[tuple[Slip, Rule]]:
    for slip, _, rule in _slip_rules(panel.routes, target, panel.by_hand):
        if not (
            panel.is_long and any(panel.facts[id].shape[-1] > 1 for id in rule.inputs.values())
        ):
            yield slip, rule


def _outcome(panel: Panel, slip: Slip, target: str, values: Array) -> Outcome:
    values = np.broadcast_to(_finite(values), (len(values), panel.facts.size, values.shape[-1]))
    return Outcome(slip, target, values[0], *extent(values))


def _finite(values: Array) -> Array:
    return np.where(np.isinf(values), np.nan, values)


def _general_outcomes(panel: Panel, target: str, low: Array, high: Array) -> Iterator[Outcome]:
    exact, quantity = panel.facts[target], panel.facts.graph[target]
    if quantity.form == "p":
        bound = np.where(exact < SMALLEST_P, SMALLEST_P, np.nan)
        yield Outcome(GENERAL["less_than_left_out"], target, bound, bound, bound)
    yield Outcome(GENERAL["sign"], target, -exact, -high, -low)
    is_share = quantity.form == "coefficient" and quantity.low != -1
    for shift in (10, 0.1, 100, 0.01, 1000, 0.001) if quantity.form != "count" else ():
        code = "percent_for_proportion" if shift == 100 and is_share else "decimal_point"
        yield Outcome(GENERAL[code], target, exact * shift, low * shift, high * shift)


@lru_cache(2048)
def _slip_rules(routes: Routes, id: str, by_hand: bool) -> list[tuple[Slip, int, Rule]]:
    """A quantity's slips that this problem allows, each formula with its place."""
    found = []
    for slip in routes.graph[id].slips:
        for place, formula in enumerate(slip.formulas.split(" | ")):
            rule = routes.graph.rule(id, Route(slip.code, formula))
            has_output = not by_hand or routes.known.issuperset(rule.inputs.values())
            if all(map(routes.has, rule.inputs.values())) and (has_output or not slip.in_output):
                found.append((slip, place, rule))
    return found


@lru_cache(512)
def _earlier_slips(
    routes: Routes, target: str, answered: frozenset[str]
) -> list[tuple[Slip, list[Rule], Derivation]]:
    """Slips in steps that were not asked, each with a way from there to the target.

    One that an earlier answer would have shown is sought only in a figure that goes straight in.
    A slip that two quantities share, such as n for n − 1 in both SDs, is also made in both.
    """
    direct = {id for rule in routes.last_steps(target) for id in rule.inputs.values()}
    shown = upstream(routes.plan, answered).keys() - direct
    alike: dict[tuple[str, int], list[tuple[Slip, Rule]]] = defaultdict(list)
    for id in reversed(routes.usual_steps(target, answered)):  # the nearest first
        if routes.graph.get(id) and id not in (target, *answered, *shown):
            for slip, place, rule in _slip_rules(routes, id, True):
                is_mix_up = rule.expr.is_Symbol and routes.known.issuperset(rule.inputs.values())
                # A given figure is not worked, but another may be taken for it.
                if is_mix_up if id in routes.known else not slip.final:
                    alike[slip.code, place].append((slip, rule))
    found = []
    for made in alike.values():
        alone = [[each] for each in made] if made[1:] else []
        for together in (made, *alone):
            rules = [rule for _, rule in together]
            ways = usual_derivations(routes, target, frozenset(it.id for it in rules), answered)
            found += [(together[0][0], rules, way) for way in ways[:1]]
    return found


def telling_spans(
    outcomes: Sequence[Outcome], target: str, key: Array, decimals: int
) -> list[Span]:
    """The intervals of those slips that chance would seldom hit, one for each alternative."""
    spans, unit = [], 10.0**-decimals
    doubtful: dict[int, Array] = {}  # the exact value of each, by its place among the spans
    for slip, step, exact, low, high in outcomes:
        tells = np.abs(exact - key) > 1e-9 * np.abs(key)
        if slip.code == "decimal_point":  # one digit in common is no sign of it
            tells &= np.abs(exact) >= 10 ** (policy.KEPT_SIGNIFICANT - 1) * unit
        low = np.where(tells, low, np.nan)
        if key.shape[-1] > 1:  # a column's other rows bear a slip out
            spans.append(Span(low, high, slip.code, step))
            continue
        for at in range(low.shape[-1]):
            if slip.vague or step != target:
                doubtful[len(spans)] = np.where(tells, exact, np.nan)[:, [at]]
            spans.append(Span(low[:, [at]], high[:, [at]], slip.code, step))
    if doubtful:
        exact = np.array(list(doubtful.values()))
        low, high = (np.array([spans[place][end] for place in doubtful]) for end in (0, 1))
        low, high = _affordable(exact, low, high, key, unit)
        for at, place in enumerate(doubtful):
            spans[place] = spans[place]._replace(low=low[at], high=high[at])
    return spans


def _affordable(
    exact: Array, low: Array, high: Array, key: Array, unit: float
) -> tuple[Array, Array]:
    """Shares the allowance out among slips' exact values, and what rounding makes of them.

    Those that chance hits least are taken first. A slip may keep its exact value alone, or nothing.
    """
    widths = np.array([np.full_like(exact, unit), high - low])
    chances = widths / (np.abs(exact - key) + 1e-300)
    # A guess of the right size is as likely far from the key as near it.
    costs = np.maximum(
        chances / policy.EARLIER_SLIPS,
        widths / (np.maximum(np.abs(exact - key), np.abs(key)) + 1e-300) / policy.EARLIER_WIDTH,
    )
    ranked = np.sort(np.concatenate(costs), axis=0)
    most = np.where(np.cumsum(ranked, axis=0) <= 1, ranked, 0).max(0)
    has_value, has_rounding = costs <= most * (1 + 1e-6)
    has_rounding &= has_value
    exact = np.where(has_value, exact, np.nan)
    return np.where(has_rounding, low, exact), np.where(has_rounding, high, exact)
