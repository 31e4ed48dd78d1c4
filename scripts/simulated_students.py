"""Simulated students, who know the textbook and their own sheet, and nothing of drills."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from random import Random
from typing import Any

from textbook_routes import ROUTES, SLIPS

FULL = 12  # the decimals of a calculator
PANEL = 12  # two-decimal students, whose range of answers a guess must lie outside
STUCK = (ArithmeticError, ValueError, TypeError)  # a division by 0, or the root of a negative
NEVER_NEGATIVE = ("ss_x", "sd_x", "ss_resid", "rse", "se_slope", "f", "r2")


@dataclass(frozen=True)
class Sheet:
    x: list[float]
    y: list[float]
    asks: list[str]  # "slope", "residual@3", in the order asked

    @property
    def steps(self) -> list[str]:
        return [ask.partition("@")[0] for ask in self.asks]

    def pick(self, step: str) -> float:
        return next((float(a.partition("@")[2]) for a in self.asks if a.startswith(f"{step}@")), 1)


@dataclass(frozen=True)
class Habits:
    routes: dict[str, str]
    decimals: tuple[int, ...] = (FULL,)  # one is drawn at each rounding
    keystrokes: bool = False  # rounds after every operation, as well as each named result
    reuse: float = 0  # the chance of going on from an answer as typed, not from memory
    ties: str = ROUND_HALF_UP
    extra: int = 0  # decimals typed beyond those asked
    seed: int = 0

    def __str__(self) -> str:
        kept = "/".join("full" if each == FULL else str(each) for each in self.decimals)
        return f"{kept} dp" + (", every keystroke" if self.keystrokes else "")


@dataclass(frozen=True)
class Answer:
    ask: str
    typed: str
    value: float
    key: float
    role: str  # honest, slip, slip again, carried, wild guess, near miss; "" if none of these
    route: str
    habits: str
    slip: str


def decimals_asked(step: str) -> int:
    return 3 if step.startswith("p_") else 2


def to_places(value: float, decimals: int, ties: str = ROUND_HALF_UP) -> float:
    return float(Decimal(f"{value:.13g}").quantize(Decimal(1).scaleb(-decimals), ties))


def _keystroke(operation: Callable[[float, float], float], flipped: bool = False) -> Any:
    def press(self: "Figure", other: float) -> "Figure":
        pair = (float(other), float(self)) if flipped else (float(self), float(other))
        return self.paper.figure(operation(*pair), self.paper.habits.keystrokes)

    return press


class Figure(float):
    """A number on a student's calculator."""

    paper: "Paper"
    __add__ = __radd__ = _keystroke(operator.add)
    __mul__ = __rmul__ = _keystroke(operator.mul)
    __sub__, __rsub__ = _keystroke(operator.sub), _keystroke(operator.sub, flipped=True)
    __truediv__ = _keystroke(operator.truediv)
    __rtruediv__ = _keystroke(operator.truediv, flipped=True)
    __pow__ = _keystroke(math.pow)

    def __abs__(self) -> "Figure":
        return self.paper.figure(abs(float(self)), False)


class Circular(Exception):
    """The routes chosen need each other's results."""


class Paper:
    """One student's working. Each result is worked out when first needed."""

    def __init__(self, sheet: Sheet, habits: Habits, slip: str = "") -> None:
        self.habits, self.slip, self.random = habits, slip, Random(habits.seed)
        self.x0, self.row = sheet.pick("predict"), int(sheet.pick("residual")) - 1
        rows = len(sheet.x)
        self.other_row = (self.row + 1 + habits.seed % (rows - 1)) % rows
        self.results: dict[str, Any] = {
            "n": self.figure(rows, False),
            "x": [self.figure(each, False) for each in sheet.x],
            "y": [self.figure(each, False) for each in sheet.y],
        }
        self.sources: dict[str, set[str]] = {}  # every result that went into each
        self.open: list[str] = []

    def figure(self, value: float, written: bool) -> Figure:
        """Written down, a number keeps the student's decimals and two significant digits."""
        if written and value % 1 and (kept := self.random.choice(self.habits.decimals)) < FULL:
            kept = max(kept, 1 - math.floor(math.log10(abs(value))))
            value = to_places(value, kept, self.habits.ties)
        figure = Figure(value)
        figure.paper = self
        return figure

    def work(self, step: str) -> Any:
        if step in self.open:
            raise Circular
        spoilt, wrong = SLIPS.get(self.slip, ("", None))
        self.open.append(step)
        self.sources[step] = set()
        try:
            route = ROUTES[step][self.habits.routes[step]]
            return (wrong if wrong and step == spoilt else route)(self)
        finally:
            self.open.pop()

    def __getitem__(self, step: str) -> Any:
        if step not in self.results:
            value = self.work(step)
            self.results[step] = (
                [self.figure(float(each), True) for each in value]
                if isinstance(value, list)
                else self.figure(float(value), step != "t_critical")
            )
        if self.open:
            self.sources[self.open[-1]] |= {step, *self.sources.get(step, ())}
        return self.results[step]

    __getattr__ = __getitem__

    def answer(self, step: str, guess: float | None = None) -> tuple[float, float]:
        """The value worked out and the value typed; NaN if the student is stuck."""
        try:
            value = float(self.work(step)) if guess is None else guess
            typed = to_places(value, decimals_asked(step) + self.habits.extra, self.habits.ties)
        except STUCK:
            return math.nan, math.nan
        # An answer too small to show two significant digits is not one to go on from.
        reused = self.random.random() < self.habits.reuse and abs(typed) >= 0.1
        self.results[step] = self.figure(typed if reused else value, not reused)
        return value, typed


def unrounded(sheet: Sheet, habits: Habits, slip: str = "") -> dict[str, float]:
    paper = Paper(sheet, _exact(habits), slip)
    return {step: paper.answer(step)[0] for step in sheet.steps}


def _exact(habits: Habits) -> Habits:
    return Habits(habits.routes | {"t_critical": "software"}, seed=habits.seed)


def draw_habits(random: Random) -> Habits:
    while True:
        habits = Habits(
            routes={step: random.choice(list(routes)) for step, routes in ROUTES.items()},
            decimals=random.choice([(2,), (2,), (3,), (4,), (FULL,), (2, 3), (2, 3, 4, FULL)]),
            keystrokes=random.random() < 0.4,
            reuse=random.choice([0, 0.5, 1, 1]),
            ties=random.choice([ROUND_HALF_UP, ROUND_HALF_UP, ROUND_HALF_EVEN]),
            extra=random.choice([0] * 8 + [1, 2]),
            seed=random.getrandbits(32),
        )
        if not _is_circular(habits.routes):
            return habits


def _is_circular(routes: dict[str, str]) -> bool:
    paper = Paper(Sheet([1, 2, 4], [1, 3, 4], []), Habits(routes))
    try:
        for step in ("r2", "ss_model", "ss_resid"):
            paper[step]
    except Circular:
        return True
    return False


def _same(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-7, abs_tol=1e-9)


def _carries(step: str, typed: float) -> bool:
    """An impossible answer, or one that makes what follows trivial, earns nothing later."""
    if step in ("r", "r2") and abs(typed) >= 1:
        return False
    zero = 10.0 ** -decimals_asked(step) / 2
    return typed >= zero if step in NEVER_NEGATIVE else abs(typed) >= zero


def _follows(sheet: Sheet, habits: Habits, step: str, values: dict[str, float]) -> bool:
    """Whether a faultless student, handed the earlier answers, gets this one."""
    paper = Paper(sheet, _exact(habits))
    for earlier in sheet.steps[: sheet.steps.index(step)]:
        paper.answer(earlier, values[earlier])
    return _same(paper.answer(step)[0], values[step])


def sit(
    sheet: Sheet, habits: Habits, slip: str = "", guess: tuple[str, float, str] = ("", 0, "")
) -> list[Answer]:
    """Answer every part, with a slip or with a guess (its step, value and kind), or neither."""
    paper, keys = Paper(sheet, habits, slip), unrounded(sheet, habits)
    slipped = unrounded(sheet, habits, slip) if slip else keys
    spoilt = SLIPS[slip][0] if slip else guess[0]
    wrong: dict[str, float] = {}
    answers = []
    for ask, step in zip(sheet.asks, sheet.steps, strict=True):
        value = paper.answer(step, guess[1] if step == guess[0] else None)[1]
        used = paper.sources.get(step, set())
        if math.isnan(value) or math.isnan(slipped[step]):
            role = ""
        elif step == guess[0]:
            role = guess[2]
        elif spoilt not in {step, *used}:
            role = "honest"
        elif any(not _carries(each, wrong[each]) for each in used & wrong.keys()):
            role = ""
        elif slip and not _follows(sheet, habits, step, slipped):
            role = "" if _same(slipped[step], keys[step]) else "slip again" if wrong else "slip"
        else:
            role = "carried" if used & wrong.keys() else ""
        if role != "honest" and not (slip and _same(slipped[step], keys[step])):
            wrong[step] = value
        route = " ← ".join(
            f"{each}={habits.routes[each]}"
            for each in (step, *sorted(used - {*sheet.steps}))
            if len(ROUTES.get(each, ())) > 1
        )
        typed = _typed(step, value, habits.extra)
        answers.append(Answer(ask, typed, value, keys[step], role, route, str(habits), slip))
    return answers


def _typed(step: str, value: float, extra: int) -> str:
    if step.startswith("p_") and value < 0.001:
        return "p < .001"
    return "" if math.isnan(value) else f"{value:z.{decimals_asked(step) + extra}f}"


def honest(sheet: Sheet, random: Random) -> list[Answer]:
    return sit(sheet, draw_habits(random))


def slipper(sheet: Sheet, random: Random) -> list[Answer]:
    """One slip, drawn from those that change an answer on this student's routes."""
    habits = draw_habits(random)
    while True:
        try:
            answers = sit(sheet, habits, random.choice(list(SLIPS)))
        except Circular:
            continue
        if any(answer.role == "slip" for answer in answers):
            return answers


def guesser(sheet: Sheet, random: Random) -> list[Answer]:
    """One arbitrary answer, apart from those that honest students reach, and then carried on."""
    panel = [
        Paper(sheet, replace(draw_habits(random), decimals=(2,), extra=0)) for _ in range(PANEL)
    ]
    habits = replace(draw_habits(random), extra=0)
    reached = {step: [paper.answer(step)[1] for paper in panel] for step in sheet.steps}
    keys, kind = unrounded(sheet, habits), random.choice(["wild guess", "near miss"])
    while True:
        step = random.choice(sheet.steps)
        near = 1 + random.choice([-1, 1]) * random.uniform(0.02, 0.08)
        factor = near if kind == "near miss" else random.uniform(0.2, 3)
        value = to_places(keys[step] * factor, decimals_asked(step))
        fair = [keys[step], *(each for each in reached[step] if not math.isnan(each))]
        unit = 10.0 ** -decimals_asked(step)
        if not min(fair) - 1.5 * unit < value < max(fair) + 1.5 * unit:
            return sit(sheet, habits, guess=(step, value, kind))


def late_guesser(sheet: Sheet, random: Random) -> list[Answer]:
    """A slipper who then guesses a later part, which follow-through should not credit."""
    answers = slipper(sheet, random)
    first = next(place for place, answer in enumerate(answers) if answer.role == "slip")
    answers = [replace(answer, role="") for answer in answers]
    if later := range(first + 1, len(answers)):
        own = answers[place := random.choice(later)]
        value = to_places(own.key * random.uniform(0.2, 3), decimals_asked(own.ask))
        if abs(value - own.key) > 0.1 * abs(own.key) + 0.01 and abs(value - own.value) > 0.011:
            typed = _typed(own.ask, value, 0)
            answers[place] = replace(own, typed=typed, value=value, role="late guess")
    return answers
