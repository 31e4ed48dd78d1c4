"""Moodle's Responses report: a row for each attempt, a cloze cell for each question."""

import re
from functools import cache

from drills.errors import DrillsError
from drills.exercise import Exercise
from drills.importers.batch import Batch
from drills.importers.people import IdentityColumns
from drills.importers.questions import (
    OVERFLOW,
    Answered,
    Gaps,
    Question,
    Questions,
    ends_in_p,
    gap_count,
)
from drills.importers.table import Table, loose, quoted, unguarded

_LABEL = re.compile(r"(?:^|; )part (\d{1,4}):(?: (?!part \d+:)|$|(?=;))")
_OPTION = re.compile(r"(?:^|; )\(([A-Z])\) ")
_CUT = "Moodle's export drops what follows a typed '<'; read the attempt in Moodle"
_NO_TEXT = (
    "the export does not say which variant each student drew. In Moodle's Responses report, "
    "tick 'question text' under 'Show the', and download it again"
)


def is_moodle(keys: list[str]) -> bool:
    return "response1" in keys


def read_moodle(table: Table, batch: Batch) -> None:
    people, questions = IdentityColumns(table.keys), Questions(batch, table.name)
    status, completed = table.column("status", "state"), table.column("completed")
    slots = [
        (at, table.column(f"question {found[1]}"), table.column(f"right answer {found[1]}"))
        for at, key in enumerate(table.keys)
        if (found := re.fullmatch(r"response(\d+)", key))
    ]
    if all(text is None and right is None for _, text, right in slots):
        raise DrillsError(f"{table.name}: {_NO_TEXT}.")

    @cache
    def identify(text: str | None, right: str) -> Question | None:
        if text is not None:
            return questions.by_text(text, len(_entries(right)))
        return questions.by_right_answer(list(_entries(right).values()))

    for row in table.rows():
        source, cells = table.where(row.number), row.cells
        who, state = people.read(cells), "Finished" if status is None else cells[status]
        if state in ("-", "") or loose(who.label) == "overallaverage":
            continue
        if loose(state) not in ("finished", "submitted"):
            known = batch.roll.students.find(who.label)
            message = f"The attempt is unfinished ({quoted(state)}) and was not marked."
            batch.unmarked(source, known.id if known else who.label, message)
            continue
        if table.overflows(row):
            batch.unmarked(source, who.label, OVERFLOW)
            continue
        if (person := batch.person(who, source)) is None:
            continue
        answered = []
        for at, text, right in slots:
            model = cells[at if right is None else right]
            if question := identify(None if text is None else cells[text], model):
                exercise = question.exercise or batch.exercises[question.problem]
                gaps = [cells[at]] if question.is_written else _gaps(cells[at], exercise)
                answered.append(Answered(question, gaps, _CUT))
            elif text is None:
                batch.refuse(source, person.id, f"{table.headings[at]} was not read: {_NO_TEXT}.")
            else:
                message = (
                    f"{table.headings[at]} was not read: its text names no variant of this set."
                )
                batch.refuse(table.where(table.header_row), "", message)
        if not answered and any(cells[at] not in ("", "-") for at, _, _ in slots):
            batch.refuse(source, person.id, "No question of this attempt is from this set.")
        time = "" if completed is None else cells[completed]
        questions.add(person, answered, source, stamp=time, time=time)


def _entries(cell: str) -> dict[int, str]:
    """A cloze cell's entries by number. Empty if a student's typing makes the numbers unclear."""
    first, *rest = _LABEL.split(cell)
    if first or not rest:
        return {1: unguarded(cell)}
    numbers = list(map(int, rest[::2]))
    in_order = numbers == sorted(set(numbers))
    return dict(zip(numbers, map(_lettered, rest[1::2]), strict=True)) if in_order else {}


def _lettered(entry: str) -> str:
    """'(A) its text; (C) its text' as 'A, C', since the export may alter an option's text."""
    return ", ".join(_OPTION.findall(entry)) if _OPTION.match(entry) else entry.strip()


def _gaps(cell: str, exercise: Exercise) -> Gaps:
    if cell in ("", "-"):
        return []
    entries, count = _entries(cell), gap_count(exercise)
    if max(entries, default=0) > count:
        return [entries.get(number) for number in range(1, max(entries) + 1)]
    # An entry is whole only if the next one's label survived.
    gaps = [entries.get(at) if at + 1 in entries else None for at in range(1, count)]
    last = entries.get(count)
    if last is not None and ends_in_p(exercise) and last.lower() in ("", "p"):
        last = None  # '<.001' in the last gap leaves what an empty gap leaves
    return [*gaps, last]
