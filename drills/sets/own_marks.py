"""The rows of overrides.csv, applied to one student's work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from drills.errors import DrillsError
from drills.exercise import Exercise
from drills.importers.table import quoted
from drills.marking import Mark, mark
from drills.sets.rules import Override, Overrides, PartName, Reading
from drills.sets.scores import Marked, Script
from drills.sets.written_answers import with_written_marks


def for_everyone(script: Script, overrides: Overrides) -> Script:
    """With the marks of its written answers, and the rows whose student is *."""
    return _overridden(script, overrides, {})


def is_waiting(script: Script, overrides: Overrides) -> bool:
    """Whether a written answer has no mark yet, from the sheet or from an override."""
    own = overrides.own.get(script.sitting, {})
    return script.is_waiting and _overridden(script, overrides, own).is_waiting


def with_overrides(
    script: Script, overrides: Overrides, *, sheet: Sequence[Exercise], notation: tuple[str, ...]
) -> Script:
    """With every row that concerns this student. Their own row comes before a row for *.

    `sheet` is what the roster says that they were handed, if there is a roster.
    """
    if readings := overrides.readings.get(script.sitting):
        for marked in script.work:
            if not marked.answered and marked.exercise not in sheet:
                _refuse_readings(marked.exercise, readings)
        script = replace(
            script, work=tuple(_reread(marked, readings, notation) for marked in script.work)
        )
    return _overridden(script, overrides, overrides.own.get(script.sitting, {}))


def _names(exercise: Exercise) -> list[PartName]:
    return [PartName(exercise.problem, part.id) for part in exercise.parts]


def _refuse_readings(stand_in: Exercise, readings: Mapping[PartName, Reading]) -> None:
    for name in _names(stand_in):
        if name in readings:
            raise DrillsError(
                f"{readings[name].where}: it is not known which data this student had for "
                f"{name.problem}, so the answer cannot be marked. Give points instead."
            )


def _reread(
    marked: Marked, readings: Mapping[PartName, Reading], notation: tuple[str, ...]
) -> Marked:
    """Mark the whole problem again with the answers that were meant, so that later parts can
    follow from them. The marks still show what the student typed."""
    meant = {name.part: readings[name] for name in _names(marked.exercise) if name in readings}
    if not meant:
        return marked
    ids = [part.id for part in marked.exercise.parts]
    before = dict(zip(ids, marked.marks, strict=True))
    typed = {id: own.typed for id, own in before.items() if own.reason != "lost"}
    typed |= {id: reading.text for id, reading in meant.items()}
    marks = []
    for id, again in zip(ids, mark([marked.exercise], [typed], notation)[0], strict=True):
        if id in meant:
            marks.append(_as_read(before[id], again, meant[id]))
        else:
            marks.append(before[id] if before[id].reason in ("lost", "no_submission") else again)
    return Marked(marked.exercise, tuple(marks), answered=True)


def _as_read(before: Mark, again: Mark, reading: Reading) -> Mark:
    if again.verdict == "waiting":
        raise DrillsError(f"{reading.where}: a written answer is not read for you. Give it points.")
    if again.verdict in ("unreadable", "blank"):
        raise DrillsError(
            f"{reading.where}: after 'read as', give the answer as a student should type it, not "
            f"{quoted(reading.text)}. {again.feedback}"
        )
    said = f"Your instructor read this answer as {reading.text}. {reading.comment}".strip()
    return again._replace(typed=before.typed, feedback=f"{again.feedback} {said}")


def _overridden(script: Script, overrides: Overrides, own: Mapping[PartName, Override]) -> Script:
    script = with_written_marks(script, overrides.written)
    if not (own or overrides.everyone or overrides.worth):
        return script
    # Credit for everyone is for those who have something to add it to.
    has_work = script.has_marks or any(each.credit is not None for each in own.values())
    everyone = overrides.everyone if has_work else {}

    def changed(name: PartName, before: Mark) -> Mark:
        mine, general = own.get(name), everyone.get(name)
        replaced = mine and mine.credit is not None and not mine.at_least
        return _with_override(before if replaced else _with_override(before, general), mine)

    work = (
        Marked(
            overrides.reweighted(marked.exercise),
            tuple(map(changed, _names(marked.exercise), marked.marks)),
            marked.answered,
        )
        for marked in script.work
    )
    return replace(script, work=tuple(work))


def _with_override(own: Mark, override: Override | None) -> Mark:
    """Less than full credit keeps what the marker said was wrong."""
    if override is None:
        return own
    credit = override.credit
    if credit is None or (override.at_least and own.credit > credit):
        added = f" Your instructor adds: {override.comment}" if override.comment else ""
        return own._replace(feedback=own.feedback + added)
    if override.at_least and credit < 1 and own.verdict in ("unreadable", "waiting"):
        return own._replace(credit=credit)  # it may be worth more, so it is still to review
    said = f"Your instructor set this mark. {override.comment}".strip()
    if credit == 1:
        return Mark(own.typed, "correct", "override", said, credit)
    feedback = f"{own.feedback} {said}" if own.verdict == "wrong" else said
    return own._replace(verdict="wrong", reason="override", feedback=feedback, credit=credit)
