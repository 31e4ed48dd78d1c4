"""Adding sheets to a set: for students who joined late, and for a second attempt."""

from flask.typing import ResponseReturnValue

from drills.errors import DrillsError, counted
from drills.server import set_making
from drills.server.access import Views, assignment_of, classroom
from drills.server.views import forms
from drills.server.views.sets import changed
from drills.sets.rule_edits import editing
from drills.sets.rule_values import moment
from drills.sets.rules import Sitting

views = Views("more_sheets", ("instructor",), "/sets/<set_id>")


@views.post("/students")
def add_students(set_id: str) -> ResponseReturnValue:
    """Without a due date of their own, a set that has closed would give them 0 at once."""
    assignment, until = assignment_of(set_id), forms.moment("until")
    lacking = set_making.without_sheets(classroom(), assignment)
    if not lacking:
        raise DrillsError("Every student has a sheet already.")
    if until:
        moment(until, assignment.rules.zone)  # refused before any sheet is made
    assignment = set_making.add_students(classroom(), assignment, lacking)
    what = f"Gave sheets to {counted(len(lacking), 'more student')}"
    if not until:
        return changed(assignment, f"{what}.")
    with editing(assignment.folder, assignment.outline) as editor:
        for person in lacking:
            editor.set_extension(Sitting(person.id), until)
    return changed(assignment, f"{what}, with an extension until {until}.")


@views.post("/second-attempt")
def second_attempt(set_id: str) -> ResponseReturnValue:
    assignment = assignment_of(set_id)
    due = forms.moment("due")
    if not due:
        raise DrillsError("Give the second attempt a due date.")
    values = {"time zone": forms.text("time zone"), "second attempt due": due}
    with editing(assignment.folder, assignment.outline) as editor:
        editor.set_rules(values)
    assignment = set_making.add_second_attempt(classroom(), assignment)
    return changed(assignment, f"Opened a second attempt, due {due}.")
