"""The course's terms and symbols: problem_bank/glossary/<topic>.toml, joined to the quantities."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator

from drills.bank import shipped
from drills.bank.reading import read_toml, validated
from drills.bank.schema import Label, Strict, Text
from drills.errors import DrillsError, listed, prefixed
from drills.formulas.graph import Graph, graph_for
from drills.formulas.names import plain
from drills.formulas.notation import NOTATIONS, symbol_of
from drills.formulas.quantity import Quantity

LONGEST_NAME = 80  # characters
_IRREGULAR = {"hypotheses": "hypothesis", "matrices": "matrix", "criteria": "criterion"}
_BRITISH = {r"(?<=\w{3})is(?=e|ing|ation)": "iz", r"centre?": "center", r"(?<=\w{3})our": "or"}


def _as_names(value: Any) -> Any:
    return tuple(value.split(", ")) if isinstance(value, str) else value


Commas = Annotated[tuple[str, ...], BeforeValidator(_as_names)]


class Entry(Strict):
    """What a quantity declares is not repeated here: its name, symbol, purpose and formula."""

    title: Label = ""  # by default, the first quantity's name
    meaning: Text = ""  # follows the first quantity's purpose
    quantities: Commas = ()  # the first is the one that the term is about
    related: Commas = ()  # quantities that it explains, without being about any one of them
    names: Commas = ()  # technical names, which no earlier topic may use
    symbols: Commas = ()  # likewise, where case matters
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


def _quantity(id: str) -> Quantity:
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
                declared = [_quantity(each) for each in entry.ids]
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


@lru_cache(8192)
def stem(word: str) -> str:
    """'Standardised' is 'standardized', 'residuals' 'residual', and "Pearson's" 'pearson'."""
    word = re.sub(r"['’]s?$", "", word.casefold())
    word = _IRREGULAR.get(word, word)
    for british, american in _BRITISH.items():
        word = re.sub(british, american, word)
    return re.sub(r"(?<=[a-z]{2}[a-rt-z])s$", "", re.sub(r"(?<=\w{2})ies$", "y", word))


def name_key(name: str) -> str:
    """'R-squared', 'r^2' and 'R²' are all 'r2'."""
    words = re.split(r"[\s‐–-]+", unicodedata.normalize("NFKC", name).strip(" \"“”‘'?:,"))
    key = plain("".join(map(stem, words))).replace("−", "").replace("**", "")
    return re.sub(r"(?<=^[a-z])squared?$", "2", key)


def _declared_names(quantity: Quantity) -> Iterator[str]:
    yield quantity.id.rstrip("@")
    yield re.sub(r"( (at|of|for|in|against))?( \w =| row)? \(?\{at\}\)?", "", quantity.name)
    for notation in NOTATIONS:
        yield symbol_of(graph_with(quantity.id), quantity.id, (notation,))
    yield from (name for name in quantity.names.split(", ") if name and " with " not in name)


@cache
def _index() -> dict[str, list[tuple[str, Term]]]:
    """By key, each name as it is spelled, with its term. A term's own names come first."""
    index = defaultdict(list)
    for term in terms():
        entry = term.entry
        for name in (term.title, *entry.names, *entry.symbols, *entry.also):
            index[name_key(name)].append((name, term))
    # A step's own symbol, such as 'lower' or 'SD', counts only where no entry has that name.
    written = set(index)
    for term in terms():
        for quantity in map(_quantity, term.entry.ids):
            for name in _declared_names(quantity):
                if quantity is term.quantity or name_key(name) not in written:
                    index[name_key(name)].append((name, replace(term, quantity=quantity)))
    return dict(index)


def meanings(name: str) -> list[Term]:
    """Each term with this name, those in the same case first: 'R' has multiple R before r."""
    name = name.strip()[:LONGEST_NAME]
    found = next(filter(None, (_index().get(name_key(each)) for each in _readings(name))), [])
    exact_first = sorted(found, key=lambda pair: pair[0] != name)
    by_id: dict[str, Term] = {}
    for _, term in exact_first:
        by_id.setdefault(term.id, term)
    return list(by_id.values())


def _readings(name: str) -> Iterator[str]:
    """As typed; then 'the SDs' as 'SD', 't(28)' as 't', and 'b3' as 'b2'."""
    yield name
    yield (name := re.sub(r"(?i)^(what (is|are) )?((the|an?) )?|\([\d, .]*\)$", "", name))
    yield name.removesuffix("s")
    yield re.sub(r"[3-9]", "2", unicodedata.normalize("NFKC", name))


def look_up(name: str) -> list[Term]:
    """The meanings of a name, or an error that offers the nearest names."""
    if found := meanings(name):
        return found
    offers = [f"'{each}'" for each in nearest_names(name)]
    advice = f" Did you mean {listed(offers, 'or')}?" if offers else ""
    raise DrillsError(f"The glossary has no '{name.strip()[:LONGEST_NAME]}'.{advice}")


def nearest_names(name: str) -> list[str]:
    """Up to three, each of another term: first those spelled like it, then those that hold it."""
    key, index = name_key(name[:LONGEST_NAME]), _index()
    holding = [other for other in index if len(key) > 3 and key in other]
    alike = get_close_matches(key, index, n=6, cutoff=0.75)
    by_term: dict[str, str] = {}
    for other in [*alike, *sorted(holding, key=len)]:
        spelled, term = index[other][0]
        by_term.setdefault(term.id, spelled)
    return list(by_term.values())[:3]
