"""A student's slips: which are commonest, and which are still to mend."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from drills.tutor.history import Answer


class SlipCount(NamedTuple):
    title: str
    times: int
    last: Answer


def _keyed(answer: Answer) -> dict[str, str]:
    """Titles by what tells one slip from another.

    Every wrong option of a concept question shows the same gap. Format 1 gave them all one code.
    """
    return {
        answer.concept or (title if code == "misconception" else code): title
        for code, title in answer.slips.items()
    }


def commonest_slips(answers: Sequence[Answer]) -> list[SlipCount]:
    counts = Counter(key for answer in answers for key in _keyed(answer))
    last = {key: (title, answer) for answer in answers for key, title in _keyed(answer).items()}
    return [SlipCount(last[key][0], times, last[key][1]) for key, times in counts.most_common()]


def unmended(answers: Sequence[Answer]) -> list[SlipCount]:
    """Slips whose question has not been answered right, and without a slip, since.

    The commonest is first. `times` counts the slip wherever it was made.
    """
    counts = Counter(key for answer in answers for key in _keyed(answer))
    by_subject: dict[str, Answer] = {}
    for answer in answers:
        if answer.slips:
            by_subject[answer.subject] = answer
        elif not answer.is_miss and answer.score:
            by_subject.pop(answer.subject, None)
    found = [
        SlipCount(title, counts[key], answer)
        for answer in by_subject.values()
        for key, title in _keyed(answer).items()
    ]
    return sorted(found, key=lambda slip: (-slip.times, slip.last.at))
