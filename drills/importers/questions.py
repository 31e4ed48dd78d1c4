"""An LMS question: which variant of which problem it is, and its gaps as answers to parts."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from drills.answers import kind_of, labels_of
from drills.answers.written import in_a_quiz
from drills.exercise import LETTERS, Exercise, Part
from drills.importers.batch import Batch, all_lost
from drills.importers.numbers import parse
from drills.importers.table import loose, quoted, unguarded
from drills.problem_set import Person
from drills.rounding import fixed
from drills.submission import Response

_OPENING = re.compile(
    r"variant\s+(\w+),?\s*problem\s+(\d{1,4})(?:,\s*of set (\w+)(?: \((.*?)\)\.)?)?\.?",
    re.IGNORECASE,
)
_ESSAY = re.compile(
    r"written answer to problem\s+(\d{1,4}),\s*part\s+([a-z]),\s*of set (\w+)", re.IGNORECASE
)
NO_ESSAY = "the attempt has no essay question for it"
OVERFLOW = "The row has more cells than there are headings."

Gaps = Sequence[str | None]  # None where the export lost an entry


class Question(NamedTuple):
    problem: int  # its position in the set
    exercise: Exercise | None  # None if the variant is unknown
    why: str = ""
    essay: str = ""  # the id of a written part, if this question only takes the answer to that

    @property
    def is_written(self) -> bool:
        """Whether its answer is one text, in which nothing separates gaps."""
        return bool(self.essay or (self.exercise and _gap_parts(self.exercise)[0].rubric))


class Answered(NamedTuple):
    question: Question
    gaps: Gaps  # empty if the question was left unanswered
    why: str = ""  # some gaps are None


def gap_count(exercise: Exercise) -> int:
    return len(_gap_parts(exercise))


class Questions:
    def __init__(self, batch: Batch, source: str) -> None:
        self.batch, self.source = batch, source

    def by_text(self, text: str, gaps: int = 0) -> Question | None:
        """The question with this text, or None if it is not one of the set's."""
        opening, exercises = text[:400], self.batch.exercises
        if found := _ESSAY.search(opening):
            return self._essay(int(found[1]) - 1, LETTERS.index(found[2].upper()), found[3])
        if found := _OPENING.search(opening):
            problem, variant = int(found[2]) - 1, self.batch.roll.by_code(found[1])
            if other := self._other_set(found, opening[found.end() :]):
                self.batch.saw_other_set(self.source, other)
            if other or not 0 <= problem < len(exercises):
                return None
            if variant is None:
                return Question(problem, None, f"{quoted(found[1])} is no variant of this set")
            return Question(problem, variant.exercises[problem])
        codes = map(self.batch.roll.by_code, re.findall(r"\w+", opening))
        variant = next(filter(None, codes), None)
        if variant is None:
            return None
        own = list(enumerate(variant.exercises))
        titled = [(at, each) for at, each in own if loose(each.title) in loose(opening)]
        sized = [(at, each) for at, each in titled or own if gap_count(each) == gaps]
        return next((Question(*fits[0]) for fits in (own, titled, sized) if len(fits) == 1), None)

    def _essay(self, problem: int, place: int, set_id: str) -> Question | None:
        exercises = self.batch.exercises
        if self.batch.roll.is_other_set(f"[{set_id}]") or not 0 <= problem < len(exercises):
            return None
        parts = exercises[problem].parts[place : place + 1]
        return Question(problem, None, essay=parts[0].id) if parts and parts[0].rubric else None

    def _other_set(self, opening: re.Match[str], rest: str) -> str:
        """The other set that a question is from: by its id or, without one, by the title."""
        _, number, set_id, title = opening.groups("")
        if set_id:
            name = f"{title} [{set_id}]".strip()
            return quoted(name) if self.batch.roll.is_other_set(name) else ""
        if 0 < int(number) <= len(self.batch.exercises):
            own, given = loose(self.batch.exercises[int(number) - 1].title), loose(rest)
            # An export may garble a few characters of a title.
            if SequenceMatcher(None, own[: len(given)], given[: len(own)]).ratio() > 0.7:
                return ""
        return f"whose problem {number} begins {quoted(' '.join(rest.split()))}"

    def by_right_answer(self, gaps: Gaps) -> Question | None:
        """The one variant of one problem that has these keys."""
        fits = []
        for problem, model in enumerate(self.batch.exercises):
            if gap_count(model) == len(gaps):
                entries = list(zip(_gap_parts(model), (each or "" for each in gaps), strict=True))
                shown = tuple(_figure(part, entry) for part, entry in entries if _tells(part))
                for exercise in self._by_keys[problem].get(shown, []):
                    if all(map(_names_right_option, _gap_parts(exercise), gaps)):
                        fits.append(Question(problem, exercise))
        return fits[0] if fits and all(each == fits[0] for each in fits) else None

    @cached_property
    def _by_keys(self) -> list[dict[tuple[str, ...], list[Exercise]]]:
        index: list[dict[tuple[str, ...], list[Exercise]]] = [{} for _ in self.batch.exercises]
        for variant in self.batch.roll.variants:
            for problem, exercise in zip(index, variant.exercises, strict=True):
                keys = tuple(
                    _figure(part, entry)
                    for part in filter(_tells, exercise.pieces)
                    for entry in ([part.answer] if kind_of(part).single else map(repr, part.key))
                )
                problem.setdefault(keys, []).append(exercise)
        return index

    def add(
        self, person: Person, answered: list[Answered], source: str, *, stamp: str, time: str
    ) -> None:
        """Keep one finished attempt at a quiz, even a blank one."""
        if not answered:
            return
        responses = []
        for problem, model in enumerate(self.batch.exercises):
            about = [each for each in answered if each.question.problem == problem]
            own = [each for each in about if not each.question.essay]
            exercise = own[0].question.exercise if len(own) == 1 else None
            if len(own) != 1:
                why = f"the attempt has {len(own) or 'no'} questions that can be matched to it"
            elif exercise is None:
                why = own[0].question.why
            elif len(own[0].gaps) not in (0, count := gap_count(exercise)):
                why = f"the response has {len(own[0].gaps)} entries where the problem has {count}"
            else:
                essays = {it.question.essay: it.gaps for it in about if it.question.essay}
                responses.append(self._response(exercise, own[0], essays, source, person.id))
                continue
            self.batch.refuse(source, person.id, f"{model.problem} was not marked: {why}.")
            responses.append(all_lost(exercise or model, why))
        self.batch.add(person, responses, source, stamp, time=time, from_quiz=True)

    def _response(
        self, exercise: Exercise, answered: Answered, essays: dict[str, Gaps], source: str, who: str
    ) -> Response:
        gaps, cells, lost = iter(answered.gaps), {}, {}
        own, apart = in_a_quiz(exercise)
        for part in apart:
            if part.id in essays:
                cells[part.id] = "".join(filter(None, essays[part.id]))
            else:
                lost[part.id] = NO_ESSAY
                self.batch.note(source, who, f"{exercise.problem}.{part.id}: {NO_ESSAY}.")
        for part in own if answered.gaps else ():
            entries = list(islice(gaps, len(labels_of(part))))
            if None in entries:
                lost[part.id] = answered.why
                self.batch.note(source, who, f"{exercise.problem}.{part.id}: {answered.why}.")
            else:
                cells[part.id] = kind_of(part).joined(
                    part, [unguarded(each or "") for each in entries]
                )
        read = self.batch.response(exercise, cells, source, who)
        return Response(exercise, read.typed, read.lost | lost)


def _gap_parts(exercise: Exercise) -> list[Part]:
    pieces = (piece for part in in_a_quiz(exercise)[0] for piece in part.pieces)
    return [piece for piece in pieces for _ in labels_of(piece)]


def ends_in_p(exercise: Exercise) -> bool:
    return kind_of(_gap_parts(exercise)[-1]).ends_in_p


def _tells(part: Part) -> bool:
    """Whether a part's key is a figure that helps to tell variants apart."""
    return bool(part.key[: -1 if kind_of(part).ends_in_p else None])


def _figure(part: Part, entry: str) -> str:
    number = parse(entry)
    return fixed(number.value, 2 if part.decimals is None else part.decimals) if number else entry


def _names_right_option(part: Part, entry: str | None) -> bool:
    right = (each.text for each in part.options if each.correct)
    return entry == part.answer or all(loose(text) in loose(entry or "") for text in right)
