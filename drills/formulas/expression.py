"""Formulas as unevaluated sympy expressions, in the order in which they were written.

Text is read by Python's parser and rebuilt from a short list of node types. It is never run, so
a formula may come from anybody's bank file.
"""

import ast
import re
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from typing import Any, NamedTuple, TypeAlias

import sympy

from drills.errors import DrillsError

Expr: TypeAlias = Any  # sympy has no type annotations

# A quantity's id, with its point (predict@x0) and its scope (r[1]); not a function or a keyword.
_NAME = re.compile(
    r"(?<![\w.])(?!(?:and|or|not)\b)[A-Za-z]\w*+(?:@-?[\w.]+(?:,[a-z]\w*)*)?(?:\[\w+\])?(?!\s*\()",
    re.ASCII,
)
_RELATIONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_MINUS_ONE = sympy.Integer(-1)


class Operation(NamedTuple):
    """The outermost operation of an expression, as a reader sees it: a − b, not a + (−1)b."""

    name: str  # "symbol", "number", "neg", "sqrt", one of + - * / ^, or a function's name
    operands: tuple[Expr, ...] = ()


@lru_cache(8192)
def names_in(formula: str) -> tuple[str, ...]:
    """The quantities that a formula uses, in order of appearance."""
    return tuple(dict.fromkeys(_NAME.findall(formula)))


def with_names(formula: str, change: Callable[[str], str]) -> str:
    """With each quantity under another name."""
    return _NAME.sub(lambda name: change(name[0]), formula)


def calls_in(formula: str) -> list[str]:
    return re.findall(r"(\w+)\s*\(", formula)


@lru_cache(4096)
def parse(formula: str) -> Expr:
    names = names_in(formula)
    source = _NAME.sub(lambda name: f"_{names.index(name[0])}", formula).replace("^", "**")
    symbols = {f"_{index}": sympy.Symbol(name) for index, name in enumerate(names)}
    try:
        return _built(ast.parse(source.strip(), mode="eval").body, symbols)
    except (SyntaxError, ValueError, KeyError, RecursionError, MemoryError):
        raise DrillsError(
            f"'{formula}' is not a formula. Use quantities, numbers, + - * / ^, "
            "round brackets and functions such as sqrt(...)."
        ) from None


def _built(node: ast.expr, symbols: dict[str, Expr]) -> Expr:
    def part(child: ast.expr) -> Expr:
        return _built(child, symbols)

    match node:
        case ast.Name(id=name):
            return symbols[name]
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            return sympy.Integer(number)
        case ast.Constant(value=float(number)):
            return sympy.Float(repr(number))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return combined("neg", part(operand))
        case ast.BinOp(left=left, op=op, right=right):
            return combined(_ARITHMETIC[type(op)], part(left), part(right))
        case ast.Call(func=ast.Name(id=name), args=operands, keywords=[]) if operands:
            return combined(name, *map(part, operands))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return combined("not", part(operand))
        case ast.BoolOp(op=op, values=operands):
            word = type(op).__name__.lower()
            return reduce(lambda a, b: combined(word, a, b), map(part, operands))
        case ast.Compare(left=left, ops=ops, comparators=rights):
            pairs = zip(ops, [left, *rights], rights, strict=False)
            tests = (combined(_RELATIONS[type(op)], part(a), part(b)) for op, a, b in pairs)
            return reduce(lambda a, b: combined("and", a, b), tests)
    raise ValueError(node)


def combined(name: str, *operands: Expr) -> Expr:
    """The expression whose `operation` this is, with nothing worked out."""
    match name, operands:
        case "neg", (inner,):
            return sympy.Mul(_MINUS_ONE, inner, evaluate=False)
        case "+", _:
            return sympy.Add(*operands, evaluate=False)
        case "-", (left, right):
            return combined("+", left, combined("neg", right))
        case "*", _:
            return sympy.Mul(*operands, evaluate=False)
        case "/", (top, bottom):
            return combined("*", top, combined("^", bottom, _MINUS_ONE))
        case "^", _:
            return sympy.Pow(*operands, evaluate=False)
        case "sqrt", (inner,):
            return combined("^", inner, sympy.S.Half)
    return sympy.Function(name)(*operands, evaluate=False)


def replaced(expr: Expr, parts: Mapping[Expr, Expr]) -> Expr:
    """With these parts put in, and nothing worked out."""
    if expr in parts:
        return parts[expr]
    name, operands = operation(expr)
    return combined(name, *(replaced(each, parts) for each in operands)) if operands else expr


@lru_cache(16384)
def operation(expr: Expr) -> Operation:
    if expr.is_Symbol:
        return Operation("symbol")
    if expr.is_Number:
        return Operation("number")
    if expr.is_Function:
        return Operation(expr.func.__name__, expr.args)
    left, right = expr.args
    if expr.is_Pow:
        return Operation("sqrt", (left,)) if right is sympy.S.Half else Operation("^", expr.args)
    if expr.is_Add:
        inner = operation(right)
        return (
            Operation("-", (left, *inner.operands))
            if inner.name == "neg"
            else Operation("+", expr.args)
        )
    if left is _MINUS_ONE:
        return Operation("neg", (right,))
    if right.is_Pow and right.exp is _MINUS_ONE:
        return Operation("/", (left, right.base))
    return Operation("*", expr.args)


def subexpressions(expr: Expr) -> list[Expr]:
    """An expression and all within it, outermost first."""
    return [
        expr,
        *(each for operand in operation(expr).operands for each in subexpressions(operand)),
    ]
