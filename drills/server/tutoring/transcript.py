"""What has been said in a problem, kept as HTML beside the part or step that it is about."""

from flask import get_template_attribute

from drills.server.tutoring.places import Line, Visit
from drills.tutor.attempt import Attempt, Event, Turn
from drills.tutor.prepared import Prepared
from drills.tutor.turns import asked

MOST_LINES = 300


def opening(turn: Turn) -> tuple[Line, ...]:
    return tuple(Line(0, "", _html("said", it), leads_in=True) for it in turn.messages)


def after(visit: Visit, event: Event, turn: Turn) -> tuple[Line, ...]:
    """With the learner's answer, if this turn was one, and the tutor's reply."""
    before, place = visit.attempt, visit.attempt.at
    if event.action == "why":
        return _with_working(visit, turn)
    step, part = step_heading(visit.prepared, before), visit.exercise.parts[place]
    new = [Line(place, step, _html("answered", event.text))] if event.action == "answer" else []
    for message in turn.messages:
        if message.leads_in:
            if message.blocks:  # without any, it only says which question is next, as the page does
                new.append(Line(turn.attempt.at, "", _html("said", message), leads_in=True))
        elif part.rubric and event.action == "answer":
            new.append(Line(place, step, _html("self_check", message, part)))
        else:
            new.append(Line(place, step, _html("said", message)))
    return (*visit.lines, *new)[-MOST_LINES:]


def _with_working(visit: Visit, turn: Turn) -> tuple[Line, ...]:
    place = visit.attempt.finished_last
    if place is None or any(line.is_working and line.part == place for line in visit.lines):
        return visit.lines
    return *visit.lines, Line(place, "", _html("said", turn.messages[0]), is_working=True)


def step_heading(prepared: Prepared, attempt: Attempt) -> str:
    """Of the smaller step in hand, if there is one."""
    if not attempt.steps:
        return ""
    return asked(prepared, attempt).question.part.text


def _html(macro: str, *values: object) -> str:
    return str(get_template_attribute("tutor/lines.html", macro)(*values))
