"""The papers handed in for one sheet, with the truth about each answer."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from study import mistakes
from study.paper import MISTAKE, NO_MISTAKE, Entry, Habits, Mistake, Paper
from study.sheets import ALL_DECIMALS, SMALLEST_P, Box, Part, Sheet, Step

PANEL = 60  # honest students, between whose answers a value is not wrong at all
TRIES = 15  # at a mistake that shows in some answer
MISCOPY_DIGITS = 4
UNROUNDED = 8  # extra decimals typed
DECIMALS = [(2,), (2,), (3,), (4,), (ALL_DECIMALS,), (2, 3), (2, 3, 4, ALL_DECIMALS)]
WITHIN_ONE = (
    "r",
    "r2",
    "beta",
    "spearman",
    "semipartial_r",
    "semipartial_r2",
    "r2_change",
    "leverage",
)
POSITIVE = ("ss_", "sd_", "se_", "ms_", "df_", "rse", "r2", "f2", "sum_d2", "rank_", "t_critical")
POSITIVE += ("leverage", "tolerance", "growth_factor")

Draw = Callable[[Paper, Random], Mistake | None]


@dataclass(frozen=True)
class Answer:
    part: Part
    typed: str
    values: tuple[float, ...]
    role: str  # honest, carried, a mistake's role, or "" for an answer that no measure counts
    mistake: Mistake
    habits: str
    route: tuple[str, ...]


@dataclass(frozen=True)
class Guess:
    role: str
    kind: str
    part: Part
    box: Box
    value: float


def draw_habits(random: Random) -> Habits:
    return Habits(
        seed=random.getrandbits(32),
        decimals=random.choice(DECIMALS),
        keystrokes=random.random() < 0.4,
        reuse=random.choice([0, 0.5, 1, 1]),
        ties_to_even=random.random() < 1 / 3,
        extra=random.choice([0] * 8 + [1, 2]),
    )


def check_keys(sheet: Sheet) -> None:
    """Some route, unrounded, must give each key. Routes through rounded givens may differ."""
    unmatched = {box for part in sheet.parts for box in part.boxes}
    for seed in range(200):
        paper = Paper(sheet, Habits(seed, extra=UNROUNDED))
        for part in sheet.parts:
            for box, entry in zip(part.boxes, paper.answer(part) or (), strict=False):
                if _is_same(entry.value, box.key):
                    unmatched.discard(box)
        if not unmatched:
            return
    raise AssertionError(f"No textbook route gives these keys of {sheet.problem}: {unmatched}")


class Students:
    """All who answer one sheet."""

    def __init__(self, sheet: Sheet, random: Random) -> None:
        self.sheet, self.random = sheet, random
        self.reached = {box: [box.as_asked(box.key)] for part in sheet.parts for box in part.boxes}
        for member in range(PANEL):
            habits = draw_habits(random)
            # Those who keep two decimals land furthest out, so half of the panel do.
            self.right_paper(replace(habits, decimals=(2,)) if member % 2 else habits)

    def right_paper(self, habits: Habits) -> Paper:
        """A faultless paper, whose answers join those that honest students reach."""
        paper = Paper(self.sheet, habits)
        for part in self.sheet.parts:
            for box, entry in zip(part.boxes, paper.answer(part) or (), strict=False):
                self.reached[box].append(box.as_asked(entry.value))
        return paper

    def is_wrong(self, box: Box, value: float) -> bool:
        return not min(self.reached[box]) <= box.as_asked(value) <= max(self.reached[box])

    def papers(self) -> Iterator[list[Answer]]:
        """One paper in each role that the sheet allows."""
        miscopy = partial(mistakes.miscopy, kind=self.random.choice(mistakes.MISCOPIES))
        kinds = (mistakes.slip, miscopy, mistakes.wrong_figure, mistakes.arithmetic)
        papers = [
            self.sit(draw_habits(self.random)),
            *(self.with_mistake(kind) for kind in kinds),
            self.with_guess(),
            self.with_mistake(mistakes.slip, then_guess=True),
        ]
        return filter(None, papers)

    def with_mistake(self, draw: Draw, *, then_guess: bool = False) -> list[Answer] | None:
        """A paper with a mistake that makes some answer wrong."""
        for _ in range(TRIES):
            habits, seed = draw_habits(self.random), self.random.getrandbits(32)
            if not (mistake := draw(self.right_paper(habits), Random(seed))):
                continue
            answers = self.sit(habits, mistake)
            shown = next((at for at, own in enumerate(answers) if own.role == mistake.role), None)
            if shown is None or self.is_harmless(draw, seed, habits, shown):
                continue
            if not then_guess:
                return answers
            if guess := self.guess("guess after a slip", answers[shown + 1 :]):
                answers = self.sit(habits, mistake, guess)
                return [a if a.role == guess.role else replace(a, role="") for a in answers]
        return None

    def is_harmless(self, draw: Draw, seed: int, habits: Habits, part: int) -> bool:
        """Whether, unrounded, that answer is unchanged, as a positive r is by a lost sign."""
        exact = Habits(habits.seed, extra=UNROUNDED, routes=habits.routes)
        mistake = draw(self.right_paper(exact), Random(seed)) or NO_MISTAKE
        right, wrong = (self.sit(exact, made)[part].values for made in (NO_MISTAKE, mistake))
        return bool(wrong) and all(map(_is_same, right, wrong))

    def with_guess(self) -> list[Answer] | None:
        habits = draw_habits(self.random)
        guess = self.guess("guess", self.sit(habits))
        return self.sit(habits, guess=guess) if guess else None

    def guess(self, role: str, among: list[Answer]) -> Guess | None:
        """A wrong value for one box: the key times 0.2 to 3, or 2% to 8% off."""
        random, answers = self.random, [answer for answer in among if answer.values]
        kind = random.choice(["wild guess", "near miss"])
        for _ in range(TRIES if answers else 0):
            answer = random.choice(answers)
            box, worked = random.choice(list(zip(answer.part.boxes, answer.values, strict=True)))
            near = 1 + random.choice([-1, 1]) * random.uniform(0.02, 0.08)
            value = box.as_asked(
                box.key * (near if kind == "near miss" else random.uniform(0.2, 3))
            )
            if self.is_wrong(box, value) and value != box.as_asked(worked):
                return Guess(role, kind, answer.part, box, value)
        return None

    def sit(
        self, habits: Habits, mistake: Mistake = NO_MISTAKE, guess: Guess | None = None
    ) -> list[Answer]:
        """Answer every part. The first wrong answer takes the mistake's role."""
        paper, answers = Paper(self.sheet, habits, mistake), []
        carrying: set[Step] = set()  # wrong answers that later ones can follow from
        has_shown = False
        cause = Mistake(guess.role, guess.kind, mistake.label) if guess else mistake
        for part in self.sheet.parts:
            guessed = {guess.box: guess.value} if guess and guess.part is part else {}
            entries = paper.answer(
                part,
                digits=MISCOPY_DIGITS if mistake.copied and not has_shown else 0,
                guess=guessed,
            )
            typed = dict(zip(part.boxes, entries or (), strict=False))
            rests_on = {step for entry in typed.values() for step in entry.rests_on}
            wrong = [box for box, entry in typed.items() if self.is_wrong(box, entry.value)]
            if not entries or (rests_on and not wrong):
                role = ""
            elif not rests_on:
                role = "honest"
            elif guess and guessed:
                role = guess.role
            elif not has_shown:
                role = mistake.role
            else:
                role = "carried" if MISTAKE not in rests_on and rests_on <= carrying else ""
            if rests_on and wrong:
                has_shown = True
                carrying |= {box.step for box in wrong if _carries(box, typed[box].value)}
            text = part.typed([_text(*pair) for pair in typed.items()]) if entries else ""
            values = tuple(entry.value for entry in typed.values())
            answers.append(Answer(part, text, values, role, cause, str(habits), paper.route(part)))
        return answers


def _is_same(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-8)


def _carries(box: Box, value: float) -> bool:
    """An impossible answer, or one that makes what follows trivial, earns nothing later."""
    name, value = box.step.name, box.as_asked(value) / box.scale
    if name in WITHIN_ONE and abs(value) >= 1:
        return False
    if name.startswith("vif"):
        return value > 1
    return value > 0 if name == "f" or name.startswith(POSITIVE) else value != 0


def _text(box: Box, entry: Entry) -> str:
    if box.is_p and 0 <= entry.value < SMALLEST_P:
        return "< .001"
    return f"{entry.value:z.{entry.decimals}f}"
