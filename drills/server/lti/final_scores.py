"""Which of a set's scores may go to the LMS: those that are final, and that the student can see."""

from typing import NamedTuple

from drills.errors import DrillsError
from drills.server.assignments import Assignment
from drills.server.summaries import Summaries

STILL_OPEN = "It is still open for them."
_WHY_NO_SCORE = {
    "held": "A person has yet to mark some of their work.",
    "left out": "They handed nothing in, and the rules give no 0 for that.",
    "excused": "They are excused.",
}


class FinalScores(NamedTuple):
    scores: dict[str, float]  # by student
    out_of: float
    withheld: dict[str, str]  # why, by student


def final_scores(assignment: Assignment, summaries: Summaries) -> FinalScores:
    """Until it has closed for a student, they can change their answers, even when marked as they
    go. While it is open for everyone, nothing is marked.

    Raises DrillsError if nothing can be said, so that the LMS keeps what it has.
    """
    if assignment.rules_fault:
        raise DrillsError("Its rules have a fault.")
    if not assignment.published:
        raise DrillsError("It is hidden from students.")
    withheld = {
        student: STILL_OPEN
        for student in assignment.people
        if any(sheet.window != "closed" for sheet in assignment.sheets_of(student))
    }
    if len(withheld) == len(assignment.people):
        return FinalScores({}, 0, withheld)
    record, scores = summaries.current(assignment).record, {}
    for entry in record.entries:
        if entry.score is None:
            withheld.setdefault(entry.person.id, _WHY_NO_SCORE[entry.status])
        elif not record.out_of:
            withheld.setdefault(entry.person.id, "It has no points.")
        elif entry.person.id not in withheld:
            scores[entry.person.id] = entry.score
    return FinalScores(scores, record.out_of, withheld)
