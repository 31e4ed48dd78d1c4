"""Marking as they go: the tries spent on a sheet, and what its page says of each part."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypedDict

from drills.exercise import Exercise, Part
from drills.marking import CREDITED, mark
from drills.server import sheets
from drills.server.assignments import Sheet
from drills.sets import served
from drills.tutor import turns
from drills.tutor.attempt import Attempt, Event, Message, Rules, Turn, Work
from drills.tutor.prepared import Prepared
from drills.tutor.tries import remaining


class Check(TypedDict):
    """Of a part that has been tried."""

    verdict: str  # of its last try
    tries_left: int
    is_current: bool  # the verdict holds for what is saved now
    is_finished: bool  # its answer can no longer change
    note: str


class Checks:
    """As they stood when this was made."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.database = sheet, sheet.assignment.database
        self.rules = Rules(tries=sheet.rules.tries, help=False)
        rows = self.database.rows(
            "SELECT problem, attempt FROM attempts WHERE set_id = ? AND code = ?", *sheet.key
        )
        self.stored: dict[str, str] = {row["problem"]: row["attempt"] for row in rows}
        self.saved = served.saved_answers(self.database.connection, *sheet.key) if rows else {}

    def by_number(self) -> dict[str, Check]:
        layout = self.sheet.assignment.outline.variants[0].exercises
        found = {
            served.part_name(exercise, part): check
            for exercise in layout
            if exercise.problem in self.stored
            for part, check in self._of_problem(exercise)
        }
        names = self.sheet.assignment.part_names
        return {number: found[name] for number, name in names.items() if name in found}

    def finished(self) -> set[str]:
        return {number for number, check in self.by_number().items() if check["is_finished"]}

    def try_at(self, exercise: Exercise, part: Part, typed: str) -> Turn:
        """What the try comes to. Nothing is kept until `keep`."""
        prepared = Prepared(exercise, self.sheet.assignment.outline.notation)
        is_begun = exercise.problem in self.stored
        attempt = self._attempt(exercise) if is_begun else turns.begin(prepared, self.rules).attempt
        if attempt.parts[exercise.parts.index(part)].tries[-1:] == (typed,):
            said = "You have already checked this answer, so it did not count as a try."
            return Turn(attempt, (Message("note", said),))
        return turns.advance(prepared, attempt, Event("answer", typed, part.id))

    def keep(self, exercise: Exercise, attempt: Attempt) -> None:
        self.database.write(
            "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?)",
            *(*self.sheet.key, exercise.problem, attempt.to_json()),
        )

    def _attempt(self, exercise: Exercise) -> Attempt:
        """Under today's rules: if they give more tries, a part that had run out opens again."""
        attempt = replace(Attempt.from_json(self.stored[exercise.problem]), rules=self.rules)
        for place, (part, work) in enumerate(zip(exercise.parts, attempt.parts, strict=True)):
            if work.outcome == "answered" and remaining(part, work, self.rules):
                attempt = attempt.with_part(place, replace(work, outcome=""))
        return attempt

    def _of_problem(self, exercise: Exercise) -> list[tuple[Part, Check]]:
        works = zip(exercise.parts, self._attempt(exercise).parts, strict=True)
        tried = [(part, work) for part, work in works if work.tries]
        saved = {it.id: self.saved.get(served.part_name(exercise, it), "") for it in exercise.parts}
        is_as_checked = all(saved[part.id] == work.tries[-1] for part, work in tried)
        following = {part.id for part, work in tried if work.verdict == "follow_through"}
        if following and not is_as_checked:
            stranded = following - self._credited(exercise.problem, saved)
        else:
            stranded = set()
        return [
            (part, self._check(part, work, saved[part.id], is_stranded=part.id in stranded))
            for part, work in tried
        ]

    def _credited(self, problem: str, saved: Mapping[str, str]) -> set[str]:
        """The parts that would earn their marks if the problem were handed in now."""
        variant = sheets.variant_of(self.database, *self.sheet.key)
        exercise = next(it for it in variant.exercises if it.problem == problem)
        [marks] = mark([exercise], [saved], causes={})
        pairs = zip(exercise.parts, marks, strict=True)
        return {part.id for part, own in pairs if own.verdict in CREDITED}

    def _check(self, part: Part, work: Work, saved: str, *, is_stranded: bool) -> Check:
        """A stranded answer followed from one that has since been changed, and not checked."""
        is_current = saved == work.tries[-1] and not is_stranded
        return Check(
            verdict="partly" if work.credit and not work.is_right else work.verdict,
            tries_left=0 if work.outcome else remaining(part, work, self.rules),
            is_current=is_current,
            is_finished=bool(work.outcome) and is_current,
            note="This followed from an answer that you have changed. Check that one first."
            if is_stranded
            else "",
        )
