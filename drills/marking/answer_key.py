"""The answer key: for each box, the intervals that earn credit and those of each slip.

It is worked out once, when an exercise is drawn. Everything that marks an answer reads it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from drills.answers import Field, kind_of
from drills.exercise import Box, Exercise, Part
from drills.formulas.batches import borrowed_by, facts_of, in_batches
from drills.formulas.facts import Facts
from drills.formulas.scopes import models_of
from drills.marking import policy
from drills.marking.diagnosis import Outcome, slip_outcomes, telling_spans
from drills.marking.rounding import Figures, Panel, unrounded
from drills.marking.software_digits import as_printed, printed_credit
from drills.marking.software_slips import Mistakes, can_be_made
from drills.marking.spans import (
    Span,
    as_intervals,
    bounds,
    extent,
    honest_spans,
    outside,
    stacked,
)
from drills.rounding import Array, keeping, rounded

AT_ONCE = 8000  # students × rows in one panel, which keeps its arrays in bounds
EARLY, TOO_EARLY = "early_rounding", "rounded_too_early"


@dataclass(frozen=True)
class FieldKey:
    """The answer key of one quantity that a part asks for, as arrays for a batch of students."""

    part: Part
    field: Field
    facts: Facts
    credit: list[Span]
    too_early: list[Span]
    slips: list[Outcome]
    working_decimals: Array  # that the sheet has to ask for; 0 if two will do


def is_by_hand(exercise: Exercise) -> bool:
    """Summary figures are, and so is a small table. A long one, or a file, is for software."""
    if exercise.by_hand is not None:
        return exercise.by_hand
    rows = 0 if exercise.given else exercise.rows
    return rows <= policy.BY_HAND_ROWS and not exercise.is_lab


def with_answer_keys(exercises: Sequence[Exercise]) -> list[Exercise]:
    def of_batch(places: list[int]) -> list[Exercise]:
        found = []
        for batch in chunks([exercises[place] for place in places]):
            keys = batch_keys(batch)
            found += keyed(batch, keys)
        return found

    return in_batches(exercises, of_batch)


def chunks(batch: Sequence[Exercise]) -> Iterator[Sequence[Exercise]]:
    size = max(AT_ONCE // max(batch[0].rows, 10), 1)
    return (batch[start : start + size] for start in range(0, len(batch), size))


def batch_keys(batch: Sequence[Exercise]) -> list[FieldKey]:
    """For exercises that are alike."""
    parts, keys = [part for part in batch[0].pieces if part.key], []
    for scope in dict.fromkeys(part.scope for part in parts):
        facts = facts_of(batch, scope)
        asked = [
            (part, field)
            for part in parts
            if part.scope == scope
            for field in kind_of(part).fields(part, facts.graph)
        ]
        borrowed = None if scope else _borrowed(batch)
        found = field_keys(facts, asked, by_hand=is_by_hand(batch[0]), borrowed=borrowed)
        if batch[0].is_lab and not is_by_hand(batch[0]) and scope in models_of(batch[0]):
            mistakes = Mistakes(batch, scope, facts)
            found = [_for_software(key, mistakes, on_paper=batch[0].has_table) for key in found]
        keys += found
    return keys


def _borrowed(batch: Sequence[Exercise]) -> dict[str, Array]:
    """Each figure that a formula takes from another scope, as each habit works it there."""
    by_hand = is_by_hand(batch[0])
    return {
        own: Panel(facts_of(batch, scope), [id], policy.HABITS, by_hand=by_hand)[id]
        for own, (id, scope) in borrowed_by(batch[0]).items()
    }


def _for_software(key: FieldKey, mistakes: Mistakes, *, on_paper: bool) -> FieldKey:
    """Software's own digits earn credit. Its slips replace those of arithmetic, except on paper."""
    facts, id = key.facts, key.field.id
    kept = [it for it in key.slips if on_paper or can_be_made(it.slip, id, facts)]
    slips = [outcome for outcome in kept if outcome.slip.formulas]
    for slip, values in mistakes.of(id):
        if not any(np.allclose(values, other.exact, atol=0) for other in slips):
            slips.append(Outcome(slip, id, values, values, values))
    if facts.graph[id].form != "p":
        slips = list(map(as_printed, slips))
    slips += [outcome for outcome in kept if not outcome.slip.formulas]
    printed = printed_credit(facts, id) if key.part.tolerance is None else ()
    return replace(key, credit=[*key.credit, *printed], slips=slips)


def field_keys(
    facts: Facts,
    asked: Sequence[tuple[Part, Field]],
    *,
    by_hand: bool,
    last_digits: Mapping[str, float] | None = None,
    borrowed: Figures | None = None,
) -> list[FieldKey]:
    """The key of each field, in the order worked. Givens with `last_digits` were rounded too."""
    ids, keys = [field.id for _, field in asked], []
    reported = dict.fromkeys(borrowed or (), policy.KEPT_DECIMALS)
    reported |= {field.id: field.decimals or 0 for _, field in asked}
    everyone = Panel(facts, ids, policy.HABITS, by_hand=by_hand, reported=reported, givens=borrowed)
    few = Panel(facts, ids, policy.FEW_HABITS, by_hand=by_hand)
    for place, (part, field) in enumerate(asked):
        answered = frozenset(ids[:place]) - {field.id}
        credit, too_early, decimals = _rounding(everyone, part, field, answered)
        if last_digits:
            credit += _unrounded_givens(facts, field.id, last_digits)
        slips = slip_outcomes(few, field.id, answered, *honest_reach(credit, facts[field.id]))
        keys.append(FieldKey(part, field, facts, credit, too_early, slips, decimals))
    return keys


def honest_reach(credit: Sequence[Span], exact: Array) -> tuple[Array, Array]:
    """The ends of the interval that holds the key."""
    ends = [
        np.where((span.low <= exact) & (exact <= span.high), side, np.nan)
        for span in credit
        if span.code == EARLY
        for side in span[:2]
    ]
    return extent(np.array([exact, *ends]))


def _rounding(
    panel: Panel, part: Part, field: Field, answered: frozenset[str]
) -> tuple[list[Span], list[Span], Array]:
    """What earns credit, what is rounded too early, and the decimals that would prevent that."""
    facts, id, exact = panel.facts, field.id, panel.facts[field.id]
    if part.tolerance is not None:
        return [tolerated(facts, part, id, exact)], [], np.zeros(facts.size)
    values, short_cuts = _honest_values(panel, id, answered)
    credit = [Span(*ends, EARLY) for ends in honest_spans(facts, id, values, exact, policy.STRETCH)]
    bottom, top = bounds(facts, id, exact)
    too_early = []
    for value, code in short_cuts:
        is_near = (bottom <= value) & (value <= top)
        credit.append(Span(np.where(is_near, value, np.nan), value, code))
        too_early.append(Span(np.where(is_near, np.nan, value), value, TOO_EARLY, id))
    if field.as_typed and facts.graph[id].form == "p":  # APA style allows two decimals for p
        short = rounded(exact, policy.KEPT_DECIMALS)
        credit.append(Span(np.where(short > 0, short, np.nan), short, "correct"))
    low, high = extent(stacked([values, _at_worst(panel, id)]))
    below, above = (end + policy.STRETCH * (end - exact) for end in (low, high))
    too_early.append(Span(np.where(low < bottom, below, np.nan), bottom, TOO_EARLY, id))
    too_early.append(Span(top, np.where(high > top, above, np.nan), TOO_EARLY, id))
    return credit, too_early, _decimals_needed(np.fmax(exact - low, high - exact), top - exact)


def _at_worst(panel: Panel, id: str) -> Array:
    """The usual last step from figures that are half a digit out, as a rounded slope may be."""
    facts, own = panel.facts, {}
    if not panel.by_hand or id not in panel.routes.plan:
        return facts[id][None]
    rule = panel.routes.plan[id]
    for each in rule.inputs.values():
        if each in panel.routes.plan and facts[each].shape[-1] == 1:
            decimals = keeping(facts[each], policy.KEPT_DECIMALS, policy.KEPT_SIGNIFICANT)
            is_rounded = np.abs(rounded(facts[each], decimals) - facts[each]) > 1e-9
            own[each] = unrounded(
                facts[each], is_rounded * 10.0**-decimals, each, policy.FEW_HABITS
            )
    return Panel(facts, [id], 1).worked(rule, own)


def _decimals_needed(error: Array, allowed: Array) -> Array:
    """Each further decimal cuts the error to a tenth, and one more leaves room. 0 if two do."""
    excess = np.clip(np.fmax.reduce(error / (allowed + 1e-12), -1), 1, 1e6)
    return np.where(excess > 1, policy.KEPT_DECIMALS + 1 + np.ceil(np.log10(excess)), 0)


def _honest_values(
    panel: Panel, id: str, answered: frozenset[str]
) -> tuple[Array, list[tuple[Array, str]]]:
    """What the habits reach by any last step; and each fragile route's value, with its reason."""
    facts, routes = panel.facts, panel.routes
    if panel.is_long and facts[id].shape[-1] > 1:
        return facts[id][None], []
    values, short_cuts = [facts[id][None], panel[id]], []
    as_typed = {each: rounded(facts[each], panel.reported[each])[None] for each in answered}
    unrounding = Panel(facts, [id], 1)
    for rule in routes.open(id, answered):
        if rule.route.use == "fragile":
            code = "short_cut" if rule.route.note else EARLY
            short_cuts += [(unrounding.worked(rule, as_typed)[0], code)] if panel.by_hand else []
            continue
        if not answered.isdisjoint(rule.inputs.values()):
            values.append(unrounding.worked(rule, as_typed))
        if rule not in routes.forward[id]:
            values.append(panel.worked(rule))
    return stacked(values), short_cuts


def tolerated(facts: Facts, part: Part, id: str, centre: Array) -> Span:
    """The instructor's own tolerance around a value."""
    unit = np.abs(centre) if part.relative else 0.01 if part.percent else 1
    margin = 0 if facts.graph[id].form == "count" else (part.tolerance or 0) * unit
    return Span(centre - margin, centre + margin, "within_tolerance")


def _unrounded_givens(facts: Facts, id: str, last_digits: Mapping[str, float]) -> list[Span]:
    """What the answer may be if a given 0.47 was anything from 0.465 to 0.475."""
    givens = {
        each: unrounded(facts[each], unit, each, policy.HABITS)
        for each, unit in last_digits.items()
        if unit
    }
    panel = Panel(facts, [id], policy.HABITS, by_hand=False, givens=givens)
    low, high = extent(panel[id])
    bottom, top = bounds(facts, id, facts[id])
    return [Span(np.maximum(low, bottom), np.minimum(high, top), "rounded_givens")]


def keyed(batch: Sequence[Exercise], keys: Sequence[FieldKey]) -> list[Exercise]:
    """The exercises, with their keys as the plain values that a set stores."""
    parts = with_boxes([each.parts for each in batch], keys)
    return [replace(each, parts=own) for each, own in zip(batch, parts, strict=True)]


def with_boxes(parts: Sequence[Sequence[Part]], keys: Sequence[FieldKey]) -> list[tuple[Part, ...]]:
    """Each student's parts, with a Box for each number."""
    by_part: dict[str, list[FieldKey]] = {}
    for key in sorted(keys, key=lambda key: key.field.boxes.start or 0):
        by_part.setdefault(key.part.id, []).append(key)
    boxes = {id: [_boxes(key) for key in own] for id, own in by_part.items()}
    decimals = {
        id: np.max([key.working_decimals for key in own], 0).astype(int).tolist()
        for id, own in by_part.items()
    }

    def with_key(part: Part, student: int) -> Part:
        if part.gaps:
            gaps = tuple(with_key(gap, student) for gap in part.gaps)
            return replace(
                part, gaps=gaps, working_decimals=max(it.working_decimals for it in gaps)
            )
        if not part.key:
            return part
        answer_key = tuple(box for field in boxes[part.id] for box in field[student])
        return replace(part, answer_key=answer_key, working_decimals=decimals[part.id][student])

    return [tuple(with_key(part, student) for part in own) for student, own in enumerate(parts)]


def _boxes(key: FieldKey) -> list[list[Box]]:
    """By student, then by row."""
    exact, decimals = key.facts[key.field.id], key.field.decimals or 0
    slips = telling_spans(key.slips, key.field.id, exact, decimals)
    low, high = honest_reach(key.credit, exact)
    beyond = [outside(span, low, high) for span in key.credit]
    credit = as_intervals([Span(low, high, EARLY), *beyond], exact.shape, decimals + 3)
    slips = [outside(span, low, high) for span in (*slips, *key.too_early)]
    named = as_intervals(slips, exact.shape, decimals + 3)
    texts = (
        ";".join([f"{a:.12g} {b:.12g} {code} {step}" for a, b, code, step in own]) for own in named
    )
    boxes, rows = list(map(Box, credit, texts)), exact.shape[-1]
    return [boxes[start : start + rows] for start in range(0, len(boxes), rows)]
