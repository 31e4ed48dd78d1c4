"""From what a student types to the glossary's terms, in any spelling and under any name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from drills.bank.glossary import Term, declared_quantity, graph_with, terms
from drills.errors import DrillsError, listed
from drills.formulas.names import plain
from drills.formulas.notation import NOTATIONS, symbol_of
from drills.formulas.quantity import Quantity

LONGEST_NAME = 80  # characters
_IRREGULAR = {
    "hypotheses": "hypothesis",
    "matrices": "matrix",
    "criteria": "criterion",
    "biases": "bias",
}
_BRITISH = {
    r"(?<=\w{3})is(?=e|ing|ation)": "iz",
    r"cent(?:re|er)e?(?=d)": "centere",
    r"centre?": "center",
    r"(?<=\w{3})our": "or",
}


class Name(NamedTuple):
    spelled: str
    term: Term


def look_up(name: str) -> list[Term]:
    """The meanings of a name, or an error that offers the nearest names."""
    if found := meanings(name):
        return found
    offers = [f"'{each}'" for each in nearest_names(name)]
    advice = f" Did you mean {listed(offers, 'or')}?" if offers else ""
    raise DrillsError(f"The glossary has no '{name.strip()[:LONGEST_NAME]}'.{advice}")


def meanings(typed: str) -> list[Term]:
    """Each term with this name, the likeliest first: 'R' has multiple R before r."""
    for reading in _readings(typed.strip()[:LONGEST_NAME]):
        if names := _index().get(name_key(reading)):
            by_id: dict[str, Term] = {}
            for _, term in _likeliest_first(names, reading):
                by_id.setdefault(term.id, term)
            return list(by_id.values())
    return []


def nearest_names(typed: str) -> list[str]:
    """Up to three, each of another term: first those spelled like it, then those that hold it."""
    key = name_key(typed[:LONGEST_NAME])
    index = {other: names[0] for other, names in _index().items() if "_" not in names[0].spelled}
    alike = get_close_matches(key, index, n=6, cutoff=0.75)
    holding = sorted((other for other in index if len(key) > 3 and key in other), key=len)
    by_id: dict[str, str] = {}
    for other in [*alike, *holding]:
        by_id.setdefault(index[other].term.id, index[other].spelled)
    return list(by_id.values())[:3]


def _readings(name: str) -> Iterator[str]:
    """As typed; then 'what is t(28) = 2.1' as 't', 'SDs' as 'SD', 't²' as 't', and 'b3' as 'b2'."""
    yield name
    name = re.sub(r"(?i)^(what (is|are) )?((the|an?) )?", "", name)
    yield (name := re.sub(r"(\([\d, .]*\))? *([=<>≤≥][^|]*)?$", "", name))
    yield name.removesuffix("s")
    yield name.removesuffix("²")
    yield re.sub(r"[13-9]", "2", unicodedata.normalize("NFKC", name))


def _likeliest_first(names: list[Name], typed: str) -> list[Name]:
    """Capitals are meant in 'SS_R' and 'Σ', which is not σ; but r and R are easily confused."""
    exact = [name for name in names if name.spelled == typed]
    if exact and typed != typed.lower() and not (len(typed) == 1 and typed.isascii()):
        return exact

    def is_its_own(term: Term) -> bool:
        return typed in (term.id, term.quantity and term.quantity.symbol)

    return sorted(names, key=lambda name: (name.spelled != typed, not is_its_own(name.term)))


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
    words = re.split(r"[\s‐–−-]+", unicodedata.normalize("NFKC", name).strip(" \"“”‘'?:,"))
    key = plain("".join(map(stem, words)))
    return re.sub(r"(?<=^[a-z])(squared?|\*\*2)$", "2", key)


def _declared_names(quantity: Quantity) -> Iterator[str]:
    yield quantity.id.rstrip("@")
    yield re.sub(r"( (at|of|for|in|against))?( \w =| row)? \(?\{at\}\)?", "", quantity.name)
    for notation in NOTATIONS:
        yield symbol_of(graph_with(quantity.id), quantity.id, (notation,))
    yield from (name for name in quantity.names.split(", ") if name and " with " not in name)


@cache
def _index() -> dict[str, list[Name]]:
    """By key: first the names that entries have, then those that quantities declare."""
    index = defaultdict(list)
    for term in terms():
        entry = term.entry
        for name in (term.title, *entry.names, *entry.symbols, *entry.words, *entry.also):
            index[name_key(name)].append(Name(name, term))
    taken = set(index)
    for term in terms():
        for quantity in map(declared_quantity, term.entry.ids):
            # A minor quantity gives no second meaning to an entry's name, such as 'SD' or 'slope'.
            is_major = quantity is term.quantity and graph_with(quantity.id).predictors == 1
            for name in _declared_names(quantity):
                if is_major or name_key(name) not in taken:
                    index[name_key(name)].append(Name(name, replace(term, quantity=quantity)))
    return {key: names for key, names in index.items() if key}
