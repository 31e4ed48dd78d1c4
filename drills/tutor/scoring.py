"""From an Attempt to the records that mastery is worked out from."""

import hashlib
from datetime import datetime
from statistics import fmean

from drills import limits
from drills.answers import kind_of
from drills.exercise import Exercise, Part
from drills.tutor.attempt import Attempt, Work
from drills.tutor.history import Answer

HINTED = 0.75  # what each hint leaves of the score
RETRIED = 0.5
STEPS_WORTH = 2  # hints
SEVERAL_OPTIONS = 0.25  # about what ticking options at random earns
ROUND_ANSWER = 0.1  # the chance of guessing an answer such as 0, 8 or < .001


def records(
    exercise: Exercise, attempt: Attempt, *, visit: str, at: datetime, mode: str
) -> list[Answer]:
    """One for each part that was tried or given up, but for writing, which nobody has marked."""
    return [
        Answer(
            at=at,
            visit=visit,
            mode="guided" if attempt.rules.guided else mode,
            topic=exercise.topic,
            problem=exercise.problem,
            part=part.id,
            typed=work.tries[-1][: limits.ANSWER_CHARACTERS] if work.tries else "",
            verdict=work.verdict,
            tries=len(work.tries),
            hints=_help(work),
            score=score(part, work),
            slips=work.slips,
            chance=chance(part),
            question=fingerprint(exercise, part),
            concept=part.concept,
        )
        for part, work in zip(exercise.parts, attempt.parts, strict=True)
        if work.counts and not part.rubric
    ]


def _help(work: Work) -> int:
    return max(work.hints, STEPS_WORTH) if work.stepped else work.hints


def score(part: Part, work: Work) -> float:
    """1 for a right answer, 0.75 after a hint, 0.5 at the second try, 0 for one given up.

    A choice scores 0 once an option has been tried or ruled out: it may be all that was left.
    """
    is_retried = len(work.tries) > 1
    is_choice = all(piece.options for piece in part.pieces)
    if work.outcome == "given_up" or (is_choice and (is_retried or work.narrowed)):
        return 0
    return work.credit * HINTED ** _help(work) * (RETRIED if is_retried else 1)


def chance(part: Part) -> float:
    """The score that a blind guess would expect: 0.25 among four options, and 0 for −2.53."""
    if part.gaps:
        return fmean(map(chance, part.gaps), weights=[gap.points for gap in part.gaps])
    if part.options:
        return SEVERAL_OPTIONS if kind_of(part).several else 1 / len(part.options)
    is_round = part.kind == "p" or (len(part.key) == 1 and part.key[0] in range(-1, 11))
    return ROUND_ANSWER if is_round else 0


def fingerprint(exercise: Exercise, part: Part) -> str:
    """Equal for the same question on the same numbers, in whatever order its options come."""
    figures = () if part.concept else (exercise.text, exercise.data, exercise.given, exercise.picks)
    right = sorted(option.text for option in part.options if option.correct)
    return hashlib.sha256(repr((part.text, right, figures)).encode()).hexdigest()[:16]
