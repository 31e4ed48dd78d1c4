"""From the command line's options to a session on the right screen."""

import io
import os
import secrets
import sys
from collections.abc import Sequence

from drills import limits
from drills.errors import DrillsError
from drills.tutor.exam import examine
from drills.tutor.guessing import guess_the_correlation
from drills.tutor.practice import practise
from drills.tutor.progress_store import ProgressStore, progress_file, unsaved
from drills.tutor.screen import Plain
from drills.tutor.session import Session

MODES = {"practice": practise, "exam": examine, "guess": guess_the_correlation}


def start(
    what: Sequence[str], mode: str, count: int | None, seed: int | None, minutes: float | None
) -> None:
    if minutes is not None and not 0 < minutes <= limits.QUIZ_MINUTES:
        raise DrillsError(f"--minutes must be more than 0 and at most {limits.QUIZ_MINUTES}.")
    if mode == "guess" and what:
        raise DrillsError("--mode guess makes its own plots, so name no topic or problem with it.")
    screen = _screen()

    def warn(message: str) -> None:
        if sys.stderr.isatty():
            screen.say(message, "warn")
        else:
            print(message, file=sys.stderr)

    try:
        store = ProgressStore(progress_file(), warn)
    except DrillsError as error:
        store = ProgressStore()
        warn(unsaved(error))
    seed = secrets.randbits(63) if seed is None else seed
    MODES[mode](Session(screen, store, seed, mode, what, count, minutes))


def _screen() -> Plain:
    if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        from drills.tutor.live import Live

        return Live()
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    return Plain()
