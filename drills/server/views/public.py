"""What needs no session: signing in and out, and the pages' style and scripts."""

from flask import Response, abort, current_app, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from drills.server.access import Views, classroom, start_session
from drills.server.accounts import Account
from drills.server.assets import assets

views = Views("public", roles=None)

_HOMES = {"student": "students.home", "assistant": "written.home", "instructor": "sets.home"}
_TYPES = {"css": "text/css", "js": "text/javascript"}


def _home_of(account: Account) -> str:
    return url_for(current_app.config.get("HOME") or _HOMES[account.role])


@views.get("/")
def home() -> ResponseReturnValue:
    return redirect(_home_of(g.account), 303) if g.account else abort(401)


@views.get("/sign-in")
def sign_in() -> ResponseReturnValue:
    """It leaves at once, so that the link is never a page's address, nor so a referrer."""
    account = classroom().accounts.by_key(request.args.get("key", ""))
    if account is None:
        return redirect(url_for(".bad_link"), 303)
    start_session(account)
    return redirect(_home_of(account), 303)


@views.get("/bad-link")
def bad_link() -> ResponseReturnValue:
    abort(410, "That link is incomplete, or has been replaced. Ask your instructor for yours.")


@views.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for(".home"), 303)


@views.get("/assets/<version>/<name>")
def asset(version: str, name: str) -> ResponseReturnValue:
    return Response(
        assets().get(name) or abort(404),
        mimetype=_TYPES[name.rpartition(".")[2]],
        headers={"Cache-Control": "public, max-age=31536000, immutable"},
    )
