"""What an LMS says of a launch and of a person, and the role that it comes to here."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

from drills.errors import printable
from drills.server.accounts import Role

SET_PARAMETER = "drills_set"  # a link's custom parameter, which holds the id of its set
_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_IN_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
# The least powerful first.
_ROLES: dict[Role, set[str]] = {
    "student": {"Learner", f"{_IN_COURSE}#Learner"},
    "assistant": {f"{_IN_COURSE}/Instructor#{it}" for it in ("TeachingAssistant", "Grader")},
    "instructor": {"Instructor", f"{_IN_COURSE}#Instructor"},
}


def role_of(roles: Iterable[str]) -> Role | None:
    """The least of their roles in the course: Canvas calls each assistant an Instructor too.

    A role in the institution, such as being on its faculty, counts for nothing.
    """
    held = set(roles)
    return next((role for role, names in _ROLES.items() if held & names), None)


Text = Annotated[str, BeforeValidator(lambda it: "" if it is None else str(it))]
Line = Annotated[str, BeforeValidator(lambda it: " ".join(printable(str(it or "")).split())[:200])]


def _at(*path: str) -> Any:
    return Field("", validation_alias=AliasPath(*path))


class Member(BaseModel):
    """A person, as a launch or the course's roster gives them."""

    model_config = ConfigDict(frozen=True, populate_by_name=True)

    subject: Text = Field(min_length=1, validation_alias=AliasChoices("sub", "user_id"))
    name: Line = ""
    email: Line = ""
    number: Line = Field(
        "",
        validation_alias=AliasChoices(
            "lis_person_sourcedid", AliasPath(f"{_CLAIM}lis", "person_sourcedid")
        ),
    )
    roles: tuple[str, ...] = Field((), validation_alias=AliasChoices("roles", f"{_CLAIM}roles"))
    status: Text = "Active"

    @property
    def role(self) -> Role | None:
        return role_of(self.roles)

    @property
    def label(self) -> str:
        known = ", ".join(filter(None, (self.name, self.number, self.email)))
        return known or f"User {self.subject[:80]}"


class Course(BaseModel):
    model_config = ConfigDict(frozen=True, populate_by_name=True)

    platform: int
    deployment: Text = _at(f"{_CLAIM}deployment_id")
    context: Text = _at(f"{_CLAIM}context", "id")
    title: Line = _at(f"{_CLAIM}context", "title")
    members_url: Text = _at(_ROSTER, "context_memberships_url")
    columns_url: Text = _at(_GRADES, "lineitems")

    def is_same(self, other: "Course | None") -> bool:
        """A course's id is unique only within one deployment of one platform."""
        fields = ("platform", "deployment", "context")
        return other is not None and all(getattr(self, it) == getattr(other, it) for it in fields)


class Link(BaseModel):
    """The activity that was opened."""

    set_id: Text = _at(f"{_CLAIM}custom", SET_PARAMETER)
    column_url: Text = _at(_GRADES, "lineitem")


class Offer(BaseModel):
    """A course that its teacher would connect."""

    course: Course
    teacher: str
