"""The work that students gave `drills serve`, read from its file. The server and `grade` share it.

server/schema.sql has the tables.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from drills.errors import DrillsError, counted
from drills.importers import Answers
from drills.problem_set import ProblemSet, Variant
from drills.sets.rules import Rules, Sitting
from drills.submission import Response, Submission

CLASS_FILE = "class.sqlite"  # in the folder of a class's sets
FORMAT_VERSION = 1
_OF_SHEET = "WHERE set_id = ? AND code = ?"


class Deadline(NamedTuple):
    """One student's, seen at a moment."""

    rules: Rules
    sitting: Sitting
    now: datetime

    def is_passed_at(self, moment: datetime) -> bool:
        due = self.rules.due_for(self.sitting)
        return due is not None and self.rules.is_past(due, moment)


def is_class_file(path: Path) -> bool:
    return path.suffix.lower() == Path(CLASS_FILE).suffix


def check_format(connection: sqlite3.Connection, path: Path) -> None:
    [(version,)] = connection.execute("PRAGMA user_version")
    if version > FORMAT_VERSION:
        raise DrillsError(f"{path} was written by a newer drills. Upgrade drills to open it.")
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'hand_ins'").fetchone():
        raise DrillsError(f"{path} was not written by `drills serve`.")


def read_served(path: Path, problem_set: ProblemSet, rules: Rules, now: datetime) -> Answers:
    """As the file stood at one moment. The server may be running."""
    if not path.is_file():
        raise DrillsError(f"There is no file {path}.")
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("BEGIN")
            check_format(connection, path)
            found = tuple(own for _, own in submissions_in(connection, problem_set, rules, now))
    except sqlite3.DatabaseError as error:
        raise DrillsError(f"Cannot read {path}: {error}.") from None
    return Answers(found, review=(), notes=(f"Read {counted(len(found), 'hand-in')} from {path}.",))


def submissions_in(
    connection: sqlite3.Connection, problem_set: ProblemSet, rules: Rules, now: datetime
) -> Iterator[tuple[Sitting, Submission]]:
    """Each hand-in, and then whatever was saved but not handed in when the deadline came."""
    set_id = problem_set.id
    for retake, variants in ((False, problem_set.variants), (True, problem_set.retakes)):
        for variant in variants:
            key = set_id, variant.code
            rows = connection.execute(
                f"SELECT answers, at FROM hand_ins {_OF_SHEET} ORDER BY id", key
            )
            own = [(json.loads(answers), datetime.fromisoformat(at)) for answers, at in rows]
            deadline = Deadline(rules, Sitting(variant.person.id, retake), now)
            if at := due_unsent(connection, *key, deadline):
                own.append((saved_answers(connection, *key), at))
            for answers, handed_in in own:
                yield deadline.sitting, _submission(variant, answers, handed_in)


def _submission(variant: Variant, answers: dict[str, str], at: datetime) -> Submission:
    responses = (
        Response(it, {part.id: answers.get(f"{it.problem}.{part.id}", "") for part in it.parts})
        for it in variant.exercises
    )
    return Submission(variant.person, tuple(responses), CLASS_FILE, at)


def saved_answers(connection: sqlite3.Connection, set_id: str, code: str) -> dict[str, str]:
    """By problem.part, without the blanks."""
    query = f"SELECT part, answer FROM entries {_OF_SHEET} AND answer != ''"
    return dict(map(tuple, connection.execute(query, (set_id, code))))


def has_changes(connection: sqlite3.Connection, set_id: str, code: str) -> bool:
    """Whether what is saved differs from the last hand-in, or there has been none."""
    query = f"SELECT answers FROM hand_ins {_OF_SHEET} ORDER BY id DESC LIMIT 1"
    last = connection.execute(query, (set_id, code)).fetchone()
    return saved_answers(connection, set_id, code) != (json.loads(last[0]) if last else {})


def due_unsent(
    connection: sqlite3.Connection, set_id: str, code: str, deadline: Deadline
) -> datetime | None:
    """Once the deadline has passed, `unsent_in_time`."""
    is_due = deadline.is_passed_at(deadline.now)
    return unsent_in_time(connection, set_id, code, deadline) if is_due else None


def unsent_in_time(
    connection: sqlite3.Connection, set_id: str, code: str, deadline: Deadline
) -> datetime | None:
    """When work was saved that has not been handed in, if there is any and it was in time."""
    if not has_changes(connection, set_id, code):
        return None
    [(last,)] = connection.execute(f"SELECT max(saved_at) FROM entries {_OF_SHEET}", (set_id, code))
    saved_at = datetime.fromisoformat(last)
    return None if deadline.is_passed_at(saved_at) else saved_at
