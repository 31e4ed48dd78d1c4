"""A set's class rules as a plain value: what is due when, and the instructor's own marks.

rules_file.py reads one from the set's folder.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, tzinfo
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from drills.exercise import Criterion, Exercise, numbered

Missing = Literal["zero", "skip"]
RetakeRule = Literal["better", "first", "second"]
Period = Literal["day", "hour"]

EVERYONE = "*"
RETAKE_SUFFIX = " (second attempt)"


class Sitting(NamedTuple):
    """One student's work on their first sheet, or on the fresh one of a second attempt."""

    student: str
    retake: bool = False

    @property
    def label(self) -> str:
        """As the rule files name it: 's001', or 's001 (second attempt)'."""
        return self.student + RETAKE_SUFFIX if self.retake else self.student


class PartName(NamedTuple):
    problem: str
    part: str


def part_names(exercises: Sequence[Exercise]) -> dict[str, PartName]:
    """By the number that a sheet prints: 1a, 1b, 2a."""
    return {
        number: PartName(exercise.problem, part.id)
        for number, exercise, part in numbered(exercises)
    }


@dataclass(frozen=True)
class Override:
    credit: Fraction | None  # the share of the part's points; None only adds the comment
    comment: str = ""
    at_least: bool = False  # a higher mark stands


@dataclass(frozen=True)
class Reading:
    """What the instructor says that an answer means."""

    text: str
    comment: str
    where: str  # "overrides.csv, row 3"


@dataclass(frozen=True)
class Worth:
    points: float  # 0 voids the part
    comment: str = ""


@dataclass(frozen=True, kw_only=True)
class WrittenAnswer:
    """An answer in a student's own words, with all that a person needs to mark it."""

    id: str
    student: str  # as the rule files name them
    name: str
    part: str  # its number: 1c
    question: str
    text: str
    model_answer: str
    rubric: tuple[Criterion, ...]
    scores: tuple[float | None, ...]  # for each criterion
    comment: str = ""
    by: str = ""  # the sheet or the person that last changed its marks
    at: datetime | None = None

    @property
    def is_marked(self) -> bool:
        return None not in self.scores

    @property
    def has_marks(self) -> bool:
        return bool(self.comment) or any(score is not None for score in self.scores)


@dataclass(frozen=True)
class Overrides:
    """The instructor's own marks: the rows of overrides.csv, and those of written answers."""

    worth: Mapping[PartName, Worth] = field(default_factory=dict)
    everyone: Mapping[PartName, Override] = field(default_factory=dict)
    own: Mapping[Sitting, Mapping[PartName, Override]] = field(default_factory=dict)
    readings: Mapping[Sitting, Mapping[PartName, Reading]] = field(default_factory=dict)
    written: Mapping[str, WrittenAnswer] = field(default_factory=dict)  # by id

    def reweighted(self, exercise: Exercise) -> Exercise:
        if all(name.problem != exercise.problem for name in self.worth):
            return exercise
        parts = (
            replace(part, points=worth.points)
            if (worth := self.worth.get(PartName(exercise.problem, part.id)))
            else part
            for part in exercise.parts
        )
        return replace(exercise, parts=tuple(parts))


@dataclass(frozen=True)
class Penalty:
    """In shares of the set's points."""

    share: Fraction = Fraction(0)
    per: Period | None = None  # None: once, however late
    most: Fraction = Fraction(1)

    def after(self, periods: int) -> Fraction:
        return min(self.share * periods if self.per else self.share, self.most)


@dataclass(frozen=True, slots=True)
class Timing:
    """A submission beside its due date. Both times are in the class's zone."""

    due: datetime
    extended: bool = False
    handed_in: datetime | None = None
    periods_late: int = 0  # days or hours begun
    penalty: Fraction = Fraction(0)


@dataclass(frozen=True)
class Rules:
    zone: tzinfo = UTC
    due: datetime | None = None
    retake_due: datetime | None = None
    grace: timedelta = timedelta(0)
    penalty: Penalty = field(default_factory=Penalty)
    missing: Missing | None = None  # None: 0 once the due date has passed
    retake_counts: RetakeRule = "better"
    tries: int = 0  # at each part, if `drills serve` is to mark as they go
    extensions: Mapping[Sitting, datetime] = field(default_factory=dict)
    handed_in: Mapping[Sitting, datetime] = field(default_factory=dict)  # in place of the LMS's
    excused: frozenset[str] = frozenset()
    reviewed: frozenset[str] = frozenset()  # items to review that the instructor has closed
    overrides: Overrides = field(default_factory=Overrides)

    def due_for(self, sitting: Sitting) -> datetime | None:
        return self.extensions.get(sitting, self.retake_due if sitting.retake else self.due)

    def local(self, moment: datetime) -> datetime:
        """In the class's zone, to the minute. A time with no zone is on the class's clocks."""
        zoned = moment.astimezone(self.zone) if moment.tzinfo else moment.replace(tzinfo=self.zone)
        return zoned.replace(second=0, microsecond=0)

    def is_past(self, due: datetime, moment: datetime) -> bool:
        """Due at 17:00 with no grace, 17:00:59 is in time and 17:01 is not."""
        return _elapsed(due, self.local(moment)) > self.grace

    def timing(
        self, sitting: Sitting, handed_in: datetime | None, *, marked_late: bool = False
    ) -> Timing | None:
        """None without a due date. Work with no time is in time, unless the LMS marked it late
        and there is no extension: then it is taken to be late by the least."""
        if (due := self.due_for(sitting)) is None:
            return None
        extended = sitting in self.extensions
        if handed_in := self.handed_in.get(sitting, handed_in):
            handed_in = self.local(handed_in)
            periods = self._periods(due, handed_in) if self.is_past(due, handed_in) else 0
        else:
            periods = 1 if marked_late and not extended else 0
        if not periods:
            return Timing(due, extended, handed_in)
        return Timing(due, extended, handed_in, periods, self.penalty.after(periods))

    def _periods(self, due: datetime, handed_in: datetime) -> int:
        """Due on Saturday at 17:00, one day late lasts until Sunday at 17:00, even if the clocks
        changed in the night. Hours are hours elapsed."""
        if self.penalty.per == "hour":
            return ceil(_elapsed(due, handed_in) / timedelta(hours=1))
        on_the_clock = handed_in.replace(tzinfo=None) - due.replace(tzinfo=None)
        return max(ceil(on_the_clock / timedelta(days=1)), 1)

    def scores_zero(self, student: str, now: datetime) -> bool:
        """Whether a student who has handed in nothing gets 0. Never while their extension runs."""
        sitting = Sitting(student)
        due = self.due_for(sitting)
        overdue = due is not None and self.is_past(due, now)
        if self.missing == "zero":
            return overdue or sitting not in self.extensions
        return overdue and self.missing is None


def _elapsed(start: datetime, end: datetime) -> timedelta:
    """Through UTC, since Python subtracts two times of one zone as the clock shows them."""
    return end.astimezone(UTC) - start.astimezone(UTC)
