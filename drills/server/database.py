"""The class's SQLite file: a connection for each thread, and transactions that reach the disk."""

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from drills.errors import DrillsError
from drills.sets.served import FORMAT_VERSION, check_format

WAIT = 30  # seconds, for another writer


def now() -> datetime:
    return datetime.now(UTC)


def stored_time(moment: datetime) -> str:
    """Of one length and zone, so that times compare as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._own = threading.local()
        self._writing = threading.RLock()  # SQLite's own wait sleeps, which is slower
        path.touch(mode=0o600)  # it holds the links and the keys
        try:
            self._prepare()
        except sqlite3.DatabaseError as error:
            raise DrillsError(f"Cannot open {path}: {error}. It has not been changed.") from None

    def _prepare(self) -> None:
        connection = self.connection
        if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            check_format(connection, self.path)
        else:
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            version = f"PRAGMA user_version = {FORMAT_VERSION}"
            connection.executescript(f"BEGIN; {schema} {version}; COMMIT;")
        connection.execute("PRAGMA journal_mode = WAL")  # which a restored backup has lost

    @property
    def connection(self) -> sqlite3.Connection:
        if not hasattr(self._own, "connection"):
            own = self._own.connection = sqlite3.connect(self.path, WAIT, isolation_level=None)
            own.row_factory = sqlite3.Row
        connection: sqlite3.Connection = self._own.connection
        return connection

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self.connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def write(self, sql: str, *values: object) -> None:
        with self.transaction():
            self.connection.execute(sql, values)

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[None]:
        """All of it is kept, or none. One within another is part of the outer one.

        Any outlasts a killed server. A durable one waits for the disk, and outlasts a power cut.
        """
        with self._writing:
            if self.connection.in_transaction:
                yield
                return
            self.connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self.connection.execute("BEGIN IMMEDIATE")
            with self.connection:
                yield

    def secret(self, name: str) -> str:
        """A random value that is made once and then kept."""
        self.write("INSERT OR IGNORE INTO settings VALUES (?, ?)", name, secrets.token_urlsafe(32))
        return str(self.rows("SELECT value FROM settings WHERE name = ?", name)[0]["value"])
