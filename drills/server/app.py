"""The Flask application: its guards, in the order in which they run, and its views."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from flask import Flask, Response, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect
from flask_wtf.csrf import CSRFError
from jinja2 import ChoiceLoader, PackageLoader
from werkzeug.exceptions import HTTPException

from drills import limits
from drills.errors import DrillsError
from drills.server import access, views
from drills.server.assets import assets_version
from drills.server.classroom import Classroom
from drills.server.headers import with_headers
from drills.server.lti import extension as lti
from drills.server.lti import instructor_views, launch_views
from drills.server.rates import Rates
from drills.server.work import ClosedError
from drills.sets.rule_wording import when
from drills.writers.markup import templates

SESSION = timedelta(days=120)
_EXPLAINED = {
    401: "You are not signed in. Open your own link again, or come here from your course's site.",
    403: "This page is not for your account.",
    404: "There is no such page, or it is not open yet.",
    413: "That is more than can be sent at once.",
    429: "That was too many requests. Wait a minute, and try again.",
    500: "Something went wrong on the server. Work that was saved is safe.",
}


def create_app(classroom: Classroom) -> Flask:
    app = guarded_app(classroom, (*views.ALL, launch_views.views, instructor_views.views))
    lti.install(app)
    return app


def guarded_app(classroom: Classroom, blueprints: Sequence[access.Views]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["classroom"] = classroom
    app.config.update(
        SECRET_KEY=classroom.database.secret("sessions"),
        # Classes on one computer share its cookies, whatever their ports.
        SESSION_COOKIE_NAME=f"drills-{classroom.database.secret('cookie')[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=classroom.url.startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SESSION,
        MAX_CONTENT_LENGTH=limits.SERVED_REQUEST_BYTES,
        WTF_CSRF_TIME_LIMIT=None,  # a sheet may stay open for days
        WTF_CSRF_SSL_STRICT=False,  # which would refuse browsers that send no referrer
    )
    _use_page_templates(app)
    app.before_request(access.identify)
    app.before_request(Rates().spend)
    app.before_request(access.authorise)
    CSRFProtect(app).exempt(launch_views.views)
    app.after_request(with_headers)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(DrillsError, _refusal)
    for blueprint in blueprints:
        app.register_blueprint(blueprint)
    return app


def _use_page_templates(app: Flask) -> None:
    shared = templates()
    app.jinja_options = {"undefined": shared.undefined}
    app.jinja_env.loader = ChoiceLoader(list(map(PackageLoader, (__package__, "drills.writers"))))
    app.jinja_env.filters = shared.filters | app.jinja_env.filters | {"when": when}
    own: dict[str, Any] = {"classroom": app.extensions["classroom"], "asset": _asset}
    app.jinja_env.globals.update(shared.globals | own)


def _asset(name: str) -> str:
    return url_for("public.asset", version=assets_version(), name=name)


def _refusal(error: HTTPException | DrillsError) -> ResponseReturnValue:
    if isinstance(error, DrillsError):
        status, text = 409 if isinstance(error, ClosedError) else 400, str(error)
    elif isinstance(error, CSRFError):
        status, text = 400, "This page is out of date. Reload it, and try again."
    else:
        status = error.code or 500
        text = _EXPLAINED.get(status, error.description or "")
    body: Response | str = (
        jsonify(error=text) if request.is_json else render_template("refusal.html", text=text)
    )
    return body, status
