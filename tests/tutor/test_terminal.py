"""The whole command, through a pipe and through a pseudo-terminal of 80 by 24."""

import os
import re
import subprocess
import sys

import pytest

from drills.tutor.progress_store import ProgressStore, progress_file

QUIZ = ["-m", "drills", "quiz", "regression-by-hand", "--seed", "1"]


class Terminal:
    def __init__(self, *options, **variables):
        import pexpect
        import pyte

        self.screen, self.raw = pyte.Screen(80, 24), ""
        self.stream = pyte.Stream(self.screen)
        env = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.child = pexpect.spawn(
            sys.executable,
            [*QUIZ, *options],
            env=env | {"TERM": "xterm"} | variables,
            dimensions=(24, 80),
            encoding="utf-8",
        )

    def shows(self, *texts):
        """Wait until all of these are on the screen together."""
        while not all(text in "\n".join(self.screen.display) for text in texts):
            self.raw += (chunk := self.child.read_nonblocking(65536, timeout=30))
            self.stream.feed(chunk)

    def enter(self, line, *texts):
        self.child.send(f"{line}\r")
        self.shows(*texts, "Or type")


@pytest.fixture
def terminal():
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    opened = []
    yield lambda *options, **variables: opened.append(Terminal(*options, **variables)) or opened[-1]
    for each in opened:
        each.child.close(force=True)


def test_hint_slip_retry_steps_kill_and_resume(terminal, hand):
    quiz = terminal()
    quiz.shows("Problem 1 of 1", "y: ", "┤", "(a) r =", "Or type")
    quiz.enter("hint", "Hint 1 of 3")
    quiz.enter("\x1b[A", "Hint 2 of 3", ", x ", ", y ")  # the up arrow; the data stays in view
    quiz.enter(f"{hand.r**2:.2f}", "this slip")
    quiz.enter("steps", "Step 1 of 5")
    quiz.child.send(f"{sum(hand.x):g}/10")
    quiz.shows(f"\n= {hand.mean_x:g} ")
    quiz.enter("", "Step 2 of 5")
    quiz.enter("skip", "Now for (a)")
    quiz.enter(f"{hand.r:.2f}", "(b) b₁ =", "So far")
    quiz.child.kill(9)
    quiz.child.wait()

    quiz = terminal(NO_COLOR="1")
    quiz.shows("(a) r =", "Or type")
    assert "Welcome" not in quiz.raw
    quiz.enter(f"{hand.r:.2f}", "(b) b₁ =")
    quiz.child.sendintr()
    quiz.shows("Summary: 1 of 1 part right", "progress is saved")
    assert quiz.child.wait() == 0
    assert not re.search(r"\x1b\[[\d;]*[1-9][\d;]*m", quiz.raw)
    assert [(each.tries, each.hints) for each in ProgressStore(progress_file()).answers] == [
        (2, 2),
        (1, 0),
    ]


def test_the_clock_ends_an_exam_that_is_left_alone(terminal):
    quiz = terminal("--mode", "exam", "--minutes", "0.01")
    quiz.shows("Time is up", "Summary: 0 of")
    assert quiz.child.wait() == 0


def test_piped_lines(hand):
    typed = f"\ufeff{hand.r:.2f}\r\n\x1b[2J\n{hand.slope:.2f}".encode()
    done = subprocess.run([sys.executable, *QUIZ], input=typed, capture_output=True, check=True)
    said = done.stdout.decode()
    assert "Summary: 2 of 2 parts right" in said
    assert "\x1b" not in said
    assert not done.stderr
