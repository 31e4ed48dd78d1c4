"""Secrets that work once and expire. They are in the class's file, so a restart renews none."""

import secrets
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from drills.server.database import Database, now, stored_time

Purpose = Literal["register", "login", "connect"]

LIFETIMES: dict[Purpose, timedelta] = {
    "register": timedelta(days=7),  # it is often sent on to an administrator
    "login": timedelta(minutes=5),
    "connect": timedelta(hours=1),
}
_VALID = "purpose = ? AND expires > ?"


class Ticket(NamedTuple):
    secret: str
    content: str
    expires: datetime


class Tickets:
    def __init__(self, database: Database) -> None:
        self.database = database

    def issue(self, purpose: Purpose, content: str) -> str:
        secret, at = secrets.token_urlsafe(32), now()
        with self.database.transaction():
            self.database.write("DELETE FROM lti_tickets WHERE expires <= ?", stored_time(at))
            self.database.write(
                "INSERT INTO lti_tickets VALUES (?, ?, ?, ?)",
                *(secret, purpose, content, stored_time(at + LIFETIMES[purpose])),
            )
        return secret

    def read(self, purpose: Purpose, secret: str) -> str | None:
        """Its content, if it is still good."""
        query = f"SELECT content FROM lti_tickets WHERE secret = ? AND {_VALID}"
        row = self.database.row(query, secret, purpose, stored_time(now()))
        return row["content"] if row else None

    def use(self, purpose: Purpose, secret: str) -> str | None:
        """Its content, for the first who asks and nobody after."""
        with self.database.transaction():
            if (content := self.read(purpose, secret)) is not None:
                self.database.write("DELETE FROM lti_tickets WHERE secret = ?", secret)
        return content

    def unused(self, purpose: Purpose) -> list[Ticket]:
        query = f"SELECT secret, content, expires FROM lti_tickets WHERE {_VALID} ORDER BY expires"
        rows = self.database.rows(query, purpose, stored_time(now()))
        return [Ticket(secret, content, datetime.fromisoformat(at)) for secret, content, at in rows]
