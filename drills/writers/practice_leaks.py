"""Which parts of the practice variants would give away the answer to a graded question.

A student recognises a question by its place in a problem, by its wording or by its figures. A part
is left out when what they would recognise has the same answer wherever it comes up.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from drills.exercise import Exercise, Part

SENTENCE_WORDS = 4  # a shorter option, such as "It stays", is found in other text by chance
_NUMBER = re.compile(r"[-−+]?\d*\.?\d+")


def safe_parts(
    spare: Sequence[Sequence[Exercise]], graded: Sequence[Exercise]
) -> list[list[set[str]]]:
    """For each problem and spare variant, the ids of the parts that can be shown.

    `graded` is every exercise that is handed out, since one problem can give away another.
    """
    if not graded:
        return [[{part.id for part in each.parts} for each in variants] for variants in spare]
    exercises = [exercise for variants in spare for exercise in variants]
    figures = set(map(_figures, graded)) - {()}
    places, wordings = _fixed_places(exercises), _fixed_wordings(exercises, graded)

    def is_fixed(exercise: Exercise, part: Part) -> bool:
        return (exercise.problem, part.id) in places or not wordings.isdisjoint(
            _wordings(exercise, part)
        )

    sentences = {
        sentence
        for exercise in graded
        for part in exercise.parts
        if part.options and is_fixed(exercise, part)
        for sentence in _telling_sentences(part)
    }

    # A concept question has few variants, and its reasons explain them all.
    concepts = {part.concept for exercise in graded for part in exercise.parts if part.concept}

    def is_safe(exercise: Exercise, part: Part) -> bool:
        if part.concept in concepts:
            return False
        if _figures(exercise) in figures or is_fixed(exercise, part):
            return False
        said = _all_words(part)
        return not any(sentence in said for sentence in sentences)

    return [
        [{part.id for part in each.parts if is_safe(each, part)} for each in variants]
        for variants in spare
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


def _with_one_answer(answered: Iterable[tuple[Hashable, Hashable]]) -> set[Hashable]:
    answers = defaultdict(set)
    for question, answer in answered:
        answers[question].add(answer)
    return {question for question, found in answers.items() if len(found) == 1}


def _fixed_places(spare: Sequence[Exercise]) -> set[Hashable]:
    """The parts whose answer no story or data changes: the first option, or always df = 8."""
    return _with_one_answer(
        ((exercise.problem, part.id), _answer(part, by_id=True))
        for exercise in spare
        for part in exercise.parts
    )


def _wordings(exercise: Exercise, part: Part) -> list[Hashable]:
    """A choice by its own words; and, if it has no figures, under its problem's words too."""
    if not part.options:
        return []
    options = frozenset(_without_numbers(option.text) for option in part.options)
    own = _without_numbers(part.text), options
    return [own] if exercise.data or exercise.given else [own, (exercise.text, own)]


def _fixed_wordings(spare: Sequence[Exercise], graded: Sequence[Exercise]) -> set[Hashable]:
    """The graded choices that have one answer in whichever problem they come up."""
    asked = {words for each in graded for part in each.parts for words in _wordings(each, part)}
    return asked & _with_one_answer(
        (words, _answer(part, by_id=False))
        for exercise in (*spare, *graded)
        for part in exercise.parts
        for words in _wordings(exercise, part)
    )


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
