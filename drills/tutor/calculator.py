"""`calc`: arithmetic on numbers, known results and distributions. The text is parsed, never run.

195/sqrt(404*178)      SP/SSx      ans^2      b1 + qt(0.975, 12) * SE(b1)
"""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite

import numpy as np

from drills import limits
from drills.answers.arithmetic import BOUNDED, DIGITS, FUNCTIONS, Unreadable, spellings
from drills.answers.reading import within_length
from drills.answers.rewriting import rewriter
from drills.errors import listed
from drills.formulas.names import is_name, plain
from drills.rounding import keeping, signed, trimmed
from drills.tutor.distributions import DISTRIBUTIONS

LONGEST = 3 * limits.ANSWER_CHARACTERS  # enough to add up a column of squares
NOT_ARITHMETIC = "That cannot be worked out. Check its brackets and signs, as in 3.2/sqrt(404)."
NO_VALUE = "That has no value: look for a division by 0, or the root of a negative number."
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_PLAIN_FUNCTIONS = {**{name: name for name in FUNCTIONS}, "log": "ln"}
_WORD = r"[^\W\d]\w*"
_CALLS_DISTRIBUTION = re.compile(rf"\b(?:{'|'.join(DISTRIBUTIONS)}) ?\(")
_spelled_out = rewriter(
    (r"\s+", " "),
    (r"\*\*", "^"),
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
    (rf"√ ?([\d.]+|{_WORD})", r"sqrt(\1)"),
    (r"√|\bsqrt ?(?=\()", "sqrt"),
    (r"\bsqrt ?([\d.]+)", r"sqrt(\1)"),
    (r"(?<=[\d)]) ?x ?(?=[-\d.(]|sqrt)|(?<=\w) x ", "*"),
    (r"\blower(?:[._]tail)? ?= ?t(?:rue)?\b", "lower_tail=true"),
    (r"\blower(?:[._]tail)? ?= ?f(?:alse)?\b", "lower_tail=false"),
    (r"^ ?=|= ?$", ""),
)
# 2(3), (2)(3) and 2sqrt(3) are products. A name has become v[0] by now.
_multiplied = rewriter(
    (r"(?<=[\d)\]])(?<!log10) ?(?=\()|(?<=[\d)])(?=[a-df-z])|(?<=\))(?=\d)", "*")
)


class NotReached(Unreadable):
    """The text names a quantity, or `ans`, that has no value yet."""


@dataclass(frozen=True, slots=True)
class Known:
    symbol: str  # "b₁", which is also typed b1
    value: float
    names: tuple[str, ...] = ()  # "slope"


@dataclass(frozen=True, slots=True)
class Calculation:
    value: float
    used: tuple[Known, ...]
    is_plain: bool  # it has no name or distribution, so an answer's reader can read it too


def shown(value: float) -> str:
    """To six decimals or four significant digits, without trailing zeros."""
    if value and not 1e-9 < abs(value) < 1e15:
        return signed(f"{value:.4g}")
    return signed(trimmed(value, int(keeping(value, 6, 4))))


def is_plain_number(typed: str) -> bool:
    """Whether there is nothing to work out."""
    return not typed.lstrip("-− ").strip("0123456789., ")


def calculate(typed: str, known: Sequence[Known] = ()) -> Calculation:
    """Raises Unreadable, with what to mend."""
    text = _spelled_out(within_length(_bars_spelled(typed[: LONGEST + 1]), LONGEST)).strip()
    has_arguments = bool(_CALLS_DISTRIBUTION.search(text))
    # Where commas part a function's arguments, none is a decimal mark.
    digits = r"\d+\.?\d*|\.\d+" if has_arguments else DIGITS
    used: list[Known] = []

    def rewritten(match: re.Match[str]) -> str:
        if match["number"]:
            return spellings(match["number"])[0][0] + (match["power"] or "")
        if match["keyword"] or match["name"] in ("true", "false"):
            return match[0]
        name, tail = match["name"], match["tail"] or ""
        if name in DISTRIBUTIONS or name in _PLAIN_FUNCTIONS:
            return name + pattern.sub(rewritten, tail)
        # SE(b1) and R^2 are names, but r^2 is the square of r if r is known.
        is_whole = tail and _meanings(name + tail, known) and not _meanings(name, known, own=True)
        used.append(_named(name + tail if is_whole else name, known))
        return f"v[{len(used) - 1}]" + ("" if is_whole else pattern.sub(rewritten, tail))

    pattern = re.compile(
        rf"(?P<number>{digits})(?P<power>e[-+]?\d+)?|(?P<keyword>{_WORD} ?=)"
        rf"|(?P<name>{_WORD})(?P<tail>\({_WORD}\)|(?<=\br)\^2\b)?"
    )
    source = _multiplied(pattern.sub(rewritten, text)).replace("^", "**")
    try:
        with np.errstate(all="ignore"):
            value = _value(ast.parse(source, mode="eval").body, used)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Unreadable(NOT_ARITHMETIC) from None
    if not isfinite(value):
        raise Unreadable(NO_VALUE)
    return Calculation(value, tuple(dict.fromkeys(used)), is_plain=not (used or has_arguments))


def _bars_spelled(text: str) -> str:
    """x̄ as xbar and ŷ as yhat, since normalising drops their marks."""
    for marked, spelled in (("\u0304", "bar"), ("\u0302", "hat"), ("ȳ", "ybar"), ("ŷ", "yhat")):
        text = text.replace(marked, spelled)
    return text


def _meanings(name: str, known: Sequence[Known], *, own: bool = False) -> list[Known]:
    """The latest result with this symbol; failing that, unless `own`, all with this other name."""
    wanted = plain(name)
    by_symbol = [it for it in known if plain(_bars_spelled(it.symbol)) == wanted]
    if by_symbol or own:
        return by_symbol[-1:]
    return list({it.symbol: it for it in known if wanted in map(plain, it.names)}.values())


def _named(name: str, known: Sequence[Known]) -> Known:
    meanings = _meanings(name, known)
    if len({it.value for it in meanings}) == 1:
        return meanings[0]
    if meanings:
        raise Unreadable(f"Which is “{name}”: {listed([it.symbol for it in meanings], 'or')}?")
    symbols = list(dict.fromkeys(it.symbol for it in known))
    usable = f" You can use {listed(symbols)}." if symbols else ""
    if name == "ans":
        raise NotReached("ans is the last value that calc gave, and there is none yet.")
    if is_name(1, name) or is_name(2, name):
        raise NotReached(f"“{name}” is not among your results so far.{usable}")
    raise Unreadable(f"“{name[:30]}” is not a result or a function that calc knows.{usable}")


def _value(node: ast.expr, used: Sequence[Known]) -> float:
    match node:
        case ast.Constant(value=float(number)):
            return number
        case ast.Name(id="true" | "false" as truth):
            return truth == "true"
        case ast.Subscript(value=ast.Name(id="v"), slice=ast.Constant(value=int(place))):
            return used[place].value
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand, used)
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return _value(operand, used)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _SIGNS:
            return float(BOUNDED[_SIGNS[type(op)]](_value(left, used), _value(right, used)))
        case ast.Call(func=ast.Name(id=name), args=[operand], keywords=[]) if (
            name in _PLAIN_FUNCTIONS
        ):
            return float(BOUNDED[_PLAIN_FUNCTIONS[name]](_value(operand, used)))
        case ast.Call(func=ast.Name(id=name)) if name in DISTRIBUTIONS:
            return _distribution(name, node, used)
    raise ValueError(node)


def _distribution(name: str, call: ast.Call, used: Sequence[Known]) -> float:
    function, usage = DISTRIBUTIONS[name]
    arguments = [_value(argument, used) for argument in call.args]
    keywords = {str(keyword.arg): _value(keyword.value, used) for keyword in call.keywords}
    with suppress(TypeError, ValueError, ZeroDivisionError):
        if isfinite(value := function(*arguments, **keywords)):
            return value
    raise Unreadable(f"Write it as {usage}.")
