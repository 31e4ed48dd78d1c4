"""Which parts of the practice variants would give away the answer to a graded question.

A student recognises a question by its place in a problem, by its wording or by its figures. A part
is left out when what they would recognise has the same answer wherever it comes up.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache

from drills.exercise import Exercise, Part

SENTENCE_WORDS = 4  # a shorter option, such as "It stays", is found in other text by chance
COMMON = frozenset(range(-1, 11))
_NUMBER = re.compile(r"[-−+]?\d*\.?\d+")


# For each question, by its place or by its wording, the answers that it has been seen to have.
Answers = Mapping[Hashable, set[Hashable]]


def safe_parts(
    spare: Sequence[Sequence[Exercise]], graded: Sequence[Exercise]
) -> list[list[set[str]]]:
    """For each problem and spare variant, the ids of the parts that can be shown.

    `graded` is every exercise that is handed out, since one problem can give away another.
    """
    exercises = [exercise for variants in spare for exercise in variants]
    secrets = Graded(graded, answers_in(exercises, by_wording_only=graded))
    return [
        [{it.id for it in own.parts if not secrets.is_given_away(own, it)} for own in variants]
        for variants in spare
    ]


def answers_in(exercises: Iterable[Exercise], by_wording_only: Iterable[Exercise] = ()) -> Answers:
    found = defaultdict(set)
    for asked, among in ((_asked, exercises), (_worded, by_wording_only)):
        for exercise in among:
            for part in exercise.parts:
                for question, answer in asked(exercise, part):
                    found[question].add(answer)
    return dict(found)


class Graded:
    """What a student could learn of these exercises' answers from another.

    `answers` are those of other variants, which show the questions whose answer no story or data
    changes: the first option, or always df = 8.
    """

    def __init__(self, graded: Sequence[Exercise], answers: Answers) -> None:
        self._figures = set(map(_figures, graded)) - {()}
        parts = [(exercise, part) for exercise in graded for part in exercise.parts]
        # A concept question has few variants, and its reasons explain them all.
        self._concepts = {part.concept for _, part in parts if part.concept}
        self._fixed = {
            (question, answer)
            for exercise, part in parts
            for question, answer in _asked(exercise, part)
            if answers.get(question, set()) <= {answer}
        }
        self._sentences = {
            sentence
            for exercise, part in parts
            if part.options and not self._fixed.isdisjoint(_asked(exercise, part))
            for sentence in _telling_sentences(part)
        }

    def is_given_away(self, exercise: Exercise, part: Part) -> bool:
        if part.concept in self._concepts or _figures(exercise) in self._figures:
            return True
        if not self._fixed.isdisjoint(_asked(exercise, part)):
            return True
        said = _all_words(part)
        return any(sentence in said for sentence in self._sentences)


class OwnGraded(Graded):
    """One student's sheet, which has few enough answers for each one to be kept back.

    So the sample size for r = .3 is not worked, in whichever problem or lesson it comes up. Nor
    is the model answer for the same story shown, with other numbers.
    """

    def __init__(self, graded: Sequence[Exercise], answers: Answers) -> None:
        super().__init__(graded, answers)
        self._own = {it for own in graded for part in own.parts for it in _particular(part)}

    def is_given_away(self, exercise: Exercise, part: Part) -> bool:
        is_repeat = not self._own.isdisjoint(_particular(part))
        return is_repeat or super().is_given_away(exercise, part)


def _particular(part: Part) -> list[Hashable]:
    """A model answer, or each quantity with its exact value. A small df, or a 0, is everybody's."""
    if part.rubric:
        return [_answer(part, by_id=False)]
    return [
        (piece.asks, piece.key)
        for piece in part.pieces
        if not all(value in COMMON for value in piece.key)
    ]


def _figures(exercise: Exercise) -> Hashable:
    return tuple((exercise.given or exercise.data or exercise.picks).items())


@lru_cache(2**14)
def _without_numbers(text: str) -> str:
    """'It is close to .52.' and 'It is close to −.61.' are the same to a student."""
    return _NUMBER.sub("#", text).casefold().rstrip(".")


def _answer(part: Part, *, by_id: bool) -> Hashable:
    """What a student would remember: a number, or which options are right."""
    if part.rubric:  # a model answer serves with any numbers
        return _without_numbers(part.answer)
    if not part.options:
        return part.answer
    wrong = {_without_numbers(option.text) for option in part.options if not option.correct}
    right = [option for option in part.options if option.correct]
    if any(_without_numbers(option.text) in wrong for option in right):
        return frozenset(option.text for option in right)  # only its number tells the right one
    return frozenset(option.id if by_id else _without_numbers(option.text) for option in right)


def _asked(exercise: Exercise, part: Part) -> list[tuple[Hashable, Hashable]]:
    """Each way to recognise a question, with its answer: by its place, and by its wording."""
    return [((exercise.problem, part.id), _answer(part, by_id=True)), *_worded(exercise, part)]


def _worded(exercise: Exercise, part: Part) -> list[tuple[Hashable, Hashable]]:
    """A choice by its own words; and, if it has no figures, under its problem's words too."""
    if not part.options:
        return []
    options = frozenset(_without_numbers(option.text) for option in part.options)
    own = _without_numbers(part.text), options
    wordings = [own] if exercise.data or exercise.given else [own, (exercise.text, own)]
    return [(wording, _answer(part, by_id=False)) for wording in wordings]


def _telling_sentences(part: Part) -> list[str]:
    """A choice's right options, and the reasons for them."""
    texts = [
        text for option in part.options if option.correct for text in (option.text, option.why)
    ]
    return [_without_numbers(text) for text in texts if len(text.split()) >= SENTENCE_WORDS]


def _all_words(part: Part) -> str:
    options = [text for it in part.pieces for own in it.options for text in (own.text, own.why)]
    written = [part.answer, *(criterion.text for criterion in part.rubric)] if part.rubric else []
    texts = (part.text, part.hint, part.explanation, *options, *written)
    return "\n".join(map(_without_numbers, texts))
