"""Each student's feedback page: the score, the marks lost, then every part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from drills.bank.shipped import TOPICS, problem_files
from drills.documents import Sheet, by_variant, sheets, solutions
from drills.documents.solutions import Solution
from drills.exercise import Exercise
from drills.formulas.steps import Step
from drills.parallel import cores, in_chunks
from drills.plots import PLOTS
from drills.problem_set import ProblemSet
from drills.sets import rule_wording
from drills.sets.lost_marks import lost_marks, to_practise
from drills.sets.marked_class import MarkedClass
from drills.sets.reteaching import advice
from drills.sets.scores import Marked, Script
from drills.writers import Files
from drills.writers.data_files import as_received
from drills.writers.feedback_marks import accepted_fold, mark_box
from drills.writers.markup import template
from drills.writers.results import class_rules, feedback_path, percent

AT_ONCE = (100, 750)  # exercises for one worker, so that two share a homework for 300 evenly


@dataclass(frozen=True)
class _Page:
    """A student's page shows the attempt that counts, then their other one."""

    script: Script
    problem_set: ProblemSet

    @property
    def attempts(self) -> list[Script]:
        return [each for each in (self.script, self.script.other) if each and each.has_marks]

    @property
    def exercises(self) -> tuple[Exercise, ...]:
        return tuple(
            as_received(exercise, self.script.person, self.problem_set)
            for each in self.attempts
            for exercise in each.exercises
        )


def feedback_pages(marked: MarkedClass, scripts: Sequence[Script], *, tutor: str = "") -> Files:
    """`tutor` is the address of a served tutor's practice, up to the name of the problem."""
    problem_set, notation = marked.problem_set, marked.problem_set.notation
    render = partial(
        template("feedback"),
        title=problem_set.title,
        out_of=marked.out_of,
        for_class=class_rules(marked),
        mark_box=mark_box,
        accepted_fold=accepted_fold,
        quiz_on=quiz_on,
        tutor=tutor,
        earned_in=_earned,
        steps_of=_steps,
    )

    def pages(chunk: Sequence[Script]) -> list[tuple[str, str]]:
        made = []
        for page, (shown, worked) in by_variant(
            [_Page(script, problem_set) for script in chunk], notation, _sheets, solutions
        ):
            script = page.script
            lost = lost_marks(script)
            practise = to_practise(script, lost)
            content = render(
                script=script,
                percent=percent(script.score, marked.out_of),
                lost=sorted(lost, key=lambda each: -each.points),
                practise=practise,
                advice=advice(practise.slip, notation) if practise and practise.slip else None,
                attempts=page.attempts,
                own_rules=rule_wording.about_student(script, marked.rules),
                sheets=shown,
                solutions=worked,
            )
            made.append((feedback_path(script.person), content))
        return made

    problems = len(problem_set.variants[0].exercises)
    for made in in_chunks(pages, scripts, cores(), weight=problems, size=AT_ONCE):
        yield from made


def _sheets(exercises: Sequence[Exercise], notation: tuple[str, ...]) -> list[Sheet]:
    """Without drawing the plots that the solution's will replace."""

    def with_less(exercise: Exercise) -> Exercise:
        if PLOTS.keys().isdisjoint(exercise.solution_show):
            return exercise
        return replace(exercise, show=tuple(name for name in exercise.show if name not in PLOTS))

    return sheets(list(map(with_less, exercises)), notation)


def _steps(solution: Solution, part: int, astray: Sequence[str]) -> list[Step]:
    """A part's working, after any earlier step in which the student went astray."""
    own, steps = solution.parts[part].steps_after_idea, solution.leading_to(part, astray)
    return [*steps[: len(steps) - len(own)], *own]


def _earned(marked: Marked) -> float:
    parts = zip(marked.exercise.parts, marked.marks, strict=True)
    return sum(part.points * float(own.credit) for part, own in parts)


def quiz_on(exercise: Exercise) -> str:
    """What `drills quiz` takes to practise it. A student has no copy of an instructor's problem."""
    if exercise.problem in problem_files():
        return exercise.problem
    return exercise.topic if exercise.topic in TOPICS else ""
