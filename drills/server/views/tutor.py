"""The tutor. No address or form holds a seed, and whose progress it is comes from the session."""

from typing import Annotated, Any

from flask import abort, current_app, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from drills import limits
from drills.answers import page_rules
from drills.bank import TOPICS, problem_files
from drills.bank.glossary import terms
from drills.bank.topic_lessons import lesson_files
from drills.documents.definitions import definitions
from drills.errors import DrillsError
from drills.server.access import STAFF, Views, classroom, costly, signed_in
from drills.server.database import now
from drills.server.tutoring import transcript
from drills.server.tutoring.learners import Learner, LoneLearner
from drills.server.tutoring.lessons import lesson_for
from drills.server.tutoring.places import Place, Visit
from drills.server.tutoring.practice import Practice, WithheldError
from drills.server.views import forms
from drills.tutor import results, skills, turns
from drills.tutor.attempt import Action
from drills.tutor.calculator import shown
from drills.tutor.history import Offer
from drills.tutor.prepared import Prepared
from drills.tutor.reference import CALCULATOR_EXAMPLES, t_table_blocks
from drills.tutor.slips import unmended
from drills.tutor.teaching import OFFERS, REPLIES

views = Views("tutor", ("student", *STAFF), "/tutor")

COURSE = "course"  # the run in which the tutor chooses the topics


class Turn(BaseModel):
    revision: int
    action: Action
    boxes: Annotated[
        list[Annotated[str, Field(max_length=limits.WRITTEN_CHARACTERS)]],
        Field(max_length=limits.SERVED_BOXES),
    ] = []


def _learner() -> Learner:
    if progress_file := current_app.config.get("PROGRESS_FILE"):
        return LoneLearner(classroom(), signed_in(), progress_file)
    return Learner(classroom(), signed_in())


def _chosen() -> dict[str, tuple[str, ...]]:
    """What `drills quiz --web` was given, by the name of its run."""
    return dict(current_app.config.get("CHOSEN", {}))


def _practice(run: str) -> Practice:
    """Only the bank's own names come from an address, and never a file's."""
    runs = {COURSE: (), **_chosen()}
    if run in problem_files() or skills.topic_problems(run):
        return Practice(_learner(), run, [run])
    return Practice(_learner(), run, runs[run]) if run in runs else abort(404)


def _to(endpoint: str, **values: Any) -> ResponseReturnValue:
    return redirect(url_for(endpoint, **values), 303)


@views.get("/start")
def start() -> ResponseReturnValue:
    return _to(".practise", run=next(iter(_chosen()))) if _chosen() else _to(".home")


@views.get("/")
def home() -> ResponseReturnValue:
    answers, at = _learner().history().answers, now()
    known = skills.skills(answers, at)
    return render_template(
        "tutor/home.html",
        known=[it for it in known.values() if skills.topic_problems(it.topic)],
        opened=skills.open_topics(known),
        next_step=skills.next_step(known),
        is_new=not answers,
        slips=unmended(answers),
        lessons=lesson_files(),
        chosen=_chosen(),
        now=at,
    )


@views.get("/practice/<run>")
@costly
def practise(run: str) -> ResponseReturnValue:
    """It draws a problem only if none is in hand, so a reload or a second tab shows the same."""
    practice = _practice(run)
    place = practice.place()
    if not (place.visit or practice.occasion(place)):
        try:
            place = practice.start(place)
        except WithheldError as why:
            return render_template("tutor/nothing.html", text=why)
        if place.visit and place.visit.example:
            return _to(".example", run=run)
    if place.visit:
        return render_template(
            "tutor/problem.html",
            **_work(practice, place, place.visit),
            page_rules=page_rules(),
            examples=CALCULATOR_EXAMPLES,
        )
    if place.choice and (occasion := practice.occasion(place)):
        topic = place.choice.topic
        text = OFFERS[occasion].format(title=TOPICS[topic][0])
        return render_template("tutor/offer.html", run=run, text=text, replies=REPLIES)
    text = "You have mastered every topic, and nothing is due for review today."
    return render_template("tutor/nothing.html", text=text)


def _work(practice: Practice, place: Place, visit: Visit) -> dict[str, Any]:
    """What tutor/work.html shows."""
    prepared, attempt, topic = visit.prepared, visit.attempt, visit.exercise.topic
    known = skills.skills(practice.learner.history().answers, now()) if attempt.is_over else {}
    return {
        "run": practice.run,
        "revision": place.revision,
        "visit": visit,
        "prepared": prepared,
        "asked": None if attempt.is_over else turns.asked(prepared, attempt),
        "step": transcript.step_heading(prepared, attempt),
        "so_far": results.so_far(attempt),
        "skill": known.get(topic),
        "lesson": topic if topic in lesson_files() else "",
    }


@views.post("/practice/<run>/turn")
@costly
def turn(run: str) -> ResponseReturnValue:
    """The parts as they now stand, and anything that is said only in passing."""
    practice, sent = _practice(run), forms.sent(Turn)
    place, passing, is_stale = practice.take_turn(sent.revision, sent.action, sent.boxes)
    if not (visit := place.visit):
        return jsonify(visit=None)
    return jsonify(
        visit=visit.id,
        html=render_template("tutor/work.html", **_work(practice, place, visit)),
        said=" ".join(message.text for message in passing),
        value=None if visit.attempt.ans is None else shown(visit.attempt.ans),
        is_stale=is_stale,
    )


@views.post("/practice/<run>/next")
def next_problem(run: str) -> ResponseReturnValue:
    _practice(run).leave(request.form.get("revision", -1, type=int))
    return _to(".practise", run=run)


@views.post("/practice/<run>/offer")
def reply(run: str) -> ResponseReturnValue:
    practice, replies = _practice(run), {str(it): it for it in REPLIES}
    practice.reply(chosen := replies.get(forms.text("reply")) or abort(400))
    if chosen == "lesson" and (choice := practice.place().choice):
        return _to(".lesson", topic=choice.topic, run=run)
    return _to(".practise", run=run)


@views.get("/practice/<run>/example")
@costly
def example(run: str) -> ResponseReturnValue:
    visit = _practice(run).place().visit
    if not (visit and visit.example):
        return _to(".practise", run=run)
    worked = Prepared(visit.example, visit.notation)
    return render_template("tutor/worked.html", run=run, prepared=worked, is_example=True)


@views.get("/practice/<run>/solution")
@costly
def solution(run: str) -> ResponseReturnValue:
    visit = _practice(run).place().visit
    if not (visit and visit.attempt.is_over):
        return _to(".practise", run=run)
    return render_template("tutor/worked.html", run=run, prepared=visit.prepared, is_example=False)


@views.get("/lessons/<topic>")
@costly
def lesson(topic: str) -> ResponseReturnValue:
    """`run` is the practice that it was opened from."""
    learner, run = _learner(), request.args.get("run")
    if topic not in lesson_files():
        abort(404)
    return render_template(
        "tutor/lesson.html",
        lesson=lesson_for(topic, learner.unreleased, learner.notation),
        run=run,
        has_problem=bool(run and _practice(run).place().visit),
    )


@views.post("/lessons/<topic>")
def lesson_read(topic: str) -> ResponseReturnValue:
    """So that it is not offered again at once, and an example comes next."""
    practice = _practice(topic) if topic in lesson_files() else abort(404)
    if not any(it.topic == topic for it in practice.learner.history().offers):
        practice.learner.record_offer(Offer(now(), topic, "lesson"))
    return _to(".practise", run=topic)


@views.get("/glossary")
def glossary() -> ResponseReturnValue:
    word, sections, fault = request.args.get("word", "").strip(), [], ""
    try:
        sections = definitions(word, _learner().notation) if word else []
    except DrillsError as error:
        fault = str(error)
    return render_template(
        "tutor/glossary.html",
        word=word,
        sections=sections,
        fault=fault,
        terms=terms(),
        topics=TOPICS,
    )


@views.get("/t-table")
def t_table() -> ResponseReturnValue:
    df = request.args.get("df", 0, type=int)
    [table, *_] = t_table_blocks(df if 0 < df < 1e6 else None)
    return render_template("tutor/t-table.html", table=table)
