"""A student's assignments. No address names a student: whose sheet it is comes from the session."""

from flask import abort, jsonify, render_template, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from drills.server import own_pages, queries
from drills.server.access import Views, assignment_of, classroom, costly, signed_in
from drills.server.assignments import Sheet
from drills.server.views import forms
from drills.server.work import Entry, Work
from drills.sets.lost_marks import lost_marks
from drills.sets.rules import Sitting
from drills.sets.scores import Script
from drills.writers.feedback import quiz_on

views = Views("students", ("student",), "/work")


class Entries(BaseModel):
    entries: dict[str, Entry] = {}  # by printed number


class Check(Entries):
    """One part to check, beside whatever else has not been saved yet."""

    number: str
    entry: Entry


def _sheet(set_id: str, attempt: int) -> Sheet:
    assignment, sitting = assignment_of(set_id), Sitting(signed_in().person, retake=attempt == 2)
    if not (assignment.is_offered and sitting in assignment.codes):
        abort(404)
    return assignment.sheet(sitting)


def _released(set_id: str, attempt: int) -> Sheet:
    sheet = _sheet(set_id, attempt)
    return sheet if sheet.is_released else abort(404)


def _marks_page(sheet: Sheet) -> str:
    return url_for(".marks", set_id=sheet.assignment.id, attempt=sheet.attempt)


def _closed(sheet: Sheet) -> list[Sheet]:
    """The student's sheets in its set whose marks may be seen, which this one must be among."""
    own = [it for it in sheet.assignment.sheets_of(sheet.sitting.student) if it.window == "closed"]
    return own if sheet.code in [it.code for it in own] else abort(404)


def _to_practise(script: Script) -> dict[str, str]:
    """The title of each problem that lost marks, by what the tutor calls it."""
    lost = (it.exercise for it in lost_marks(script))
    return {quiz_on(exercise): exercise.title for exercise in lost if quiz_on(exercise)}


@views.get("/")
def home() -> ResponseReturnValue:
    offered = [it for it in classroom().assignments.values() if it.is_offered]
    own = [sheet for assignment in offered for sheet in assignment.sheets_of(signed_in().person)]
    return render_template("assignments.html", sheets=own, work_on=Work)


@views.get("/<set_id>/<int(min=1, max=2):attempt>")
def work(set_id: str, attempt: int) -> ResponseReturnValue:
    return own_pages.sheet(_sheet(set_id, attempt))


@views.post("/<set_id>/<int(min=1, max=2):attempt>/entries")
def save(set_id: str, attempt: int) -> ResponseReturnValue:
    own = Work(_sheet(set_id, attempt))
    if entries := forms.sent(Entries).entries:
        own.save(entries)
    return jsonify(own.state())


@views.post("/<set_id>/<int(min=1, max=2):attempt>/check")
@costly
def check(set_id: str, attempt: int) -> ResponseReturnValue:
    own, asked = Work(_sheet(set_id, attempt)), forms.sent(Check)
    if others := {number: it for number, it in asked.entries.items() if number != asked.number}:
        own.save(others)
    said = own.check(asked.number, asked.entry)
    return jsonify(own.state() | {"said": said})


@views.post("/<set_id>/<int(min=1, max=2):attempt>/hand-in")
def hand_in(set_id: str, attempt: int) -> ResponseReturnValue:
    own = Work(_sheet(set_id, attempt))
    own.hand_in(forms.sent(Entries).entries)
    return jsonify(own.state())


@views.get("/<set_id>/<int(min=1, max=2):attempt>/marks")
@costly
def marks(set_id: str, attempt: int) -> ResponseReturnValue:
    sheet = _sheet(set_id, attempt)
    marks = own_pages.marks(sheet, _closed(sheet))
    return render_template(
        "marks.html",
        **marks._asdict(),
        to_practise=_to_practise(marks.counted),
    )


@views.post("/<set_id>/<int(min=1, max=2):attempt>/queries")
def query(set_id: str, attempt: int) -> ResponseReturnValue:
    sheet = _sheet(set_id, attempt)
    _closed(sheet)
    queries.ask(sheet, forms.text("part"), forms.text("question", needed="Write your question."))
    return forms.done("Your query was sent.", ".marks", set_id=set_id, attempt=attempt)


@views.get("/<set_id>/<int(min=1, max=2):attempt>/feedback")
@costly
def feedback(set_id: str, attempt: int) -> ResponseReturnValue:
    sheet = _released(set_id, attempt)
    released = [it for it in _closed(sheet) if it.is_released]
    return forms.document(own_pages.feedback(released), _marks_page(sheet))


@views.get("/<set_id>/<int(min=1, max=2):attempt>/solution")
@costly
def solution(set_id: str, attempt: int) -> ResponseReturnValue:
    sheet = _released(set_id, attempt)
    return forms.document(own_pages.solution(sheet), _marks_page(sheet))
