"""Who is asking, and whether they may. Each blueprint is for the roles that it declares."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from flask import Blueprint, abort, current_app, g, request, session

from drills import limits
from drills.server.accounts import Account, Role
from drills.server.assignments import Assignment
from drills.server.classroom import Classroom

STAFF: tuple[Role, ...] = ("instructor", "assistant")
View = TypeVar("View", bound=Callable[..., Any])
_COSTLY: set[Callable[..., Any]] = set()


class Views(Blueprint):
    """Routes for these roles alone. With None, they are for anybody."""

    def __init__(self, name: str, roles: tuple[Role, ...] | None, prefix: str = "") -> None:
        super().__init__(name, __name__, url_prefix=prefix)
        self.roles = roles


def costly(view: View) -> View:
    """Marks a view that marks or solves, and so spends more of an asker's allowance."""
    _COSTLY.add(view)
    return view


def cost_of_request() -> int:
    is_costly = current_app.view_functions.get(request.endpoint or "") in _COSTLY
    return limits.SERVED_COST_OF_MARKING if is_costly else 1


def classroom() -> Classroom:
    return cast(Classroom, current_app.extensions["classroom"])


def signed_in() -> Account:
    """In a view that is not for anybody."""
    return cast(Account, g.account)


def start_session(account: Account) -> None:
    """Following one's link again leaves the tabs that are open working."""
    if session.get("account") != [account.id, account.revocations]:
        session.clear()
    session.permanent = True
    session["account"] = [account.id, account.revocations]


def identify() -> None:
    """Runs first. A session ends when its link is revoked."""
    id, revocations = session.get("account", (None, None))
    account = classroom().accounts.by_id(id) if id else None
    g.account = account if account and account.revocations == revocations else None
    if g.account and g.account.role in STAFF:
        request.max_content_length = limits.SERVED_UPLOAD_BYTES


def authorise() -> None:
    if request.routing_exception:
        return
    views = current_app.blueprints.get(request.blueprint or "")
    roles = views.roles if isinstance(views, Views) else ()
    if roles is not None and not g.account:
        abort(401)
    if roles is not None and g.account.role not in roles:
        abort(403)


def assignment_of(set_id: str) -> Assignment:
    return classroom().assignments.get(set_id) or abort(404)
