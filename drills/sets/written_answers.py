"""Answers in a student's own words, and the marks that a person gives them."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from drills.exercise import Part, numbered
from drills.formulas.styled_text import plain
from drills.formulas.wording import points_text
from drills.marking import Mark
from drills.marking.feedback import exactly
from drills.sets.rules import Sitting, WrittenAnswer
from drills.sets.scores import Marked, Script

LONGEST = 20_000  # characters of an answer that are kept; Excel cuts a cell at 32,767


def answer_id(sitting: Sitting, number: str, part: Part, typed: str) -> str:
    """Such as 'W1c-5f0e9a41b7d2'. It changes with the answer's words, but not with its spacing."""
    about = "\0".join([sitting.label, number, part.answer, *typed.split()])
    return f"W{number}-{hashlib.sha256(about.encode(errors='replace')).hexdigest()[:12]}"


def written_answers(scripts: Sequence[Script]) -> Iterator[tuple[WrittenAnswer, bool]]:
    """Each answer that needs a person, in any attempt that may count, and whether it waits."""
    sittings = (it for own in scripts if not own.excused for it in (own, own.other) if it)
    for script in (each for own in sittings for each in (own, *own.rivals)):
        for number, _, part, own in script.numbered_marks():
            if part.points and own.reason in ("waiting", "rubric"):
                yield _answer(script, number, part, own.typed), own.reason == "waiting"


def _answer(script: Script, number: str, part: Part, typed: str) -> WrittenAnswer:
    cut = " […the rest is too long to show]" if typed[LONGEST:] else ""
    return WrittenAnswer(
        id=answer_id(script.sitting, number, part, typed),
        student=script.sitting.label,
        name=script.person.name,
        part=number,
        question=plain(part.text),
        text=typed[:LONGEST] + cut,
        model_answer=plain(part.answer),
        rubric=tuple(replace(it, text=plain(it.text)) for it in part.rubric),
        scores=(None,) * len(part.rubric),
    )


def with_written_marks(script: Script, written: Mapping[str, WrittenAnswer]) -> Script:
    """An answer waits until every criterion has a score."""
    if not written:
        return script
    numbers = (number for number, *_ in numbered(script.exercises))

    def settled(part: Part, own: Mark) -> Mark:
        number = next(numbers)
        if own.verdict != "waiting":
            return own
        answer = written.get(answer_id(script.sitting, number, part, own.typed))
        return _mark(own.typed, answer) if answer and answer.is_marked else own

    work = (
        Marked(each.exercise, tuple(map(settled, each.exercise.parts, each.marks)), each.answered)
        for each in script.work
    )
    return replace(script, work=tuple(work))


def _mark(typed: str, answer: WrittenAnswer) -> Mark:
    scores = list(zip(answer.rubric, (score or 0 for score in answer.scores), strict=True))
    earned = sum((exactly(score) for _, score in scores), Fraction(0))
    credit = earned / sum(exactly(criterion.points) for criterion in answer.rubric)
    said = [
        f"{criterion.text.rstrip('.')}: {points_text(score)} of {points_text(criterion.points)}."
        for criterion, score in scores
    ]
    if answer.comment:
        said.append(f"Your instructor adds: {answer.comment}")
    return Mark(typed, "correct" if credit == 1 else "wrong", "rubric", " ".join(said), credit)
