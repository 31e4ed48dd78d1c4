"""What the tutor says to a try. Before the last try, and in graded work, it holds no answer."""

import textwrap

from drills.answers import kind_of
from drills.errors import listed
from drills.exercise import LETTERS, Option, Part
from drills.marking import Mark
from drills.tutor.attempt import Message, Rules
from drills.tutor.prepared import Prepared

MOST_SLIPS = 3  # named at once
QUOTED = 70  # characters of an option or a question, in the name of a slip


def praise(part: Part, found: Mark, rules: Rules) -> Message:
    if rules.help:
        return Message("right", f"{found.feedback} {part.explanation}".strip())
    if found.verdict == "follow_through":
        return Message("right", "This follows correctly from your own earlier answer.")
    return Message("right", "Correct.")


def correction(part: Part, found: Mark, rules: Rules, *, tries_left: int) -> Message:
    """Names the slip, or says why a chosen option is wrong."""
    sentences = ["Partly right." if found.credit else "Not quite."]
    if found.to_check:
        sentences.append(f"Check {found.to_check}.")
    if part.options and rules.help:
        sentences += _why_not(part, found.typed)
    elif titles := [f"“{cause.title}”" for cause in found.causes if not part.options]:
        slips = listed(list(dict.fromkeys(titles))[:MOST_SLIPS], "or")
        sentences.append(f"It looks like this slip: {slips}.")
    if tries_left:
        sentences.append(
            f"You have {tries_left} more tries." if tries_left > 1 else "Try once more."
        )
    return Message("wrong", " ".join(sentences))


def _why_not(part: Part, typed: str) -> list[str]:
    chosen = kind_of(part).chosen(part, typed)
    sentences = [f"{letter}: {option.why}" for letter, option in _wrongly_chosen(part, typed)]
    right = {place for place, option in enumerate(part.options) if option.correct}
    if kind_of(part).several and right - chosen:
        sentences.append("At least one option that applies is missing.")
    return sentences


def _wrongly_chosen(part: Part, typed: str) -> list[tuple[str, Option]]:
    chosen = sorted(kind_of(part).chosen(part, typed))
    return [(LETTERS[at], part.options[at]) for at in chosen if not part.options[at].correct]


def slips_in(prepared: Prepared, part: Part, found: Mark) -> dict[str, str]:
    """Titles by code. A wrong option is named by the slip that it was made from, or is quoted."""
    if not part.options:
        return {cause.code: cause.title for cause in found.causes}
    declared = prepared.facts(part).graph[part.asks[0]].slips if part.asks else ()
    titles = {slip.code: slip.title for slip in declared}
    slips = {}
    for _, option in _wrongly_chosen(part, found.typed):
        if option.code in titles:
            slips[option.code] = titles[option.code]
        else:
            code = f"{prepared.exercise.problem} {option.id}"
            slips[code] = f"Choosing “{_quoted(option.text)}” for “{_quoted(part.text)}”"
    return slips


def _quoted(text: str) -> str:
    return textwrap.shorten(text.rstrip("."), QUOTED, placeholder="…")
