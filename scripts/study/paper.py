"""One student's working: routes chosen at random, rounded by habit, with at most one mistake."""

import ast
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

import numpy as np

from study.functions import FUNCTIONS
from study.routes import AT_A_POINT, UNLESS_GIVEN, parsed, routes_to
from study.sheets import (
    ALL_DECIMALS,
    SMALLEST_P,
    Box,
    Part,
    Sheet,
    Step,
    decimals_for,
    step_named,
    to_places,
)

Value = Any  # a number or a column
MISTAKE = Step("the mistake")
OPERATORS: dict[type, Callable[..., Value]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


@dataclass(frozen=True)
class Habits:
    seed: int
    decimals: tuple[int, ...] = (ALL_DECIMALS,)  # one is drawn at each rounding
    keystrokes: bool = False  # rounds after every operation, as well as each named result
    reuse: float = 0  # the chance of going on from an answer as typed
    ties_to_even: bool = False
    extra: int = 0  # decimals typed beyond those asked
    routes: dict[Step, str] = field(default_factory=dict)  # each chosen when first needed

    def __str__(self) -> str:
        kept = "/".join("all" if kept == ALL_DECIMALS else str(kept) for kept in self.decimals)
        return f"{kept} decimals" + (" at every keystroke" if self.keystrokes else "")


@dataclass(frozen=True)
class Mistake:
    """What goes wrong on a paper. It has one of `figures`, `formulas` and `operation`."""

    role: str = "honest"
    label: str = ""  # its kind: "x on y", "swapped digits"
    detail: str = ""
    codes: tuple[str, ...] = ()  # the reasons that name it rightly
    copied: tuple[float, float] | None = None  # a figure as printed, and as copied
    figures: dict[str, Value] = field(default_factory=dict)  # used in place of the sheet's
    formulas: dict[str, Callable[[Step], Value]] = field(default_factory=dict)
    operation: int | None = None  # which one, counting from the start of the paper
    miscalculate: Callable[[Value, Value], Value] | None = None  # of its result and first operand


NO_MISTAKE = Mistake()


@dataclass(frozen=True)
class Entry:
    """What is typed in a box. It rests on MISTAKE, on answers that show it, or on neither."""

    value: float
    decimals: int
    rests_on: frozenset[Step]


class Paper:
    def __init__(self, sheet: Sheet, habits: Habits, mistake: Mistake = NO_MISTAKE) -> None:
        self.sheet, self.habits, self.mistake = sheet, habits, mistake
        self.random, self.choosing = Random(habits.seed), Random(habits.seed + 1)
        self.answered: set[Step] = set()
        self.keep = 0
        self.worked: dict[Step, Value] = {}  # as the calculator showed it
        self.written: dict[Step, Value] = {}  # as later steps use it
        self.rests_on: dict[Step, set[Step]] = {}
        self.needs: dict[Step, set[Step]] = {}
        self.open: list[Step] = []
        self.operations: list[str] = []

    def on_the_sheet(self, scope: str) -> frozenset[str]:
        sheet = self.sheet
        names = {"at", "at2", *UNLESS_GIVEN, *sheet.figures_in(scope), *sheet.data}
        if sheet.data:
            names.add("n")
            if all(len(set(sheet.data.get(name, ()))) == sheet.rows for name in "xy"):
                names.add("n_untied")  # opens the short cuts that need data without ties
        return frozenset(names)

    def _known(self, scope: str) -> frozenset[str]:
        """An answer about one named model is of no use in another."""
        own = (step.name for step in self.answered if step.scope == scope or not self.sheet.models)
        return self.on_the_sheet(scope).union(own)

    def answer(
        self, part: Part, *, digits: int = 0, guess: dict[Box, float] | None = None
    ) -> list[Entry] | None:
        """The entries of a part's boxes, or None if the student is stuck, as at the root of −2.

        An entry that the mistake touches is typed to at least `digits` significant digits.
        """
        if part.keep > self.keep:  # told to keep more decimals, the student starts afresh
            self.worked.clear()
            self.written.clear()
        self.keep = part.keep
        # A line's slope is found before its intercept.
        boxes = part.boxes[::-1] if part.kind == "equation" else part.boxes
        entries: dict[Box, Entry] = {}
        try:
            with np.errstate(all="raise"):
                for step in dict.fromkeys(box.step for box in boxes):
                    for box in boxes:
                        if guess and box in guess and box.step == step:
                            self._put(box, guess[box])
                    own = {box: self._entry(box, digits) for box in boxes if box.step == step}
                    self._go_on_from(own)
                    entries |= own
        except (ArithmeticError, ValueError):
            return None
        return [entries[box] for box in part.boxes]

    def _entry(self, box: Box, digits: int) -> Entry:
        result = self.work(box.step)
        value = float(result if box.row is None else result[box.row]) * box.scale
        rests_on = frozenset(self.rests_on[box.step])
        decimals = box.decimals + self.habits.extra
        if digits and rests_on:
            decimals = max(decimals, decimals_for(value, digits))
        if box.decimals == 0 and value.is_integer():
            decimals = 0
        typed = to_places(value, decimals, ties_to_even=self.habits.ties_to_even)
        return Entry(value if box.is_p and value < SMALLEST_P else typed, decimals, rests_on)

    def _go_on_from(self, entries: dict[Box, Entry]) -> None:
        box, entry = next(iter(entries.items()))
        typed = np.array([own.value for own in entries.values()]) / box.scale
        if self.random.random() < self.habits.reuse and entry.decimals >= self.keep and typed.any():
            self.written[box.step] = typed[0] if box.row is None else typed
        if entry.rests_on:
            self.rests_on[box.step] = {box.step}
        self.answered.add(box.step)

    def _put(self, box: Box, value: float) -> None:
        """Take a guess as the result of a box's step."""
        result = np.array(self.work(box.step), dtype=float)
        result[... if box.row is None else box.row] = value / box.scale
        self.worked[box.step] = self.written[box.step] = result[()]
        self.rests_on[box.step] = {MISTAKE}

    def work(self, step: Step) -> Value:
        """A result before it is rounded."""
        if step not in self.worked:
            self.rests_on[step], self.needs[step] = set(), set()
            self.open.append(step)
            try:
                self.worked[step] = self._first_worked(step)
            finally:
                self.open.pop()
        return self.worked[step]

    def _first_worked(self, step: Step) -> Value:
        if wrong := self.mistake.formulas.get(step.name):
            self.rests_on[step].add(MISTAKE)
            return wrong(step)
        if (printed := self._printed(step)) is not None:
            self.written[step] = printed
            return printed
        if step not in self.habits.routes:
            waiting = (other.name for other in self.open)
            self.habits.routes[step] = self.sheet.formulas.get(step.name) or self.choosing.choice(
                routes_to(
                    step.name, self._known(step.scope), waiting, self.sheet.routes_in(step.scope)
                )
            )
        return self.calculate(parsed(self.habits.routes[step]), step)

    def _printed(self, step: Step) -> Value | None:
        """A figure or column of the sheet, as the student copied it."""
        sheet, name = self.sheet, step.name
        if name in sheet.stated:
            return Paper(replace(sheet, stated=frozenset()), Habits(seed=0)).work(step)
        if name in ("at", "at2"):
            name = step.point.split(",")[name == "at2"]
            if not name.isidentifier():
                return np.float64(name)
        elif name == "x" and step.scope == "x2":
            name = "x2"
        figure = sheet.figures_in(step.scope).get(name)
        if (figure or name) in self.mistake.figures:
            self.rests_on[step].add(MISTAKE)
        if name in sheet.data or (sheet.data and name in ("n", "n_untied")):
            column = np.array(self.mistake.figures.get(name, sheet.data.get(name, sheet.data["y"])))
            if step.scope.isdigit():
                column = column[np.array(sheet.data["group"]) == int(step.scope)]
            return column if name in sheet.data else np.float64(len(column))
        if figure:
            return np.float64(self.mistake.figures.get(figure, sheet.figures[figure]))
        usual = UNLESS_GIVEN | (sheet.models[step.scope].counts if sheet.models else {})
        return np.float64(usual[name]) if name in usual else None

    def _step(self, name: str, within: Step) -> Step:
        """What a name stands for in the formula of another step."""
        if "[" in (borrowed := self.sheet.formulas.get(name, "")):
            return step_named(borrowed)
        name, _, point = name.partition("__")
        if point == "at2":
            point = within.point.split(",")[1]
        return Step(name, point or (within.point if name in AT_A_POINT else ""), within.scope)

    def use(self, name: str, within: Step) -> Value:
        """A result as it was written down, for use in another step."""
        step = self._step(name, within)
        result = self.work(step)
        if step not in self.written:
            self.written[step] = self._rounded(result)
        if self.open:
            self.rests_on[within] |= self.rests_on[step]
            self.needs[within] |= {step, *self.needs[step]}
        return self.written[step]

    def calculate(self, node: ast.expr, step: Step, own: dict[str, Value] | None = None) -> Value:
        """The value of a formula within a step. `own` holds names that are not on the paper."""

        def operand(inner: ast.expr) -> Value:
            value = self.calculate(inner, step, own)
            is_keystroke = self.habits.keystrokes and isinstance(inner, ast.BinOp | ast.Call)
            return self._rounded(value) if is_keystroke else value

        match node:
            case ast.Constant(value=int() | float() as number):
                return np.float64(number)
            case ast.Name(id=name):
                return own[name] if own and name in own else self.use(name, step)
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                return -self.calculate(inner, step, own)
            case ast.BinOp(left=left, op=op, right=right):
                operands = operand(left), operand(right)
                return self._operation("arithmetic", OPERATORS[type(op)](*operands), operands, step)
            case ast.Call(func=ast.Name(id=name), args=args):
                operands = tuple(map(operand, args))
                result = FUNCTIONS[name](*operands)
                is_arithmetic = name in ("sum", "sqrt", "pairs")
                return self._operation(name, result, operands, step) if is_arithmetic else result
        raise NotImplementedError(f"The simulated students cannot work {ast.unparse(node)}.")

    def _operation(self, kind: str, result: Value, operands: tuple[Value, ...], at: Step) -> Value:
        if len(self.operations) == self.mistake.operation and self.mistake.miscalculate:
            self.rests_on[at].add(MISTAKE)
            result = self.mistake.miscalculate(result, operands[0])
        self.operations.append(f"{kind} in {at.name}")
        return result

    def _rounded(self, value: Value) -> Value:
        """Written down, a number keeps the student's decimals and two significant digits."""
        kept = max(self.keep, self.random.choice(self.habits.decimals))
        if kept >= ALL_DECIMALS or self.sheet.needs_software:
            return value

        def rounded(number: float) -> float:
            if not math.isfinite(number):
                raise ArithmeticError(number)
            decimals = max(kept, decimals_for(number, 2))
            return to_places(number, decimals, ties_to_even=self.habits.ties_to_even)

        if isinstance(value, np.ndarray):
            return np.array([rounded(number) for number in value.tolist()])
        return np.float64(rounded(value))

    def route(self, part: Part) -> tuple[str, ...]:
        """The formulas behind a part's answer."""
        asked = dict.fromkeys(box.step for box in part.boxes)
        steps = [*asked, *sorted({need for step in asked for need in self.needs.get(step, ())})]
        routes = self.habits.routes
        return tuple(f"{step.name} = {routes[step]}" for step in steps if step in routes)
