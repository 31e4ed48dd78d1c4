"""Finds what a problem, concept question or homework needs from a topic that comes after it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from drills.answers.asks import COMPOSITES
from drills.bank import shipped
from drills.bank.assignment import assignment
from drills.bank.glossary import Term, term_of, terms
from drills.bank.placeholders import Either, Symbol, pieces
from drills.bank.problems import Loaded
from drills.bank.sentences import sentence_of
from drills.bank.term_names import stem
from drills.formulas.expression import names_in
from drills.formulas.scopes import split_scope

LONGEST_NAME = 5  # words
_WORD = re.compile(r"\w[\w\u0302\u0304]*(?:['’]\w+)?|[.,;:?]")  # no name spans a stop
_TEXT_FIELDS = {
    "title",
    "name",
    "text",
    "why",
    "hint",
    "explanation",
    "words",
    "sentence",
    "model_answer",
}


class Use(NamedTuple):
    written: str  # as the author has it
    term: Term


def order_faults(problem: Loaded, topic: str = "") -> list[str]:
    """What it uses that is taught after this topic, by default its own. Each term is named once."""
    topic = topic or problem.spec.topic
    gaps = [gap for part in problem.spec.part for gap in sentence_of(part).gaps]
    in_gaps = [name for gap in gaps if not gap.is_words for name in names_in(gap.source)]
    faults = _too_early([problem.spec.model_dump(), {"ask": in_gaps}], topic)
    for question in (question for pool in problem.questions.values() for question in pool):
        found = _too_early(question.model_dump(), topic)
        faults += [f"concept question {question.id} {fault}" for fault in found]
    return list(dict.fromkeys(faults))


def plan_order_faults(plan: str) -> list[str]:
    """The problems of 'homework-line' may need the topics up to line. Other plans may need any."""
    topic = plan.removeprefix("homework-")
    if topic not in shipped.TOPICS:
        return []
    return [
        f"{problem.spec.id} {fault}"
        for problem in assignment([plan]).problems
        for fault in (
            [f"belongs to the later topic {problem.spec.topic}"]
            if is_later(problem.spec.topic, topic)
            else order_faults(problem, topic)
        )
    ]


def is_later(topic: str, than: str) -> bool:
    order = list(shipped.TOPICS)
    return order.index(topic) > order.index(than)


def _too_early(content: Any, topic: str) -> list[str]:
    later = {use.term.id: use for use in _uses(content) if is_later(use.term.topic, topic)}
    return [
        f"uses '{written}' ({term.title}), which is taught later, in {term.topic}"
        for written, term in later.values()
    ]


def _uses(content: Any, field: str = "") -> Iterator[Use]:
    """In the fields of a bank file, at any depth: what is asked, given, shown and said."""
    if isinstance(content, dict):
        for name, value in content.items():
            yield from _uses(value, field if field in ("words", "why") else name)
    elif isinstance(content, list | tuple):
        for value in content:
            yield from _uses(value, field)
    elif not isinstance(content, str):
        return
    elif field in _TEXT_FIELDS:
        yield from _template_uses(content)
    elif field in ("ask", "given"):
        yield from _quantity_uses(content)
    elif field in ("show", "solution_show"):
        yield from (
            Use(f"{field} = {content}", term)
            for term in terms()
            if split_scope(content)[0] in term.entry.shows
        )


def _quantity_uses(name: str) -> Iterator[Use]:
    id, at, _ = split_scope(name)[0].partition("@")
    ids = COMPOSITES[id][1] if id in COMPOSITES else (id,)
    return (Use(name, term) for each in ids if (term := term_of(each + at)))


def _template_uses(template: str) -> Iterator[Use]:
    for piece in pieces(template):
        match piece:
            case str():
                yield from uses_in(piece)
            case Either(_, yes, no):
                yield from (*uses_in(yes), *uses_in(no))
            case Symbol(id):
                yield from _quantity_uses(id)


def uses_in(text: str) -> Iterator[Use]:
    """The technical terms of a text, in order. 'Residual plots' is one term, and not two."""
    words, by_name, start = _WORD.findall(text), _technical_names(), 0
    while start < len(words):
        phrases = (words[start : start + size] for size in range(LONGEST_NAME, 0, -1))
        phrase = next((each for each in phrases if _stems(each) in by_name), [words[start]])
        if term := by_name.get(_stems(phrase)) or _symbols().get(_symbol(phrase[0])):
            yield Use(" ".join(phrase), term)
        start += len(phrase)


def _stems(words: list[str]) -> str:
    return " ".join(map(stem, words))


def _symbol(word: str) -> str:
    """'b₁', 'b_1' and "b1's" are all 'b1'."""
    return re.sub(r"_|['’]s$|(?<=[A-Z]{2})s$", "", unicodedata.normalize("NFKC", word))


@cache
def _technical_names() -> dict[str, Term]:
    """A name that two topics teach counts from the earlier."""
    return {
        _stems(_WORD.findall(name)): term
        for term in reversed(terms())
        for name in (term.title, *term.entry.names, *term.entry.words)
        if not (term.entry.everyday and name == term.title)
    }


@cache
def _symbols() -> dict[str, Term]:
    return {_symbol(name): term for term in reversed(terms()) for name in term.entry.symbols}
