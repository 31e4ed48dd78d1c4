"""What the commands print: data to stdout; progress and warnings to stderr."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from drills.api.progress import Advance, Progress, silent
from drills.errors import printable

if TYPE_CHECKING:
    from drills.documents.blocks import Section

WIDEST = 100


def say(text: str) -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def write_page(path: Path, page: str) -> None:
    from drills.files import write

    write(path, page)
    say(f"Open {path}")


def show(title: str, sections: Sequence["Section"], html: Path | None = None) -> None:
    """Print a document, or write it as a page."""
    if html:
        from drills.writers.markup import template

        return write_page(html, template("document")(title=title, sections=sections))
    say("\n".join([title, "═" * min(len(title), _width()), ""]))
    return print_sections(sections)


def print_sections(sections: Sequence["Section"]) -> None:
    from drills.writers.terminal import lines

    width, printed = _width(), []
    for heading, blocks in sections:
        printed += [*([heading, "─" * len(heading)] if heading else []), *lines(blocks, width), ""]
    say("\n".join(printed[:-1]))


def _width() -> int:
    return max(min(shutil.get_terminal_size().columns, WIDEST), 40)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for each stage, where stderr is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}"),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TimeRemainingColumn(),
    )
    # Drawn on each advance, not by a thread: a process with threads cannot fork its workers.
    with rich.Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bars:

        def stage(name: str, total: int) -> Advance:
            task, drawn = bars.add_task(name, total=total), 0.0

            def advance(done: int) -> None:
                nonlocal drawn
                bars.advance(task, done)
                if monotonic() - drawn > 0.1:
                    bars.refresh()
                    drawn = monotonic()

            return advance

        yield stage
