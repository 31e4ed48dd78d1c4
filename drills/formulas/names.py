"""From what a student's notes call a quantity to its id."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from drills.errors import DrillsError, did_you_mean, listed, mid_sentence
from drills.formulas.course.usual import sample
from drills.formulas.facts import Facts
from drills.formulas.graph import Graph, graph_for
from drills.formulas.quantity import Quantity


class Meaning(NamedTuple):
    id: str
    only_with: str  # an id that must be in the same request


def plain(name: str) -> str:
    """'SS_x', 'ss x' and 'SSₓ' are all 'ssx'."""
    return re.sub(r"[\s_.'’^()-]", "", unicodedata.normalize("NFKC", name).casefold())


def other_names(quantity: Quantity) -> list[str]:
    """Those that it has in any request, each once."""
    names = {"": "", plain(quantity.id): quantity.id}
    for name in quantity.names.split(", "):
        if " with " not in name:
            names.setdefault(plain(name), name)
    return list(names.values())[2:]


@lru_cache(8)
def _meanings(graph: Graph) -> Mapping[str, list[Meaning]]:
    meanings: dict[str, dict[Meaning, None]] = defaultdict(dict)
    for id, quantity in graph.quantities.items():
        for declared in filter(None, [id.rstrip("@"), *quantity.names.split(", ")]):
            name, _, only_with = declared.partition(" with ")
            meanings[plain(name)][Meaning(id, only_with)] = None
    return {name: list(own) for name, own in meanings.items()}


def is_name(predictors: int, name: str) -> bool:
    return plain(name) in _meanings(graph_for(predictors))


def quantity_named(
    graph: Graph, name: str, point_size: int = 0, beside: Collection[str] = ()
) -> Quantity:
    """'SSE' is ss_resid. Where a name has meanings that differ, the error asks which is meant.

    `beside` has the request's other names: b is the slope beside a, and the intercept beside m.
    """
    predictors, quantities, meanings = graph.predictors, graph.quantities, _meanings(graph)
    if plain(name) not in meanings:
        raise DrillsError(_unknown(predictors, name))
    others = [meanings.get(plain(each), []) for each in beside if plain(each) != plain(name)]
    present = {own[0].id for own in others if len(own) == 1}
    meant = [
        quantities[id]
        for id, only_with in meanings[plain(name)]
        if not only_with or only_with in present
    ]
    fitting = _with_point_size(meant, name, point_size)
    fitting = [each for each in fitting if each.id.rstrip("@") == name.strip().lower()] or fitting
    if len(fitting) == 2 and len(unused := [q for q in fitting if q.id not in present]) == 1:
        fitting = unused
    if not _are_equal(predictors, fitting):
        choices = list(map(described, fitting))
        raise DrillsError(f"Which is meant by '{name}': {listed(choices, 'or')}? Use that name.")
    return fitting[0]


def described(quantity: Quantity) -> str:
    """'sp (sum of products)', but just 'slope'."""
    title = mid_sentence(quantity.name).replace("{at}", "…")
    return quantity.id if title == quantity.id else f"{quantity.id} ({title})"


def _with_point_size(meant: Sequence[Quantity], name: str, size: int) -> list[Quantity]:
    def size_of(quantity: Quantity) -> int:
        return quantity.point_size if quantity.id.endswith("@") else 0

    if fitting := [each for each in meant if size_of(each) == size]:
        return fitting
    if size > max(map(size_of, meant)) > 0:
        raise DrillsError(
            f"'{name}' has too many values after the @: it takes {_form(name, meant[-1])}. "
            "Write decimals with a point, and no thousands separator."
        )
    if not (pointed := [each for each in meant if size_of(each)]):
        raise DrillsError(f"'{name}' takes no value after an @.")
    forms = [_form(name, each) for each in pointed]
    raise DrillsError(f"'{name}' needs numbers after an @, as in {listed(forms, 'or')}.")


def _form(name: str, quantity: Quantity) -> str:
    if quantity.by_row:
        return f"{name}@3 for row 3"
    return f"{name}@{quantity.point.replace('_0', '').replace('_', '').upper()}"


def _are_equal(predictors: int, quantities: Sequence[Quantity]) -> bool:
    """Whether they are one number on any data, as the t of r and the t of the slope are."""
    if len(quantities) == 1:
        return True
    facts = Facts(sample(predictors, 1))
    if not all(each.id in facts for each in quantities):
        return False
    values = [facts[each.id] for each in quantities]
    return all(np.allclose(each, values[0], atol=0) for each in values)


def _unknown(predictors: int, name: str) -> str:
    for count, needs in (
        (1, "one predictor"),
        (2, "several predictors"),
        (3, "three or more columns"),
    ):
        if is_name(count, name):
            return f"'{name}' is for a model with {needs}."
    quantities = graph_for(predictors).quantities.values()
    spelled = [each for own in quantities for each in (own.id.rstrip("@"), *other_names(own))]
    return (
        f"There is no quantity '{name[:60]}'.{did_you_mean(name, spelled)} "
        "`drills bank quantities` lists them."
    )
