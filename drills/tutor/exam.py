"""A mock exam: one try and no help, then the marks and the solutions."""

from contextlib import suppress
from typing import NamedTuple

from drills.documents import Question, Table
from drills.errors import counted, listed
from drills.rounding import fixed, trimmed
from drills.tutor.attempt import Event
from drills.tutor.screen import Leave, Prompt, TimeUp
from drills.tutor.session import Session, Visit
from drills.tutor.tries import answers

OFFERED = ("skip", "back", "calc", "table", "data", "plot")


class Skipped(NamedTuple):
    visit: Visit
    question: Question

    @property
    def name(self) -> str:
        return f"{self.visit.number}{self.question.letter}"


def examine(session: Session) -> None:
    screen = session.screen
    limit = f" You have {trimmed(session.minutes)} min." if session.minutes else ""
    screen.say(f"Mock exam: one try each, no hints, and marks at the end.{limit}")
    screen.say("You can skip a part, and type back to return to it.")
    cut_short = True
    try:
        for choice in session.choices():
            visit = session.open(session.sitting.prepare(choice, session.store.history))
            while not visit.attempt.is_over:
                _ask(session, visit)
        cut_short = False
        _offer_skipped(session)
    except TimeUp:
        screen.say("Time is up.", "warn")
    except (Leave, KeyboardInterrupt):
        if cut_short:
            screen.say("The exam was stopped early.", "quiet")
    with suppress(Leave, KeyboardInterrupt):
        if session.has_answers:
            _marks(session)
            screen.pause("Enter for the solutions, or type quit")
            for visit in session.visits:
                _solutions(session, visit)
    with suppress(Leave, KeyboardInterrupt):
        _total(session, cut_short=cut_short)


def _ask(session: Session, visit: Visit) -> None:
    """Until the part in hand is answered or skipped."""
    place = visit.attempt.at
    while not visit.attempt.parts[place].outcome:
        shown = [name for name in OFFERED if name != "back" or _skipped(session)]
        command = session.read(session.prompt(visit, (*shown, "help")), OFFERED)
        if command.name != "back":
            session.serve(visit, command)
        elif found := _named(session, visit, command.text):
            _return_to(session, found, leaving=visit)
            if found.visit is not visit:
                session.present(visit)
            session.send(visit, Event("open", part=visit.exercise.parts[place].id))


def _skipped(session: Session) -> list[Skipped]:
    return [
        Skipped(visit, question)
        for visit in session.visits
        for question, work in zip(visit.prepared.questions, visit.attempt.parts, strict=True)
        if work.outcome == "skipped"
    ]


def _named(session: Session, visit: Visit, name: str) -> Skipped | None:
    """'2b'; 'b' of this problem; the first of problem '2'; or else the latest skipped."""
    skipped, name = _skipped(session), "".join(filter(str.isalnum, name.lower()))
    if not skipped:
        session.screen.say("You have not skipped anything.", "quiet")
        return None
    if not name:
        return skipped[-1]
    for part in skipped:
        if part.name in (name, f"{visit.number}{name}") or name == str(part.visit.number):
            return part
    session.screen.say(f"You can go back to {listed([it.name for it in skipped], 'or')}.", "quiet")
    return None


def _return_to(session: Session, skipped: Skipped, *, leaving: Visit) -> None:
    if skipped.visit is not leaving:
        session.present(skipped.visit)
    session.send(skipped.visit, Event("open", part=skipped.question.part.id))
    _ask(session, skipped.visit)


def _offer_skipped(session: Session) -> None:
    """Before the exam is handed in."""
    visit = session.visits[-1] if session.visits else None
    while visit and (skipped := _skipped(session)):
        prompt = Prompt(
            text=f"You skipped {listed([part.name for part in skipped])}. "
            f"Type back to return to {skipped[0].name}, or name another, or type done to hand in.",
            label="> ",
            commands=("back", "done"),
            deadline=session.deadline,
        )
        name, text = session.read(prompt, ("back", "skip"))
        if name == "skip" or text.lower() in ("done", "finish", "no", "n", "hand in"):
            return
        if found := _named(session, visit, text or skipped[0].name):
            _return_to(session, found, leaving=visit)
            visit = found.visit


def _points(visit: Visit) -> tuple[float, float]:
    """Earned, and on offer. Writing is left out, since nobody marks it."""
    everything = zip(visit.exercise.parts, visit.attempt.parts, strict=True)
    pairs = [(part, work) for part, work in everything if not part.rubric]
    return sum(work.credit * part.points for part, work in pairs), sum(it.points for it, _ in pairs)


def _marks(session: Session) -> None:
    rows = tuple(
        (f"{visit.number}. {visit.exercise.title}", *(trimmed(it, 2) for it in _points(visit)))
        for visit in session.visits
    )
    session.screen.say()
    session.screen.show([Table(("Problem", "Marks", "Out of"), rows)])


def _solutions(session: Session, visit: Visit) -> None:
    screen, prepared = session.screen, visit.prepared
    screen.say()
    screen.say(f"Solution: {visit.exercise.title}", "title")
    marks = prepared.marks(answers(prepared, visit.attempt))
    for place, (question, found) in enumerate(zip(prepared.questions, marks, strict=True)):
        screen.say()
        screen.say(question.part.text, "title", f"({question.letter}) ")
        told = f"You typed {found.typed}. {found.feedback}"
        if not found.typed:
            screen.say("Not answered.", "quiet")
        elif question.part.rubric:
            screen.say(f"You wrote: {found.typed} Check this one yourself.", "quiet")
        elif visit.attempt.parts[place].is_right:
            screen.say(told, "good", "✓ ")
        else:
            screen.say(told, "warn", "✗ ")
        if not (found.verdict == "correct" and question.options):
            screen.show(prepared.worked(place))


def _total(session: Session, *, cut_short: bool) -> None:
    points = [_points(visit) for visit in session.visits]
    earned, out_of = sum(own for own, _ in points), sum(most for _, most in points)
    session.screen.say()
    percent = fixed(100 * earned / out_of if out_of else 0, 0)
    marks = f"{trimmed(earned, 2)} of {trimmed(out_of, 2)} marks ({percent}%)"
    rest = f", on the {counted(len(points), 'problem')} that you reached" if cut_short else ""
    session.screen.say(f"Summary: {marks}{rest}.", "title")
    session.sign_off()
