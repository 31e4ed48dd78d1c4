"""From the log of answers to where a student stands in each topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from math import ceil
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from drills.bank import TOPICS, problem_files
from drills.tutor.evidence import DONE_WELL, MOST_PER_PROBLEM, WENT_BADLY, Evidence, evidence_in
from drills.tutor.history import Answer
from drills.tutor.slips import unmended

NEEDS_SOFTWARE = ("labs",)  # topics that are practised only when they are named
ENOUGH = 2 * MOST_PER_PROBLEM  # evidence; with less, mastery cannot be full
KEPT = 0.75  # the weight that a whole problem leaves to those before it
SOUND = 0.6  # opens the topics built on this one
MASTERED = 0.8
WEAK = 0.6  # accuracy
_FSRS = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Skill:
    topic: str
    answers: int = 0
    learnt: float = 0  # the share of recent evidence that was earned; it takes two problems to fill
    best: float = 0  # the most that `learnt` has been
    accuracy: float = 1  # the same share, however little evidence there is
    has_habit: bool = False  # a slip that was made more than once is still to mend
    recall: float = 1  # FSRS's chance that it is still remembered
    due: datetime | None = None
    is_due: bool = False

    @property
    def title(self) -> str:
        return TOPICS[self.topic][0]

    @property
    def mastery(self) -> float:
        return self.learnt * self.recall

    @property
    def is_mastered(self) -> bool:
        return self.learnt >= MASTERED and not self.has_habit

    def review(self, now: datetime) -> str:
        """When it comes back: 'keep going', 'due now' or 'in 3 days'."""
        if not self.due:
            return "not started"
        if not self.is_mastered and not self.is_due:
            return "keep going"
        days = ceil((self.due - now).total_seconds() / 86400)
        return "due now" if self.is_due else "within a day" if days == 1 else f"in {days} days"


class NextStep(NamedTuple):
    verb: str  # "review"
    skill: Skill


def topic_problems(topic: str) -> list[str]:
    return [id for id, path in problem_files().items() if path.parent.name == topic]


def course() -> list[str]:
    """The topics that the quiz goes through by itself, in teaching order."""
    with_problems = {path.parent.name for path in problem_files().values()}
    return [topic for topic in TOPICS if topic in with_problems and topic not in NEEDS_SOFTWARE]


def skills(answers: Sequence[Answer], now: datetime) -> dict[str, Skill]:
    """Every topic, in teaching order."""
    evidence = list(evidence_in(answers))
    habits = {slip.last.topic for slip in unmended(answers) if slip.times > 1}
    return {
        topic: _skill(
            topic,
            [found for found in evidence if found.topic == topic],
            now,
            answers=sum(answer.topic == topic for answer in answers),
            has_habit=topic in habits,
        )
        for topic in TOPICS
    }


def _skill(
    topic: str, evidence: Sequence[Evidence], now: datetime, *, answers: int, has_habit: bool
) -> Skill:
    """Two problems all right make 50% and then 88%. Each problem worked is one review."""
    if not evidence:
        return Skill(topic=topic)
    card, earned, possible, learnt, best = Card(card_id=0), 0.0, 0.0, 0.0, 0.0
    for found in evidence:
        kept = KEPT ** (found.possible / MOST_PER_PROBLEM)
        earned, possible = kept * earned + found.earned, kept * possible + found.possible
        learnt = max(earned, 0) / max(possible, ENOUGH)
        best = max(best, learnt)
        card, _ = _FSRS.review_card(card, _rating(found.score), found.at.astimezone(UTC))
    return Skill(
        topic=topic,
        answers=answers,
        learnt=learnt,
        best=best,
        accuracy=max(earned, 0) / possible if possible else 1,
        has_habit=has_habit,
        recall=_FSRS.get_card_retrievability(card, now),
        due=card.due,
        is_due=card.due <= now,
    )


def _rating(score: float) -> Rating:
    return (
        Rating.Good if score >= DONE_WELL else Rating.Hard if score >= WENT_BADLY else Rating.Again
    )


def open_topics(known: dict[str, Skill]) -> list[str]:
    """Those whose prerequisites have been sound, and those that were tried by name."""
    topics = course()
    return [
        topic
        for topic in topics
        if known[topic].answers
        or all(known[before].best >= SOUND for before in TOPICS[topic][1] if before in topics)
    ]


def next_step(known: dict[str, Skill]) -> NextStep | None:
    """None once every topic is mastered."""
    tried = [skill for skill in known.values() if skill.answers]
    unfinished = [skill for skill in tried if not skill.is_mastered]
    if weak := [skill for skill in unfinished if skill.accuracy < WEAK or skill.has_habit]:
        return NextStep("go over", min(weak, key=lambda skill: skill.accuracy))
    if due := [skill for skill in tried if skill.is_due]:
        return NextStep("review", min(due, key=lambda skill: skill.recall))
    if unfinished:
        return NextStep("build up", max(unfinished, key=lambda skill: skill.learnt))
    new = [known[topic] for topic in open_topics(known) if not known[topic].answers]
    return NextStep("start", new[0]) if new else None


def advice(known: dict[str, Skill]) -> str:
    """What to do next, with its command."""
    if not any(skill.answers for skill in known.values()):
        return "Start with: drills quiz"
    if not (step := next_step(known)):
        return "You have mastered every topic. To test yourself: drills quiz --mode exam"
    return f"Next, {step.verb} “{step.skill.title}”: drills quiz {step.skill.topic}"
