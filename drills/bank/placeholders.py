"""The {placeholders} of a problem's text. They are looked up or calculated, never run."""

import re
from dataclasses import dataclass
from functools import lru_cache

from drills.bank.schema import Story
from drills.formulas.latex import ARGUMENTS
from drills.formulas.styled_text import MATHS

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_STYLE = re.compile(r":\s*(\d|%\d?|apa|p)\s*$")
_BRACE = re.compile(r"(?:\\([a-z]+)|([_^]))? ?[{}]")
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


@lru_cache(8192)
def pieces(text: str) -> tuple[Piece, ...]:
    found: list[Piece] = []
    end = 0
    for match in _PLACEHOLDER.finditer(MATHS.sub(_without_groups, text)):
        found += [
            text[end : match.start()],
            match[0][0] if match[1] is None else _piece(match[1].strip()),
        ]
        end = match.end()
    return tuple(filter(None, [*found, text[end:]]))


def _without_groups(maths: re.Match[str]) -> str:
    r"""With a space for each brace that is LaTeX's own: all but the last two in
    $\hat{y} = b_{0} + {slope} x$."""
    text, to_follow, opened = list(maths[0]), 0, list[int]()  # how many groups each one leaves due
    for brace in _BRACE.finditer(maths[0]):
        if brace[0][-1] == "{":
            due = ARGUMENTS.get(brace[1], 0) or bool(brace[2]) or to_follow
            opened.append(due - 1)
            is_group, to_follow = due > 0, 0
        else:
            left = opened.pop() if opened else -1
            is_group, to_follow = left >= 0, max(left, 0)
        if is_group:
            text[brace.end() - 1] = " "
    return "".join(text)


def _piece(inner: str) -> Piece:
    if inner.lower() in WORDS:
        return Word(inner.lower(), inner[0].isupper())
    if inner.startswith("#"):
        return Symbol(inner[1:])
    if "?" in inner:
        condition, _, words = inner.partition("?")
        yes, _, no = words.partition("|")
        return Either(condition.strip(), yes.strip(), no.strip())
    return Value(*split_style(inner))


def split_style(inner: str) -> tuple[str, str]:
    """'r2:%' as ('r2', '%')."""
    style = _STYLE.search(inner)
    return (inner[: style.start()], style[1]) if style else (inner, "")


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
