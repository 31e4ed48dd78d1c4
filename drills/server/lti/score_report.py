"""For the instructor: which of a set's scores the LMS has, and why the others wait."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from drills.problem_set import Person
from drills.server.assignments import Assignment
from drills.server.lti.passback import Passback
from drills.server.lti.score_queue import Cell
from drills.sets.rule_wording import when


class Sent(NamedTuple):
    person: Person
    cell: Cell
    at: datetime


class Report(NamedTuple):
    assignment: Assignment
    is_linked: bool
    sent: list[Sent]
    waiting: dict[str, list[Person]]  # by why


def report(passback: Passback, assignment: Assignment) -> Report:
    """As of the last round. It marks nothing."""
    if assignment.id not in passback.queue.columns().values():
        return Report(assignment, False, [], {})
    subjects, last = passback.tool.students.subjects(), passback.queued.get(assignment.id)
    # Where two activities link to one set, a cell that waits stands for both.
    in_order = sorted(passback.queue.of_set(assignment.id), key=lambda it: not it.is_sent)
    cells = {it.subject: it for it in in_order}

    def local(stored: str) -> datetime:
        return assignment.rules.local(datetime.fromisoformat(stored))

    def why(student: str, cell: Cell | None) -> str:
        if not (last and last.final):
            return last.fault if last else "It is being checked."
        withheld = last.final.withheld.get(student)
        if cell and cell.fault:
            what = "Taking back the earlier score failed. " if cell.score is None else ""
            retry = f"Next try: {when(local(cell.next_try))}." if cell.next_try else "Trying again."
            return f"{what}{cell.fault} {retry}"
        if withheld:
            return f"{withheld} The earlier score is taken back." if cell else withheld
        return (
            "It is being sent." if student in subjects else "Nobody in the LMS is matched to them."
        )

    sent, waiting = [], defaultdict(list)
    for person in assignment.people.values():
        cell = cells.get(subjects.get(person.id, ""))
        if cell and cell.is_sent and cell.score is not None:
            sent.append(Sent(person, cell, local(cell.tried_at)))
        else:
            waiting[why(person.id, cell)].append(person)
    return Report(assignment, True, sent, dict(waiting))
