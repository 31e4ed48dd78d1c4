"""What the tutor says to a try. Before the last try, and in graded work, it holds no answer."""

import textwrap

from drills.answers import SENTENCE, kind_of, labels_of
from drills.errors import listed
from drills.exercise import LETTERS, Option, Part
from drills.formulas.styled_text import plain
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
    """Names the slip, or says why a chosen option is wrong.

    Graded work is told nothing of its options or gaps, since a wrong word names the right one.
    """
    sentences = ["Partly right." if found.credit else "Not quite."]
    if found.to_check and (rules.help or not part.gaps):
        sentences.append(f"Check {found.to_check}.")
    if rules.help:
        sentences += [f"{name}: {option.why}" for name, option in _wrongly_chosen(part, found)]
    if rules.help and kind_of(part).several and _lacks_an_option(part, found):
        sentences.append("At least one option that applies is missing.")
    if titles := [f"“{title}”" for title in _slips_in_numbers(part, found).values()]:
        slips = listed(list(dict.fromkeys(titles))[:MOST_SLIPS], "or")
        sentences.append(f"It looks like this slip: {slips}.")
    if tries_left:
        sentences.append(
            f"You have {tries_left} more tries." if tries_left > 1 else "Try once more."
        )
    return Message("wrong", " ".join(sentences))


def _lacks_an_option(part: Part, found: Mark) -> bool:
    chosen = kind_of(part).chosen(part, found.typed)
    return any(option.correct and at not in chosen for at, option in enumerate(part.options))


def _wrongly_chosen(part: Part, found: Mark) -> list[tuple[str, Option]]:
    """Each with its letter, or with the label of its gap."""
    if not part.gaps:
        chosen = sorted(kind_of(part).chosen(part, found.typed))
        return [(LETTERS[at], part.options[at]) for at in chosen if not part.options[at].correct]
    faulty = {cause.gap for cause in found.causes}  # a word that follows through has no cause
    entries = zip(labels_of(part), part.gaps, SENTENCE.entries(part, found.typed), strict=True)
    return [
        (label.capitalize(), gap.options[at])
        for label, gap, entry in entries
        if gap.id in faulty
        for at in kind_of(gap).chosen(gap, entry)
    ]


def _slips_in_numbers(part: Part, found: Mark) -> dict[str, str]:
    words = {gap.id for gap in part.gaps if gap.options}
    causes = [] if part.options else [cause for cause in found.causes if cause.gap not in words]
    return {cause.code: cause.title for cause in causes}


def slips_in(prepared: Prepared, part: Part, found: Mark) -> dict[str, str]:
    """Titles by code. A wrong option is named by the slip that it was made from, or is quoted."""
    slips = _slips_in_numbers(part, found)
    is_from_slips = part.options and part.asks
    declared = prepared.facts(part).graph[part.asks[0]].slips if is_from_slips else ()
    titles = {slip.code: slip.title for slip in declared}
    for _, option in _wrongly_chosen(part, found):
        if option.code in titles:
            slips[option.code] = titles[option.code]
        else:
            code = f"{prepared.exercise.problem} {part.concept or part.id} {option.id}"
            slips[code] = f"Choosing “{_quoted(option.text)}” for “{_quoted(part.text)}”"
    return slips


def _quoted(text: str) -> str:
    return textwrap.shorten(plain(text).rstrip("."), QUOTED, placeholder="…")
