"""Which problem comes next: one half taught, one with a slip to mend, or a needy topic's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from random import Random

from drills.bank import problem_files
from drills.bank.reading import read_toml, validated
from drills.bank.schema import Problem
from drills.tutor.evidence import SAME_DAY
from drills.tutor.history import History, visits_in
from drills.tutor.skills import SOUND, WEAK, Skill, open_topics, skills, topic_problems
from drills.tutor.slips import unmended

SHAKY_AT_ONCE = 3  # topics that are begun but not yet sound; no new one is offered past that
LEVEL_UP = (0.4, 0.7)  # the skill at which problems of level 2 and level 3 begin
BETWEEN_RETURNS = 2  # other problems, before one comes back for a slip
ENOUGH_TODAY = 4  # problems
FULL_PROBLEM = 3  # parts


@dataclass(frozen=True, slots=True)
class Choice:
    problem: str  # its id
    topic: str
    why: str = ""  # to tell the student
    concept: str = ""  # a concept question that it should hold


def next_problem(
    history: History,
    rng: Random,
    now: datetime,
    *,
    topics: Sequence[str] = (),
    shown: Sequence[str] = (),
) -> Choice | None:
    """None once every topic is mastered and none is due. Topics that are named never run out.

    `shown` has the ids of this session's problems, with those that were skipped.
    """
    known = skills(history.answers, now)
    allowed = topics or open_topics(known)
    if choice := _after_guidance(history, allowed, shown) or _for_a_slip(history, allowed, shown):
        return choice
    offered = _wanted([known[topic] for topic in allowed]) or [known[topic] for topic in topics]
    if not offered:
        return None
    today = Counter(it[0].topic for it in visits_in(history.answers) if now - it[0].at < SAME_DAY)
    weights = [_need(it, today[it.topic]) * _freshness(it.topic, shown) for it in offered]
    [skill] = rng.choices(offered, weights)
    return Choice(_suited(skill, history, shown, rng), skill.topic, _why(skill, shown))


def _after_guidance(
    history: History, allowed: Sequence[str], shown: Sequence[str]
) -> Choice | None:
    """A problem that was guided comes once more, so that the student does the same thing alone."""
    last = history.answers[-1] if history.answers else None
    if not last or last.mode != "guided" or last.topic not in allowed:
        return None
    is_current = list(shown[-1:]) in ([], [last.problem]) and last.problem in problem_files()
    is_overdone = list(shown[-3:]) == [last.problem] * 3
    return Choice(last.problem, last.topic) if is_current and not is_overdone else None


def _for_a_slip(history: History, allowed: Sequence[str], shown: Sequence[str]) -> Choice | None:
    """The problem of the commonest slip still to mend. At most one problem in three is such."""
    recent = visits_in(history.answers)[-BETWEEN_RETURNS:]
    before = history.answers[: len(history.answers) - sum(map(len, recent))]
    returned = {slip.last.problem for slip in unmended(before)}
    if shown and any(visit[0].problem in returned for visit in recent):
        return None
    for slip in unmended(history.answers):
        last = slip.last
        is_rested = last.problem not in shown[-BETWEEN_RETURNS:]
        if is_rested and last.topic in allowed and last.problem in problem_files():
            why = "A question like this tripped you last time. Here is another go at it."
            return Choice(last.problem, last.topic, why, last.concept)
    return None


def _wanted(allowed: Sequence[Skill]) -> list[Skill]:
    """Those begun and not mastered, those due for review, and the first new one."""
    begun = [skill for skill in allowed if skill.answers]
    new = [skill for skill in allowed if not skill.answers]
    has_room = sum(skill.best < SOUND for skill in begun) < SHAKY_AT_ONCE
    wanted = [skill for skill in begun if not skill.is_mastered or skill.is_due]
    return [*wanted, *new[:1]] if has_room else wanted


def _need(skill: Skill, problems_today: int) -> float:
    """A topic that is sound, and has been well practised today, makes way for others."""
    if not skill.answers:
        return 0.5
    if skill.best >= SOUND and problems_today >= ENOUGH_TODAY:
        return 0.05
    return 1 + 4 * (1 - skill.accuracy) ** 2 + skill.is_due + skill.has_habit


def _freshness(topic: str, shown: Sequence[str]) -> float:
    """Topics are interleaved, so that a hard one does not fill a session."""
    return 0.25 if shown and shown[-1] in topic_problems(topic) else 1


@lru_cache(512)
def _spec(id: str) -> Problem:
    """Read without loading all that the problem refers to."""
    path = problem_files()[id]
    return validated(Problem, read_toml(path), path)


def _suited(skill: Skill, history: History, shown: Sequence[str], rng: Random) -> str:
    """The least practised at the student's level, and not one from this session if that can be."""
    level = 1 + sum(skill.learnt >= threshold for threshold in LEVEL_UP)
    visits = Counter(visit[0].problem for visit in visits_in(history.answers))

    def cost(id: str) -> float:
        spec = _spec(id)
        gap = spec.level - level
        misfit = 3 * gap if gap > 0 else -gap
        # A topic's first problem is its worked example, and a concept question has no working.
        is_poor_start = not skill.answers and all(part.concept for part in spec.part)
        is_short = len(spec.part) < FULL_PROBLEM
        practised = min(visits[id], 4) + 4 * shown.count(id)
        return misfit + 2 * is_poor_start + 0.5 * is_short + practised + 0.9 * rng.random()

    return min(topic_problems(skill.topic), key=cost)


def _why(skill: Skill, shown: Sequence[str]) -> str:
    if not set(shown).isdisjoint(topic_problems(skill.topic)):
        return ""
    if not skill.answers:
        return f"A new topic: {skill.title}."
    if skill.accuracy < WEAK:
        return f"More practice: {skill.title}."
    return f"Time to review: {skill.title}." if skill.is_due else ""
