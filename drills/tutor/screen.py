"""What the modes say and ask, and the plain screen that pipes and screen readers get."""

import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from drills.documents import Block, Paragraph
from drills.documents.blocks import Section
from drills.errors import printable
from drills.formulas.styled_text import plain
from drills.plots import Figure
from drills.plots.description import alt_text
from drills.writers.terminal import lines, wrapped

Tone = Literal["", "title", "good", "warn", "hint", "quiet"]
WIDEST = 100  # longer lines of text are hard to read


class Leave(Exception):
    """The student typed quit, or the input ended."""


class TimeUp(Leave):
    pass


@dataclass(frozen=True, kw_only=True)
class Prompt:
    text: str
    label: str  # stands before what is typed
    options: Sequence[tuple[str, str]] = ()
    notes: Sequence[str] = ()  # lines under the text
    commands: Sequence[str] = ()
    status: str = ""
    so_far: Sequence[str] = ()  # earlier results, which this question may need
    visual: bool = False  # the answer may have to be read from the plot
    deadline: float | None = None  # on the clock of time.monotonic
    takes_empty: bool = False  # Enter alone is an answer
    preview: Callable[[str], str] | None = field(default=None, compare=False)  # of what is typed


class Screen(Protocol):
    def write(self, rows: Sequence[str], tone: Tone = "") -> None: ...

    def pages(self, sections: Sequence[Section]) -> list[list[str]]:
        """The rows of each screenful."""

    def say(self, text: str = "", tone: Tone = "", first: str = "") -> None:
        """A paragraph. Its later lines are indented as far as `first`."""

    def show(self, blocks: Sequence[Block]) -> None: ...

    def present(self, blocks: Sequence[Block]) -> None:
        """The story, data and plots that the next prompts are about."""

    def ask(self, prompt: Prompt) -> str:
        """A line as typed. Raises Leave at the end of input."""

    def pause(self, text: str) -> str:
        """Wait until the student has read what is there, where it would otherwise scroll away."""


def asking_lines(prompt: Prompt, width: int) -> list[str]:
    return wrapped(plain(prompt.text), width)


def question_lines(prompt: Prompt, width: int) -> list[str]:
    """Short options share a line."""
    options = [printable(f"{letter}) {plain(text)}") for letter, text in prompt.options]
    pitch = max(map(len, options), default=0) + 3
    across = max((width - 2) // pitch, 1)
    if across == 1:
        rows = [line for each in options for line in wrapped(each, width, "  ", "     ")]
    else:
        rows = [
            "  " + "".join(each.ljust(pitch) for each in options[start : start + across]).rstrip()
            for start in range(0, len(options), across)
        ]
    notes = [line for note in prompt.notes for line in wrapped(plain(note), width, "  ")]
    return [*asking_lines(prompt, width), *notes, *rows]


class Plain:
    """Lines in, lines out, and no escape codes."""

    def __init__(self) -> None:
        self._asked: Prompt | None = None
        self._has_listed_commands = False

    @property
    def width(self) -> int:
        return max(min(shutil.get_terminal_size().columns, WIDEST) - 1, 20)

    def write(self, rows: Sequence[str], tone: Tone = "") -> None:
        print(*rows, sep="\n", flush=True)

    def pages(self, sections: Sequence[Section]) -> list[list[str]]:
        blocks = [it for heading, own in sections for it in (Paragraph(plain(heading)), *own)]
        return [lines([block for block in blocks if block != Paragraph("")], self.width)]

    def say(self, text: str = "", tone: Tone = "", first: str = "") -> None:
        self.write(wrapped(plain(text), self.width, first) or [""], tone)

    def show(self, blocks: Sequence[Block]) -> None:
        self.write(lines(blocks, self.width))

    def present(self, blocks: Sequence[Block]) -> None:
        described = [Paragraph(alt_text(each)) for each in blocks if isinstance(each, Figure)]
        self._asked = None
        if blocks:
            self.show([*blocks, *described])

    def ask(self, prompt: Prompt) -> str:
        if not (self._has_listed_commands or prompt.takes_empty):
            self._has_listed_commands = True
            self.say()
            self.say(f"In place of an answer you can type: {', '.join(prompt.commands)}.")
        if prompt != self._asked:
            self._asked = prompt
            self.write(["", *asking_lines(prompt, self.width)])
            for note in prompt.notes:
                self.say(note, first="  ")
            for letter, text in prompt.options:
                self.say(text, first=f"  {letter}) ")
        print(prompt.label, end="", flush=True)
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            self.write([printable(line.strip()[: self.width])])
        if not line:
            raise Leave
        return line

    def pause(self, text: str) -> str:
        return ""
