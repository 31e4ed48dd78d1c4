"""The parts that are answered in words: a sentence with gaps, and a written answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from drills.answers import SENTENCE, kind_of
from drills.answers.sentence import tokens
from drills.bank.checking import RANGE_ENDS
from drills.bank.schema import OptionSpec, PartSpec
from drills.bank.sentences import GapSpec, sentence_of
from drills.errors import DrillsError
from drills.exercise import Criterion, Option, Part
from drills.formulas.expression import with_names
from drills.formulas.scopes import with_scope
from drills.formulas.styled_text import plain
from drills.generation.text import Figures

# The weights of a sentence's gaps. Words that are right for everyone can be copied from a
# classmate, so they all share one small weight.
NUMBER, DECIDED_WORD, FIXED_WORDS = 4, 2, 1


def number_spec(spec: PartSpec, gap: GapSpec) -> PartSpec:
    """The part that a number's gap amounts to."""
    digits = gap.style.removeprefix("%")
    return PartSpec.model_construct(
        id=gap.id,
        ask=with_scope(gap.ask, gap.scope),
        decimals=int(digits) if digits else None if gap.style else spec.decimals,
        percent=gap.style.startswith("%"),
    )


def word_gap(
    part: Part, gap: GapSpec, words: Sequence[OptionSpec], figures: Figures, student: int
) -> Part | None:
    """With its words in the student's own order; None unless just one of them is right.

    A wrong word that reads like another is left out, as when x and y are both in points.
    """
    draft, offered = figures.drafts[student], dict[object, Option]()
    options = [_word(gap, place, spec, figures, student) for place, spec in enumerate(words, 1)]
    for option in sorted(options, key=lambda option: not option.correct):
        offered.setdefault(tokens(option.text) or option.text, option)
    shown = list(offered.values())
    right = [option for option in shown if option.correct]
    if len(right) != 1 or len(shown) < 2:
        return None
    shuffled = tuple(shown[place] for place in draft.rng.permutation(len(shown)))
    return Part(
        gap.id, "word", "", right[0].text, options=shuffled, follow_through=part.follow_through
    )


def _word(gap: GapSpec, place: int, spec: OptionSpec, figures: Figures, student: int) -> Option:
    text = " ".join(plain(figures.text(spec.text, student)).split())  # a drop-down shows no markup
    if re.search(r"[;|]", text):
        raise DrillsError(f"'{text}' has a ; or a |, which stand between the entries of an answer.")
    condition = spec.correct if isinstance(spec.correct, str) else ""
    is_right = figures.values(condition)[student] > 0 if condition else bool(spec.correct)
    why, id = figures.text(spec.why, student), f"{gap.source}={spec.id or place}"
    return Option(text, is_right, why, id=id, condition=_as_kept(condition, figures, student))


def _as_kept(condition: str, figures: Figures, student: int) -> str:
    """With values for the names of cases and of the story's range, which an exercise lacks."""
    fleeting = (*figures.drafts[student].share.problem.is_case, *RANGE_ENDS)

    def kept(name: str) -> str:
        return f"({np.nan_to_num(figures.values(name)[student])})" if name in fleeting else name

    return with_names(condition, kept)


def sentence(
    part: Part, spec: PartSpec, made: Sequence[Part | None], figures: Figures, student: int
) -> Part | None:
    """The part with these gaps, which share its points; None if a gap could not be made."""
    if len(gaps := list(filter(None, made))) < len(made):
        return None
    if not all(gap.options or kind_of(gap).single for gap in gaps):
        raise DrillsError("a gap takes one number, not a whole column.")
    written = sentence_of(spec)
    texts = [re.sub(r"\s+", " ", figures.filled(text, student)) for text in written.texts]
    for at, gap in enumerate(gaps, 1):
        if gap.percent and not texts[at].lstrip().startswith("%"):
            texts[at] = f"%{texts[at]}"
    weights = _weights(spec)
    numbers = [gap for gap in gaps if gap.key]
    part = replace(
        part,
        kind="sentence",
        text=part.text or "Complete the sentence.",
        sentence=tuple(texts),
        gaps=tuple(
            replace(gap, points=part.points * weight / sum(weights))
            for gap, weight in zip(gaps, weights, strict=True)
        ),
        asks=tuple(dict.fromkeys(ask for gap in numbers for ask in gap.asks)),
        scope=numbers[0].scope if numbers else "",
    )
    return replace(part, answer=SENTENCE.joined(part, [gap.answer for gap in gaps]))


def _weights(spec: PartSpec) -> list[float]:
    gaps = sentence_of(spec).gaps
    fixed = [
        gap
        for gap in gaps
        if gap.is_words and all(isinstance(word.correct, bool) for word in spec.gaps[gap.source])
    ]
    return [
        FIXED_WORDS / len(fixed) if gap in fixed else DECIDED_WORD if gap.is_words else NUMBER
        for gap in gaps
    ]


def written(part: Part, spec: PartSpec, figures: Figures, student: int) -> Part:
    """The criteria share the part's points in the proportions that the author gave them."""
    scale = part.points / sum(criterion.points for criterion in spec.rubric)
    rubric = tuple(
        Criterion(figures.text(criterion.text, student), criterion.points * scale)
        for criterion in spec.rubric
    )
    answer = figures.text(spec.model_answer, student)
    return replace(part, kind="written", rubric=rubric, answer=answer)
