"""The two steps of a launch: a login that we send on to the LMS, and its signed answer.

A login is a ticket, whose secret is both its state and its nonce. So the answer is good once, for
a few minutes, from that platform alone. A cookie ties it to the browser that began it.
"""

import secrets
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from flask import redirect, request
from jwt import PyJWTError
from pylti1p3.contrib.flask.message_launch import FlaskMessageLaunch
from pylti1p3.contrib.flask.request import FlaskRequest
from pylti1p3.deep_link import DeepLink
from pylti1p3.exception import LtiException
from pylti1p3.registration import TKeySet
from werkzeug import Response

from drills.errors import DrillsError
from drills.server.lti.messages import Course, Link, Member
from drills.server.lti.platforms import Platform
from drills.server.lti.tickets import LIFETIMES
from drills.server.lti.tool import Tool
from drills.server.lti.transport import MALFORMED, LmsError

_AGAIN = "Go back to your course, reload its page, and open the activity again."


@dataclass(frozen=True)
class Launch:
    platform: Platform
    course: Course
    member: Member
    link: Link
    deep_link: DeepLink | None  # if it asks an instructor to choose an assignment


def _cookie(state: str) -> str:
    """Each login has its own, since two tabs may be launching."""
    return f"drills-login-{state[:8]}"


def begin(tool: Tool, platform: Platform) -> Response:
    """Send the browser to the platform, to be told who this is."""
    browser = secrets.token_urlsafe(16)
    state = tool.tickets.issue("login", f"{platform.id} {browser}")
    asked = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": tool.address("launch"),
        "state": state,
        "nonce": state,
    }
    asked |= {
        it: hint for it in ("login_hint", "lti_message_hint") if (hint := request.values.get(it))
    }
    joint = "&" if "?" in platform.login_url else "?"
    response = redirect(platform.login_url + joint + urlencode(asked), 303)
    # The answer is a POST from another site. Browsers take SameSite=None only over https.
    secure = tool.platforms.needs_https
    response.set_cookie(
        _cookie(state),
        browser,
        max_age=LIFETIMES["login"],
        httponly=True,
        secure=secure,
        samesite="None" if secure else None,
    )
    return response


def verified(tool: Tool) -> Launch:
    """The launch in this request.

    Choosing an assignment needs no cookie: it happens in a frame, and signs nobody in.
    """
    state = request.form.get("state", "")
    platform_id, _, browser = (tool.tickets.use("login", state) or "0").partition(" ")
    if not (platform := tool.platforms.by_id(int(platform_id))):
        raise DrillsError(f"This launch has expired, or has been used already. {_AGAIN}")
    if refusal := request.form.get("error"):
        raise DrillsError(f"The LMS did not sign you in ({refusal[:60]}). {_AGAIN}")
    try:
        launch = _Message(tool, platform, nonce=state).read()
    except LmsError:
        raise
    except (*MALFORMED, PyJWTError) as error:
        why = str(error)[:200].rstrip(".") if isinstance(error, LtiException) else "It is malformed"
        raise DrillsError(f"This launch could not be verified. {why}. {_AGAIN}") from None
    if not launch.deep_link and request.cookies.get(_cookie(state)) != browser:
        raise DrillsError(f"This launch began in another browser, or cookies are off. {_AGAIN}")
    return launch


class _Message(FlaskMessageLaunch):
    """The library's checks, against the one platform that the login went to."""

    def __init__(self, tool: Tool, platform: Platform, *, nonce: str) -> None:
        super().__init__(FlaskRequest(), tool_config=None)  # type: ignore[no-untyped-call]
        self.tool, self.platform, self.nonce = tool, platform, nonce
        self._registration = tool.registration(platform)
        self.set_auto_validation(False)
        # The LMS's clock may be ahead of ours, and the nonce shows that the launch is new.
        self.set_jwt_verify_options({"verify_aud": False, "verify_iat": False, "require": ["exp"]})

    def read(self) -> Launch:
        self.validate_jwt_format().validate_jwt_signature().validate_message()
        claims: dict[str, Any] = dict(self.get_launch_data())
        course = Course.model_validate(claims | {"platform": self.platform.id})
        self._check_is_ours(claims, course)
        deep_link = self.get_deep_link() if self.is_deep_link_launch() else None
        member, link = Member.model_validate(claims), Link.model_validate(claims)
        return Launch(self.platform, course, member, link, deep_link)

    def _check_is_ours(self, claims: dict[str, Any], course: Course) -> None:
        client, deployment = self.platform.client_id, self.platform.deployment or course.deployment
        checks = {
            "nonce": claims.get("nonce") == self.nonce,
            "issuer": claims.get("iss") == self.platform.issuer,
            "client id": claims.get("aud") in (client, [client]),
            "authorised party": claims.get("azp", client) == client,
            "deployment id": bool(deployment) and course.deployment == deployment,
            "kind of message": self.is_resource_launch() or self.is_deep_link_launch(),
        }
        for what, holds in checks.items():
            if not holds:
                raise LtiException(f"Its {what} is not the one expected")

    def fetch_public_key(self, key_set_url: str) -> TKeySet:
        return self.tool.platform_keys.including(self.platform, self._jwt["header"].get("kid"))
