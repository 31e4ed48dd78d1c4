"""Practice in the terminal: a lesson if it is wanted, then problems with ever less help."""

from contextlib import suppress
from dataclasses import replace

from drills.bank.topic_lessons import lesson_files
from drills.documents import Block, Paragraph
from drills.errors import counted
from drills.tutor.choosing import Choice
from drills.tutor.commands import COMMANDS, command_of
from drills.tutor.lessons import define, offer_lesson, show_example, teach
from drills.tutor.screen import Leave
from drills.tutor.session import Session, Visit, now
from drills.tutor.skills import advice, skills
from drills.tutor.slips import commonest_slips
from drills.tutor.teaching import MISSES, occasion_for_lesson

OFFERED = tuple(name for name in COMMANDS if name != "back")
SHOWN = ("hint", "steps", "define", "calc", "solution", "skip", "plot", "quit", "help")
MOST_SLIPS = 3  # in the summary


def practise(session: Session) -> None:
    if not session.store.answers:
        session.screen.say("Welcome! Mistakes are fine here. Type hint if stuck, quit to stop.")
    with suppress(Leave, KeyboardInterrupt):
        for choice in session.choices():
            visit = _start(session, choice)
            _work_through(session, visit)
            _close(session, visit)
        if not session.visits:
            session.screen.say("Nothing is due for review today.")
            session.screen.say(advice(skills(session.store.answers, now())))
            return
    with suppress(Leave, KeyboardInterrupt):
        _summary(session)


def _start(session: Session, choice: Choice) -> Visit:
    if occasion := session.sitting.occasion(choice, session.store.history):
        offer_lesson(session, choice.topic, occasion)
        choice = replace(choice, why="")
    elif choice.topic in lesson_files() and (
        occasion_for_lesson(session.store.history, choice.topic) == "new"
    ):
        choice = replace(choice, why="New to this topic? Type learn for a short lesson.")
    task = session.sitting.prepare(choice, session.store.history)
    if task.example:
        show_example(session, task.example)
    return session.open(task, task.introduction)


def _work_through(session: Session, visit: Visit) -> None:
    topic = visit.exercise.topic
    while not visit.attempt.is_over:
        misses = _misses(session, topic)
        command = session.read(session.prompt(visit, SHOWN), OFFERED)
        if command.name == "define":
            define(session, command.text)
        elif command.name == "learn":
            teach(session, command.text.lower() or topic)
        else:
            session.serve(visit, command)
        if misses < MISSES <= _misses(session, topic) and topic in lesson_files():
            session.screen.say("A short lesson on this topic may help: type learn.", "hint")


def _misses(session: Session, topic: str) -> int:
    """The topic's parts that were missed or given up in this session."""
    visits = [visit for visit in session.visits if visit.exercise.topic == topic]
    parts = [work for visit in visits for work in visit.marked]
    return sum(work.outcome in ("answered", "given_up") for work in parts)


def _close(session: Session, visit: Visit) -> None:
    """Wait before the next problem, with the whole solution on offer."""
    exercise, prepared, screen = visit.exercise, visit.prepared, session.screen
    onward = f"Enter to {'finish' if session.is_over else 'go on'}"
    has_working = exercise.solution_show or any(part.asks for part in exercise.parts)
    text = f"{onward}, or type solution to see it all" if has_working else onward
    while (command := command_of(screen.pause(text))).name in (
        "why",
        "solution",
        "define",
        "learn",
    ):
        if command.name == "define":
            define(session, command.text)
        elif command.name == "learn":
            teach(session, command.text.lower() or exercise.topic)
        else:
            blocks: list[Block] = []
            for place, question in enumerate(prepared.questions):
                blocks.append(
                    Paragraph(f"({question.letter}) {question.part.text}", has_symbols=True)
                )
                blocks += prepared.worked(place)
            screen.show([*blocks, *prepared.solution.exhibits])
            text = onward


def _summary(session: Session) -> None:
    screen = session.screen
    screen.say()
    if not session.has_answers:
        screen.say("Stopped before any answers. Come back whenever you like.")
        return
    parts = [work for visit in session.visits for work in visit.marked]
    counting = [work for work in parts if work.counts]
    right = [work for work in counting if work.is_right]
    helped = sum(bool(work.hints or work.stepped or work.tries[1:]) for work in right)
    skipped = sum(work.outcome == "skipped" and not work.counts for work in parts)
    sentences = [f"Summary: {len(right)} of {counted(len(counting), 'part')} right"]
    sentences[0] += f", {helped} with help or a second try." if helped else "."
    if skipped:
        sentences.append(f"You skipped {skipped}.")
    is_most = 2 * len(right) > len(counting) + skipped
    sentences.append("Well done." if is_most else "It gets easier with practice.")
    screen.say(" ".join(sentences), "title")
    own = {visit.id for visit in session.visits}
    slips = commonest_slips([answer for answer in session.store.answers if answer.visit in own])
    for slip in slips[:MOST_SLIPS]:
        screen.say(slip.title, first="  To watch: ")
    session.sign_off()
