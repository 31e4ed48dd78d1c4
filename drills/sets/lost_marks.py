"""Where one student lost marks, and the one thing that would win most of them back."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from drills.exercise import Exercise, Part
from drills.marking import Mark
from drills.sets.reteaching import CommonSlip, Made, common_slip, same_slip
from drills.sets.scores import Script

_WHY = {
    "follow_through": "Follows from an earlier mistake",
    "wrong": "Not right",
    "blank": "No answer",
    "unreadable": "Could not be read",
}


class Lost(NamedTuple):
    number: str  # of the part: 1a
    exercise: Exercise
    part: Part
    mark: Mark

    @property
    def points(self) -> float:
        return (1 - float(self.mark.credit)) * self.part.points

    @property
    def slip(self) -> str:
        """The title of the likeliest slip in the working, if one is known."""
        causes = self.mark.causes
        return causes[0].title if causes and causes[0].step and not self.part.options else ""

    @property
    def why(self) -> str:
        own = self.mark
        if own.reason == "lost":
            return "Waiting for the instructor"
        if self.slip:
            return self.slip
        if own.reason in ("override", "rubric"):
            return "Marked by the instructor"
        return "Partly right" if own.verdict == "wrong" and own.credit else _WHY[own.verdict]


class ToPractise(NamedTuple):
    first: Lost  # the first part in which it cost marks
    slip: CommonSlip | None  # None if no slip is known


def lost_marks(script: Script) -> list[Lost]:
    """In the order of the sheet. Work that was not handed in has no marks to lose."""
    if not script.has_marks:
        return []
    return [
        Lost(number, marked.exercise, part, own)
        for number, marked, part, own in script.numbered_marks()
        if own.credit != 1 and part.points and own.verdict != "waiting"
    ]


def to_practise(script: Script, lost: Sequence[Lost]) -> ToPractise | None:
    """The slip that cost most. Marks that no slip explains count together, by problem.

    An answer that was not read, or that only follows from another, shows nothing to practise.
    """
    groups: dict[Hashable, list[tuple[Lost, Made | None]]] = defaultdict(list)
    for each in lost:
        if each.mark.causes:
            made = Made(script.person, each.number, each.exercise, each.part, each.mark.causes[0])
            groups[same_slip(made)].append((each, made))
        elif each.mark.verdict in ("wrong", "blank"):
            groups[each.exercise.problem].append((each, None))
    if not groups:
        return None
    costliest = max(
        groups.values(), key=lambda own: (sum(it.points for it, _ in own), bool(own[0][1]))
    )
    answers = [made for _, made in costliest if made]
    return ToPractise(costliest[0][0], common_slip(answers) if answers else None)
