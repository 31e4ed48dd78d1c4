"""Sentences with a student's numbers in them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from drills.formulas.facts import Facts
from drills.formulas.notation import symbol_of
from drills.formulas.typeset import symbol
from drills.rounding import fixed, keeping, trimmed

SMALLEST_P = 0.001
_PLACEHOLDER = re.compile(r"([−+×√] ?)?\{(#?)(\w+)\}")


@lru_cache(1024)
def in_sentence(value: float, decimals: int | None = None) -> str:
    """With these decimals; by default two, or three significant digits, without trailing zeros."""
    if 0 < abs(value) < 1e-4:
        return f"{value:.2e}".replace("-", "−")
    text = (
        trimmed(value, int(keeping(value, 2, 3)))
        if decimals is None
        else fixed(value, int(keeping(value, decimals, 1)))
    )
    return text.replace("-", "−")


def bounded(value: float, decimals: int = 2) -> str:
    """In APA style, a statistic that cannot pass 1 has no leading zero."""
    return re.sub(r"^(-?)0\.", r"\1.", fixed(value, decimals))


def p_text(p: float, decimals: int = 3) -> str:
    """'.026' or '< .001'."""
    smallest = min(SMALLEST_P, 10.0**-decimals)
    return f"< {bounded(smallest, max(decimals, 3))}" if p < smallest else bounded(p, decimals)


def filled(
    sentence: str,
    facts: Facts,
    within: str,
    student: int,
    row: int = 0,
    notation: tuple[str, ...] = (),
) -> str:
    """A slip's feedback, with the values and symbols of the quantities that it names."""

    def value(match: re.Match[str]) -> str:
        sign, id = match[1] or "", facts.graph.resolve(match[3], within)
        if match[2] or id not in facts:
            return sign + symbol(symbol_of(facts.graph, id, notation))
        values = facts[id]
        text = in_sentence(values.item(student, min(row, values.shape[1] - 1)))
        return f"{sign}({text})" if sign and text[0] == "−" else sign + text

    return _PLACEHOLDER.sub(value, sentence)


def equation(intercept: float, slopes: Sequence[float], decimals: int = 2) -> str:
    """'ŷ = 2.00 − 0.60x'."""
    names = ["x"] if len(slopes) == 1 else [symbol(f"x_{j + 1}") for j in range(len(slopes))]
    terms = "".join(
        f" + {fixed(slope, decimals)}{x}" for slope, x in zip(slopes, names, strict=True)
    )
    return f"ŷ = {fixed(intercept, decimals)}{terms}".replace("+ -", "- ").replace("-", "−")


def p_clause(p: float) -> str:
    """What follows the letter p: '= .026' or '< .001'."""
    return text if (text := p_text(p))[0] == "<" else f"= {text}"
