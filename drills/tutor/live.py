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
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import FormattedText, StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput

from drills.documents import Block, Paragraph
from drills.documents.blocks import Section
from drills.plots import Figure
from drills.tutor.commands import command_of
from drills.tutor.layout import fitted, panels_of
from drills.tutor.screen import Leave, Plain, Prompt, TimeUp, Tone
from drills.tutor.views import View, view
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
FRAME = 2  # rows under a view: the answer, and the commands


class Live(Plain):
    def __init__(self) -> None:
        super().__init__()
        # Nothing here needs the cursor's position, and not every terminal reports it.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._styles = dict.fromkeys(_STYLES, "") if os.environ.get("NO_COLOR") else _STYLES
        self._history = InMemoryHistory()
        self._blocks: Sequence[Block] = ()
        self._unseen: Sequence[Block] = ()  # those that have yet to be on the screen
        self._early = ""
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
            self._wait("Enter for more")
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
        """Plots alone get the whole screen; and on a small one, so does each of their panels."""
        figures = [block for block in blocks if isinstance(block, Figure)]
        if len(figures) < len(blocks):
            self.write(lines(blocks, self.width))
        elif together := fitted(figures, self.width, self.height - 1, is_read=True):
            self.write(together)
        else:
            for figure in figures:
                whole = fitted([figure], self.width, self.height - 1, is_read=True)
                for rows in [whole] if whole else map(self._panel, panels_of(figure)):
                    self.write(rows)

    def _panel(self, figure: Figure) -> list[str]:
        return fitted([figure], self.width, self.height - 1) or lines([figure], self.width)

    def present(self, blocks: Sequence[Block]) -> None:
        self._blocks = self._unseen = blocks

    def pause(self, text: str) -> str:
        typed = self._read(f"── {text} ── ", "quiet")
        if command_of(typed).name == "quit":
            raise Leave
        return typed

    def _wait(self, text: str) -> None:
        """What is typed too early is kept for the next prompt, to be sent or rubbed out."""
        self._early = self.pause(text).strip() or self._early

    def ask(self, prompt: Prompt) -> str:
        """Enter alone brings back what is out of view."""
        self._make_room(prompt)
        self._asked = prompt
        while True:
            crowded_out = self._view(prompt).hidden
            typed = self._read_under_view(prompt)
            if typed.strip() or prompt.takes_empty:
                self.write(wrapped(typed.strip()[: self.width], self.width, prompt.label))
                return typed
            if (hidden := self._view(prompt).hidden) and len(hidden) == len(crowded_out):
                self._show_alone(hidden)

    def _view(self, prompt: Prompt, *, alone: bool = False) -> View:
        """Under what the student has yet to read, or `alone` on the screen."""
        room = self.height - FRAME - (0 if alone else self._unread)
        return view(self._blocks, prompt, self.width, room)

    def _make_room(self, prompt: Prompt) -> None:
        """Let the student read first, if a new question and its data would push that away."""
        now, best = self._view(prompt), self._view(prompt, alone=True)
        never_beside = [block for block in self._unseen if any(block is it for it in best.hidden)]
        if prompt == self._asked:
            is_better_alone = False
        elif self._unseen:
            is_better_alone = len(now.hidden) > len(best.hidden)
        else:
            is_better_alone = len(_needed(now, prompt)) > len(_needed(best, prompt))
        story = [block for block in self._unseen if isinstance(block, Paragraph)]
        self._unseen = ()
        if never_beside:
            self._show_alone(
                [*story, *(it for it in never_beside if not isinstance(it, Paragraph))]
            )
        elif self._unread and (is_better_alone or self._unread + len(now.rows) >= self.height):
            self._wait("Enter to go on")

    def _show_alone(self, blocks: Sequence[Block]) -> None:
        words = [block for block in blocks if not isinstance(block, Figure)]
        if words:
            room = self.height - 1 - self._unread
            self.write(fitted(words, self.width, room) or lines(words, self.width))
        if plots := [block for block in blocks if isinstance(block, Figure)]:
            if self._unread:
                self._wait("Enter for the plot")
            self.show(plots)
        self._wait("Enter for the question")

    def _read_under_view(self, prompt: Prompt) -> str:
        @cache
        def shown(_width: int, _height: int) -> View:
            return self._view(prompt)

        return self._read(prompt.label, "", prompt, lambda: shown(self.width, self.height))

    def _read(
        self,
        label: str,
        tone: Tone,
        prompt: Prompt | None = None,
        above: Callable[[], View] = lambda: View([], []),
    ) -> str:
        keys, buffer = KeyBindings(), Buffer(history=self._history, multiline=False)
        if prompt and self._early:
            buffer.document, self._early = Document(self._early), ""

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
            # Without the space, the bar of an x̄ that ends a row is drawn twice.
            rows = [(self._styles[tone], f"{row} \n") for tone, row in above().rows]
            return [*rows[:-1], (rows[-1][0], rows[-1][1].rstrip("\n"))]

        def below() -> StyleAndTextTuples:
            return (
                [(self._styles["quiet"], self._footer(prompt, above(), buffer.text))]
                if prompt
                else []
            )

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

    def _footer(self, prompt: Prompt, shown: View, typed: str) -> str:
        """The value of arithmetic as it is typed, or else as many commands as fit."""
        status = prompt.status
        if prompt.deadline:
            minutes, seconds = divmod(max(ceil(prompt.deadline - monotonic()), 0), 60)
            status += f" · {minutes}:{seconds:02} left"
        if needed := _needed(shown, prompt):
            status = f"Enter: the {'plot' if isinstance(needed[-1], Figure) else 'data'} · {status}"
        commands = list(prompt.commands)
        while len(f"Or type: {', '.join(commands)}  {status}") > self.width and commands[2:]:
            del commands[-2]  # the last is the way to all the others
        value = prompt.preview(typed) if prompt.preview else ""
        left = value or f"Or type: {', '.join(commands)}"
        return f"{left}  {status.rjust(self.width - len(left) - 2)}"


def _needed(shown: View, prompt: Prompt) -> list[Block]:
    """What is out of view, and may hold what the question needs."""
    unneeded = (Paragraph,) if prompt.visual else (Paragraph, Figure)
    return [block for block in shown.hidden if not isinstance(block, unneeded)]
