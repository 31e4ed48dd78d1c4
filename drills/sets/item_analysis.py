"""What a class's marks say to the instructor: hard parts, and shared answers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import nan
from typing import NamedTuple

import numpy as np

from drills.exercise import Exercise, Part, numbered
from drills.formulas import Facts
from drills.problem_set import Person, ProblemSet
from drills.rounding import fixed
from drills.sets.questions import question_of, shared_wording
from drills.sets.scores import Marked, Script

HARD = 0.7  # a part is hard if the class earned less than this share of its points
FEWEST_ANSWERS = 5  # to say how hard a question is, or how it discriminates
FEWEST_MATCHES = 3  # parts, of which two must not follow from the student's own earlier answers
PARTS_COMPARED = 6


@dataclass(frozen=True)
class Item:
    """A part, or one of the concept questions that a problem's parts draw."""

    numbers: tuple[str, ...]  # of the parts in which it was asked: 1a
    problem: str  # its title
    wording: str
    difficulty: float  # the share of its points that the class earned
    discrimination: float  # its correlation with the rest of the score; NaN if either is constant
    verdicts: Counter[str]
    points: float  # 0 if it is void


class _Answer(NamedTuple):
    number: str
    exercise: Exercise
    part: Part
    verdict: str
    credit: float
    rest: float  # the student's points in the other parts


@dataclass(frozen=True)
class Resemblance:
    student: Person
    classmate: Person
    numbers: tuple[str, ...]  # of the parts: 1a


def items(scripts: Sequence[Script]) -> list[Item]:
    """In the order of the sheet. A problem that a student did not hand in says nothing of it."""
    numbers = [number for number, *_ in numbered(scripts[0].exercises)] if scripts else []
    answers: dict[tuple[str, str], list[_Answer]] = defaultdict(list)
    for script in scripts:
        total = float(script.earned)
        for number, (marked, part, own) in zip(numbers, script.marks(), strict=True):
            if marked.answered and own.verdict != "waiting":
                credit = float(own.credit)
                rest = total - credit * part.points
                answer = _Answer(number, marked.exercise, part, own.verdict, credit, rest)
                answers[question_of(marked.exercise, part)].append(answer)
    found = (_item(own, numbers) for own in answers.values())
    return sorted(found, key=lambda item: numbers.index(item.numbers[0]))


def _item(answers: Sequence[_Answer], numbers: Sequence[str]) -> Item:
    credit = np.array([[answer.credit for answer in answers]])
    rest = np.round([[answer.rest for answer in answers]], 9)
    return Item(
        tuple(sorted({answer.number for answer in answers}, key=numbers.index)),
        answers[0].exercise.title,
        shared_wording(answer.part.text for answer in answers),
        float(credit.mean()),
        Facts({"x": credit, "y": rest})["r"].item() if len(answers) >= FEWEST_ANSWERS else nan,
        Counter(answer.verdict for answer in answers),
        max(answer.part.points for answer in answers),
    )


def hardest(found: Sequence[Item]) -> list[Item]:
    """The parts that count and went worst, but for questions that very few students drew."""
    enough = min(FEWEST_ANSWERS, max((item.verdicts.total() for item in found), default=0))
    hard = (
        item
        for item in found
        if item.points and item.difficulty < HARD and item.verdicts.total() >= enough
    )
    return sorted(hard, key=lambda item: item.difficulty)


def resemblances(problem_set: ProblemSet, scripts: Sequence[Script]) -> list[Resemblance]:
    """Students whose wrong answers are one classmate's key. Pairs of answers index the keys."""
    owners: dict[tuple[str, tuple[str, str], tuple[str, str]], list[int]] = defaultdict(list)
    keys: dict[tuple[int, str], dict[str, str]] = {}
    for place, variant in enumerate(problem_set.variants):
        for exercise in variant.exercises:
            key = keys[place, exercise.problem] = _compared(
                exercise, [part.key for part in exercise.parts]
            )
            for first, second in combinations(key.items(), 2):
                owners[exercise.problem, first, second].append(place)
    layout = numbered(problem_set.variants[0].exercises)
    numbers = {(exercise.problem, part.id): number for number, exercise, part in layout}
    found = []
    for script in scripts:
        for marked in script.work:
            problem = marked.exercise.problem
            typed, unexplained = _wrong_answers(marked)
            candidates = {
                place
                for pair in combinations(unexplained.items(), 2)
                for place in owners.get((problem, *pair), ())
            }
            for place in sorted(candidates):
                same = tuple(
                    numbers[problem, id]
                    for id, text in typed.items()
                    if keys[place, problem].get(id) == text
                )
                if len(same) >= max(FEWEST_MATCHES, 0.75 * len(typed)):
                    found.append(
                        Resemblance(script.person, problem_set.variants[place].person, same)
                    )
    return found


def _compared(exercise: Exercise, values: Sequence[tuple[float, ...]]) -> dict[str, str]:
    """The first few numeric answers as text, but for whole numbers, which many keys share."""
    parts = [
        (part, own)
        for part, own in zip(exercise.parts, values, strict=True)
        if part.key and part.decimals
    ]
    return {
        part.id: " ".join(fixed(each, part.decimals or 0) for each in own)
        for part, own in parts[:PARTS_COMPARED]
        if own
    }


def _wrong_answers(marked: Marked) -> tuple[dict[str, str], dict[str, str]]:
    """Those that are not the student's own key; and of these, those that follow from nothing."""
    typed = _compared(marked.exercise, [own.value for own in marked.marks])
    wrong = {
        part.id
        for part, own in zip(marked.exercise.parts, marked.marks, strict=True)
        if own.verdict == "wrong"
    }
    return typed, {id: text for id, text in typed.items() if id in wrong}
