"""Canvas's Student Analysis report, Classic or New Quizzes. Headings repeat, so positions count."""

import re
from dataclasses import replace

from drills.errors import DrillsError
from drills.exercise import LETTERS, Part
from drills.importers.batch import Batch
from drills.importers.people import IdentityColumns
from drills.importers.questions import OVERFLOW, Answered, Question, Questions, gap_count
from drills.importers.table import Table, quoted, unguarded
from drills.importers.web_text import is_web_page, plain_text

_FEWER_DECIMALS = re.compile(r"Round \(([a-z])\)(?: gap (\d+))? to (\d+) decimal")


def is_canvas(keys: list[str]) -> bool:
    return "ncorrect" in keys or {"itemid", "itemtype", "earnedpoints"} <= set(keys)


def read_canvas(table: Table, batch: Batch) -> None:
    people, questions = IdentityColumns(table.keys), Questions(batch, table.name)
    clocks = table.column("attempt", "submitted"), table.column("submitted")
    columns = _question_columns(table, batch, questions)
    for row in table.rows():
        source, cells = table.where(row.number), row.cells
        who = people.read(cells)
        if table.overflows(row):
            batch.unmarked(source, who.label, OVERFLOW)
        elif person := batch.person(who, source):
            # The next column holds the points, which only a question that was drawn has.
            answered = [
                Answered(question, _blanks(cells[at], question))
                for at, question in columns
                if cells[at] or cells[at + 1] or question.essay
            ]
            stamp, time = ("" if at is None else cells[at] for at in clocks)
            questions.add(person, answered, source, stamp=stamp, time=time)


def _question_columns(
    table: Table, batch: Batch, questions: Questions
) -> list[tuple[int, Question]]:
    columns = []
    for at, heading in enumerate(table.headings[:-1]):
        if re.match(r"\d+ ?:", heading) or table.keys[at + 1] == "earnedpoints":
            if question := questions.by_text(heading):
                columns.append((at, _as_asked(question, heading)))
            else:
                message = f"{quoted(heading)} was not read: it names no variant of this set."
                batch.note(table.where(table.header_row), "", message)
    if all(question.essay for _, question in columns):
        batch.refuse_other_set()
        raise DrillsError(
            f"{table.name}: no question's text begins with a variant code and problem of this set. "
            "Is it the report of another quiz?"
        )
    return columns


def _as_asked(question: Question, text: str) -> Question:
    """Where a range is too wide to list, the question asks for fewer decimals than the set does."""
    fewer = {(letter, gap): int(to) for letter, gap, to in _FEWER_DECIMALS.findall(text)}
    if question.exercise is None or not fewer:
        return question

    def rounded(letter: str, part: Part, gap: str = "") -> Part:
        if (letter, gap) in fewer:
            return replace(part, decimals=min(fewer[letter, gap], part.decimals or 0))
        gaps = (rounded(letter, own, str(number)) for number, own in enumerate(part.gaps, 1))
        return replace(part, gaps=tuple(gaps))

    parts = tuple(map(rounded, LETTERS.lower(), question.exercise.parts))
    return question._replace(exercise=replace(question.exercise, parts=parts))


def _blanks(cell: str, question: Question) -> list[str]:
    """Canvas joins the blanks with commas, and writes a typed comma as '\\,'."""
    if question.is_written:
        return [plain_text(cell) if is_web_page(cell) else cell]
    alone = question.exercise is not None and gap_count(question.exercise) == 1
    entries = [cell] if alone else re.split(r"(?<!\\),", unguarded(cell))
    return [entry.replace("\\,", ",").strip() for entry in entries] if cell else []
