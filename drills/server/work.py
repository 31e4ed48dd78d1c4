"""A student's work on a sheet: saved as it is typed, checked if the rules allow, and handed in."""

import json
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cached_property
from typing import Annotated, Any

from pydantic import BaseModel, Field

from drills import limits
from drills.answers import labels_of, typed_in
from drills.errors import DrillsError
from drills.exercise import Exercise, Part, numbered
from drills.server import sheets
from drills.server.assignments import Assignment, Sheet
from drills.server.checks import Checks
from drills.server.database import stored_time
from drills.sets import served


class Entry(BaseModel):
    """What a page sends for one part."""

    boxes: list[Annotated[str, Field(max_length=limits.SERVED_ENTRY_CHARACTERS)]]
    age: Annotated[float, Field(ge=0, le=1e8)] = 0  # seconds since it was typed


class ClosedError(DrillsError):
    """The sheet takes no more work."""


class Work:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.database = sheet, sheet.assignment.database

    @cached_property
    def parts(self) -> dict[str, tuple[Exercise, Part]]:
        """The student's own, by printed number."""
        variant = sheets.variant_of(self.database, *self.sheet.key)
        return {number: (exercise, part) for number, exercise, part in numbered(variant.exercises)}

    def state(self) -> dict[str, Any]:
        """All that the page shows beside the problems. It holds no key."""
        rows = self.database.rows(
            "SELECT part, boxes FROM entries WHERE set_id = ? AND code = ?", *self.sheet.key
        )
        boxes = {row["part"]: json.loads(row["boxes"]) for row in rows}
        names = self.sheet.assignment.part_names
        return {
            "entries": {number: boxes[name] for number, name in names.items() if name in boxes},
            "checks": Checks(self.sheet).by_number(),
            "is_handed_in": bool(self.sheet.handed_in) and not self.has_changes,
            "is_closed": self.sheet.window == "closed",
        }

    def save(self, entries: Mapping[str, Entry]) -> None:
        """By printed number. Of two tabs' entries for a part, the one typed later is kept."""
        sheet = self.sheet
        if sheet.window == "closed":
            raise ClosedError("This assignment has closed, so that was not saved.")
        rows = [self._row(number, entry) for number, entry in entries.items()]
        with self.database.transaction(durable=False):
            if at := served.due_unsent(self.database.connection, *sheet.key, sheet.deadline):
                self._hand_in(at, automatic=True)  # before late work replaces what was in time
            finished = Checks(sheet).finished()
            for number, row in zip(entries, rows, strict=True):
                if number not in finished:
                    self.database.write(
                        """INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)
                        ON CONFLICT (set_id, code, part) DO UPDATE SET boxes = excluded.boxes,
                        answer = excluded.answer, typed_at = excluded.typed_at,
                        saved_at = excluded.saved_at WHERE excluded.typed_at >= typed_at""",
                        *row,
                    )

    def _part(self, number: str) -> tuple[Exercise, Part]:
        if number not in self.parts:
            raise DrillsError(f"This sheet has no part '{number[:20]}'.")
        return self.parts[number]

    def _row(self, number: str, entry: Entry) -> tuple[str, ...]:
        (exercise, part), at = self._part(number), self.sheet.at
        if len(entry.boxes) > max(len(labels_of(part)), len(part.options)):
            raise DrillsError(f"Part {number} does not have that many boxes.")
        times = stored_time(at - timedelta(seconds=entry.age)), stored_time(at)
        answer = typed_in(part, entry.boxes)
        name = served.part_name(exercise, part)
        return *self.sheet.key, name, json.dumps(entry.boxes), answer, *times

    def hand_in(self, entries: Mapping[str, Entry]) -> None:
        """It is on the disk when this returns. Sending the same work again changes nothing."""
        with self.database.transaction():
            if self.sheet.window == "closed" and self._is_handed_in(entries):
                return
            self.save(entries)
            if not served.saved_answers(self.database.connection, *self.sheet.key):
                raise DrillsError("There are no answers to hand in yet.")
            if self.has_changes or not self.sheet.handed_in:
                self._hand_in(self.sheet.at, automatic=False)

    def collect(self) -> None:
        """If the sheet has closed, hand in whatever was saved, as of when it was saved."""
        if self.sheet.window == "closed" and (
            at := served.unsent(self.database.connection, *self.sheet.key)
        ):
            self._hand_in(at, automatic=True)

    def _is_handed_in(self, entries: Mapping[str, Entry]) -> bool:
        """As when the reply to a hand-in was lost, and the page tries again."""
        state = self.state()
        same = all(state["entries"].get(number) == it.boxes for number, it in entries.items())
        return bool(same and state["is_handed_in"])

    @property
    def has_changes(self) -> bool:
        """Whether anything has been saved since the last hand-in, or without one."""
        return served.has_changes(self.database.connection, *self.sheet.key)

    def _hand_in(self, at: datetime, *, automatic: bool) -> None:
        answers = served.saved_answers(self.database.connection, *self.sheet.key)
        self.database.write(
            "INSERT INTO hand_ins (set_id, code, answers, at, automatic) VALUES (?, ?, ?, ?, ?)",
            *(*self.sheet.key, json.dumps(answers), stored_time(at), automatic),
        )

    def check(self, number: str, entry: Entry) -> str:
        """Spend a try on a part, and return what to tell the student."""
        exercise, part = self._part(number)
        if not self.sheet.rules.tries or part.rubric:
            raise DrillsError("This part is marked after the deadline.")
        self.save({number: entry})
        checks, typed = Checks(self.sheet), typed_in(part, entry.boxes)
        turn = checks.try_at(exercise, part, typed)
        with self.database.transaction(durable=False):
            now = Checks(self.sheet)
            saved = served.saved_answers(self.database.connection, *self.sheet.key)
            is_replaced = saved.get(served.part_name(exercise, part), "") != typed
            if number in now.finished() and is_replaced:
                return "That part is finished."
            if now.stored != checks.stored or is_replaced:
                raise DrillsError("Your answers changed while this was being checked. Try again.")
            checks.keep(exercise, turn.attempt)
        return " ".join(message.text for message in turn.messages)


def release(assignment: Assignment, attempts: int) -> None:
    """Open the solutions. That closes the sheets, so their saved work is handed in."""
    with assignment.database.transaction():
        assignment.release(attempts)
        for sitting in assignment.codes:
            Work(assignment.sheet(sitting)).collect()
