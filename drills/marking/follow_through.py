"""Follow-through: where a student's own earlier answers lead."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from drills.exercise import Part
from drills.formulas.facts import Facts
from drills.formulas.quantity import Quantity
from drills.marking import policy
from drills.marking.answer_key import tolerated
from drills.marking.derivations import Derivation, derivations, routes_for
from drills.marking.rounding import Panel, one_of, unrounded
from drills.marking.spans import Mask, honest_spans, is_near
from drills.marking.typed import Numbers
from drills.rounding import Array, rounded


class Earlier(NamedTuple):
    """A batch's answers to one question, by student and row, as later steps may use them."""

    values: Array  # NaN where an answer carries nothing
    unit: Array  # of its last digit
    is_wrong: Mask
    is_exact: Mask  # a rounding of the key
    is_own: Mask  # not the key as it is shown, whose uses the answer key already allows for

    def only(self, students: Sequence[int]) -> "Earlier":
        return Earlier._make(each[students] for each in self)

    def over(self, older: "Earlier", blank: Mask) -> "Earlier":
        """This answer, or an older one to the same question where this was left blank."""
        return Earlier(*(np.where(blank, old, new) for old, new in zip(older, self, strict=True)))


class CarriedValue(NamedTuple):
    """The typed numbers that one derivation from the earlier answers explains."""

    sources: frozenset[str]
    fits: Mask
    reaches_key: Mask  # as a wrong slope and a wrong standard error do whose ratio is right


def as_earlier(quantity: Quantity, typed: Numbers, key: Array, wrong: Mask, exact: Mask) -> Earlier:
    """What is impossible carries nothing, nor does a wrong answer that makes the rest trivial.

    So r = 1.2 earns nothing later, and neither does r = 0, after which every answer is 0.
    """
    values = typed.values
    size = np.abs(rounded(values, typed.decimals))
    is_trivial = (size == 0) | ((size == 1) & (quantity.form == "coefficient"))
    if quantity.form == "column":
        is_trivial = np.ptp(size, axis=-1, keepdims=True) == 0
    is_possible = (quantity.low <= values) & (values <= quantity.high)
    usable = is_possible & ~typed.is_bound & ~(is_trivial & wrong)
    decimals = np.maximum(np.maximum(typed.digits, typed.decimals), policy.KEPT_DECIMALS)
    return Earlier(
        np.where(usable, values, np.nan),
        10.0**-decimals * (quantity.form != "count"),
        usable & wrong,
        exact,
        usable & (np.abs(values - rounded(key, typed.decimals)) > 1e-12 * np.abs(key)),
    )


def own_figures(panel: Panel, earlier: Mapping[str, Earlier]) -> dict[str, Array]:
    """Each earlier answer as the habits go on from it: as typed, or as it was before rounding."""
    figures = {}
    for id, answer in earlier.items():
        exact, retypes = panel.facts[id], one_of((1, 0), "retypes", id.partition("@")[0])
        reused = np.where(
            answer.is_exact,
            np.where(retypes[: panel.habits], answer.values, exact),
            unrounded(answer.values, answer.unit, id, panel.habits),
        )
        figures[id] = np.where(np.isnan(answer.values), exact, reused)
    return figures


def carried_values(
    panel: Panel, part: Part, target: str, typed: Numbers, earlier: Mapping[str, Earlier]
) -> Iterator[CarriedValue]:
    """For each derivation that explains any answer, the shortest first."""
    facts, sources = panel.facts, frozenset(earlier) - {target}
    ways = [Derivation(target, None, {})] if target in earlier else []  # restated
    if sources and not (panel.is_long and facts[target].shape[-1] > 1):
        ways += derivations(routes_for(facts, [target], sources), target, sources)
    unrounding = Panel(facts, [target], 1)
    as_typed, figures = own_figures(unrounding, earlier), own_figures(panel, earlier)
    done_exactly: dict[Derivation, Array] = {}
    done: dict[Derivation, Array] = {}
    for way in ways:
        is_own = np.hstack([earlier[id].is_own for id in way.sources]).any(-1, keepdims=True)
        if not is_own.any():
            continue
        centre = np.broadcast_to(
            unrounding.derived(way, as_typed, done_exactly)[0], typed.values.shape
        )
        centre = np.where(np.isinf(centre), np.nan, centre)
        if part.tolerance is not None:
            spans = [tolerated(facts, part, target, centre)[:2]]
        elif is_near(facts, target, typed.nearest(centre), centre).any():
            values = panel.derived(way, figures, done)
            spans = honest_spans(facts, target, values, centre, policy.CARRIED_STRETCH)
        else:
            continue
        key = facts[target]
        yield CarriedValue(
            way.sources,
            is_own & np.any([typed.fit(*span) for span in spans], axis=0),
            np.any([(low <= key) & (key <= high) for low, high in spans], axis=0),
        )


def with_namesakes(facts: Facts, target: str, earlier: Mapping[str, Earlier]) -> dict[str, Earlier]:
    """An author's formula that is a built-in quantity, as Σ(x − x̄)² is SSx, stands for it too."""
    authored = [each.id for each in facts.graph.authored if each.id in earlier]
    if not authored:
        return dict(earlier)
    # Figures nudged at random are equal only where the algebra makes them so.
    routes, nudges = routes_for(facts, [target]), np.random.default_rng(0)
    nudged = Facts(
        {
            id: values[:1] * nudges.uniform(0.99, 1, values.shape[-1])
            if facts.graph.get(id) and not routes.graph.is_count(id)
            else values[:1]
            for id, values in facts.known.items()
        },
        facts.own,
    )
    namesakes = {
        id: earlier[own]
        for id in sorted(routes.upstream([target]) & routes.plan.keys())
        for own in authored
        if nudged[id].shape == nudged[own].shape and np.allclose(nudged[id], nudged[own], 1e-9, 0)
    }
    return {**namesakes, **earlier}
