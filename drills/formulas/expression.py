"""Formulas as unevaluated sympy expressions, in the order in which they were written.

Text is read by Python's parser and rebuilt from a short list of node types. It is never run, so
a formula may come from anybody's bank file.
"""

import ast
import re
from functools import cache, partial, reduce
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
_MINUS_ONE = sympy.Integer(-1)


class Operation(NamedTuple):
    """The outermost operation of an expression, as a reader sees it: a − b, not a + (−1)b."""

    name: str  # "symbol", "number", "neg", "sqrt", one of + - * / ^, or a function's name
    operands: tuple[Expr, ...] = ()


@cache
def names_in(formula: str) -> tuple[str, ...]:
    """The quantities that a formula uses, in order of appearance."""
    return tuple(dict.fromkeys(_NAME.findall(formula)))


@cache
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

    def negated(child: ast.expr) -> Expr:
        return sympy.Mul(_MINUS_ONE, part(child), evaluate=False)

    match node:
        case ast.Name(id=name):
            return symbols[name]
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            return sympy.Integer(number)
        case ast.Constant(value=float(number)):
            return sympy.Float(repr(number))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return negated(operand)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return sympy.Add(part(left), part(right), evaluate=False)
        case ast.BinOp(left=left, op=ast.Sub(), right=right):
            return sympy.Add(part(left), negated(right), evaluate=False)
        case ast.BinOp(left=left, op=ast.Mult(), right=right):
            return sympy.Mul(part(left), part(right), evaluate=False)
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            inverse = sympy.Pow(part(right), _MINUS_ONE, evaluate=False)
            return sympy.Mul(part(left), inverse, evaluate=False)
        case ast.BinOp(left=left, op=ast.Pow(), right=right):
            return sympy.Pow(part(left), part(right), evaluate=False)
        case ast.Call(func=ast.Name(id="sqrt"), args=[operand], keywords=[]):
            return sympy.Pow(part(operand), sympy.S.Half, evaluate=False)
        case ast.Call(func=ast.Name(id=name), args=operands, keywords=[]) if operands:
            return _function(name)(*map(part, operands))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return _function("not")(part(operand))
        case ast.BoolOp(op=op, values=operands):
            return reduce(_function(type(op).__name__.lower()), map(part, operands))
        case ast.Compare(left=left, ops=ops, comparators=rights):
            pairs = zip(ops, [left, *rights], rights, strict=False)
            tests = (_function(_RELATIONS[type(op)])(part(a), part(b)) for op, a, b in pairs)
            return reduce(_function("and"), tests)
    raise ValueError(node)


@cache
def _function(name: str) -> Expr:
    return partial(sympy.Function(name), evaluate=False)


@cache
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
