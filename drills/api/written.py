"""Written answers in a grading: marks come in from the sheet, and answers go out to it."""

from collections.abc import Sequence
from pathlib import Path

from drills.sets import written_sheet, written_store
from drills.sets.rules import WrittenAnswer
from drills.sets.scores import Script
from drills.sets.written_answers import written_answers
from drills.sets.written_store import WrittenStore


def collect_marks(folder: Path, copies: Sequence[Path], encoding: str | None) -> None:
    """From the set's own sheet and these copies of it. Of two changes to one mark, the later
    saved stands."""
    with written_store.editing(folder) as store:
        if store.answers:
            _take(folder, store, copies, encoding)


def _take(
    folder: Path, store: WrittenStore, copies: Sequence[Path], encoding: str | None
) -> dict[str, dict[str, str]]:
    """Returns the cells of any columns that the marker added, by an answer's id."""
    others: dict[str, dict[str, str]] = {}
    own = [path.resolve() for path in written_sheet.sheets_in(folder)]
    for path in sorted(
        {*own, *(copy.resolve() for copy in copies)}, key=lambda path: path.stat().st_mtime_ns
    ):
        rows = list(written_sheet.read_sheet(path, encoding))
        name = path.name if path in own else f"{path.parent.name}/{path.name}"
        written_sheet.take_marks(store, name, rows)
        for row in rows:
            others.setdefault(row.id, {}).update(row.others)
    return others


def update_sheet(
    folder: Path, scripts: Sequence[Script], encoding: str | None
) -> tuple[WrittenAnswer, ...]:
    """Put this grading's answers on the sheet. Returns those that wait for a person."""
    found = list(written_answers(scripts))
    with written_store.editing(folder) as store:
        for answer, _ in found:
            store.answers.setdefault(answer.id, answer)
        if store.answers:
            # The sheet is read again, in case it was saved while the class was being marked.
            others = _take(folder, store, (), encoding)
            written_sheet.write_sheet(folder, store, {answer.id for answer, _ in found}, others)
    return tuple({answer.id: answer for answer, waits in found if waits}.values())
