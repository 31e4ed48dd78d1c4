"""What a student has done, as plain records. Mastery and every choice are worked out from these."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from drills.marking import CREDITED

Reply = Literal["lesson", "example", "declined"]


@dataclass(frozen=True, slots=True)
class Answer:
    """One part, as it stood after the latest try."""

    at: datetime
    visit: str  # shared by the parts of one problem on one occasion
    mode: str  # "practice", "guided" or "exam"
    topic: str
    problem: str
    part: str
    typed: str
    verdict: str
    tries: int
    hints: int
    score: float  # toward mastery, from 0 to 1
    slips: dict[str, str]  # titles by code
    chance: float = 0  # the score that a blind guess would expect
    question: str = ""  # the same only for the very same question, on the same numbers
    concept: str = ""  # the id of the concept question, if it is one

    @property
    def is_right(self) -> bool:
        return self.verdict in CREDITED

    @property
    def is_miss(self) -> bool:
        """Wrong at the first try, or given up."""
        return not self.is_right or self.tries > 1

    @property
    def subject(self) -> str:
        """What must be asked again to see whether a slip is mended."""
        return self.concept or f"{self.problem}.{self.part}"


@dataclass(frozen=True, slots=True)
class Offer:
    """A topic's lesson was offered or asked for, and this is what the student took."""

    at: datetime
    topic: str
    reply: Reply


@dataclass(frozen=True, slots=True)
class History:
    """The oldest first."""

    answers: Sequence[Answer] = ()
    offers: Sequence[Offer] = ()


def visits_in(answers: Sequence[Answer]) -> list[list[Answer]]:
    """The answers to each problem worked."""
    visits: dict[str, list[Answer]] = {}
    for answer in answers:
        visits.setdefault(answer.visit, []).append(answer)
    return list(visits.values())
