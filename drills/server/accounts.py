"""Who may sign in, and each one's private link."""

import json
import re
import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from drills import files
from drills.errors import DrillsError
from drills.generation.enrolment import enrolment
from drills.problem_set import Person
from drills.server.database import Database

Role = Literal["student", "assistant", "instructor"]

LINKS_FILE = "links.csv"
LINK_COLUMNS = ("student", "name", "email", "link")
FIRST_INSTRUCTOR = "Instructor"


@dataclass(frozen=True)
class Account:
    id: int
    role: Role
    person: str  # a student's id on the roster; for staff, their name
    name: str
    email: str
    aliases: str  # JSON
    key: str | None = field(repr=False)
    revocations: int

    @property
    def label(self) -> str:
        return self.name or self.person

    @property
    def as_person(self) -> Person:
        return Person(self.person, self.name, self.email, tuple(json.loads(self.aliases)))


def _account(row: sqlite3.Row | None) -> Account | None:
    return Account(*row) if row else None


def _new_key() -> str:
    return secrets.token_urlsafe(32)


class Accounts:
    def __init__(self, database: Database, folder: Path, url: str) -> None:
        self.database, self.url, self.links_file = database, url, folder / LINKS_FILE
        self.links_fault = ""  # why that file is out of date, if it is

    def by_id(self, id: int) -> Account | None:
        return _account(self.database.row("SELECT * FROM accounts WHERE id = ?", id))

    def by_key(self, key: str) -> Account | None:
        return _account(self.database.row("SELECT * FROM accounts WHERE key = ?", key))

    def having(self, role: Role) -> list[Account]:
        rows = self.database.rows("SELECT * FROM accounts WHERE role = ? ORDER BY id", role)
        return [Account(*row) for row in rows]

    def students(self) -> list[Person]:
        """Those whose links have not been revoked."""
        return [account.as_person for account in self.having("student") if account.key]

    def link(self, account: Account) -> str:
        """The key is in the query, which neither Flask nor waitress ever logs."""
        return f"{self.url}/sign-in?key={account.key}" if account.key else ""

    def enrol(self, people: Iterable[Person]) -> None:
        """Newcomers get a link. The others keep theirs, and any name or email that is left out."""
        with self.database.transaction():
            for person in people:
                self.database.write(
                    """INSERT INTO accounts (role, person, name, email, aliases, key)
                    VALUES ('student', ?, ?, ?, ?, ?) ON CONFLICT (role, person) DO UPDATE SET
                    name = coalesce(nullif(excluded.name, ''), name),
                    email = coalesce(nullif(excluded.email, ''), email),
                    aliases = coalesce(nullif(excluded.aliases, '[]'), aliases)""",
                    *(person.id, person.name, person.email, json.dumps(person.aliases), _new_key()),
                )

    def enrol_from_sets(self, people: Iterable[Person]) -> None:
        """A set may be older than the roster, so it only fills in what an account lacks."""
        known = {it.person: it.as_person for it in self.having("student")}

        def filled(person: Person) -> Person:
            own = known.get(person.id, person)
            aliases = tuple(dict.fromkeys((*own.aliases, *person.aliases)))
            return Person(own.id, own.name or person.name, own.email or person.email, aliases)

        self.enrol(map(filled, people))

    def take_roster(self, people: Sequence[Person], source: str) -> int:
        """Enrol today's roster. Returns how many are new."""
        found = enrolment([it.as_person for it in self.having("student")], people, source)
        # Those who are known keep their id, even if a spreadsheet has dropped its zeros.
        kept = [replace(person, id=id) for id, person in found.known.items()]
        self.enrol([*kept, *found.newcomers])
        return len(found.newcomers)

    def add_staff(self, role: Role, name: str) -> None:
        """Changes of marks are recorded under the name, so no two may share one."""
        with self.database.transaction():
            if name in (it.person for it in self.having("assistant") + self.having("instructor")):
                raise DrillsError(f"There is already somebody called {name}.")
            self.database.write(
                "INSERT INTO accounts (role, person, name, email, key) VALUES (?, ?, ?, '', ?)",
                *(role, name, name, _new_key()),
            )

    def owner(self) -> Account:
        """The instructor whose link the command prints. Theirs can be renewed but not lost."""
        if not self.having("instructor"):
            self.add_staff("instructor", FIRST_INSTRUCTOR)
        first = self.having("instructor")[0]
        return first if first.key else self.revoke(first, renew=True)

    def revoke(self, account: Account, *, renew: bool) -> Account:
        """The old link stops working, and whoever used it is signed out."""
        with self.database.transaction():
            [row] = self.database.rows(
                "UPDATE accounts SET key = ?, revocations = revocations + 1 "
                "WHERE id = ? RETURNING *",
                *(_new_key() if renew else None, account.id),
            )
        return Account(*row)

    def sign_out(self, id: int) -> None:
        """In every browser. Their link still works."""
        self.database.write("UPDATE accounts SET revocations = revocations + 1 WHERE id = ?", id)

    def links(self) -> str:
        """Each student's, as CSV for a mail merge."""
        rows = [(it.person, it.name, it.email, self.link(it)) for it in self.having("student")]
        return files.csv_text([LINK_COLUMNS, *rows])

    def update_links(self) -> None:
        """A change stands even if the file cannot be written, as when Excel has it open."""
        try:
            self.write_links()
            self.links_fault = ""
        except DrillsError as error:
            self.links_fault = str(error)

    def write_links(self) -> None:
        path = self.links_file
        heading = "[,;]".join(LINK_COLUMNS).encode()  # as a spreadsheet may have saved it again
        if path.exists() and not re.search(heading, path.read_bytes()[:100]):
            raise DrillsError(f"{path} was not written by `drills serve`. Rename or move it.")
        links = self.links().encode()
        if not path.exists() or path.read_bytes() != links:  # it may be open in a mail merge
            files.write(path, links)
            path.chmod(0o600)
