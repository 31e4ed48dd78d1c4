"""A problem as one of its cases makes it."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from drills.bank.reading import validated
from drills.bank.schema import Case, Problem
from drills.errors import DrillsError

_WORD = re.compile(r"\{\{|\}\}|\{(\w+)\}")


def with_case(spec: Problem, case: Case, path: Path) -> Problem:
    """The case's data and picks replace the problem's, and its words fill their placeholders."""
    if [other.id for other in spec.case].count(case.id) > 1:
        raise DrillsError(f"{path}, case: two cases have the id '{case.id}'.")
    for name in {name for other in spec.case for name in other.words}.difference(case.words):
        raise DrillsError(f"{path}, case '{case.id}', words: '{name}' is missing.")
    fields = spec.model_dump(by_alias=True, exclude_defaults=True, exclude={"case"})
    own = case.model_dump(by_alias=True, exclude_unset=True)
    for name in own.keys() & {"data", "pick"}:
        fields[name] = fields.get(name, {}) | own[name]
    for name in own.keys() & {"require", "tolerate"}:
        fields[name] = fields.get(name, []) + own[name]
    return validated(Problem, _filled(fields, case.words), path)


def _filled(value: Any, words: dict[str, str]) -> Any:
    """With {shape} as 'a fan' and {Shape} as 'A fan', in every text."""

    def word(match: re.Match[str]) -> str:
        name = match[1] or ""
        text = words.get(name.lower(), match[0])
        return text[:1].upper() + text[1:] if name[:1].isupper() else text

    return in_every_text(value, lambda text: _WORD.sub(word, text))


def in_every_text(value: Any, change: Callable[[str], str]) -> Any:
    """A file's content, with each of its strings changed."""
    if isinstance(value, dict):
        return {name: in_every_text(inner, change) for name, inner in value.items()}
    if isinstance(value, list):
        return [in_every_text(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value
