"""Marking written answers against their rubric, one at a time and without names."""

import secrets

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from drills.errors import DrillsError
from drills.importers.numbers import parse
from drills.server.access import STAFF, Views, assignment_of, classroom, signed_in
from drills.server.assignments import Assignment
from drills.server.views import forms
from drills.sets import rule_wording, written_store
from drills.sets.rules import RETAKE_SUFFIX, WrittenAnswer

views = Views("written", STAFF, "/written")


def _answers(assignment: Assignment, *, fresh: bool = False) -> dict[str, WrittenAnswer]:
    """By id, with the marks given so far. The class is not marked again for each one."""
    summaries = classroom().summaries
    summary = (None if fresh else summaries.kept(assignment)) or summaries.current(assignment)
    marked = assignment.rules.overrides.written
    return {answer.id: marked.get(answer.id, answer) for answer in summary.written}


@views.get("/")
def home() -> ResponseReturnValue:
    sets = [it for it in classroom().assignments.values() if it.has_written]
    return render_template("written-sets.html", assignments=sets)


@views.get("/<set_id>/")
def answers(set_id: str) -> ResponseReturnValue:
    assignment = assignment_of(set_id)
    found = list(_answers(assignment, fresh=True).values())
    return render_template("written-list.html", assignment=assignment, answers=found)


@views.get("/<set_id>/<id>")
def answer(set_id: str, id: str) -> ResponseReturnValue:
    assignment = assignment_of(set_id)
    found = _answers(assignment)
    return render_template(
        "written.html",
        assignment=assignment,
        answer=found.get(id) or abort(404),
        waiting=sum(not it.is_marked for it in found.values()),
    )


@views.post("/<set_id>/<id>")
def give(set_id: str, id: str) -> ResponseReturnValue:
    assignment, who = assignment_of(set_id), signed_in().label
    found = _answers(assignment)
    answer = found.pop(id, None) or abort(404)
    scores = {place: _score(place) for place in range(len(answer.rubric))}
    with written_store.editing(assignment.folder) as store:
        if str(store.answers.setdefault(id, answer).at or "") != request.form.get("seen", ""):
            raise DrillsError(f"{store.answers[id].by} has just marked this answer. Open it again.")
        store.give(id, scores, forms.text("comment"), by=who)
    what = f"Part {answer.part}: {rule_wording.points(sum(scores.values()))} by the rubric."
    assignment.record_change(what, who=who, student=answer.student.removesuffix(RETAKE_SUFFIX))
    waiting = [it for it in found.values() if not it.is_marked]
    alike = [it for it in waiting if it.part == answer.part] or waiting
    if not alike:
        return forms.done("Saved.", ".answers", set_id=set_id)
    # At random, so that two markers seldom meet.
    return forms.done(
        "Saved. Here is the next.", ".answer", set_id=set_id, id=secrets.choice(alike).id
    )


def _score(place: int) -> float:
    if (score := parse(forms.text(f"score{place}"))) is None:
        raise DrillsError(f"Criterion {place + 1} needs a number of points, even if that is 0.")
    return score.value
