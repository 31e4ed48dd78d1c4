"""What an instructor may add to their course: each assignment, or the list of them."""

from typing import NamedTuple

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem

from drills.server.assignments import Assignment
from drills.server.lti.messages import SET_PARAMETER
from drills.server.lti.tool import Tool
from drills.sets.scores import out_of


class Choice(NamedTuple):
    assignment: Assignment | None
    points: float
    answer: str  # signed, for the browser to post to the LMS


def return_address(deep_link: DeepLink) -> str:
    return str(deep_link._deep_link_settings.get("deep_link_return_url"))


def choices(tool: Tool, deep_link: DeepLink) -> list[Choice]:
    def choice(assignment: Assignment | None) -> Choice:
        link, points = DeepLinkResource().set_url(tool.address("launch")), 0.0
        link.set_title(assignment.title if assignment else "All assignments and practice")
        if assignment:
            link.set_custom_params({SET_PARAMETER: assignment.id})
            if points := float(out_of(assignment.outline, assignment.rules)):
                column = LineItem().set_label(assignment.title).set_resource_id(assignment.id)
                link.set_lineitem(column.set_score_maximum(points))
        return Choice(assignment, points, deep_link.get_response_jwt([link]))

    return list(map(choice, [*tool.classroom.assignments.values(), None]))
