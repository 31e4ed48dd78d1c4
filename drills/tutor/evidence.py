"""How far each answer is evidence of knowing: a repeat is not, and a lucky guess is not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import exp, log
from statistics import fmean

from drills.tutor.history import Answer, visits_in

MOST_PER_PROBLEM = 2  # the evidence of two numbers, or of three choices among three options
REMEMBERED = timedelta(days=30)  # for so long, the very same question may be answered from memory
SAME_DAY = timedelta(hours=20)
AGAIN = 1 / 3  # the weight of a part that was done well earlier that day, on other numbers
DONE_WELL, WENT_BADLY = 0.8, 0.5  # mean scores
# Two accounts of a student are compared: they guess, or they know this share and guess the rest.
KNOWN_SHARE = 0.6
LEAST_CHANCE = 0.02  # of guessing any number
# The log odds that they are not guessing: at the start, and the least and most that they can be.
FIRST_ODDS, LEAST_ODDS, MOST_ODDS = -5, -9, 5


@dataclass(frozen=True, slots=True)
class Evidence:
    """From one problem worked."""

    topic: str
    at: datetime
    score: float  # the mean, with nothing discounted
    earned: float  # above chance, so it is negative for wrong choices
    possible: float


def evidence_in(answers: Sequence[Answer]) -> Iterator[Evidence]:
    """A right choice among four earns 0.75 of 0.75, and a wrong one −0.25, so guesses cancel.

    A run of luck does not cancel. So what could be guessed counts only as far as the answers so
    far, in every topic, show that the student is not guessing.
    """
    odds: float = FIRST_ODDS
    seen: dict[str, datetime] = {}
    done_well: dict[str, list[datetime]] = {}
    for visit in visits_in(answers):
        first, score = visit[0], fmean(answer.score for answer in visit)
        fresh = _fresh(visit, seen, went_badly=score < WENT_BADLY)
        seen |= {answer.question: answer.at for answer in visit if answer.question}
        odds = min(max(odds + sum(map(_log_likelihood_ratio, fresh)), LEAST_ODDS), MOST_ODDS)
        trust = 1 / (1 + exp(-odds))
        weighed = [(answer, AGAIN ** _times_today(answer, done_well)) for answer in fresh]
        scale = MOST_PER_PROBLEM / max(sum(1 - it.chance for it in fresh), MOST_PER_PROBLEM)
        earned = scale * sum(weight * _earned(answer, trust=trust) for answer, weight in weighed)
        possible = scale * sum(weight * (1 - answer.chance) for answer, weight in weighed)
        for answer in fresh if score >= DONE_WELL else ():
            done_well.setdefault(answer.subject, []).append(answer.at)
        yield Evidence(first.topic, first.at, score, earned, possible)


def _fresh(visit: Sequence[Answer], seen: dict[str, datetime], *, went_badly: bool) -> list[Answer]:
    """Without the repeats. If every repeated miss counted, practice could only lower mastery."""
    return [it for it in visit if not _was_seen(it, seen) or (went_badly and not it.score)]


def _times_today(answer: Answer, done_well: dict[str, list[datetime]]) -> int:
    return sum(answer.at - at < SAME_DAY for at in done_well.get(answer.subject, ()))


def _was_seen(answer: Answer, seen: dict[str, datetime]) -> bool:
    return answer.question in seen and answer.at - seen[answer.question] < REMEMBERED


def _earned(answer: Answer, *, trust: float) -> float:
    """A guess can follow through, too: 0 for r, and 0 again for r²."""
    gain = answer.score - answer.chance
    may_be_luck = answer.chance or answer.verdict == "follow_through"
    return gain * trust if may_be_luck and gain > 0 else gain


def _log_likelihood_ratio(answer: Answer) -> float:
    """Of knowing against guessing: +0.8 for a right choice among three, −0.9 for any miss."""
    if answer.is_miss or not answer.score:
        return log(1 - KNOWN_SHARE)
    if answer.verdict == "follow_through":
        return 0
    chance = max(answer.chance, LEAST_CHANCE)
    return log(1 - KNOWN_SHARE + KNOWN_SHARE / chance)
