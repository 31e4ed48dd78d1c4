"""A problem's named models, and the textbook's routes that depend on their terms."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product
from typing import Any

NAME = re.compile(r"\b[a-z]\w*\b(?!\()")


@dataclass(frozen=True)
class Model:
    terms: tuple[str, ...]
    added: int  # terms, in its last step
    levels: dict[str, int]  # of each variable that is a group

    @cached_property
    def points(self) -> dict[str, str]:
        """What a route calls each variable's value: `at`, `at2`..."""
        names = dict.fromkeys(name for term in self.terms for name in NAME.findall(term))
        return {name: f"at{place}" if place > 1 else "at" for place, name in enumerate(names, 1)}

    def _columns_of(self, term: str) -> list[str]:
        factors = []
        for factor in term.split("*"):
            value = NAME.sub(lambda name: self.points[name[0]], factor.strip())
            dummies = [
                f"is_level({value}, {code})" for code in range(1, self.levels.get(factor, 0))
            ]
            factors.append(dummies if len(dummies) > 1 else [value])
        return [" * ".join(chosen) for chosen in product(*factors)]

    @cached_property
    def columns(self) -> list[str]:
        """What each coefficient multiplies: a + a^2 has `at` and `at^2`."""
        return [column for term in self.terms for column in self._columns_of(term)]

    @property
    def counts(self) -> dict[str, float]:
        added = sum(len(self._columns_of(term)) for term in self.terms[-self.added :])
        return {"predictors": len(self.columns), "added": added}

    @property
    def shape(self) -> str:
        """Which decides the slips that it allows."""
        if self.levels.keys() >= set(self.terms):
            return "groups"
        shapes = {"at, at2, at * at2": "interaction", "at, at^2": "quadratic", "ln(at)": "log x"}
        return shapes.get(", ".join(self.columns), "straight")

    @cached_property
    def routes(self) -> tuple[tuple[str, str], ...]:
        """By quantity, in place of the routes that hold for a plain line."""
        count = len(self.columns)
        slopes = [f"b{place}" for place in range(1, count + 1)] if count > 1 else ["slope"]
        terms = (
            f"{slope} * ({column})" for slope, column in zip(slopes, self.columns, strict=True)
        )
        routes = {"predict": " + ".join(["intercept", *terms])}
        if self.shape == "interaction":
            routes["predict"] += " | simple_intercept@at2 + simple_slope@at2 * at"
        if self.shape == "groups":
            routes |= _of_groups(count + 1) if count > 1 else TWO_GROUPS
        return tuple(routes.items())


TWO_GROUPS = {"intercept": "mean_0", "slope": "mean_1 - mean_0"}


def _of_groups(count: int) -> dict[str, str]:
    """Means from coefficients, coefficients from means, and those with another reference."""
    routes = {"intercept": "group_mean0", "group_mean0": "intercept"}
    for group in range(1, count):
        routes[f"b{group}"] = f"group_mean{group} - group_mean0 | group_mean{group} - intercept"
        routes[f"group_mean{group}"] = f"intercept + b{group} | group_mean0 + b{group}"
    for one, other in permutations(range(count), 2):
        if other:
            direct = f"b{one} - b{other}" if one else f"-b{other}"
            routes[f"group{one}_vs{other}"] = f"{direct} | group_mean{one} - group_mean{other}"
    return routes


def models_in(exercise: dict[str, Any]) -> dict[str, Model]:
    """By scope. The first model's is empty."""
    levels = {
        name: len(variable["levels"])
        for name, variable in exercise.get("variables", {}).items()
        if variable.get("is_group")
    }
    return {
        name if place else "": Model(tuple(model["x"]), model.get("added", 1), levels)
        for place, (name, model) in enumerate(exercise.get("models", {}).items())
    }
