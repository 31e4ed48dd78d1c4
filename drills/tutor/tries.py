"""One try at a part: working out what was typed, marking it, and counting it."""

from dataclasses import replace
from typing import NamedTuple

from drills.answers import Unreadable, kind_of
from drills.exercise import Part
from drills.marking import CREDITED, Mark
from drills.marking.marker import Causes
from drills.tutor.attempt import Attempt, Rules, Work
from drills.tutor.calculator import NotReached, calculate, is_plain_number, shown
from drills.tutor.prepared import Prepared
from drills.tutor.replies import slips_in
from drills.tutor.results import known_to_calculator

UNMARKED = ("blank", "unreadable")


def answers(prepared: Prepared, attempt: Attempt) -> dict[str, str]:
    """The last try at each part, by its id: what is handed in."""
    pairs = zip(prepared.exercise.parts, attempt.parts, strict=True)
    return {part.id: work.tries[-1] for part, work in pairs if work.tries}


def tries_left(prepared: Prepared, attempt: Attempt, place: int) -> int:
    """At the part in this place; 0 once it is finished. Graded writing can always be revised."""
    part, work = prepared.exercise.parts[place], attempt.parts[place]
    if part.rubric and not attempt.rules.help:
        return 1
    return remaining(part, work, attempt.rules) if work.outcome in ("", "skipped") else 0


def remaining(part: Part, work: Work, rules: Rules) -> int:
    """A second try between two options could not be wrong, and graded ones would go through all."""
    is_either = len(part.options) == 2 and not kind_of(part).several
    is_graded_choice = not rules.help and all(piece.options for piece in part.pieces)
    most = 1 if is_either or is_graded_choice else rules.tries
    return max(most + work.given_back - len(work.tries), 0)


class WorkedOut(NamedTuple):
    typed: str  # to be marked
    value: str = ""  # if there was arithmetic
    fault: str = ""  # the likely cause, should the text prove unreadable


def worked_out(prepared: Prepared, attempt: Attempt, part: Part, typed: str) -> WorkedOut:
    """'b1 = SP/SSx' as its value. Plain arithmetic is left as it was typed.

    So is all graded work, which `drills grade` must be able to mark from the same text.
    """
    if attempt.rules.marks and not attempt.rules.help:
        return WorkedOut(typed)
    if part.gaps:
        return WorkedOut(_in_full(part, typed))
    if not kind_of(part).single or is_plain_number(typed):
        return WorkedOut(typed)
    label, equals, rest = typed.partition("=")
    text = rest if equals and label.count("(") == label.count(")") else typed
    try:
        found = calculate(text, known_to_calculator(prepared, attempt))
        if not found.is_plain:
            return WorkedOut(f"{found.value:.10g}", shown(found.value))
        [entry] = kind_of(part).read(part, typed)
    except NotReached as why:
        return WorkedOut(typed, fault=str(why))
    except Unreadable:
        return WorkedOut(typed)
    return WorkedOut(typed, shown(entry.meanings[0][0]) if entry and entry.worked else "")


def _in_full(part: Part, typed: str) -> str:
    """'go; low; 2.5' as 'go with; lower; 2.5', where only one of a gap's words starts so."""
    cells = [cell.strip() for cell in typed.split(";")]
    if len(cells) != len(part.gaps):
        return typed
    for place, (gap, cell) in enumerate(zip(part.gaps, cells, strict=True)):
        begun = [it.text for it in gap.options if it.text.casefold().startswith(cell.casefold())]
        if cell and len(begun) == 1:
            [cells[place]] = begun
    return "; ".join(cells)


def with_try(prepared: Prepared, attempt: Attempt, part: Part, typed: str) -> tuple[Attempt, Mark]:
    """With this try at the part or step in hand, if it can be read."""
    earlier = answers(prepared, attempt)
    if attempt.steps:
        found, marks = prepared.mark_step(part, typed, attempt.at, earlier), []
    else:
        # Graded work is told only a slip's title, so its miscopies are left for the feedback.
        causes: Causes = "all" if attempt.rules.help else "slips"
        marks = prepared.marks(earlier | {part.id: typed}, causes={part.id: causes})
        found = marks[attempt.at]
    if found.verdict in UNMARKED:
        return attempt, found
    tries = (typed,) if part.rubric else (*attempt.work.tries, typed)
    attempt = attempt.with_work(replace(attempt.work, tries=tries, verdict=found.verdict))
    for place, own in enumerate(marks):
        work = attempt.parts[place]
        if place > attempt.at and attempt.rules.marks:
            work = _reconsidered(work, own)
        work = replace(work, verdict=own.verdict, credit=float(own.credit))
        attempt = attempt.with_part(place, work)
    whole = attempt.parts[attempt.at]
    slips = whole.slips | slips_in(prepared, part, found)
    return attempt.with_part(attempt.at, replace(whole, slips=slips)), found


def _reconsidered(work: Work, found: Mark) -> Work:
    """A later part, whose answer may follow from the one just given, or from the one replaced."""
    if found.verdict in CREDITED:
        return replace(work, outcome="right")
    if work.outcome == "right":
        return replace(work, outcome="", given_back=work.given_back + 1)
    return work
