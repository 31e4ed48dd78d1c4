"""The instructor's LMS page: platforms, the connected course, its students, and their scores."""

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from drills.errors import DrillsError, counted
from drills.server.access import Views, classroom
from drills.server.lti.extension import passback, tool
from drills.server.lti.messages import Offer
from drills.server.lti.platforms import Platform
from drills.server.lti.score_report import report
from drills.server.lti.services import services
from drills.server.lti.transport import origin
from drills.server.views import forms

views = Views("lms", ("instructor",), "/lms")

_EXPIRED = "That request has expired, or has been used. Open the activity in your course again."


@views.get("/")
def home() -> ResponseReturnValue:
    return render_template(
        "lms.html",
        tool=tool(),
        course=tool().platforms.course(),
        members=sorted(tool().students.all().values(), key=lambda it: it.member.label),
        accounts={it.id: it for it in classroom().accounts.having("student")},
        reports=[report(passback(), it) for it in classroom().assignments.values()],
        reading_fault=passback().reading_fault,
    )


def _site() -> str:
    site = forms.text("site", needed="Give your LMS's address.")
    tool().platforms.check_address(site)
    return origin(site)


@views.post("/invitations")
def invite() -> ResponseReturnValue:
    tool().tickets.issue("register", _site())
    return forms.done("Made a registration address. It is under Registration, below.", ".home")


@views.post("/invitations/withdraw")
def withdraw() -> ResponseReturnValue:
    tool().tickets.use("register", forms.text("key"))
    return forms.done("That address no longer works.", ".home")


@views.post("/platforms")
def add_platform() -> ResponseReturnValue:
    platform = Platform(
        site=_site(),
        issuer=forms.text("issuer", needed="Give the platform ID."),
        client_id=forms.text("client_id", needed="Give the client ID."),
        deployment=forms.text("deployment"),
        login_url=forms.text("login_url", needed="Give the authentication request URL."),
        token_url=forms.text("token_url", needed="Give the access token URL."),
        keys_url=forms.text("keys_url", needed="Give the public keyset URL."),
        audience=forms.text("audience"),
    )
    tool().platforms.add(platform)
    passback().hurry()
    return forms.done(f"Registered {platform.site}. Now add the tool to your course.", ".home")


@views.post("/platforms/remove")
def remove_platform() -> ResponseReturnValue:
    if not (platform := tool().platforms.by_id(request.form.get("id", 0, type=int))):
        raise DrillsError("That platform has been removed already.")
    tool().platforms.remove(platform)
    return forms.done(
        f"Removed {platform.site}. Its staff keep their accounts: see People.", ".home"
    )


@views.get("/course")
def offer() -> ResponseReturnValue:
    key = request.args.get("key", "")
    offer = Offer.model_validate_json(tool().tickets.read("connect", key) or abort(410, _EXPIRED))
    return render_template(
        "lms-connect.html",
        offer=offer,
        key=key,
        platform=tool().platforms.of_course(offer.course),
        connected=tool().platforms.course(),
    )


@views.post("/course")
def connect() -> ResponseReturnValue:
    if not (offer := tool().tickets.use("connect", forms.text("key"))):
        raise DrillsError(_EXPIRED)
    tool().platforms.connect(Offer.model_validate_json(offer).course)
    passback().hurry()
    return forms.done("Connected. Go back to your course, and open the activity again.", ".home")


@views.post("/course/disconnect")
def disconnect() -> ResponseReturnValue:
    tool().platforms.disconnect()
    return forms.done("Disconnected. The course's staff keep their accounts: see People.", ".home")


@views.post("/roster")
def roster() -> ResponseReturnValue:
    with services(tool()) as lms:
        members = lms.students()
    added = tool().students.enrol(members)
    classroom().accounts.update_links()
    return forms.done(f"The course has {counted(len(members), 'student')}. Added {added}.", ".home")


@views.post("/matches")
def match() -> ResponseReturnValue:
    students, chosen = tool().students, forms.text("student")
    accounts = {str(it.id): it for it in classroom().accounts.having("student")}
    if not (own := students.all().get(forms.text("subject"))) or chosen not in (*accounts, "new"):
        raise DrillsError("Choose somebody in the LMS, and who they are on the roster.")
    if chosen == "new":
        students.add(own.member)
        classroom().accounts.update_links()
        return forms.done(f"Added {own.member.label} to the roster.", ".home")
    students.assign(own.member, accounts[chosen])
    return forms.done(f"{own.member.label} is now {accounts[chosen].person}.", ".home")


@views.post("/scores")
def hurry() -> ResponseReturnValue:
    passback().hurry()
    return forms.done("Trying now. Reload this page in a few seconds.", ".home")
