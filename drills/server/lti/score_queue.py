"""The gradebook's columns, and what each of their cells should hold. It outlasts a restart."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from drills.server.database import Database, now, stored_time

FIRST_WAIT = timedelta(seconds=10)
LONGEST_WAIT = timedelta(minutes=30)
BETWEEN_SCORES = timedelta(seconds=1)  # Moodle refuses a cell's second score within a second
_CELL = "WHERE url = ? AND subject = ?"


class Cell(NamedTuple):
    set_id: str
    url: str
    subject: str
    score: float | None  # None takes back a score that is no longer final
    out_of: float
    is_sent: bool
    failures: int
    fault: str
    tried_at: str
    next_try: str


def wait_after(failures: int) -> timedelta:
    """10 seconds, then 20, 40 and so on, up to half an hour."""
    return min(FIRST_WAIT * (1 << min(failures - 1, 20)), LONGEST_WAIT)


class ScoreQueue:
    def __init__(self, database: Database) -> None:
        self.database = database

    def columns(self) -> dict[str, str]:
        """Each one's set, by its address."""
        return dict(map(tuple, self.database.rows("SELECT url, set_id FROM lti_columns")))

    def link(self, url: str, set_id: str) -> None:
        if self.columns().get(url) != set_id:
            self.database.write("INSERT OR REPLACE INTO lti_columns VALUES (?, ?)", url, set_id)

    def forget(self, urls: Collection[str]) -> None:
        for url in urls:
            with self.database.transaction():
                self.database.write("DELETE FROM lti_columns WHERE url = ?", url)
                self.database.write("DELETE FROM lti_scores WHERE url = ?", url)

    def _cells(self, where: str, value: str) -> list[Cell]:
        query = f"""SELECT set_id, lti_scores.* FROM lti_scores JOIN lti_columns USING (url)
        WHERE {where} ORDER BY tried_at"""
        return [Cell(*row) for row in self.database.rows(query, value)]

    def of_set(self, set_id: str) -> list[Cell]:
        return self._cells("set_id = ?", set_id)

    def due(self) -> list[Cell]:
        """The one that was tried last comes last, so that it cannot block the others."""
        return self._cells("NOT is_sent AND next_try <= ?", stored_time(now()))

    def put(self, url: str, scores: Mapping[str, float], out_of: float) -> None:
        """Queue whatever differs from this column's scores, by subject, and take back the rest."""
        with self.database.transaction():
            before = {it.subject: it for it in self._cells("url = ?", url)}
            for subject, score in scores.items():
                old = before.get(subject)
                if not old or (old.score, old.out_of) != (score, out_of):
                    self.database.write(
                        """INSERT INTO lti_scores (url, subject, score, out_of)
                        VALUES (?1, ?2, ?3, ?4) ON CONFLICT (url, subject)
                        DO UPDATE SET score = ?3, out_of = ?4, is_sent = 0""",
                        *(url, subject, score, out_of),
                    )
            for subject, old in before.items():
                if subject not in scores and old.score is not None:
                    query = f"UPDATE lti_scores SET score = NULL, is_sent = 0 {_CELL}"
                    self.database.write(query, url, subject)

    def sent(self, cell: Cell) -> None:
        at = now()
        self.database.write(
            f"""UPDATE lti_scores SET is_sent = 1, failures = 0, fault = '', tried_at = ?,
            next_try = ? {_CELL}""",
            *(stored_time(at), stored_time(at + BETWEEN_SCORES), cell.url, cell.subject),
        )

    def failed(self, tried: Cell, fault: str, *, untried: Collection[Cell] = ()) -> None:
        """Those that were not tried wait as long as the one that was."""
        at = now()
        with self.database.transaction():
            self._postpone(tried._replace(tried_at=stored_time(at)), fault, at)
            for cell in untried:
                self._postpone(cell._replace(failures=tried.failures), fault, at)

    def _postpone(self, cell: Cell, fault: str, at: datetime) -> None:
        failures = cell.failures + 1
        self.database.write(
            f"UPDATE lti_scores SET failures = ?, fault = ?, tried_at = ?, next_try = ? {_CELL}",
            *(failures, fault, cell.tried_at, stored_time(at + wait_after(failures))),
            *(cell.url, cell.subject),
        )

    def hurry(self) -> None:
        self.database.write("UPDATE lti_scores SET next_try = '', failures = 0 WHERE failures")
