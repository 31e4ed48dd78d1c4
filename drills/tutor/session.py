"""What the terminal's modes share: the run of problems, and the talk about each."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from time import monotonic
from uuid import uuid4

from drills.answers import Unreadable
from drills.documents import Block, Paragraph
from drills.documents.exhibits import exhibits
from drills.errors import counted, printable
from drills.exercise import Exercise
from drills.formulas.typeset import symbol
from drills.plots import Figure
from drills.tutor import scoring
from drills.tutor.attempt import Attempt, Event, Message, Work
from drills.tutor.calculator import Known, calculate, is_plain_number, shown
from drills.tutor.choosing import Choice
from drills.tutor.commands import COMMANDS, Command, command_of
from drills.tutor.lab_files import with_saved_data
from drills.tutor.layout import panels_of
from drills.tutor.prepared import Prepared
from drills.tutor.progress_store import ProgressStore
from drills.tutor.reference import calculator_blocks, t_table_blocks
from drills.tutor.results import known_to_calculator, so_far
from drills.tutor.screen import Leave, Prompt, Screen, TimeUp, Tone
from drills.tutor.sitting import Sitting, Task
from drills.tutor.skills import advice, skills
from drills.tutor.turns import Asked, advance, asked, begin

USUAL_MINUTES = 10
_LOOKS: dict[str, tuple[Tone, str]] = {
    "right": ("good", "✓ "),
    "wrong": ("warn", "✗ "),
    "hint": ("hint", ""),
    "note": ("quiet", ""),
    "working": ("", ""),
}


@dataclass
class Visit:
    """One problem of this session."""

    number: int
    prepared: Prepared
    attempt: Attempt
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def exercise(self) -> Exercise:
        return self.prepared.exercise

    @property
    def marked(self) -> list[Work]:
        """On each part but those written in the student's own words."""
        pairs = zip(self.exercise.parts, self.attempt.parts, strict=True)
        return [work for part, work in pairs if not part.rubric]


@dataclass
class Session:
    screen: Screen
    store: ProgressStore
    seed: int
    mode: str = "practice"
    what: Sequence[str] = ()
    count: int | None = None
    minutes: float | None = None
    visits: list[Visit] = field(default_factory=list)

    def __post_init__(self) -> None:
        """A name that does not exist is refused before anything is said."""
        self.deadline = monotonic() + 60 * self.minutes if self.minutes else None
        self.sitting = Sitting(self.what, self.seed, is_exam=self.mode == "exam")
        if named := self.sitting.named:
            self.count = self.count or len(named.problems)

    @property
    def is_over(self) -> bool:
        """An exam's questions are settled by their number, however fast they are answered."""
        if self.deadline and monotonic() > self.deadline:
            return True
        if self.count:
            return len(self.visits) >= self.count
        if self.deadline and self.mode != "exam":
            return False
        if self.visits and self.visits[-1].attempt.rules.guided and len(self.visits) < 3:
            return False  # the student has yet to try alone
        spent = sum(expected_minutes(visit.exercise) for visit in self.visits)
        return spent >= 0.85 * (self.minutes or USUAL_MINUTES)

    def choices(self) -> Iterator[Choice]:
        """Each is made when the last problem is finished."""
        while not self.is_over and (choice := self.sitting.choose(self.store.history, now())):
            yield choice

    def open(self, task: Task, why: str = "") -> Visit:
        prepared = task.prepared
        if prepared.exercise.is_lab:
            prepared = replace(prepared, exercise=with_saved_data(prepared.exercise, Path.cwd()))
        turn = begin(prepared, task.rules)
        visit = Visit(len(self.visits) + 1, prepared, turn.attempt)
        self.visits.append(visit)
        self.present(visit, why)
        for name in prepared.exercise.files:
            self.screen.write([printable(f"The data is saved as {Path.cwd() / name}")], "hint")
        self.tell(turn.messages)
        return visit

    def present(self, visit: Visit, why: str = "") -> None:
        of, sheet = f" of {self.count}" if self.count else "", visit.prepared.sheet
        if self.visits[1:] or visit.attempt.rules.guided:
            self.screen.say()
        self.screen.say(f"Problem {visit.number}{of}: {visit.exercise.title}", "title")
        if why:
            self.screen.say(why, "quiet")
        self.screen.present([*sheet.text, *sheet.exhibits])

    def send(self, visit: Visit, event: Event) -> None:
        """Move the attempt on, save it, and then show what came of it."""
        turn = advance(visit.prepared, visit.attempt, event)
        visit.attempt = turn.attempt
        for answer in scoring.records(
            visit.exercise, visit.attempt, visit=visit.id, at=now(), mode=self.mode
        ):
            self.store.record(answer)
        self.tell(turn.messages)

    def tell(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if message.text:
                self.screen.say(message.text, *_LOOKS[message.tone])
            if message.blocks:
                self.screen.show(message.blocks)

    def read(self, prompt: Prompt, offered: Sequence[str]) -> Command:
        """The next answer, or the next command of those offered. It serves help and quit itself."""
        while True:
            command = command_of(self.screen.ask(prompt))
            if prompt.deadline and monotonic() > prompt.deadline:
                raise TimeUp
            if command.name == "quit":
                raise Leave
            if command.name == "help":
                for name, text in COMMANDS.items():
                    if name in (*offered, "quit"):
                        self.screen.say(text, "hint", f"  {name:<10}")
            elif not any(command):
                self.screen.say("Type an answer, or help to see what else you can type.", "quiet")
            elif command.name and command.name not in offered:
                self.screen.say(f"“{command.name}” is not available in this mode.", "quiet")
            else:
                return command

    def serve(self, visit: Visit, command: Command) -> None:
        """An answer, or a command that is the same in practice and in an exam."""
        match command:
            case Command("data" | "plot" as name, number):
                blocks = self._exhibits(visit, name)
                self.screen.show(_one_panel(blocks, int(number)) if number else blocks)
            case Command("table", df):
                self.screen.show(t_table_blocks(int(df) if df else None))
            case Command("calc", ""):
                known = known_to_calculator(visit.prepared, visit.attempt)
                self.screen.show(calculator_blocks(known))
            case Command("calc" | "hint" | "steps" | "solution" | "why" | "skip" as action, text):
                self.send(visit, Event(action, text))
            case Command(_, text):
                self.send(visit, Event("answer", text))

    def _exhibits(self, visit: Visit, name: str) -> list[Block]:
        sheet, exercise = visit.prepared.sheet, visit.exercise
        everything = (*sheet.text, *sheet.exhibits)
        blocks = [block for block in everything if isinstance(block, Figure) == (name == "plot")]
        can_plot = "table" in exercise.show and {"x", "y"} <= exercise.data.keys()
        if not blocks and name == "plot" and can_plot and self.mode != "exam":
            blocks = exhibits([exercise], ["scatter"], visit.prepared.notation)[0]
        return blocks or [Paragraph(f"This problem has no {name}.")]

    def prompt(self, visit: Visit, commands: Sequence[str]) -> Prompt:
        """For the question in hand, with those of the commands that are of use in it."""
        now_asked, sheet = asked(visit.prepared, visit.attempt), visit.prepared.sheet
        question, letter = now_asked.question, f"({now_asked.letter})"
        label = f"{symbol(question.symbol)} = " if question.symbol else "Answer: "
        useful = {
            "steps": bool(question.part.key) and not now_asked.step,
            "calc": any(piece.key for piece in question.part.pieces),
            "data": bool(sheet.text),
            "plot": any(isinstance(block, Figure) for block in sheet.exhibits),
        }
        opening = (
            "Step {} of {} toward {}.".format(*now_asked.step, letter) if now_asked.step else letter
        )
        has_figures = any(not isinstance(block, Figure) for block in sheet.exhibits)
        known = known_to_calculator(visit.prepared, visit.attempt)
        return Prompt(
            text=f"{opening} {question.part.text} {question.instruction}",
            label=f"    {label}" if now_asked.step else f"{letter} {label}",
            options=question.options,
            notes=_notes(now_asked),
            commands=[name for name in commands if useful.get(name, True)],
            status=f"part {visit.attempt.at + 1} of {len(sheet.questions)}",
            so_far=so_far(visit.attempt),
            visual=bool(question.options) or not has_figures,
            deadline=self.deadline if self.mode == "exam" else None,
            preview=partial(_preview, known),
        )

    @property
    def has_answers(self) -> bool:
        return any(work.counts for visit in self.visits for work in visit.attempt.parts)

    def sign_off(self) -> None:
        if self.has_answers:
            self.screen.say(advice(skills(self.store.answers, now())))
            if self.store.path:
                self.screen.say("Your progress is saved. See it with: drills progress", "quiet")


def now() -> datetime:
    return datetime.now(UTC)


def expected_minutes(exercise: Exercise) -> float:
    """A rough guess: reading, then each part, and the sums if there are rows to add up."""
    numeric = [part for part in exercise.parts if part.key]
    sums = 1.5 * bool(numeric and "table" in exercise.show)
    return 0.5 + sums + 0.5 * len(exercise.parts) + 0.5 * len(numeric)


def _one_panel(blocks: Sequence[Block], number: int) -> list[Block]:
    """Counted from 1, through all the plots."""
    alone = [panel for block in blocks if isinstance(block, Figure) for panel in panels_of(block)]
    if 1 <= number <= len(alone):
        return [alone[number - 1]]
    return [Paragraph(f"This problem has {counted(len(alone), 'plot')}.")]


def _notes(now_asked: Asked) -> list[str]:
    """The sentence to complete, and what a guided student is given."""
    question, notes = now_asked.question, []
    if question.gaps:
        shape = "; ".join("word" if gap.options else "number" for gap in question.gaps)
        short = " (the start of a word is enough)" if "word" in shape else ""
        notes += [question.template, f"Type it as: {shape}{short}"]
    if now_asked.idea:
        notes.append(f"Think: {now_asked.idea}")
    return [*notes, *(f"Use {step.line()}" for step in now_asked.formulas)]


def _preview(known: Sequence[Known], typed: str) -> str:
    """The value of arithmetic as it is typed. A plain number, or anything else, has none."""
    name, text = command_of(typed)
    if name in ("", "calc") and not is_plain_number(text):
        with suppress(Unreadable):
            return f"= {shown(calculate(text, known).value)}"
    return ""
