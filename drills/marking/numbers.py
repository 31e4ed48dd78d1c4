"""Reading one typed number. The text is matched and parsed, never run."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from math import isfinite

import numpy as np

from drills import limits
from drills.errors import DrillsError
from drills.formulas.arithmetic import CALCULATOR, evaluate
from drills.formulas.expression import names_in, parse
from drills.rounding import keeping

LARGEST_EXPONENT = 300
DEEPEST_BRACKETS = 12


class Unreadable(Exception):
    """Says why a typed answer cannot be marked, and how to type it."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What a typed number may mean: '3,145' has two meanings, and most have one."""

    meanings: tuple[tuple[float, int], ...]  # a value and its decimals
    relation: str = ""  # "<" or ">", as in p < .001
    percent: bool = False
    worked: bool = False  # arithmetic, which has no decimals of its own
    leading_zero: bool = False


_PLAIN = re.compile(r"-?(\d{0,15})\.?(\d{0,30})", re.ASCII)
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SIGNS = {"−": "-", "˗": "-", "➖": "-", "⁄": "/", "∕": "/", "÷": "/", "×": "*", "∗": "*", "⋅": "*", "٫": ".", "٬": ",", "。": ".", "≈": "=", "≅": "=", "≃": "=", "≤": "<", "≥": ">", "’": "'", "‘": "'"}  # fmt: skip
_DIGITS = r"(?:\d[\d.,' ]*\d|\d|[.,]\d+)"
_SCIENTIFIC = re.compile(
    rf"([-+]?) ?({_DIGITS})\.?(?: ?(?:e|[x*] ?10 ?(?:\^|\*\*)) ?\(?([-+]? ?\d+)\)?)?"
)
_CONVENTIONS = (
    re.compile(r"(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d+))?"),  # 1,234.56
    re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+),(\d+)"),  # 1.234,56
    re.compile(r"([1-9]\d{0,2}(?:\.\d{3}){2,})()"),  # 1.234.567
)
_UNITS = re.compile(
    r"(?<=[\d)]) ?(\(\d ?(dp|d\.p|decimal).*|(?:[^\W\d]|[°$€£%(/](?! ?[-\d.(]|sqrt))(?:[^\d=<>*]|(?<=m)\^?[23]\b)*)$"
)
_HEDGE = re.compile(r"\b(or|and|not|maybe|negative|minus|squared)\b|\?")
_FUNCTIONS = ("sqrt", "ln", "log10", "exp", "tanh", "atanh", "abs")
_NO_NUMBER = "That is not a number. Type one value, such as -0.82 or 3/5."


def normalised(text: str) -> str:
    """Any script's digits, dashes and spaces as ASCII, in lower case."""
    if not text.isascii():
        text = _RAISED.sub(lambda raised: f"^{raised[0]}", text)
        text = re.sub("([¼-¾⅐-⅞])", r" \1", text)  # or 1½ would become 11/2
        text = "".join(map(_as_ascii, unicodedata.normalize("NFKC", text)))
        text = re.sub(r"(?<=\d)·(?=\d)", ".", text) if "." not in text else text
    return (
        re.sub(r"[^\S\n\t]+", " ", text.replace("·", "*"))
        .strip()
        .strip('"“”')
        .lstrip("'")
        .strip()
        .lower()
    )


def _as_ascii(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    return {"Pd": "-", "Cf": ""}.get(category, _SIGNS.get(character, character))


def read_number(typed: str) -> Reading:
    if (plain := _PLAIN.fullmatch(typed)) and plain[1] + plain[2]:
        decimals = len(plain[2]) if "." in typed else 0
        return Reading(((float(typed), decimals),), leading_zero=plain[1] == "0")
    if len(typed) > limits.ANSWER_CHARACTERS:
        raise Unreadable(f"That is longer than the {limits.ANSWER_CHARACTERS} characters allowed.")
    return _read(" ".join(normalised(typed).split()))


@lru_cache(4096)
def _read(text: str) -> Reading:
    text = re.sub(r"\b(negative|minus) ?(?=[\d.,])", "-", text.replace("less than", "<"))
    *before, text = re.split(r"([<>]=?|=|~|:|\bis\b)", text)
    label = re.sub(r"\([^()]*\)", "", "".join(before))
    if _HEDGE.search(text) or re.search(r"\bor\b|\band\b|\d ?[,;] ?[^\W\d]|\d ?[<>]", label):
        raise Unreadable("That looks like more than one answer. Give a single value.")
    relation = next((each[0] for each in before[1::2] if each[0] in "<>"), "")
    text = re.sub(
        r"^ ?(about|approximately|approx\.?|roughly)? ?([-+]?) ?[$€£¥]?", r"\2", text
    ).rstrip(" .")
    percent = bool(re.search(r"\d ?(%|per ?cent\b)", text))
    if units := _UNITS.search(text):
        text = text[: units.start()]
    if not (match := _SCIENTIFIC.fullmatch(text)):
        return Reading(_worked(text), relation, percent, worked=True)
    sign, exponent = match[1], int((match[3] or "0").replace(" ", ""))
    meanings = tuple(
        (float(f"{sign}{digits}e{exponent}"), decimals - exponent)
        for digits, decimals in _decimal(match[2])
    )
    if not meanings or abs(exponent) > LARGEST_EXPONENT or not isfinite(meanings[0][0]):
        raise Unreadable(_NO_NUMBER)
    return Reading(meanings, relation, percent, leading_zero=match[2][0] == "0")


def _decimal(digits: str) -> list[tuple[str, int]]:
    """The digits read with a decimal point, and with a decimal comma, where each is possible."""
    matches = filter(None, (convention.fullmatch(digits) for convention in _CONVENTIONS))
    return [
        (f"{int(re.sub('[^0-9]', '', whole) or 0)}.{fraction or 0}", len(fraction))
        for whole, fraction in (match.groups("") for match in matches)
    ]


def _power(base: float, exponent: float) -> float:
    return np.power(base, exponent) if abs(exponent) <= LARGEST_EXPONENT else np.nan  # type: ignore[no-any-return]


_BOUNDED = {name: CALCULATOR[name] for name in (*"+-*/", "neg", "number", *_FUNCTIONS)} | {
    "^": _power
}


def _worked(text: str) -> tuple[tuple[float, int], ...]:
    """The value of typed arithmetic, under each convention for the comma."""
    text = re.sub(r"(?<![\d.,/])(\d+) (\d+/\d+)(?![\d.,])", r"(\1+\2)", text).replace("**", "^")
    text = re.sub(rf"(?:√|sqrt) ?({_DIGITS})", r"sqrt(\1)", text).replace("√", "sqrt")
    text = re.sub(
        r"(?<=[\d)]) ?x ?(?=[-\d.(s])|(?<=[\d)])(?<!log10) ?(?=\(|sqrt)|(?<=\)) ?(?=\d)", "*", text
    ).lstrip("+")
    depths = np.cumsum([0, *((each == "(") - (each == ")") for each in text)])
    if depths.max() > DEEPEST_BRACKETS or not re.fullmatch(r"[-+*/^().,' \da-z]+", text):
        raise Unreadable(_NO_NUMBER)
    values = []
    for convention in (0, -1):
        try:
            formula = re.sub(
                rf"(?<![\w.])(?<!\de[-+]){_DIGITS}",
                lambda digits: _decimal(digits[0])[convention][0],
                text,
            )  # noqa: B023
            if names_in(formula) or re.search(r"e[-+]?\d{3}|\d[a-df-z]", formula):
                raise Unreadable(_NO_NUMBER)
            values.append(float(evaluate(parse(formula), str, _BOUNDED)))
        except (DrillsError, IndexError, KeyError, TypeError):
            raise Unreadable(_NO_NUMBER) from None
    if not all(map(isfinite, values)):
        raise Unreadable("That arithmetic has no value: look for a division by 0 or a huge power.")
    return tuple((value, int(keeping(value, 2, 2))) for value in dict.fromkeys(values))
