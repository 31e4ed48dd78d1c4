"""Sentences with a student's numbers in them."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from drills.formulas.facts import Facts
from drills.formulas.notation import symbol_of
from drills.formulas.typeset import symbol
from drills.rounding import fixed, keeping, signed, trimmed

SMALLEST_P = 0.001
LARGEST_DENOMINATOR = 16  # of points; 17/42 says less than 0.4
_FRACTIONS = {"1/3": "⅓", "2/3": "⅔", "1/6": "⅙", "5/6": "⅚"}
_PLACEHOLDER = re.compile(r"(.*?)(?:([−+×√] ?)?\{(#?)(\w+)\}|$)")


@lru_cache(8192)
def in_sentence(value: float, decimals: int | None = None) -> str:
    """With these decimals; by default two, or three significant digits, without trailing zeros."""
    if 0 < abs(value) < 1e-4:
        return signed(f"{value:.2e}")
    if decimals is None:
        text = trimmed(value, 2 if abs(value) >= 1 else int(keeping(value, 2, 3)))
    else:  # a value that is not 0 must not show as 0
        shows = abs(value) >= 10**-decimals
        text = fixed(value, decimals if shows else int(keeping(value, decimals, 1)))
    return signed(text)


@lru_cache(1024)
def points_text(points: float) -> str:
    """So that a problem's parts add up to it: a third of 5 points is '1⅔', a seventh '5/7'."""
    whole, rest = divmod(share := Fraction(points).limit_denominator(100), 1)
    if rest.denominator > LARGEST_DENOMINATOR and 1000 % rest.denominator:
        return trimmed(points, 2)
    if 1000 % rest.denominator == 0 or abs(share - points) > 1e-9:
        return trimmed(points, 3 if abs(share - points) <= 1e-9 else 2)
    return f"{whole or ''}{_FRACTIONS.get(str(rest), f' {rest}')}".strip()


def bounded(value: float, decimals: int = 2) -> str:
    """In APA style, a statistic that cannot pass 1 has no leading zero."""
    return re.sub(r"^(-?)0\.", r"\1.", fixed(value, decimals))


def p_text(p: float, decimals: int = 3) -> str:
    """'.026' or '< .001'."""
    smallest = min(SMALLEST_P, 10.0**-decimals)
    return f"< {bounded(smallest, max(decimals, 3))}" if p < smallest else bounded(p, decimals)


def filler(
    sentence: str, facts: Facts, within: str, notation: tuple[str, ...] = ()
) -> Callable[[int, int], str]:
    """Gives a slip's feedback for a student and a row, with the quantities that it names put in."""
    pieces, slots = [], []
    for text, sign, is_symbol, name in _PLACEHOLDER.findall(sentence):
        id = facts.graph.resolve(name, within)
        pieces.append(text + sign)
        if name and (is_symbol or id not in facts):
            pieces.append(symbol(symbol_of(facts.graph, id, notation)))
        elif name:
            slots.append((len(pieces), facts[id], bool(sign)))
            pieces.append("")

    def fill(student: int, row: int) -> str:
        for place, values, after_sign in slots:
            text = in_sentence(values.item(student, min(row, values.shape[1] - 1)))
            pieces[place] = f"({text})" if after_sign and text[0] == "−" else text
        return "".join(pieces)

    return fill


def equation(intercept: float, slopes: Sequence[float], decimals: int = 2) -> str:
    """'ŷ = 2.00 − 0.60x'."""
    names = ["x"] if len(slopes) == 1 else [symbol(f"x_{j + 1}") for j in range(len(slopes))]
    terms = "".join(
        f" + {fixed(slope, decimals)}{x}" for slope, x in zip(slopes, names, strict=True)
    )
    return signed(f"ŷ = {fixed(intercept, decimals)}{terms}".replace("+ -", "- "))


def p_clause(p: float) -> str:
    """What follows the letter p: '= .026' or '< .001'."""
    return text if (text := p_text(p))[0] == "<" else f"= {text}"
