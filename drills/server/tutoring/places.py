"""Where a learner has got to in one run of problems. It is stored whole, and never sent."""

import zlib
from dataclasses import dataclass
from functools import lru_cache

from drills.exercise import Exercise
from drills.json_adapter import adapter
from drills.tutor.attempt import Attempt
from drills.tutor.choosing import Choice
from drills.tutor.prepared import Prepared


@dataclass(frozen=True, slots=True)
class Line:
    """Something that the learner or the tutor said about a part."""

    part: int  # its place
    step: str  # the heading of the smaller step that it is about, if any
    html: str
    leads_in: bool = False  # it comes before the question
    is_working: bool = False  # it is the whole working, which was asked for afterwards


@dataclass(frozen=True, slots=True, kw_only=True)
class Visit:
    """One problem."""

    id: str
    exercise: Exercise
    example: Exercise | None  # to read first
    notation: tuple[str, ...]
    introduction: str
    checked_against: tuple[str, ...]  # the graded sheets that it gives nothing away of
    attempt: Attempt
    lines: tuple[Line, ...] = ()

    @property
    def prepared(self) -> Prepared:
        return _prepared(adapter(Exercise).dump_json(self.exercise), self.notation)


@lru_cache(64)
def _prepared(exercise: bytes, notation: tuple[str, ...]) -> Prepared:
    return Prepared(adapter(Exercise).validate_json(exercise), notation)


@dataclass(frozen=True, slots=True, kw_only=True)
class Place:
    """A problem in hand; or a choice, whose lesson is on offer; or neither, between problems."""

    revision: int = 0  # a page sends back the one that it shows, so that no turn is taken twice
    shown: tuple[str, ...] = ()  # the ids of the latest problems
    choice: Choice | None = None
    visit: Visit | None = None

    def packed(self) -> bytes:
        return zlib.compress(adapter(Place).dump_json(self, exclude_defaults=True), 1)

    @staticmethod
    def unpacked(stored: bytes) -> "Place":
        return adapter(Place).validate_json(zlib.decompress(stored))
