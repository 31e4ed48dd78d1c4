"""From what a user names (problems, topics, plans, files) to the problems to set."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from drills import limits
from drills.bank import shipped
from drills.bank.checking import check_names
from drills.bank.plan_schema import Plan, Settings
from drills.bank.problems import Loaded, beside, in_field, resolved
from drills.bank.reading import read_toml, validated
from drills.errors import DrillsError, did_you_mean
from drills.formulas.notation import notation_named
from drills.problem_set import Attempt, Paper

_RULES = ("due", "time_zone", "late_penalty", "tries")


@dataclass(frozen=True)
class Assignment:
    title: str
    problems: tuple[Loaded, ...]
    notation: tuple[str, ...] = ()
    attempt: Attempt | None = None
    instructions: str = ""
    paper: Paper = field(default_factory=Paper)
    sav: bool = False
    rules: dict[str, str] = field(default_factory=dict)  # that a plan starts the set with
    names: tuple[str, ...] = ()  # as `short_name` gives them

    @property
    def fingerprints(self) -> dict[str, str]:
        return {problem.spec.id: problem.fingerprint for problem in self.problems}


def is_own(what: str | Path) -> bool:
    """Whether this names a user's file, and not something that ships with drills."""
    return str(what).strip().lower().endswith(".toml")


def short_name(what: str | Path) -> str:
    """'Exam' as 'exam', and 'term/Week1.toml' as 'Week1.toml'."""
    return Path(what).name if is_own(what) else str(what).strip().lower()


def _loaded(content: dict[str, Any], path: Path) -> Loaded:
    problem = resolved(content, path)
    check_names(problem)
    return problem


@cache
def shipped_problem(id: str) -> Loaded:
    path = shipped.problem_files()[id]
    return _loaded(read_toml(path), path)


def assignment(what: Sequence[str | Path]) -> Assignment:
    """Everything named, in order. A problem that is named twice is set once."""
    if not what:
        raise DrillsError("Name a problem, a topic or a plan. `drills bank list` shows them.")
    named = [_named(each) for each in what]
    problems: dict[str, Loaded] = {}
    for problem in (problem for each in named for problem in each.problems):
        first = problems.setdefault(problem.spec.id, problem)
        if first.fingerprint != problem.fingerprint:
            raise DrillsError(
                f"Two different problems, or settings, have the id '{problem.spec.id}'."
            )
    if len(problems) > limits.PROBLEMS:
        raise DrillsError(f"A set holds at most {limits.PROBLEMS} problems.")
    notation = notation_named(list(dict.fromkeys(name for each in named for name in each.notation)))
    attempt = next((each.attempt for each in named if each.attempt), None)
    instructions = "\n\n".join(dict.fromkeys(each.instructions for each in named)).strip()
    title = named[0].title if len(named) == 1 else "Correlation and regression"
    return Assignment(
        title,
        tuple(problems.values()),
        notation=notation,
        attempt=attempt,
        instructions=instructions,
        paper=next((each.paper for each in named if each.paper != Paper()), Paper()),
        sav=any(each.sav for each in named),
        rules=next((each.rules for each in named if each.rules), {}),
        names=tuple(map(short_name, what)),
    )


def _named(what: str | Path) -> Assignment:
    name = str(what).strip().lower()
    if name in shipped.problem_files():
        problem = shipped_problem(name)
        return Assignment(problem.spec.title, (problem,))
    if name in shipped.TOPICS:
        ids = [id for id, path in shipped.problem_files().items() if path.parent.name == name]
        return Assignment(
            shipped.TOPICS[name][0],
            tuple(sorted(map(shipped_problem, ids), key=lambda each: each.spec.level)),
        )
    if name in shipped.plan_files() or is_own(name):
        return _from_file(shipped.plan_files().get(name) or Path(what))
    valid = [*shipped.problem_files(), *shipped.TOPICS, *shipped.plan_files()]
    raise DrillsError(
        f"There is no problem, topic or plan '{name[:80]}'.{did_you_mean(name, valid)} `drills "
        "bank list` shows them all."
    )


def _from_file(path: Path) -> Assignment:
    content = read_toml(path)
    if content.keys().isdisjoint(("problem", "problems")):
        problem = _loaded(content, path)
        return Assignment(problem.spec.title, (problem,))
    plan = validated(Plan, content, path)
    try:
        notation = notation_named(plan.notation)
    except DrillsError as error:
        raise DrillsError(f"{path}, notation: {error}") from None
    problems = tuple(_entered(plan, place, path) for place in range(len(plan.problem)))
    return Assignment(
        plan.title or path.stem,
        problems,
        notation=notation,
        attempt=plan.attempt,
        instructions=plan.instructions.strip(),
        paper=Paper(plan.time.strip(), plan.layout, plan.formula_sheet),
        sav=plan.sav,
        rules={name: str(value) for name in _RULES if (value := getattr(plan, name))},
    )


def _entered(plan: Plan, place: int, path: Path) -> Loaded:
    entry, where = plan.problem[place], f"problem[{place + 1}]"
    if entry.id.lower().endswith(".toml"):
        file = beside(path, entry.id, f"{where}.id")
        problem = _loaded(read_toml(file), file)
    elif entry.id in shipped.problem_files():
        problem = shipped_problem(entry.id)
    else:
        raise DrillsError(
            f"{path}, {where}.id: there is no problem '{entry.id}'."
            f"{did_you_mean(entry.id, shipped.problem_files())}"
        )
    if entry.id in [each.id for each in plan.problem[:place]]:
        raise DrillsError(f"{path}, {where}.id: '{entry.id}' is listed twice.")
    parts = [part.id for part in problem.spec.part]
    for id in entry.parts.keys() - parts:
        raise DrillsError(
            f"{path}, {where}.parts: {entry.id} has no part '{id}'.{did_you_mean(id, parts)}"
        )
    inherited = {
        name: getattr(plan, name) for name in Settings.model_fields if getattr(entry, name) is None
    }
    entry = entry.model_copy(update=inherited)
    try:
        return replace(in_field(problem, entry.field) if entry.field else problem, entry=entry)
    except DrillsError as error:
        raise DrillsError(f"{path}, field: {error}") from None
