"""The instructor's view of one student's work: marks, extension and queries."""

from flask import abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from drills.files import file_stem
from drills.server import own_pages, queries
from drills.server.access import Views, assignment_of, signed_in
from drills.server.assignments import Sheet
from drills.server.summaries import marked_alone
from drills.server.views import forms
from drills.server.work import Work
from drills.sets import rule_wording
from drills.sets.rule_edits import editing
from drills.sets.rules import Rules

views = Views("marks", ("instructor",), "/sets/<set_id>")


def _sheet(set_id: str, code: str) -> Sheet:
    assignment = assignment_of(set_id)
    return assignment.sheet(assignment.sittings.get(code) or abort(404))


def _changed(sheet: Sheet, what: str) -> ResponseReturnValue:
    sheet.assignment.record_change(what, who=signed_in().label, student=sheet.sitting.student)
    return forms.done(what, ".student", set_id=sheet.assignment.id, code=sheet.code)


@views.get("/sheets/<code>")
def student(set_id: str, code: str) -> ResponseReturnValue:
    sheet = _sheet(set_id, code)
    return render_template(
        "student.html",
        **own_pages.marks(sheet, sheet.assignment.sheets_of(sheet.sitting.student))._asdict(),
        has_unsent=Work(sheet).has_changes,
        changes=sheet.assignment.changes(sheet.sitting.student),
        stem=file_stem(sheet.sitting.student),
    )


@views.get("/sheets/<code>/solution")
def solution(set_id: str, code: str) -> ResponseReturnValue:
    page = own_pages.solution(_sheet(set_id, code))
    return forms.document(page, url_for(".student", set_id=set_id, code=code))


@views.get("/sheets/<code>/sheet")
def preview(set_id: str, code: str) -> ResponseReturnValue:
    return own_pages.sheet(_sheet(set_id, code), is_preview=True)


@views.get("/feedback/<stem>.html")
def feedback(set_id: str, stem: str) -> ResponseReturnValue:
    """Where the report's links lead."""
    assignment = assignment_of(set_id)
    id = next((id for id in assignment.people if file_stem(id) == stem), None) or abort(404)
    own = assignment.sheets_of(id)
    back = url_for(".student", set_id=set_id, code=own[0].code)
    return forms.document(own_pages.feedback(own), back)


@views.post("/sheets/<code>/marks")
def set_mark(set_id: str, code: str) -> ResponseReturnValue:
    sheet, number = _sheet(set_id, code), forms.text("part")
    points, comment = forms.text("points"), forms.text("comment")
    with editing(sheet.assignment.folder, sheet.assignment.outline) as editor:
        before = _points(sheet, number, editor.rules())
        editor.set_override(sheet.sitting, number, points, comment)
        after = _points(sheet, number, editor.rules())  # which refuses what cannot be marked
    return _changed(sheet, f"Part {number}: from {before} to {after}. {comment}".strip())


def _points(sheet: Sheet, number: str, rules: Rules) -> str:
    marked = marked_alone(sheet.assignment.sheets_of(sheet.sitting.student), rules)
    script = marked.script_of(sheet.sitting.student).of_sitting(sheet.sitting)
    earned = (
        {own: part.points * mark.credit for own, _, part, mark in script.numbered_marks()}
        if script
        else {}
    )
    return rule_wording.points(earned.get(number, 0))


@views.post("/sheets/<code>/extension")
def extension(set_id: str, code: str) -> ResponseReturnValue:
    sheet, until = _sheet(set_id, code), forms.moment("until")
    with editing(sheet.assignment.folder, sheet.assignment.outline) as editor:
        editor.set_extension(sheet.sitting, until)
    return _changed(sheet, f"Extension until {until}." if until else "Removed the extension.")


@views.post("/sheets/<code>/excused")
def excuse(set_id: str, code: str) -> ResponseReturnValue:
    sheet, excused = _sheet(set_id, code), "on" in request.form
    with editing(sheet.assignment.folder, sheet.assignment.outline) as editor:
        editor.set_excused(sheet.sitting.student, excused=excused)
    return _changed(sheet, "Excused." if excused else "No longer excused.")


@views.post("/sheets/<code>/queries/<int(max=1000000000):id>")
def reply(set_id: str, code: str, id: int) -> ResponseReturnValue:
    sheet = _sheet(set_id, code)
    queries.reply(sheet, id, forms.text("reply", needed="Write a reply."), who=signed_in().label)
    return forms.done("Your reply was sent.", ".student", set_id=set_id, code=code)
