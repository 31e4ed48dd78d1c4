"""Whether a command means the set that its folder holds, and which problems to go on with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from drills.bank import Assignment, Loaded, assignment
from drills.bank.assignment import is_own, short_name
from drills.bank.plan_schema import Entry
from drills.bank.snapshot import format_1_problems, problems_in
from drills.errors import DrillsError, listed
from drills.exercise import Exercise
from drills.generation.variants import refusal
from drills.problem_set import ProblemSet


@dataclass(frozen=True)
class Rerun:
    problems: tuple[Loaded, ...]  # to draw from
    today: Assignment | None = None  # what the command names, where that can still be read
    difference: str = ""  # from the user's own files: "was made from another version of mine"
    missing: str = ""  # why what the command names can no longer be found


def rerun(stored: ProblemSet, what: Sequence[str | Path], set_file: Path) -> Rerun:
    """A set goes on with its own snapshot of its problems, whatever has happened to the bank.

    `what` may be what made the set, even if that is gone; anything that gives the same problems;
    or nothing. Anything else is another set, and is refused.
    """
    if not stored.snapshot:
        return _of_format_1(stored, what)
    problems = problems_in(stored.snapshot, set_file)
    if not what:
        return Rerun(problems)
    same_names = tuple(map(short_name, what)) == stored.made_from
    try:
        today = assignment(what)
    except DrillsError as error:
        if not same_names:
            raise
        if any(is_own(name) and Path(name).is_file() for name in what):
            why = f"was made from a version that could be read ({str(error).rstrip('.')})"
            return Rerun(problems, difference=why)
        return Rerun(problems, missing=str(error))
    if not (same_names or _are_the_same(problems, today.problems)):
        raise refusal(
            _other_problems(stored, today),
            f"To add to it, name {listed(stored.made_from)} or nothing at all. "
            "For another set, use a new --out folder.",
        )
    if same_names and not any(map(is_own, what)):
        return Rerun(problems, today)  # only an upgrade can have changed these
    difference = _changed_problems(stored, today) or _changed_wording(stored, today)
    return Rerun(problems, today, difference)


def _of_format_1(stored: ProblemSet, what: Sequence[str | Path]) -> Rerun:
    """Such a set kept only the fingerprints of its own files, so these must still agree.

    Its shipped problems and plans may have changed since, and go on as they were.
    """
    if not what:
        raise DrillsError(
            "The set in this folder is from an earlier drills, which kept no copy of its problems. "
            "Name the problems or the plan that it was made from."
        )
    today = assignment(what)
    exercises, then = stored.variants[0].exercises, format_1_problems()
    is_same_plan = stored.title == today.title and len(what) == 1 and not is_own(what[0])
    if is_same_plan and all(exercise.problem in then for exercise in exercises):
        return Rerun(tuple(_as_set(then[it.problem], it) for it in exercises), today)
    if difference := _changed_problems(stored, today):
        raise refusal(difference)
    problems = tuple(
        replace(then[it.spec.id], entry=it.entry) if it.is_shipped and it.spec.id in then else it
        for it in today.problems
    )
    is_all_own = all(map(is_own, what))  # a shipped plan's wording changes with upgrades
    return Rerun(problems, today, _changed_wording(stored, today) if is_all_own else "")


def _as_set(problem: Loaded, exercise: Exercise) -> Loaded:
    """With the points that a shipped plan gave its parts."""
    points = {part.id: part.points for part in exercise.parts}
    return replace(problem, entry=Entry(id=exercise.problem, parts=points))


def _are_the_same(stored: Sequence[Loaded], today: Sequence[Loaded]) -> bool:
    """Each problem has kept its id, or else its parts under a new id."""
    return len(stored) == len(today) and all(
        old.spec.id == new.spec.id or old.spec.part == new.spec.part
        for old, new in zip(stored, today, strict=True)
    )


def _other_problems(stored: ProblemSet, today: Assignment) -> str:
    return f"holds {listed(_problem_ids(stored))}, not {listed(today.fingerprints)}"


def _problem_ids(stored: ProblemSet) -> list[str]:
    return [exercise.problem for exercise in stored.variants[0].exercises]


def _changed_problems(stored: ProblemSet, today: Assignment) -> str:
    fingerprints = today.fingerprints
    if _problem_ids(stored) != list(fingerprints):
        return _other_problems(stored, today)
    if changed := [id for id in fingerprints if stored.fingerprints.get(id) != fingerprints[id]]:
        return f"was made from another version of {listed(changed)}, or with other settings"
    return "was made with another notation" if stored.notation != today.notation else ""


def _changed_wording(stored: ProblemSet, today: Assignment) -> str:
    settings = {
        "another title": (stored.title, today.title),
        "other instructions": (stored.instructions, today.instructions),
        "another time, layout or formula_sheet": (stored.paper, today.paper),
    }
    changed = [name for name, (old, new) in settings.items() if old != new]
    return f"was made with {listed(changed)}" if changed else ""
