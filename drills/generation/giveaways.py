"""How far a class could answer without the statistics: by a shared message, or a rule of thumb."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from drills.answers import kind_of
from drills.answers.sentence import Word
from drills.exercise import Exercise, Option, Part

_NUMBER = re.compile(r"[-−]?\d*\.?\d+")


@dataclass(frozen=True)
class Asked:
    """One question, as each student who drew it has it."""

    name: str  # "pick-r2, part share", or "concept swap-axes"
    parts: list[Part]

    @property
    def is_choice(self) -> bool:
        """A word in a sentence is not, though what a message earns from it counts."""
        return bool(self.parts[0].options) and not isinstance(kind_of(self.parts[0]), Word)


def questions_in(exercises: Iterable[Exercise]) -> list[Asked]:
    parts = defaultdict(list)
    for exercise in exercises:
        for part in exercise.pieces:
            name = f"concept {part.concept}" if part.concept else f"part {part.id}"
            parts[f"{exercise.problem}, {name}"].append(
                replace(part, answer_key=())
            )  # which is most of its bulk
    return [Asked(name, own) for name, own in parts.items()]


def _told(part: Part) -> Hashable:
    """What a classmate can pass on: which option is right, or else the answer itself."""
    right = [option for option in part.options if option.correct]
    if not right:
        return part.answer
    return frozenset(option.text if option.id == "key" else option.id for option in right)


def commonest_share(question: Asked) -> float:
    """The share of students who have the commonest right answer."""
    return max(Counter(map(_told, question.parts)).values()) / len(question.parts)


def _chance(part: Part) -> float:
    """Of a blind guess. For choose-all, that is one of the sets that are neither none nor all."""
    count = len(part.options)
    return 0 if not count else 1 / (2**count - 2) if kind_of(part).several else 1 / count


def message_points(question: Asked) -> float:
    """The points above chance that one message earns all these students.

    Each half of the class gets the other half's commonest answer. Scoring a message on the
    students it was taken from would count luck as gain.
    """
    first, second = question.parts[::2], question.parts[1::2]
    gain = 0.0
    for writers, readers in ((first, second), (second, first)):
        for message, _ in Counter(map(_told, writers)).most_common(1):
            gain += sum(
                part.points * ((_told(part) == message) - _chance(part)) for part in readers
            )
    return gain


def message_share(questions: Sequence[Asked]) -> float:
    """That gain, as a share of all the points."""
    points = sum(part.points for question in questions for part in question.parts)
    return sum(map(message_points, questions)) / points


Measure = Callable[[Sequence[Option]], Sequence[float] | None]  # None where it does not apply


def _lengths(options: Sequence[Option]) -> list[int]:
    return [len(option.text) for option in options]


def _places(options: Sequence[Option]) -> range:
    return range(len(options))


def _numbers(options: Sequence[Option]) -> list[float] | None:
    """Where every option has one number, and they differ."""
    found = [_NUMBER.findall(option.text) for option in options]
    values = [float(own[0].replace("−", "-")) for own in found if len(own) == 1]
    return values if len(set(values)) == len(options) else None


def _sizes(options: Sequence[Option]) -> list[float] | None:
    values = _numbers(options)
    return values and [abs(value) for value in values]


# For each way to sort options, the names of the lowest, of those between, and of the highest.
_SORTINGS: dict[Measure, tuple[str, str, str]] = {
    _lengths: ("the shortest option", "an option of middle length", "the longest option"),
    _places: ("the first option", "an option in the middle", "the last option"),
    _numbers: ("the lowest number", "a middle number", "the highest number"),
    _sizes: ("the number nearest 0", "a number of middle size", "the number furthest from 0"),
}


def _gains(part: Part) -> Iterable[tuple[str, float]]:
    """For each rule that applies, how much likelier its pick is to be right than any option."""
    chance = fmean(option.correct for option in part.options)
    for measure, names in _SORTINGS.items():
        values = measure(part.options) or ()
        if len(set(values)) > 1:
            picked = defaultdict(list)
            for option, value in zip(part.options, values, strict=True):
                end = 0 if value == min(values) else 2 if value == max(values) else 1
                picked[names[end]].append(option.correct)
            yield from ((name, fmean(right) - chance) for name, right in picked.items())


def rule_gains(questions: Iterable[Asked]) -> dict[str, list[float]]:
    """By rule of thumb, its gain over chance on each choice that it applies to."""
    gains = defaultdict(list)
    for question in questions:
        for part in question.parts:
            for name, gain in _gains(part) if part.options else ():
                gains[name].append(gain)
    return gains
