"""What the tutor may not show a student yet: whatever answers a sheet that is not released."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

from drills.bank import problem_files, shipped_problem
from drills.exercise import Exercise, Part
from drills.server import sheets
from drills.server.assignments import Assignment, Sheet
from drills.writers.practice_leaks import Answers, OwnGraded, answers_in

CLASSMATES = 20  # whose sheets show which of a set's questions have one answer for everybody
_NAMES_A_PART = re.compile(r"(?<!\w)\([a-h]\)")


@dataclass(frozen=True)
class Unreleased:
    """One student's sheets, with those that are not published yet."""

    sheets: Sequence[Sheet]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"{it.assignment.id} {it.code} {it.assignment.stamp}" for it in self.sheets)

    @cached_property
    def _own(self) -> dict[Sheet, Sequence[Exercise]]:
        return {sheet: _exercises(sheet.assignment, sheet.code) for sheet in self.sheets}

    @cached_property
    def _graded(self) -> list[OwnGraded]:
        return [OwnGraded(own, _answers(sheet.assignment)) for sheet, own in self._own.items()]

    @cached_property
    def _concepts(self) -> tuple[set[str], set[str]]:
        """The ids of those that the sheets ask, and of those that their other parts cover."""
        parts = [(it, part) for own in self._own.values() for it in own for part in it.parts]
        return {part.concept for _, part in parts}, {id for it in parts for id in _covered(*it)}

    def _is_given_away(self, exercise: Exercise, part: Part) -> bool:
        """A part that `covers` a concept question asks the same thing in its own words."""
        asked, covered = self._concepts
        is_same = part.concept in covered or not asked.isdisjoint(_covered(exercise, part))
        return is_same or any(it.is_given_away(exercise, part) for it in self._graded)

    def allowed(self, exercise: Exercise) -> Exercise:
        """With only the parts that give nothing away, which may be none.

        Letters move up after a part that is left out, so one that says 'from (b)' goes too.
        """
        kept: list[Part] = []
        for place, part in enumerate(exercise.parts):
            is_misled = len(kept) < place and _NAMES_A_PART.search(part.text)
            if not (is_misled or self._is_given_away(exercise, part)):
                kept.append(part)
        return replace(exercise, parts=tuple(kept))

    def allows(self, *exercises: Exercise | None) -> bool:
        return all(self.allowed(it).parts == it.parts for it in exercises if it)


def _covered(exercise: Exercise, part: Part) -> set[str]:
    if exercise.problem not in problem_files():
        return set()
    cases = shipped_problem(exercise.problem).cases
    return {id for case in cases for it in case.spec.part if it.id == part.id for id in it.covers}


def _exercises(assignment: Assignment, code: str) -> Sequence[Exercise]:
    return sheets.variant_of(assignment.database, assignment.id, code).exercises


@lru_cache(64)
def _answers(assignment: Assignment) -> Answers:
    codes = islice(assignment.sittings, CLASSMATES)
    return answers_in(exercise for code in codes for exercise in _exercises(assignment, code))
