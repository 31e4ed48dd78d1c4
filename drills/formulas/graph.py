"""The formula graph: which quantities exist, and which routes are open from what is known."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from drills.errors import DrillsError, did_you_mean, listed
from drills.exercise import OwnFormula
from drills.formulas.course import course
from drills.formulas.expression import Expr, names_in, parse
from drills.formulas.quantity import Quantity, Route, Use, usual

_LITERAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?", re.ASCII)
_POINT = re.compile(r"at(\d*)")
# What a message may ask for, the likeliest to be at hand last.
_SUMMARY_FIGURES = (
    "slope",
    "f2", "r_other", "n_other", "sd_0", "sd_1", "mean_0", "mean_1", "n_0", "n_1", "r_12", "r_y2",
    "r_y1", "mean_x2", "sd_x2", "mean_y", "mean_x", "sd_y", "sd_x", "r", "n",
)  # fmt: skip


def is_literal(id: str) -> bool:
    """A point such as the 73 of predict@73 is its own value."""
    return bool(_LITERAL.fullmatch(id))


@dataclass(frozen=True, eq=False)
class Rule:
    """A route or a slip of one quantity, with each name in its formula resolved to an id."""

    id: str
    route: Route
    inputs: Mapping[str, str]

    @cached_property
    def expr(self) -> Expr:
        return parse(self.route.formula)


Plan = dict[str, Rule]


class Graph:
    def __init__(self, predictors: int, own: tuple[OwnFormula, ...]) -> None:
        self.predictors = predictors
        authored = [
            Quantity(each.id, each.name, each.symbol, "", usual(each.formula)) for each in own
        ]
        self.quantities = {each.id: each for each in [*course(predictors), *authored]}
        if predictors != 2:  # R² from two betas would leave the others out
            r2 = self.quantities["r2"]
            self.quantities["r2"] = replace(
                r2, routes=tuple(each for each in r2.routes if each.name != "betas")
            )
        self.place = {id: place for place, id in enumerate(self.quantities)}
        self.rules = cache(self._rules)
        self.rule = cache(self._rule)
        self.resolve = lru_cache(4096)(self._resolve)
        self.plan = lru_cache(4096)(self._plan)

    def get(self, id: str) -> Quantity | None:
        name, at, _ = id.partition("@")
        return self.quantities.get(name + at)

    def __getitem__(self, id: str) -> Quantity:
        """The declaration of an id, or an error that offers the nearest."""
        name, at, point = id.partition("@")
        if (found := self.get(id)) and (point or not at):
            return found
        if f"{name}@" in self.quantities:
            raise DrillsError(f"'{name}' needs a value or a row after an @, as in {name}@3.")
        other = graph_for(1 if self.predictors > 1 else 2)
        if other.get(id):
            needs = "one predictor" if self.predictors > 1 else "several predictors"
            raise DrillsError(f"'{id}' is for a model with {needs}.")
        raise DrillsError(f"There is no quantity '{id[:60]}'.{did_you_mean(id, self.quantities)}")

    def _resolve(self, name: str, within: str) -> str:
        """The id that a name stands for in a formula of the quantity `within`."""
        point = within.partition("@")[2]
        if point and (match := _POINT.fullmatch(name)):
            values = point.split(",")
            place = int(match[1] or 1)
            return values[place - 1] if place <= len(values) else name
        return f"{name}@{point}" if f"{name}@" in self.quantities else name

    def _rule(self, id: str, route: Route) -> Rule:
        return Rule(id, route, {name: self.resolve(name, id) for name in names_in(route.formula)})

    def _rules(self, id: str) -> tuple[Rule, ...]:
        quantity = self.get(id)
        return tuple(self.rule(id, route) for route in quantity.routes) if quantity else ()

    def order(self, id: str) -> tuple[int, str]:
        """Sorts ids as they were declared."""
        quantity = self.get(id)
        return (self.place[quantity.id] if quantity else -1, id)

    def _plan(
        self,
        points: frozenset[str],
        known: frozenset[str],
        uses: tuple[Use, ...] = ("textbook", "rearranged"),
        holds: frozenset[str] = frozenset(),
        chosen: frozenset[tuple[str, str]] = frozenset(),
    ) -> Plan:
        """A rule for all that follows from what is known: the first with the least rearranging.

        `holds` has the conditions that the data meet; `chosen` pins routes by (id, name).
        """
        pinned = dict(chosen)
        ids = [
            each + point
            for each in self.quantities
            for point in (sorted(points) if each[-1] == "@" else [""])
        ]
        waiting = {
            id: [
                rule
                for rule in self.rules(id)
                if rule.route.use in uses
                and (not rule.route.only_if or rule.route.only_if in holds)
                and pinned.get(id, rule.route.name) == rule.route.name
            ]
            for id in ids
            if id not in known
        }
        cost = dict.fromkeys(
            [*known, *(each for point in points for each in point.split(",") if is_literal(each))],
            0,
        )
        plan: Plan = {}
        for _ in waiting:  # sweeps, until one changes nothing
            before = dict(plan)
            for id, rules in waiting.items():
                offers = [
                    (
                        sum(cost[each] for each in rule.inputs.values())
                        + (rule.route.use == "rearranged"),
                        place,
                    )
                    for place, rule in enumerate(rules)
                    if all(each in cost for each in rule.inputs.values())
                ]
                for price, place in sorted(offers):
                    rule = rules[place]
                    if (
                        rule is plan.get(id)
                        or id not in plan
                        or id not in upstream(plan, rule.inputs.values())
                    ):
                        plan[id], cost[id] = rule, price
                        break
            if plan == before:
                break
        return plan

    def missing(self, id: str, known: Collection[str]) -> str:
        """What else would have to be given for an id to follow."""
        points = points_of([id, *known])
        if (given := len(id.partition("@")[2].split(","))) < self.predictors and id.startswith(
            "predict@"
        ):
            return (
                f"{id} has {given} of the {self.predictors} values it needs, with commas between "
                "them."
            )
        if words := [
            each
            for point in points
            for each in point.split(",")
            if not is_literal(each) and each not in known
        ]:
            return f"'{words[0][:40]}' in {id[:60]} is not a number."
        extra = [
            each
            for each in _SUMMARY_FIGURES
            if each in self.quantities and each not in known and each != id
        ]
        if id not in self.plan(points, frozenset([*known, *extra])):
            return (
                f"{id} needs the data: it does not follow from summary figures."
                if self[id].routes
                else f"{id} has to be given."
            )
        for each in list(extra):
            if id in self.plan(points, frozenset([*known, *extra]) - {each}):
                extra.remove(each)
        return f"{id} also needs {listed(extra[::-1])}."


def upstream(
    plan: Mapping[str, Rule], ids: Iterable[str], through: Callable[[str], bool] = bool
) -> dict[str, None]:
    """These ids and all that they rest on, each after its inputs, looking only `through` some."""
    seen: dict[str, None] = {}

    for id in ids:
        _visit(plan, id, through, seen)
    return seen


def _visit(
    plan: Mapping[str, Rule], id: str, through: Callable[[str], bool], seen: dict[str, None]
) -> None:
    if id not in seen:
        for each in plan[id].inputs.values() if id in plan and through(id) else ():
            _visit(plan, each, through, seen)
        seen[id] = None


def points_of(ids: Iterable[str]) -> frozenset[str]:
    return frozenset(id.partition("@")[2] for id in ids if "@" in id)


@lru_cache(256)
def graph_for(predictors: int = 1, own: tuple[OwnFormula, ...] = ()) -> Graph:
    return Graph(predictors, own)
