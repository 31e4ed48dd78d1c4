"""Simulated learners, who go through the real tutor: its choices, draws, marking and mastery."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random

from drills.answers import kind_of, labels_of
from drills.exercise import LETTERS, Exercise, Part
from drills.tutor import scoring
from drills.tutor.attempt import Event
from drills.tutor.history import History, Offer, Reply
from drills.tutor.sitting import Sitting
from drills.tutor.skills import Skill, course, open_topics, skills
from drills.tutor.teaching import occasion_for_lesson
from drills.tutor.turns import advance, asked, begin

START = datetime(2027, 1, 4, 9, tzinfo=UTC)
ROUND_NUMBERS = ("0", "1", "0.5", "-0.5", "0.05", "2", "8", "10", "50", "0.001")


class Knower:
    """Knows the course, and so declines its lessons."""

    reply: Reply = "declined"

    def act(self, part: Part, tries: Sequence[str]) -> Event:
        return Event("answer", part.answer)


@dataclass
class Guesser(Knower):
    """Never tries an option twice. `numbers` is "round", "zero" or "skip"."""

    rng: Random
    numbers: str = "round"
    reply: Reply = "declined"

    def act(self, part: Part, tries: Sequence[str]) -> Event:
        if part.key and self.numbers == "skip":
            return Event("skip")
        return Event("answer", self._guess(part, tries))

    def _guess(self, part: Part, tries: Sequence[str]) -> str:
        if part.gaps:
            return kind_of(part).joined(part, [self._guess(gap, ()) for gap in part.gaps])
        if part.kind == "word":
            return self.rng.choice(part.options).text
        letters = [letter for letter in LETTERS[: len(part.options)] if letter not in tries]
        if part.options:
            return ", ".join(sorted(self.rng.sample(letters, 2 if kind_of(part).several else 1)))
        numbers = ROUND_NUMBERS if self.numbers == "round" else ("0",)
        return kind_of(part).joined(part, [self.rng.choice(numbers) for _ in labels_of(part)])


@dataclass
class Mistaken(Knower):
    """Knows the course, but for one slip or one concept question: the `place`th that they meet.

    They make the mistake at every first try, until they have made it `until` times.
    """

    in_concept: bool
    place: int = 0
    until: int = 3
    mistake: str = ""
    made: int = 0
    _met: list[str] = field(default_factory=list)

    def act(self, part: Part, tries: Sequence[str]) -> Event:
        wrong = self._wrong_answers(part)
        self._met += [mistake for mistake in list(wrong)[:1] if mistake not in self._met]
        if not self.mistake and len(self._met) > self.place:
            self.mistake = self._met[self.place]
        if self.mistake in wrong and not tries and self.made < self.until:
            self.made += 1
            return Event("answer", wrong[self.mistake])
        return super().act(part, tries)

    def _wrong_answers(self, part: Part) -> dict[str, str]:
        """What each mistake that is possible here would have them type."""
        if self.in_concept:
            wrong = sorted((it.id, at) for at, it in enumerate(part.options) if not it.correct)
            return {part.concept: LETTERS[wrong[0][1]]} if part.concept else {}
        if part.kind != "number" or part.percent:
            return {}
        return {
            f"{code} in {step}": f"{(low + high) / 2:.4f}"
            for low, high, code, step in part.answer_key[0].slips
            if step == part.asks[0]
        }


@dataclass(frozen=True)
class Done:
    """One problem, and where the learner stands after it."""

    exercise: Exercise
    was_offered_lesson: bool
    history: History
    known: dict[str, Skill]

    @property
    def opened(self) -> list[str]:
        """The topics that are open now, and were not to a new student."""
        at_first = open_topics(skills([], START))
        return [topic for topic in open_topics(self.known) if topic not in at_first]

    @property
    def mastered(self) -> list[str]:
        return [topic for topic in course() if self.known[topic].is_mastered]


def go_through(
    learner: Knower,
    seed: int,
    what: Sequence[str] = (),
    *,
    between: timedelta = timedelta(minutes=4),
) -> Iterator[Done]:
    """Problem after problem, until the tutor has none left."""
    sitting, history, now = Sitting(what, seed), History(), START
    while choice := sitting.choose(history, now):
        if occasion := occasion_for_lesson(history, choice.topic):
            offer = Offer(now, choice.topic, learner.reply)
            history = History(history.answers, [*history.offers, offer])
        task = sitting.prepare(choice, history)
        attempt = begin(task.prepared, task.rules).attempt
        while not attempt.is_over:
            event = learner.act(asked(task.prepared, attempt).question.part, attempt.work.tries)
            after = advance(task.prepared, attempt, event).attempt
            is_stuck = after == attempt  # the answer could not be read
            attempt = advance(task.prepared, attempt, Event("skip")).attempt if is_stuck else after
        exercise, visit = task.prepared.exercise, str(len(sitting.shown))
        answers = scoring.records(exercise, attempt, visit=visit, at=now, mode="practice")
        history = History([*history.answers, *answers], history.offers)
        yield Done(exercise, bool(occasion), history, skills(history.answers, now))
        now += between
