"""Guess the correlation: a game for the eye."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np

from drills.answers.reading import Unreadable, read_number
from drills.errors import counted
from drills.exercise import Variable
from drills.formulas import Facts
from drills.plots import Figure, figures
from drills.rounding import fixed, rounded, signed
from drills.simulation import Design, Scale, draw
from drills.tutor.progress_store import Guess
from drills.tutor.screen import Leave, Prompt
from drills.tutor.session import Session

LIVES = 3
CLOSE, SPOT_ON = 0.15, 0.05
POINTS = 40
HINT = "Rising points mean a positive r, falling ones a negative r. A tight band is near 1 or −1."


@dataclass
class Game:
    lives: int = LIVES
    streak: int = 0
    guesses: list[Guess] = field(default_factory=list)

    def play(self, r: float, guess: float) -> str:
        """Score a guess, and say how it went."""
        miss = float(rounded(abs(guess - r), 2))
        self.streak = self.streak + 1 if miss <= CLOSE else 0
        self.guesses.append(Guess(r, guess, self.streak))
        if miss > CLOSE:
            self.lives -= 1
            slope = f" The points {'rise' if r > 0 else 'fall'}." if r * guess < 0 else ""
            return f"Off by {fixed(miss, 2)}: one life lost.{slope}"
        if miss <= SPOT_ON and self.lives < LIVES:
            self.lives += 1
            return "Spot on! You win a life back."
        return "Spot on!" if miss <= SPOT_ON else "Close!"


def cloud(rng: np.random.Generator) -> tuple[Figure, float]:
    """A scatterplot, and its r to two decimals."""
    scale = Scale(50, 10, decimals=1)
    target = float(rounded(rng.uniform(-0.97, 0.97), 2))
    columns = dict(
        zip("xy", draw(Design(POINTS, (target,), (scale, scale)), rng).columns, strict=True)
    )
    figure = figures("scatter", columns, [{name: Variable(name, 1) for name in columns}])[0]
    return replace(figure, caption=""), float(rounded(Facts(columns)["r"], 2)[0, 0])


def guess_the_correlation(session: Session) -> None:
    screen, game = session.screen, Game()
    record = max((each.streak for each in session.store.guesses), default=0)
    rng = np.random.default_rng(session.seed % 2**64)
    screen.say(f"Guess r for simulated data. A miss of more than {CLOSE} costs a life.")
    with suppress(Leave, KeyboardInterrupt):
        while game.lives and len(game.guesses) != session.count:
            figure, r = cloud(rng)
            screen.present([figure])
            prompt = Prompt(
                text=f"Round {len(game.guesses) + 1}. Lives: {game.lives}. Streak: {game.streak}. "
                "What is r, from −1 to 1?",
                label="r = ",
                commands=("hint", "skip", "quit"),
                visual=True,
                deadline=session.deadline,
            )
            if (guess := _guess(session, prompt)) is None:
                screen.say(f"Skipped. The true r was {_signed(r)}.", "quiet")
                continue
            told = f"You said {_signed(guess)}; the true r is {_signed(r)}. {game.play(r, guess)}"
            session.store.record_guess(game.guesses[-1])
            screen.say(told, "good" if game.streak else "warn", "✓ " if game.streak else "✗ ")
    with suppress(Leave, KeyboardInterrupt):
        screen.say()
        screen.say(_summary(game, record), "title")


def _signed(r: float) -> str:
    return signed(fixed(r, 2))


def _guess(session: Session, prompt: Prompt) -> float | None:
    while True:
        command, typed = session.read(prompt, ("hint", "skip"))
        if command == "skip":
            return None
        with suppress(Unreadable):
            if not command and abs(guess := read_number(typed).meanings[0][0]) <= 1:
                return guess
        session.screen.say(HINT if command else "Type a number from −1 to 1, such as −0.4.", "hint")


def _summary(game: Game, record: int) -> str:
    if not game.guesses:
        return "Stopped before any guesses. Come back whenever you like."
    best = max(each.streak for each in game.guesses)
    miss = fmean(abs(each.guess - each.r) for each in game.guesses)
    standing = ", a new record!" if best > record else f" (your record is {record})."
    return (
        f"{'No lives left. ' * (not game.lives)}Summary: {counted(len(game.guesses), 'round')}, "
        f"off by {fixed(miss, 2)} on average. Best streak: {best}"
        + (standing if best or record else ".")
    )
