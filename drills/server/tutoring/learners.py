"""Whose progress it is, and where it is kept: in the class's file, or in a progress file."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from drills.json_adapter import adapter
from drills.server.accounts import Account
from drills.server.classroom import Classroom
from drills.server.database import stored_time
from drills.server.tutoring.graded import Unreleased
from drills.server.tutoring.places import Place
from drills.tutor.history import Answer, History, Offer
from drills.tutor.progress_store import ProgressStore, save


class Learner:
    """Somebody in a class, for the length of one request."""

    def __init__(self, classroom: Classroom, account: Account) -> None:
        self.classroom, self.account, self.database = classroom, account, classroom.database

    @cached_property
    def unreleased(self) -> Unreleased:
        student = self.account.person if self.account.role == "student" else ""
        assignments = self.classroom.assignments.values()
        own = (sheet for it in assignments for sheet in it.sheets_of(student))
        return Unreleased([sheet for sheet in own if not sheet.is_released])

    @property
    def notation(self) -> tuple[str, ...]:
        """That of the class's last published set, so that symbols match the homework's."""
        published = [it for it in self.classroom.assignments.values() if it.published]
        return published[-1].outline.notation if published else ()

    def history(self) -> History:
        answers, offers = (
            self.database.rows(
                f"SELECT * FROM {table} WHERE account = ? ORDER BY at, rowid", self.account.id
            )
            for table in ("tutor_answers", "tutor_offers")
        )
        return History(
            [adapter(Answer).validate_json(row["answer"]) for row in answers],
            [Offer(datetime.fromisoformat(it["at"]), it["topic"], it["reply"]) for it in offers],
        )

    def record(self, answer: Answer) -> None:
        """A later try at the same part takes the place of the first."""
        self.database.write(
            "REPLACE INTO tutor_answers VALUES (?, ?, ?, ?, ?)",
            *(self.account.id, answer.visit, answer.part, stored_time(answer.at)),
            adapter(Answer).dump_json(answer).decode(),
        )

    def record_offer(self, offer: Offer) -> None:
        self.database.write(
            "INSERT INTO tutor_offers VALUES (?, ?, ?, ?)",
            *(self.account.id, stored_time(offer.at), offer.topic, offer.reply),
        )

    def place(self, run: str) -> Place:
        row = self.database.row(
            "SELECT place FROM tutor_places WHERE account = ? AND run = ?", self.account.id, run
        )
        return Place.unpacked(row["place"]) if row else Place()

    def move_on(self, run: str, place: Place, answers: Sequence[Answer] = ()) -> Place | None:
        """Keep it as the next revision. None if another request has moved on from this one."""
        place = replace(place, revision=place.revision + 1)
        packed = place.packed()
        with self.database.transaction(durable=False):
            if not self.database.rows(
                """INSERT INTO tutor_places VALUES (?, ?, ?, ?) ON CONFLICT (account, run) DO UPDATE
                SET revision = excluded.revision, place = excluded.place
                WHERE revision = excluded.revision - 1 RETURNING 1""",
                *(self.account.id, run, place.revision, packed),
            ):
                return None
            for answer in answers:
                self.record(answer)
        return place


class LoneLearner(Learner):
    """Their answers are in a progress file, to which a quiz in a terminal may be adding too."""

    def __init__(self, classroom: Classroom, account: Account, progress_file: Path) -> None:
        super().__init__(classroom, account)
        self.progress_file = progress_file

    def history(self) -> History:
        return ProgressStore(self.progress_file).history

    def record(self, answer: Answer) -> None:
        save(self.progress_file, answer)

    def record_offer(self, offer: Offer) -> None:
        save(self.progress_file, offer)
