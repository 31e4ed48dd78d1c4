"""instructor/written.json: every written answer that has been put to a person, with its marks.

It is a class rule like the others. Whatever gives marks, a sheet or a page, changes it within
`editing`, and grading reads it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from pydantic import ValidationError

from drills import files
from drills.errors import DrillsError
from drills.json_adapter import adapter
from drills.rounding import trimmed
from drills.sets.rules import WrittenAnswer

STORE_FILE = "instructor/written.json"
FORMAT_VERSION = 1
_SHOWN_ROUNDING = 0.005  # a criterion worth ⅔ has full marks at 0.67


@dataclass
class WrittenStore:
    version: int
    answers: dict[str, WrittenAnswer] = field(default_factory=dict)  # by id
    # By a sheet's name and an answer's id: its scores and comment when the sheet was last read or
    # written. Only what differs from these is a new mark, so an old copy undoes nothing.
    seen: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    # By an answer's id: each criterion's place and a score that it had before another replaced it.
    replaced: dict[str, list[tuple[int, float]]] = field(default_factory=dict)

    def give(self, id: str, scores: Mapping[int, float], comment: str | None, *, by: str) -> None:
        """Set the scores of some criteria, by their place from 0, and perhaps the comment."""
        answer, given = self.answers[id], list(self.answers[id].scores)
        for place, score in scores.items():
            if place >= len(given):
                raise DrillsError(f"part {answer.part} has no criterion {place + 1} to score.")
            most = answer.rubric[place].points
            if not 0 <= score <= most + _SHOWN_ROUNDING:
                raise DrillsError(
                    f"score {place + 1} can be from 0 to {trimmed(most, 2)}, not {score:g}."
                )
            given[place] = most if score >= most - _SHOWN_ROUNDING else score
            if (before := answer.scores[place]) not in (None, given[place]):
                self.replaced.setdefault(id, []).append((place, round(before or 0, 4)))
        comment = answer.comment if comment is None else comment
        if (tuple(given), comment) != (answer.scores, answer.comment):
            self.answers[id] = replace(
                answer, scores=tuple(given), comment=comment, by=by, at=datetime.now(UTC)
            )


def load(folder: Path) -> WrittenStore:
    if not (path := folder / STORE_FILE).exists():
        return WrittenStore(FORMAT_VERSION)
    try:
        store = adapter(WrittenStore).validate_json(path.read_bytes())
    except ValidationError:
        store = None
    if not store or store.version != FORMAT_VERSION:
        raise DrillsError(
            f"{path} is damaged, or was written by a newer drills. Restore it from a copy, or "
            "move it away: the marks in written.csv are then read again."
        )
    return store


@contextmanager
def editing(folder: Path) -> Iterator[WrittenStore]:
    """The store, to change while nobody else does. It is saved unless an error is raised."""
    path = folder / STORE_FILE
    with files.locked(path.parent):
        store = load(folder)
        before = adapter(WrittenStore).dump_json(store)
        yield store
        if (after := adapter(WrittenStore).dump_json(store)) != before:
            files.write(path, after, durable=True)
