"""Students' queries on their marks, and the replies."""

from dataclasses import dataclass

from drills import limits
from drills.errors import DrillsError
from drills.server.assignments import Assignment, Sheet
from drills.server.database import now, stored_time


@dataclass(frozen=True)
class Query:
    id: int
    set_id: str
    code: str
    part: str  # its printed number
    question: str
    asked_at: str
    reply: str | None
    replied_by: str | None
    replied_at: str | None


def ask(sheet: Sheet, part: str, question: str) -> None:
    if part not in sheet.assignment.parts:
        raise DrillsError("Choose the part that your query is about.")
    with sheet.assignment.database.transaction():
        earlier = of_sheet(sheet)
        if any((it.part, it.question) == (part, question) for it in earlier):
            return  # the button was pressed twice
        if len(earlier) >= limits.SERVED_QUERIES:
            raise DrillsError("That is as many queries as one sheet takes. See your instructor.")
        sheet.assignment.database.write(
            "INSERT INTO queries (set_id, code, part, question, asked_at) VALUES (?, ?, ?, ?, ?)",
            *(*sheet.key, part, question, stored_time(sheet.at)),
        )


def of_sheet(sheet: Sheet) -> list[Query]:
    query = "SELECT * FROM queries WHERE set_id = ? AND code = ? ORDER BY id"
    return [Query(*row) for row in sheet.assignment.database.rows(query, *sheet.key)]


def unanswered(assignment: Assignment) -> list[Query]:
    query = "SELECT * FROM queries WHERE set_id = ? AND reply IS NULL ORDER BY id"
    return [Query(*row) for row in assignment.database.rows(query, assignment.id)]


def reply(sheet: Sheet, id: int, text: str, *, who: str) -> None:
    sheet.assignment.database.write(
        """UPDATE queries SET reply = ?, replied_by = ?, replied_at = ?
        WHERE id = ? AND set_id = ? AND code = ?""",
        *(text, who, stored_time(now()), id, *sheet.key),
    )
