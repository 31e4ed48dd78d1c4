"""The connected course's services: its members, its gradebook's columns, and its scores."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.service_connector import ServiceConnector

from drills import limits
from drills.errors import DrillsError
from drills.server.database import now
from drills.server.lti.messages import Course, Member
from drills.server.lti.tool import Tool
from drills.server.lti.transport import LmsError, explained

SCORES: Any = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
COLUMNS: Any = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"


class _Connector(ServiceConnector):
    """It keeps its tokens for one piece of work."""

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.tokens: dict[str, str] = {}

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self.tokens.get(scope_key)

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self.tokens[scope_key] = access_token


class Services:
    """Each raises LmsError if the LMS fails."""

    def __init__(self, connector: ServiceConnector, course: Course) -> None:
        self.connector, self.course = connector, course

    def students(self) -> list[Member]:
        """Those who are active in the course."""
        if not (url := self.course.members_url):
            raise LmsError(
                "The LMS has not offered its roster. Save an activity of this tool in your course, "
                "open it, and try again. Failing that, allow the roster in the tool's settings."
            )
        roster = NamesRolesProvisioningService(self.connector, {"context_memberships_url": url})
        self._sign_in(MEMBERS)
        with explained():
            members = map(Member.model_validate, _pages(roster.get_members_page, url))
            active = (it for it in members if it.role == "student" and it.status == "Active")
            return list({it.subject: it for it in active}.values())

    def columns(self) -> dict[str, str]:
        """The resource id, which for ours is a set's id, of each line item by its address."""
        grades = AssignmentsGradesService(self.connector, {"scope": [COLUMNS]})
        self._sign_in(COLUMNS)
        with explained():
            items = _pages(grades.get_lineitems_page, self.course.columns_url)
            return {str(it["id"]): str(it.get("resourceId")) for it in items}

    def send(self, column: str, subject: str, score: float | None, out_of: float) -> None:
        """A score of None takes back the one before."""
        grade = Grade().set_user_id(subject).set_score_maximum(out_of)
        grade.set_timestamp(now().isoformat(timespec="milliseconds"))
        if score is None:
            grade.set_activity_progress("Initialized").set_grading_progress("NotReady")
        else:
            grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
            grade.set_score_given(score)
        grades = AssignmentsGradesService(self.connector, {"scope": [SCORES], "lineitem": column})
        self._sign_in(SCORES)
        with explained():
            grades.put_grade(grade)

    def _sign_in(self, scope: str) -> None:
        try:
            with explained():
                self.connector.get_access_token([scope])
        except LmsError as error:
            if error.status not in (400, 401, 403, 404):
                raise
            raise LmsError(
                f"The LMS would not let drills in (error {error.status}). Check that the tool is "
                "active there, and that the LMS can reach its public keys."
            ) from None


def _pages(fetch: Callable[[str], tuple[list[Any], str | None]], first: str) -> Iterator[Any]:
    address: str | None = first
    for _ in range(limits.LMS_PAGES):
        if not address:
            return
        items, address = fetch(address)
        yield from items
    if address:
        raise LmsError("The LMS's list did not end.")


@contextmanager
def services(tool: Tool) -> Iterator[Services]:
    if not (course := tool.platforms.course()):
        raise DrillsError("No course is connected yet.")
    platform = tool.platforms.of_course(course)
    with platform.session() as session:
        yield Services(_Connector(tool.registration(platform), session), course)
