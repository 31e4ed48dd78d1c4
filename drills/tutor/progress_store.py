"""What a student has done: a log in SQLite, from which all else is worked out.

Each quiz writes only its own rows, so two at once cannot undo each other.
"""

import json
import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from drills.errors import DrillsError
from drills.tutor.history import Answer, History, Offer

VERSION = 2
APPLICATION = 0x44524C53  # "DRLS", which tells our file from another program's
# What makes each format from the one before. A file is brought up to date when it is first written.
_UPGRADES = (
    (
        """CREATE TABLE answers (
        at TEXT NOT NULL, visit TEXT NOT NULL, mode TEXT NOT NULL, topic TEXT NOT NULL,
        problem TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL, verdict TEXT NOT NULL,
        tries INTEGER NOT NULL, hints INTEGER NOT NULL, score REAL NOT NULL, slips TEXT NOT NULL,
        PRIMARY KEY (visit, part))""",
        "CREATE TABLE guesses (r REAL NOT NULL, guess REAL NOT NULL, streak INTEGER NOT NULL)",
        f"PRAGMA application_id = {APPLICATION}",
    ),
    (
        "ALTER TABLE answers ADD COLUMN chance REAL NOT NULL DEFAULT 0",
        "ALTER TABLE answers ADD COLUMN question TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE answers ADD COLUMN concept TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE offers (at TEXT NOT NULL, topic TEXT NOT NULL, reply TEXT NOT NULL)",
    ),
)
_LETTERS = re.compile(r"[a-h]([ ,]*[a-h])*", re.IGNORECASE)
USUAL_CHANCE = 0.3  # of guessing a choice whose options were not recorded


@dataclass(frozen=True, slots=True)
class Guess:
    r: float
    guess: float
    streak: int


def progress_file() -> Path:
    home = os.environ.get("DRILLS_HOME") or user_data_path("drills", appauthor=False)
    return Path(home).expanduser() / "progress.sqlite"


class ProgressStore:
    """Without a path, or after a failure to write, it lasts only as long as the session."""

    def __init__(self, path: Path | None = None, warn: Callable[[str], None] = print) -> None:
        self.path, self.warn = path, warn
        self._answers: dict[tuple[str, str], Answer] = {}
        self.guesses: list[Guess] = []
        self.offers: list[Offer] = []
        if path and os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a closed folder)
            with _transaction(path, "DEFERRED") as database:
                if version := _version(database, path):
                    self._read(database, version)

    @property
    def answers(self) -> list[Answer]:
        """The oldest first."""
        return list(self._answers.values())

    @property
    def history(self) -> History:
        return History(self.answers, tuple(self.offers))

    def _read(self, database: sqlite3.Connection, version: int) -> None:
        if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError
        for row in database.execute("SELECT * FROM answers ORDER BY at, rowid"):
            answer = _answer(row)
            self._answers[answer.visit, answer.part] = answer
        if version > 1:
            self.offers = [
                Offer(datetime.fromisoformat(at), topic, reply)
                for at, topic, reply in database.execute("SELECT * FROM offers ORDER BY at")
            ]
        self.guesses = [
            Guess(float(r), float(guess), int(streak))
            for r, guess, streak in database.execute("SELECT * FROM guesses")
        ]

    def record(self, answer: Answer) -> None:
        """A later try at the same part takes the place of the first."""
        before = self._answers.get((answer.visit, answer.part))
        if before and replace(before, at=answer.at) == answer:
            return
        self._answers[answer.visit, answer.part] = answer
        self._save(answer)

    def record_offer(self, offer: Offer) -> None:
        self.offers.append(offer)
        self._save(offer)

    def record_guess(self, guess: Guess) -> None:
        self.guesses.append(guess)
        self._save(guess)

    def _save(self, record: Answer | Offer | Guess) -> None:
        if not self.path:
            return
        try:
            save(self.path, record)
        except DrillsError as error:
            self.path = None
            self.warn(unsaved(error))


def save(path: Path, record: Answer | Offer | Guess) -> None:
    """Add one record to a progress file, without reading the others."""
    table = {Answer: "answers", Offer: "offers", Guess: "guesses"}[type(record)]
    row = [_stored(value) for value in asdict(record).values()]
    with _transaction(path, "IMMEDIATE") as database:
        for statements in _UPGRADES[_version(database, path) :]:
            for statement in statements:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {VERSION}")
        database.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _stored(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    return json.dumps(value) if isinstance(value, dict) else value


def _answer(row: tuple[Any, ...]) -> Answer:
    at, visit, mode, topic, problem, part, typed, verdict, tries, hints, score, slips, *more = row
    chance, question, concept = more or (0, "", "")
    # Format 1 did not record the question. A letter was a choice, and the same number a repeat.
    if not question and _LETTERS.fullmatch(typed):
        chance = USUAL_CHANCE
    elif not question and "." in typed:
        question = f"{problem} {part} {typed}"
    return Answer(
        at=datetime.fromisoformat(at),
        visit=visit,
        mode=mode,
        topic=topic,
        problem=problem,
        part=part,
        typed=typed,
        verdict=verdict,
        tries=int(tries),
        hints=int(hints),
        score=float(score),
        slips=dict(json.loads(slips)),
        chance=float(chance),
        question=question,
        concept=concept,
    )


def unsaved(error: DrillsError) -> str:
    return f"{error} You can still practise, but your answers will not be saved."


@contextmanager
def _transaction(path: Path, locking: str) -> Iterator[sqlite3.Connection]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=10, isolation_level=None)) as database:
            database.execute(f"BEGIN {locking}")
            yield database
            database.execute("COMMIT")
    except DrillsError:
        raise
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise DrillsError(f"The progress file {path} cannot be used: {cause}.") from None
    except (sqlite3.Error, ValueError, TypeError):
        raise DrillsError(
            f"The progress file {path} is damaged, and was left as it is. "
            "Move it away to start afresh."
        ) from None


def _version(database: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. A newer one, or another program's, is refused."""
    [application] = database.execute("PRAGMA application_id").fetchone()
    [version] = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise DrillsError(
            f"The progress file {path} is from a newer version of drills, and was left as it is. "
            "Upgrade drills to use it."
        )
    if not path.stat().st_size:
        return 0
    if application != APPLICATION or version < 1:
        raise sqlite3.DatabaseError
    return int(version)
