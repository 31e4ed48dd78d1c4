"""Picking and previewing problems, and making a set of them."""

import secrets
from zoneinfo import available_timezones

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from drills.bank import TOPICS, assignment, plan_files, problem_files, shipped
from drills.generation.exercises import draw_sheets
from drills.problem_set import Person, Variant
from drills.server import set_making
from drills.server.access import Views, classroom, signed_in
from drills.server.headers import document
from drills.server.views import forms
from drills.writers.html import solution_page

views = Views("new_set", ("instructor",), "/new")


@views.get("/")
def home() -> ResponseReturnValue:
    homework = [f"homework-{topic}" for topic in TOPICS if f"homework-{topic}" in plan_files()]
    return render_template(
        "new-set.html",
        plans={name: assignment([name]) for name in dict.fromkeys([*homework, *plan_files()])},
        topics={topic: assignment([topic]) for topic in TOPICS},
        fields=sorted({story.field for story in shipped.stories().values()}),
        zones=sorted(available_timezones()),
        students=len(classroom().accounts.students()),
    )


@views.get("/preview/<name>")
def preview(name: str) -> ResponseReturnValue:
    """With its solution, on data that no student has."""
    if name not in problem_files() and name not in plan_files():
        abort(404)
    chosen = assignment([name])
    drawn = draw_sheets(chosen.problems, ["preview"], secrets.randbits(63), chosen.notation)
    exercises = tuple(own[0].exercise for own in drawn)
    variant = Variant(Person("", "Reload for other data."), "PREVIEW", exercises)
    return document(solution_page(chosen.title, variant, chosen.notation))


@views.post("/")
def make() -> ResponseReturnValue:
    names = ("title", "field", "time_zone", "late_penalty")
    tries = forms.text("tries")
    settings = {name: forms.text(name) for name in names} | {
        "due": forms.moment("due"),
        "tries": int(tries) if tries.isdecimal() else tries,
    }
    plan = set_making.plan_of(forms.text("plan"), request.form.getlist("problem"), settings)
    made = set_making.make_set(classroom(), plan)
    made.record_change("Made the assignment.", who=signed_in().label)
    return forms.done("Look it over, and then publish it.", "sets.overview", set_id=made.id)
