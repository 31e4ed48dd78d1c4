"""An answer in the student's own words, which a person marks against a rubric."""

import re

from drills import limits
from drills.answers.kind import AnswerKind
from drills.exercise import Exercise, Part

PARAGRAPH = " ¶ "


class Written(AnswerKind):
    most_characters = limits.WRITTEN_CHARACTERS
    # A hand-in has each answer on one line, where nothing may read as one of its own labels.
    tidying = (
        (r"\s*\n\s*", PARAGRAPH),
        (r"(\d[a-z])\)", r"\1 )"),
        (r"([Ee][Nn][Dd]\s+[Oo][Ff])\s+([Aa][Nn][Ss][Ww][Ee][Rr][Ss])", r"\1-\2"),
        ("Variant:", "Variant :"),
    )

    def _how_to_fill(self, part: Part) -> str:
        return "Answer in your own words."

    def from_hand_in(self, text: str) -> str:
        """With the tidying undone."""
        text = re.sub(r"(?i)(?<=\d[a-z]) (?=\))|(?<=variant) (?=:)", "", text)
        text = re.sub(r"(?i)(?<=end of)-(?=answers)", " ", text)
        lines = (" ".join(line.split()) for line in re.split(r"[\n¶]", text))
        return "\n".join(filter(None, lines))

    def shown_answer(self, part: Part) -> str:
        return part.answer


def in_a_quiz(exercise: Exercise) -> tuple[list[Part], list[Part]]:
    """The parts that an LMS's question takes answers to, and those that need an essay question.

    An LMS cannot put an essay among gaps. Where every part is written, the first is the question.
    """
    own = [part for part in exercise.parts if not part.rubric] or [exercise.parts[0]]
    return own, [part for part in exercise.parts if part.rubric and part is not own[0]]
