"""One sitting's run of problems, without a screen: what comes next, and with how much help.

choice = sitting.choose(history, now)
sitting.occasion(choice, history)    # if there is one, offer it and add the Offer
task = sitting.prepare(choice, history)
turn = begin(task.prepared, task.rules)
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random

from drills.bank import TOPICS, Assignment, assignment, problem_files, shipped_problem
from drills.bank.topic_lessons import lesson_files
from drills.errors import DrillsError
from drills.exercise import Exercise
from drills.tutor.attempt import EXAM, GUIDED, PRACTICE, Rules
from drills.tutor.choosing import Choice, next_problem
from drills.tutor.drawing import fresh_exercise
from drills.tutor.history import History
from drills.tutor.prepared import Prepared
from drills.tutor.scoring import fingerprint
from drills.tutor.skills import NEEDS_SOFTWARE, course, topic_problems
from drills.tutor.teaching import Occasion, occasion_for_lesson, support


@dataclass(frozen=True, slots=True)
class Task:
    prepared: Prepared
    rules: Rules
    example: Prepared | None = None  # the same problem on other numbers, to show worked first
    introduction: str = ""  # why this problem, or how it will go


class Sitting:
    """Problems and plans that are named come in order, unguided, and by the seed alone."""

    def __init__(
        self,
        what: Sequence[str],
        seed: int,
        *,
        is_exam: bool = False,
        shown: Sequence[str] = (),
        notation: tuple[str, ...] = (),
        allowed: Callable[[Exercise], Exercise] = lambda exercise: exercise,
    ) -> None:
        """`shown` takes up an earlier sitting. `allowed` leaves out parts that may not be asked."""
        names = [name.strip().lower() for name in what]
        self.seed, self.is_exam, self._rng = seed, is_exam, Random(seed)
        self.topics: Sequence[str] = ()
        self.named: Assignment | None = None
        self.shown, self._notation, self._allowed = list(shown), notation, allowed
        self._seen: list[str] = []  # the fingerprints of this sitting's questions
        if not all(name in TOPICS and name not in problem_files() for name in names):
            self.named = assignment(what)
        elif empty := [name for name in names if not topic_problems(name)]:
            raise DrillsError(f"The topic '{empty[0]}' has no problems.")
        else:
            self.topics = names

    @property
    def notation(self) -> tuple[str, ...]:
        return (self.named.notation if self.named else ()) or self._notation

    def choose(self, history: History, now: datetime) -> Choice | None:
        """None once the course is mastered and nothing is due. An exam always has a problem."""
        if self.named:
            spec = self.named.problems[len(self.shown) % len(self.named.problems)].spec
            return Choice(spec.id, spec.topic)
        choice = next_problem(history, self._rng, now, topics=self.topics, shown=self.shown)
        if not choice and self.is_exam:
            return next_problem(history, self._rng, now, topics=course(), shown=self.shown)
        return choice

    def occasion(self, choice: Choice, history: History) -> Occasion | None:
        """To offer the lesson first. A lab, or a problem that was named, comes at once."""
        if self.named or choice.topic in NEEDS_SOFTWARE or choice.topic not in lesson_files():
            return None
        return occasion_for_lesson(history, choice.topic)

    def prepare(self, choice: Choice, history: History) -> Task:
        rules, example = EXAM if self.is_exam else PRACTICE, None
        name = f"quiz {len(self.shown) + 1}"
        if self.named:
            prepared = self._draw(choice, name, History())
        else:
            is_unaided = self.is_exam or choice.topic in NEEDS_SOFTWARE
            level = "alone" if is_unaided else support(history, choice.topic)
            if level == "example":
                example = self._draw(choice, f"example for {name}", history)
            rules = rules if level == "alone" else GUIDED
            prepared = self._draw(choice, name, history)
        self.shown.append(choice.problem)
        return Task(prepared, rules, example, _introduction(choice, rules, history))

    def _draw(self, choice: Choice, name: str, history: History) -> Prepared:
        if self.named:
            problem = self.named.problems[len(self.shown) % len(self.named.problems)]
        else:
            problem = shipped_problem(choice.problem)
        exercise = fresh_exercise(
            problem,
            name,
            self.seed,
            self.notation,
            seen=[*self._seen, *(answer.question for answer in history.answers)],
            concepts_seen=[answer.concept for answer in history.answers],
            concept=choice.concept,
            allowed=self._allowed,
        )
        self._seen += [fingerprint(exercise, part) for part in exercise.parts]
        return Prepared(exercise, self.notation)


def _introduction(choice: Choice, rules: Rules, history: History) -> str:
    if rules.guided:
        return "This one we do together, a step at a time."
    if any((it.mode, it.problem) == ("guided", choice.problem) for it in history.answers[-1:]):
        return "Now try one on your own. Hints are still there if you want them."
    return choice.why
