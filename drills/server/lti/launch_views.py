"""What the LMS opens, from its own site and often in a frame: so with no session or CSRF token."""

from flask import Response, abort, flash, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden, Gone

from drills.errors import DrillsError
from drills.server.access import Views, classroom, start_session
from drills.server.accounts import Account
from drills.server.assignments import Assignment
from drills.server.headers import framed
from drills.server.lti import deep_links, launches, registration
from drills.server.lti.extension import passback, tool
from drills.server.lti.launches import Launch
from drills.server.lti.messages import Offer
from drills.server.lti.staff import staff_account
from drills.server.lti.tool import PREFIX
from drills.server.lti.transport import origin

views = Views("lti", roles=None, prefix=PREFIX)

_LOGIN = ("iss", "client_id", "login_hint", "lti_message_hint")


def _page(template: str, *, posts_to: str = "'none'", **values: object) -> Response:
    g.account = None  # any site may frame it, so it holds nothing of a session
    return framed(render_template(template, **values), posts_to=posts_to)


@views.errorhandler(DrillsError)
@views.errorhandler(Forbidden)
@views.errorhandler(Gone)
def refusal(error: DrillsError | Forbidden | Gone) -> ResponseReturnValue:
    if isinstance(error, DrillsError):
        return _page("lti-refusal.html", text=str(error)), 400
    return _page("lti-refusal.html", text=error.description), error.code or 400


@views.get("/keys")
def keys() -> ResponseReturnValue:
    return jsonify(tool().public_keys())


@views.get("/register")
def register() -> ResponseReturnValue:
    secret, configuration = request.args.get("key", ""), request.args.get("openid_configuration")
    if not configuration and tool().tickets.read("register", secret):
        raise DrillsError("Paste this address into the LMS, where it asks for a tool's URL.")
    if not (configuration and (site := tool().tickets.use("register", secret))):
        abort(410, "This address has expired, or has been used. Ask the instructor for a new one.")
    token = request.args.get("registration_token")
    try:
        registration.register(tool(), site=site, configuration_url=configuration, token=token)
    except DrillsError as error:
        raise DrillsError(f"{error} Ask the instructor for a new address.") from None
    return _page("lti-registered.html")


@views.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    """A frame gets no cookies, so all but choosing an assignment first moves to its own window."""
    given = {name: request.values.get(name, "") for name in _LOGIN}
    platform = tool().platforms.asking(given["iss"], given["client_id"])
    is_choosing = request.values.get("target_link_uri") == tool().address("choose")
    if is_choosing or "in_window" in request.args:
        return launches.begin(tool(), platform)
    return _page("lti-window.html", address=url_for(".login", in_window=1, **given))  # type: ignore[arg-type]


@views.post("/launch")
def launch() -> ResponseReturnValue:
    launch = launches.verified(tool())
    if not launch.course.is_same(connected := tool().platforms.course()):
        return _not_connected(launch), 403
    if launch.course != connected:
        tool().platforms.update(launch.course)
    account = _account(launch)
    if launch.deep_link:
        if account.role != "instructor":
            abort(403, "Only an instructor can add an assignment to the course.")
        address = deep_links.return_address(launch.deep_link)
        choices = deep_links.choices(tool(), launch.deep_link)
        return _page("lti-choose.html", posts_to=origin(address), address=address, choices=choices)
    assignment = classroom().assignments.get(launch.link.set_id)
    if assignment and launch.link.column_url:
        passback().queue.link(launch.link.column_url, assignment.id)
    start_session(account)
    if not (landing := assignment and _landing(account, assignment)) and launch.link.set_id:
        flash("That assignment is not open to you. Here is what is.")
    return redirect(landing or url_for("public.home"), 303)


def _not_connected(launch: Launch) -> Response:
    """Teaching some course on the LMS is not enough: one of the class's instructors must agree."""
    if launch.member.role != "instructor" or not launch.course.context:
        abort(403, "This course is not connected to this class in drills. Tell your instructor.")
    offer = Offer(course=launch.course, teacher=launch.member.label).model_dump_json()
    address = url_for("lms.offer", key=tool().tickets.issue("connect", offer))
    return _page("lti-not-connected.html", course=launch.course, address=address)


def _account(launch: Launch) -> Account:
    member, accounts = launch.member, classroom().accounts
    if member.role is None:
        abort(403, "Only this course's students, assistants and instructors can come in.")
    if member.role != "student":
        account = staff_account(accounts, launch.platform.issuer, member, member.role)
    else:
        account = tool().students.account_of(member) or abort(
            403,
            f"You could not be matched to the roster. The LMS knows you as {member.label}. "
            "Ask your instructor to match you, on the LMS page of drills, where you are now "
            "listed. Then open this activity again.",
        )
    if not account.key:
        abort(403, "Your access to this class has been revoked. Ask its instructor.")
    return account


def _landing(account: Account, assignment: Assignment) -> str | None:
    """For a student, their sheet while it is open, and then its marks."""
    if account.role == "instructor":
        return url_for("sets.overview", set_id=assignment.id)
    if account.role == "assistant":
        return url_for("written.home")
    if not (assignment.is_offered and (own := assignment.sheets_of(account.person))):
        return None
    sheet = next((it for it in own if it.window != "closed"), own[-1])
    view = "students.marks" if sheet.window == "closed" else "students.work"
    return url_for(view, set_id=assignment.id, attempt=sheet.attempt)
