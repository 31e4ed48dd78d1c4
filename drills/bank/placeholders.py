"""The {placeholders} of a problem's text. They are looked up or calculated, never run."""

import re
from dataclasses import dataclass
from functools import cache

from drills.bank.schema import Story

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_STYLE = re.compile(r":\s*(\d|%\d?|apa|p)\s*$")
_SUFFIXES = ("", "_unit", "_one", "_low", "_high")
WORDS = (
    "story", "story2", "case", "cases", "equation",
    *(f"group{number}" for number in range(1, 5)),
    *(variable + suffix for variable in ("x", "y", "x2") for suffix in _SUFFIXES),
)  # fmt: skip


@dataclass(frozen=True)
class Word:
    """{x}, {y_unit}, {cases}; with a capital, {X}."""

    name: str
    capital: bool


@dataclass(frozen=True)
class Symbol:
    """{#slope}, in the plan's notation."""

    id: str


@dataclass(frozen=True)
class Value:
    """{slope}, {abs(slope):1}, {r2:%}, {r:apa}, {p_r:p}."""

    formula: str
    style: str


@dataclass(frozen=True)
class Either:
    """{slope > 0 ? rises | falls}."""

    condition: str
    yes: str
    no: str


Piece = str | Word | Symbol | Value | Either


@cache
def pieces(text: str) -> tuple[Piece, ...]:
    found: list[Piece] = []
    end = 0
    for match in _PLACEHOLDER.finditer(text):
        found += [
            text[end : match.start()],
            match[0][0] if match[1] is None else _piece(match[1].strip()),
        ]
        end = match.end()
    return tuple(filter(None, [*found, text[end:]]))


def _piece(inner: str) -> Piece:
    if inner.lower() in WORDS:
        return Word(inner.lower(), inner[0].isupper())
    if inner.startswith("#"):
        return Symbol(inner[1:])
    if "?" in inner:
        condition, _, words = inner.partition("?")
        yes, _, no = words.partition("|")
        return Either(condition.strip(), yes.strip(), no.strip())
    style = _STYLE.search(inner)
    return Value(inner[: style.start()], style[1]) if style else Value(inner, "")


def story_words(story: Story) -> dict[str, str]:
    """The words that a story supplies."""
    words = {"case": story.case, "cases": story.cases}
    if story.rescaled:
        words |= {"x2": story.rescaled.name, "x2_unit": story.rescaled.unit}
    for name in ("x", "y", "x2"):
        if measure := getattr(story, name):
            one = measure.one or measure.unit.removesuffix("s") or "unit"
            words |= {
                name: measure.name,
                f"{name}_unit": measure.unit or "units",
                f"{name}_one": one,
            }
            if measure.levels:
                words |= {f"{name}_low": measure.levels[0], f"{name}_high": measure.levels[-1]}
    return words
