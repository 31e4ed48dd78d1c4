"""The course's terms and symbols: problem_bank/glossary/<topic>.toml, joined to the quantities."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator

from drills.bank import shipped
from drills.bank.reading import read_toml, validated
from drills.bank.schema import Label, Strict, Text
from drills.errors import DrillsError, prefixed
from drills.formulas.graph import Graph, graph_for
from drills.formulas.quantity import Quantity


def _as_names(value: Any) -> Any:
    return tuple(value.split(", ")) if isinstance(value, str) else value


Commas = Annotated[tuple[str, ...], BeforeValidator(_as_names)]


class Entry(Strict):
    """What a quantity declares is not repeated here: its name, symbol, purpose and formula."""

    title: Label = ""  # by default, the first quantity's name
    meaning: Text = ""  # follows the first quantity's purpose
    quantities: Commas = ()  # the first is the one that the term is about
    route: Label = ""  # of that quantity, whose formula to show; by default its first
    related: Commas = ()  # quantities that it explains, without being about any one of them
    names: Commas = ()  # technical names, which no earlier topic may use
    symbols: Commas = ()  # likewise, where case matters
    words: Commas = ()  # likewise, but not names for it: 'underpowered' belongs to power
    also: Commas = ()  # names that find it, but have everyday uses too
    everyday: bool = False  # so has the title
    shows: Commas = ()  # the tables and plots that it explains

    @property
    def ids(self) -> tuple[str, ...]:
        return (*self.quantities, *self.related)


@dataclass(frozen=True)
class Term:
    id: str
    topic: str
    title: str
    entry: Entry
    quantity: Quantity | None  # the one whose purpose and formula to show


def graph_with(id: str) -> Graph:
    """The smallest model that has this quantity."""
    return next((graph_for(k) for k in (1, 2) if graph_for(k).get(id)), None) or graph_for(3)


def declared_quantity(id: str) -> Quantity:
    if (quantity := graph_with(id).get(id)) is None:
        raise DrillsError(f"there is no quantity '{id}'.")
    return quantity


@cache
def terms() -> tuple[Term, ...]:
    """In teaching order. A file's name is the topic that teaches its terms."""
    found = []
    for topic in shipped.TOPICS:
        path = shipped.ROOT / "glossary" / f"{topic}.toml"
        for id, content in read_toml(path).items() if path.is_file() else ():
            entry = validated(Entry, content, path)
            with prefixed(f"{path}, {id}"):
                declared = [declared_quantity(each) for each in entry.ids]
            quantity = declared[0] if entry.quantities else None
            name = quantity.name if quantity else id.replace("-", " ").capitalize()
            found.append(Term(id, topic, entry.title or name, entry, quantity))
    return tuple(found)


def term_of(id: str) -> Term | None:
    """The term that explains a quantity: 'predict@x0' has Prediction, and 'b3' that of b2."""
    name, at, _ = id.partition("@")
    ids = (name, re.sub(r"\d+", "2", name), re.sub(r"^r_[y\d]\d*_?\d+$", "r_12", name))
    return next(filter(None, (_by_quantity().get(each + at) for each in ids)), None)


@cache
def _by_quantity() -> dict[str, Term]:
    return {id: term for term in terms() for id in term.entry.ids}
