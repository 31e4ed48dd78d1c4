"""The screen of a real terminal.

What is said scrolls up as usual. Under it, the problem's data and the question are drawn afresh
for every prompt and rubbed out afterwards, so they are always in view and never pile up.
"""

import os
import shutil
from collections.abc import Callable, Sequence
from functools import cache
from math import ceil
from time import monotonic

from prompt_toolkit import Application, print_formatted_text
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import FormattedText, StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from rich.cells import cell_len

from drills.documents import Block, Paragraph
from drills.documents.blocks import Section
from drills.errors import printable
from drills.plots import Figure
from drills.tutor.commands import command_of
from drills.tutor.layout import fitted
from drills.tutor.screen import Leave, Plain, Prompt, TimeUp, Tone, question_lines
from drills.writers.terminal import lines, wrapped
from drills.writers.topic_lessons import screens

_STYLES = {
    "": "",
    "title": "bold",
    "good": "ansigreen",
    "warn": "ansiyellow",
    "hint": "ansicyan",
    "quiet": "ansibrightblack",
}
FRAME = 4  # rows: a rule above the data and one below, the answer, and the commands


def _rule(results: Sequence[str], width: int) -> str:
    """A line across the screen that holds as many of the latest results as fit."""
    latest = list(dict.fromkeys(results))
    texts = (f"── So far: {',  '.join(latest[start:])} " for start in range(len(latest)))
    text = printable(next((each for each in texts if cell_len(each) <= width), ""))
    return text + "─" * (width - cell_len(text))


class Live(Plain):
    def __init__(self) -> None:
        super().__init__()
        # Nothing here needs the cursor's position, and not every terminal reports it.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._styles = dict.fromkeys(_STYLES, "") if os.environ.get("NO_COLOR") else _STYLES
        self._history = InMemoryHistory()
        self._blocks: Sequence[Block] = ()
        self._seen = False  # whether all of the blocks have been on the screen
        self._unread = 0  # rows written since the student last pressed Enter

    @property
    def height(self) -> int:
        return max(shutil.get_terminal_size().lines, 8)

    def write(self, rows: Sequence[str], tone: Tone = "") -> None:
        """A screenful at a time, broken at an empty line where there is one."""
        while len(rows) > (room := self.height - 1 - self._unread):
            breaks = [place for place, row in enumerate(rows[: room + 1]) if place and not row]
            fits_whole = len(rows) < self.height and self._unread > 2
            cut = 0 if fits_whole else max(breaks, default=room)
            self._print(rows[:cut], tone)
            self.pause("Enter for more")
            rows = rows[cut:]
        self._print(rows, tone)

    def _print(self, rows: Sequence[str], tone: Tone) -> None:
        if rows:
            text = FormattedText([(self._styles[tone], "\n".join(rows))])
            print_formatted_text(text, include_default_pygments_style=False)
            self._unread += len(rows)

    def pages(self, sections: Sequence[Section]) -> list[list[str]]:
        return screens(sections, self.width, self.height - 2)

    def show(self, blocks: Sequence[Block]) -> None:
        """Plots alone get the whole screen."""
        plots = all(isinstance(each, Figure) for each in blocks)
        large = fitted(blocks, self.width, self.height - 2) if plots else None
        self.write(large or lines(blocks, self.width))

    def present(self, blocks: Sequence[Block]) -> None:
        self._blocks, self._seen = blocks, False

    def pause(self, text: str) -> str:
        typed = self._read(list, f"── {text} ── ", "quiet")
        if command_of(typed).name == "quit":
            raise Leave
        return typed

    def ask(self, prompt: Prompt) -> str:
        self._make_room(prompt)
        self._asked, self._seen = prompt, True

        @cache
        def above(width: int, _height: int) -> StyleAndTextTuples:
            layout, question = self._exhibits(prompt), question_lines(prompt, width)
            asked = len(wrapped(prompt.text, width))
            rows = [
                *[("quiet", "─" * width)] * bool(layout),
                *(("", row) for row in layout),
                ("quiet", _rule(prompt.so_far, width)),
                *(("title" * (place < asked), row) for place, row in enumerate(question)),
            ]
            return [(self._styles[tone], row + "\n") for tone, row in rows]

        typed = self._read(lambda: above(self.width, self.height), prompt.label, "", prompt)
        self.say(typed.strip()[: self.width], first=prompt.label)
        return typed

    def _room(self, prompt: Prompt) -> int:
        return self.height - self._unread - FRAME - len(question_lines(prompt, self.width))

    def _views(self, prompt: Prompt) -> list[Sequence[Block]]:
        """What to keep in view, from all of it to the least that is of use."""

        def without(*kinds: type) -> list[Block]:
            return [each for each in self._blocks if not isinstance(each, kinds)]

        plots = [each for each in self._blocks if isinstance(each, Figure)]
        views: list[Sequence[Block]]
        if plots and (prompt.visual or not without(Paragraph, Figure)):
            views = [without(Paragraph), plots, without(Figure), without(Paragraph, Figure)]
        else:
            views = [without(Figure), without(Paragraph, Figure)]
        return [each for each in [self._blocks, *views] if each]

    def _exhibits(self, prompt: Prompt) -> list[str]:
        layouts = (fitted(view, self.width, self._room(prompt)) for view in self._views(prompt))
        return next(filter(None, layouts), [])

    def _make_room(self, prompt: Prompt) -> None:
        """Let the student read first, if a new question and its data would push that away."""

        def fits(views: Sequence[Sequence[Block]], room: int) -> bool:
            return not views or any(fitted(view, self.width, room) for view in views)

        views = self._views(prompt)
        if not self._seen and not fits(views[:1], self._room(prompt)):
            if not fits(views[:1], self._room(prompt) + self._unread):
                alone = fitted(self._blocks, self.width, self.height - 1 - self._unread)
                self.write(alone or lines(self._blocks, self.width))
            self.pause("Enter for the question")
        room, wanted = self._room(prompt), views[:3]
        better_alone = not fits(wanted, room) and fits(wanted, room + self._unread)
        if self._unread and (room < -1 or (prompt != self._asked and better_alone)):
            self.pause("Enter to go on")

    def _read(
        self,
        above: Callable[[], StyleAndTextTuples],
        label: str,
        tone: Tone,
        prompt: Prompt | None = None,
    ) -> str:
        keys, buffer = KeyBindings(), Buffer(history=self._history, multiline=False)

        @keys.add("enter")
        def _accept(event: KeyPressEvent) -> None:
            buffer.append_to_history()
            event.app.exit(result=buffer.text)

        @keys.add("c-c")
        @keys.add("<sigint>")
        @keys.add("c-d", filter=Condition(lambda: not buffer.text))
        def _leave(event: KeyPressEvent) -> None:
            event.app.exit(exception=Leave)

        def top() -> StyleAndTextTuples:
            *rows, (style, last, *_) = above()
            return [*rows, (style, last.rstrip("\n"))]

        def below() -> StyleAndTextTuples:
            return [(self._styles["quiet"], self._footer(prompt, buffer.text))] if prompt else []

        def watch_clock(app: Application[str]) -> None:
            if prompt and prompt.deadline and monotonic() > prompt.deadline and not app.is_done:
                app.exit(exception=TimeUp)

        entry = BufferControl(buffer, input_processors=[BeforeInput(label, self._styles[tone])])
        windows = [Window(entry, wrap_lines=True, dont_extend_height=True)]
        if prompt:
            first, last = (
                Window(FormattedTextControl(text), dont_extend_height=True) for text in (top, below)
            )
            windows = [first, *windows, last]
        application: Application[str] = Application(
            Layout(HSplit(windows), entry),
            key_bindings=keys,
            erase_when_done=True,
            include_default_pygments_style=False,
            refresh_interval=0.5 if prompt and prompt.deadline else None,
            after_render=watch_clock,
        )
        try:
            return application.run()
        except EOFError:
            raise Leave from None
        finally:
            self._unread = 0

    def _footer(self, prompt: Prompt, typed: str) -> str:
        """The value of arithmetic as it is typed, or else the commands."""
        status = prompt.status
        if prompt.deadline:
            minutes, seconds = divmod(max(ceil(prompt.deadline - monotonic()), 0), 60)
            status += f" · {minutes}:{seconds:02} left"
        value = prompt.preview(typed) if prompt.preview else ""
        left = value or f"Or type: {', '.join(prompt.commands)}"
        return f"{left}  {status.rjust(self.width - len(left) - 2)}"
