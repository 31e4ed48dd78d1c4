"""The routes that a student may take, and the ways in which their own figures reach an answer."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from drills.formulas.facts import Facts
from drills.formulas.graph import SHOWN, Graph, Rule, is_literal, upstream
from drills.marking import policy


@dataclass(frozen=True, eq=False)
class Derivation:
    """A quantity worked by one rule, such as b₀ = ȳ − b₁·x̄ from a student's own b₁.

    Without a rule it is a source: a figure that the student has in place of the true one.
    """

    id: str
    rule: Rule | None
    inputs: Mapping[str, "Derivation"]  # those that rest on a source; the others are true values

    @cached_property
    def sources(self) -> frozenset[str]:
        inner = [id for each in self.inputs.values() for id in each.sources]
        return frozenset(inner if self.rule else [self.id])

    @cached_property
    def steps(self) -> dict[str, Rule | None]:
        """The rule for each quantity that is worked on the way, and None for each true value."""
        if self.rule is None:
            return {}
        steps = dict.fromkeys(id for id in self.rule.inputs.values() if id not in self.inputs)
        for each in self.inputs.values():
            steps |= each.steps
        return {**steps, self.id: self.rule}

    @cached_property
    def length(self) -> int:
        return sum(rule is not None for rule in self.steps.values())


class Routes:
    """The routes that some figures open. Forward ones make no circle; the others may end a chain.

    From data, b₁ = r·sy/sx is a forward route, so r = b₁·sx/sy can only be a last step.
    """

    def __init__(
        self,
        graph: Graph,
        points: frozenset[str],
        given: frozenset[str],
        answered: frozenset[str],
        holds: frozenset[str],
    ) -> None:
        self.graph, self.given, self.known, self.holds = graph, given, given | answered, holds
        self.plan = plan = graph.plan(points, self.known, SHOWN, holds, frozenset())
        self.forward = {id: [rule] for id, rule in plan.items()}
        # An author's formula may be the only way in which a student has met a built-in quantity.
        authored = answered & {each.id for each in graph.authored}
        # What such a way takes as true, since it rests on its result: b₁ = |b₁| × the sign of b₁.
        self.taken_as_true: set[str] = set()
        for id in {it for own in authored for it in graph.declared(own)[0].inputs.values()}:
            turned = graph.rearranged(id, lambda it: it in authored or self._is_at_hand(it, given))
            through = [rule for rule in turned if not authored.isdisjoint(rule.inputs.values())]
            if through and id not in answered:
                self.forward[id] = list(dict.fromkeys([*self.forward.get(id, ()), *through]))
                inputs = {each for rule in through for each in rule.inputs.values()} - authored
                self.taken_as_true |= {each for each in inputs if id in upstream(plan, [each])}
        others = [rule for id in plan for rule in self.open(id) if rule is not plan[id]]
        for rule in sorted(others, key=self._teaching_order):
            if rule.route.use != "fragile" and rule.id not in self.upstream(rule.inputs.values()):
                self.forward[rule.id].append(rule)

    def _teaching_order(self, rule: Rule) -> tuple[bool, tuple[int, str]]:
        place = self.graph.order(rule.id)
        return max(map(self.graph.order, rule.inputs.values())) > place, place

    def has(self, id: str) -> bool:
        return id in self.plan or id in self.known or is_literal(id)

    def _is_at_hand(self, id: str, figures: frozenset[str]) -> bool:
        return id in figures or is_literal(id) or (self.graph.is_count(id) and self.has(id))

    def open(self, id: str, answered: frozenset[str] = frozenset()) -> list[Rule]:
        """The rules for a quantity. Nobody rearranges a formula unless its figures are at hand."""
        if id not in self.plan:
            return []
        rules, figures = [*self.graph.declared(id), self.plan[id]], self.given | answered
        if not self.graph.is_count(id):
            rules += self.graph.rearranged(id, lambda each: self._is_at_hand(each, figures))
        most = self._rearranging(self.plan[id])

        def is_open(rule: Rule) -> bool:
            inputs = rule.inputs.values()
            if rule.route.use == "precise" or rule.route.only_if not in ("", *self.holds):
                return False
            if rule is self.plan[id] or all(self._is_at_hand(each, figures) for each in inputs):
                return True
            is_plain = rule.route.use != "identity" and all(map(self.has, inputs))
            return is_plain and (self.known != self.given or self._rearranging(rule) <= most)

        return list(filter(is_open, dict.fromkeys(rules)))

    def upstream(self, ids: Iterable[str]) -> set[str]:
        """These ids, and all that any forward route to them uses."""
        seen, waiting = set(ids), list(ids)
        while waiting:
            for rule in self.forward.get(waiting.pop(), ()):
                waiting += set(rule.inputs.values()) - seen
                seen.update(rule.inputs.values())
        return seen

    def _rearranging(self, rule: Rule) -> int:
        """How much rearranging it takes to reach a rule's inputs, counts aside."""
        steps = upstream(self.plan, rule.inputs.values()).keys() & self.plan.keys()
        return sum(self.plan[id].route.cost for id in steps if not self.graph.is_count(id))

    def last_steps(self, target: str) -> list[Rule]:
        return [rule for rule in self.forward.get(target, ()) if rule.route.use != "accepted"]

    def usual_steps(self, target: str, answered: frozenset[str]) -> list[str]:
        """What a target rests on: by any textbook last step, and by the usual routes before it."""
        inputs = [id for rule in self.last_steps(target) for id in rule.inputs.values()]
        return list(upstream(self.plan, inputs, through=lambda id: id not in answered))


def routes_for(facts: Facts, ids: Iterable[str], answered: frozenset[str] = frozenset()) -> Routes:
    ids = list(ids)
    return _routes(facts.graph, facts.points(ids), facts.ids, answered, facts.holds(ids))


_routes = lru_cache(128)(Routes)


@lru_cache(2048)
def usual_derivations(
    routes: Routes, target: str, sources: frozenset[str], answered: frozenset[str]
) -> list[Derivation]:
    """For each forward last step that rests on all the sources, the usual way there."""

    def by(rule: Rule) -> Derivation | None:
        inputs = {id: found for id in rule.inputs.values() if (found := to(id))}
        return Derivation(rule.id, rule, inputs) if inputs else None

    @cache
    def to(id: str) -> Derivation | None:
        if id in sources:
            return Derivation(id, None, {})
        return by(routes.plan[id]) if id in routes.plan and id not in answered else None

    found = map(by, routes.last_steps(target))
    return [each for each in found if each and each.sources == sources]


@lru_cache(512)
def derivations(routes: Routes, target: str, sources: frozenset[str]) -> list[Derivation]:
    """The likely ways to a target that use a source. No quantity is worked in two ways."""

    @cache
    def has_true_value(id: str) -> bool:
        """Whether a student can reach it without any source."""
        if id in sources or id == target:
            return False
        if id not in routes.plan or id in routes.taken_as_true:
            return True
        rules = routes.forward.get(id, ())
        return any(all(map(has_true_value, rule.inputs.values())) for rule in rules)

    @cache
    def to(id: str) -> list[Derivation]:
        if id in sources:
            return [Derivation(id, None, {})]
        return [] if id in (target, *routes.taken_as_true) else by(routes.forward.get(id, ()))

    def by(rules: Iterable[Rule]) -> list[Derivation]:
        found = [each for rule in rules for each in _combinations(rule, to, has_true_value)]
        return _shortest([each for each in found if each.inputs])

    last = routes.open(target, sources)
    last = [it for it in last if it.route.use != "fragile" or sources & set(it.inputs.values())]
    return _without_detours(routes, [each for rule in last for each in by([rule])])


def _combinations(
    rule: Rule, to: Callable[[str], list[Derivation]], has_true_value: Callable[[str], bool]
) -> list[Derivation]:
    """A rule with each input either true or derived, in every mix that is consistent."""
    mixes: list[tuple[dict[str, Derivation], dict[str, Rule | None]]] = [({}, {})]
    for id in rule.inputs.values():
        offers = [({id: each}, each.steps) for each in to(id)]
        if has_true_value(id):
            offers.append(({}, {id: None}))
        mixes = [
            (inputs | offer, steps | more)
            for inputs, steps in mixes
            for offer, more in offers
            if all(steps.get(step, how) is how for step, how in more.items())
        ]
    return [Derivation(rule.id, rule, inputs) for inputs, _ in mixes]


def _shortest(found: list[Derivation]) -> list[Derivation]:
    return sorted(found, key=lambda each: each.length)[: policy.DERIVATIONS]


def _without_detours(routes: Routes, found: list[Derivation]) -> list[Derivation]:
    """Nobody who can get R² from their own r alone goes by way of a slope and other figures."""
    alone: dict[frozenset[str], list[Derivation]] = defaultdict(list)
    for each in found:
        true_values = [id for id, rule in each.steps.items() if rule is None]
        if all(map(routes.graph.is_count, true_values)):
            alone[each.sources].append(each)
    return [each for each in found if each in alone.get(each.sources, [each])]
