"""A learner's run of problems: the next one, and each turn in it.

Each works from the place that it read, and only then writes, if that place is still the latest.
"""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from drills.answers import typed_in
from drills.errors import DrillsError
from drills.server.database import now
from drills.server.tutoring import transcript
from drills.server.tutoring.learners import Learner
from drills.server.tutoring.places import Place, Visit
from drills.tutor import scoring, turns
from drills.tutor.attempt import Action, Attempt, Event, Message
from drills.tutor.history import Answer, Offer, Reply
from drills.tutor.sitting import Sitting, Task
from drills.tutor.teaching import Occasion

RECENT = 12  # problems, which the choice of the next one looks back on
CHOICES = 8  # of a problem that has something left to show, before giving up


def new_seed() -> int:
    """It is used for one problem, and is never kept or sent."""
    return secrets.randbits(63)


class WithheldError(DrillsError):
    """Every question on offer would answer a graded one."""


class Taken(NamedTuple):
    """What came of a turn."""

    place: Place
    passing: Sequence[Message] = ()  # to show now, but not to keep
    is_stale: bool = False  # the page was behind, so nothing was done


class Practice:
    def __init__(self, learner: Learner, run: str, what: Sequence[str]) -> None:
        """`run` names it in addresses. `what` is as for `drills quiz`."""
        self.learner, self.run, self.what = learner, run, what

    def place(self) -> Place:
        """Without a problem that a set made since has turned into a graded one."""
        place, unreleased = self.learner.place(self.run), self.learner.unreleased
        if not (visit := place.visit) or set(unreleased.names) <= set(visit.checked_against):
            return place
        if unreleased.allows(visit.exercise, visit.example):
            return replace(place, visit=replace(visit, checked_against=unreleased.names))
        return replace(place, choice=None, visit=None)

    def occasion(self, place: Place) -> Occasion | None:
        """For the lesson that is on offer at this place."""
        if place.visit or not place.choice:
            return None
        return self._sitting(place).occasion(place.choice, self.learner.history())

    def reply(self, reply: Reply) -> None:
        """To the offer, if it is still open."""
        if (place := self.place()).choice and self.occasion(place):
            self.learner.record_offer(Offer(now(), place.choice.topic, reply))

    def leave(self, revision: int) -> None:
        """The problem that a page shows, for the next."""
        if (place := self.place()).revision == revision:
            self.learner.move_on(self.run, replace(place, choice=None, visit=None))

    def start(self, place: Place) -> Place:
        """On to an offer or a problem. The place has neither if all is mastered."""
        sitting, history = self._sitting(place), self.learner.history()
        offered = place.choice and replace(place.choice, why="")
        for _ in range(CHOICES):
            choice, offered = offered or sitting.choose(history, now()), None
            if not choice:
                return replace(place, choice=None)
            if sitting.occasion(choice, history):
                return self._keep(replace(place, choice=choice))
            task = sitting.prepare(choice, history)
            if task.prepared.exercise.parts:
                visit = self._visit(task)
                return self._keep(
                    replace(place, shown=_recent(sitting), choice=choice, visit=visit)
                )
        raise WithheldError(
            "These questions are also in an assignment of yours. They open here once its "
            "solutions do. Until then, try another topic."
        )

    def _sitting(self, place: Place) -> Sitting:
        return Sitting(
            self.what,
            new_seed(),
            shown=place.shown,
            notation=self.learner.notation,
            allowed=self.learner.unreleased.allowed,
        )

    def _visit(self, task: Task) -> Visit:
        turn, example = turns.begin(task.prepared, task.rules), task.example
        return Visit(
            id=secrets.token_hex(16),
            exercise=task.prepared.exercise,
            example=example.exercise if example and example.exercise.parts else None,
            notation=task.prepared.notation,
            introduction=task.introduction,
            checked_against=self.learner.unreleased.names,
            attempt=turn.attempt,
            lines=transcript.opening(turn),
        )

    def _keep(self, place: Place) -> Place:
        return self.learner.move_on(self.run, place) or self.place()

    def take_turn(self, revision: int, action: Action, boxes: Sequence[str]) -> Taken:
        """`boxes` are the entries of the question in hand, or what to calculate."""
        place = self.place()
        if not (visit := place.visit) or place.revision != revision:
            return Taken(place, is_stale=True)
        prepared, before, text = visit.prepared, visit.attempt, "".join(boxes)
        if action == "answer" and not before.is_over:
            text = typed_in(turns.asked(prepared, before).question.part, boxes)
            if before.work.tries[-1:] == (text,):
                again = "You have already tried this answer, so it did not count as a try."
                return Taken(place, [Message("note", again)])
        event = Event(action, text)
        turn = turns.advance(prepared, before, event)
        is_idle = turn.attempt == before and all(it.tone == "note" for it in turn.messages)
        is_passing = is_idle or action == "calc"
        lines = visit.lines if is_passing else transcript.after(visit, event, turn)
        moved = replace(place, visit=replace(visit, attempt=turn.attempt, lines=lines))
        if moved != place:
            if not (kept := self.learner.move_on(self.run, moved, _changed(visit, turn.attempt))):
                return Taken(self.place(), is_stale=True)
            place = kept
        return Taken(place, turn.messages if is_passing else ())


def _recent(sitting: Sitting) -> tuple[str, ...]:
    """Named problems go round in order, so their count is kept until a round is complete."""
    if sitting.named:
        return tuple(sitting.shown[: len(sitting.shown) % len(sitting.named.problems)])
    return tuple(sitting.shown[-RECENT:])


def _changed(visit: Visit, after: Attempt) -> list[Answer]:
    at = now()
    old, new = (
        scoring.records(visit.exercise, attempt, visit=visit.id, at=at, mode="practice")
        for attempt in (visit.attempt, after)
    )
    return [answer for answer in new if answer not in old]
