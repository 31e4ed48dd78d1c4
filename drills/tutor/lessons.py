"""Teaching in the terminal: the offer of a lesson, the lesson, a worked example, a definition."""

from collections.abc import Sequence

from drills.bank import TOPICS
from drills.bank.topic_lessons import lesson_files
from drills.bank.topic_names import topic_named
from drills.documents import Paragraph
from drills.documents.blocks import Section
from drills.documents.definitions import definitions
from drills.documents.topic_lessons import topic_lesson
from drills.errors import DrillsError
from drills.tutor.commands import command_of
from drills.tutor.history import Offer, Reply
from drills.tutor.prepared import Prepared
from drills.tutor.screen import Leave, Prompt
from drills.tutor.session import Session, now
from drills.tutor.teaching import OFFERS, REPLIES, Occasion

_YES = ("", "a", "y", "yes", "yeah", "ok", "okay", "sure", "please", "yes please")


def offer_lesson(session: Session, topic: str, occasion: Occasion) -> None:
    prompt = Prompt(
        text=OFFERS[occasion].format(title=TOPICS[topic][0]),
        label="Enter for A, or type B or C: ",
        options=tuple(zip("ABC", REPLIES.values(), strict=True)),
        commands=("define", "quit"),
        takes_empty=True,
    )
    session.screen.present([])
    while (command := command_of(session.screen.ask(prompt))).name in ("define", "help", "quit"):
        if command.name == "quit":
            raise Leave
        define(session, command.text)
    word = command.text.lower().rstrip(".!)")
    reply: Reply = "example" if word in ("b", "example") else "declined"
    if command.name in ("learn", "hint") or (not command.name and word in _YES):
        teach(session, topic)
    else:
        session.store.record_offer(Offer(now(), topic, reply))


def teach(session: Session, name: str) -> None:
    try:
        topic = topic_named(name)
    except DrillsError as error:
        session.screen.say(str(error), "quiet")
        return
    if topic not in lesson_files():
        session.screen.say("This topic has no lesson.", "quiet")
        return
    seed = session.seed + len(session.store.offers)
    lesson = topic_lesson(topic, seed, session.sitting.notation)
    (_, idea), *rest = lesson.sections
    is_read = _read(session, [(f"Lesson: {lesson.title}", idea), *rest])
    session.store.record_offer(Offer(now(), topic, "lesson"))
    if is_read and lesson.optional:
        command = _wait(session, "Enter to go on, or type why to see why it works")
        if command == "why":
            _read(session, lesson.optional)


def show_example(session: Session, example: Prepared) -> None:
    sheet = example.sheet
    advice = Paragraph("Just read this one. The next is like it, and we do it together.")
    title = f"Worked example: {example.exercise.title}"
    sections: list[Section] = [(title, [advice, *sheet.text, *sheet.exhibits])]
    for place, question in enumerate(sheet.questions):
        options = "   ".join(f"{letter}) {text}" for letter, text in question.options)
        texts = [f"({question.letter}) {question.part.text} {question.template}", options]
        asked = [Paragraph(text, has_symbols=True) for text in texts if text]
        sections.append(("", [*asked, *example.worked(place)]))
    _read(session, sections)


def _read(session: Session, sections: Sequence[Section]) -> bool:
    """A screenful at a time. False if the student skipped the rest."""
    for page in session.screen.pages(sections):
        session.screen.write(["", *page])
        if _wait(session, "Enter to go on, or type define WORD or skip") == "skip":
            return False
    return True


def _wait(session: Session, text: str) -> str:
    """The name of the command typed, if any, once words have been looked up."""
    while (command := command_of(session.screen.pause(text))).name == "define":
        define(session, command.text)
    return command.name


def define(session: Session, name: str) -> None:
    if not name:
        session.screen.say("To look up a word or symbol, type it after define: define SD", "quiet")
        return
    try:
        sections = definitions(name, session.sitting.notation)
    except DrillsError as error:
        session.screen.say(str(error), "quiet")
        return
    for heading, blocks in sections:
        if heading:
            session.screen.say(heading, "hint")
        for block in blocks:
            session.screen.show([block])
