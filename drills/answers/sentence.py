"""A sentence with gaps, each a small part of its own: a word to choose, or a number."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from drills import limits
from drills.answers.choice import Choice
from drills.answers.kind import SENTENCE_CHARACTERS, AnswerKind, is_blank, places
from drills.answers.p_value import AS_NUMBER
from drills.answers.reading import Unreadable, normalised, read_number, within_length
from drills.errors import listed
from drills.exercise import LETTERS, NO_ENTRY, Part
from drills.rounding import signed

Tokens = tuple[str, ...]

MOST_READINGS = 2  # a second one is enough to make an answer ambiguous
_NUMBER = re.compile(
    r"(?:(?<![\w.])[-+])?"
    r"(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+|,\d+(?!\.?\d))?|(?<!\w)\.\d+)"
    r"(?:e[-+]?\d+)?(?: ?%)?"
)
_TOKEN = re.compile(rf"{_NUMBER.pattern}|[^\W\d_][^\W_]*|[?<>=≠+]")
_LONE_MINUS = re.compile(r"(?<!\S)- (?=\.?\d)")


@lru_cache(4096)
def tokens(text: str) -> Tokens:
    """Words and numbers, without case or punctuation: 'Falls, by −2.5.' is falls, by, -2.5."""
    text = normalised(text)
    if len(re.findall(r"(?<!\S)-(?!\S)", text)) == 1:  # several dashes are separators
        text = _LONE_MINUS.sub("-", text)
    return tuple(token.replace(" ", "") for token in _TOKEN.findall(text))


def letters_of(gap: Part) -> str:
    """'ABC' for three words, on an answer sheet; none if a word is itself a letter, as b is."""
    words = {tokens(option.text) for option in gap.options}
    if any((letter,) in words for letter in LETTERS.lower()):
        return ""
    return LETTERS[: len(gap.options)]


class Word(Choice):
    """A gap that takes one of some words, which are named by their text."""

    def chosen(self, part: Part, typed: str) -> set[int]:
        if is_blank(typed):
            return set()
        given = tokens(typed) or typed.strip()
        for place, option in enumerate(part.options):
            if given in (tokens(option.text), option.text):
                return {place}
        raise Unreadable(f"It takes one of these: {_offered(part)}.")


class Sentence(AnswerKind):
    def labels(self, part: Part) -> tuple[str, ...]:
        return tuple(f"gap {number}" for number in range(1, len(part.gaps) + 1))

    def pattern(self, part: Part) -> str:
        return "; ".join(f"{{{box}}}" for box in range(len(part.gaps)))

    def layout(self, part: Part) -> Sequence[int | str]:
        after = (piece for box, text in enumerate(part.sentence[1:]) for piece in (box, text))
        return [part.sentence[0], *after]

    def filled(self, part: Part, entries: Sequence[str]) -> str:
        """The sentence with something in each gap."""
        return "".join(it if isinstance(it, str) else entries[it] for it in self.layout(part))

    def template(self, part: Part) -> str:
        entries = [f"[{_offered(gap)}]" if gap.options else "____" for gap in part.gaps]
        return self.filled(part, entries)

    def shown_answer(self, part: Part) -> str:
        entries = [gap.answer if gap.options else signed(gap.answer) for gap in part.gaps]
        return self.filled(part, [entry.removesuffix("%") for entry in entries])

    def _how_to_type(self, part: Part) -> str:
        return f"Give what goes in each gap, in order. {_precision(part)}".strip()

    def _how_to_fill(self, part: Part) -> str:
        return _precision(part) or "Choose the words."

    def _how_to_enter(self, part: Part) -> str:
        has_p = any(gap.kind == "p" for gap in part.gaps)
        return self._how_to_fill(part) + (f" Give p {AS_NUMBER}" if has_p else "")

    def entries(self, part: Part, typed: str) -> list[str]:
        """What an answer puts in each gap, with '' for an empty one. Raises Unreadable.

        'rises; 2.5', 'RISES 2.5' and 'Predicted score rises by 2.5 points.' all fill
        'Predicted score [rises / falls] by ____ points.' alike.
        """
        if is_blank(typed):
            return [""] * len(part.gaps)
        most = SENTENCE_CHARACTERS + len(self.template(part))
        within_length(typed, most + limits.ANSWER_CHARACTERS * len(part.key))
        cells = list(map(_spelled_out, part.gaps, _cells(typed, len(part.gaps))))
        faults = list(filter(None, map(_fault, self.labels(part), part.gaps, cells)))
        if cells and not faults:
            return cells
        readings = _readings(part, tokens(typed))
        if len(readings) == 1:
            return list(readings.pop())
        if readings:
            raise Unreadable(
                "That fills the gaps in more than one way. Give only what goes in them, in "
                "order, with semicolons between."
            )
        raise Unreadable(faults[0] if faults else _why_not(part, tokens(typed)))


def _offered(gap: Part) -> str:
    return " / ".join(option.text for option in gap.options)


def _precision(part: Part) -> str:
    """'Give numbers to two decimals.', or gap by gap where they differ."""
    asked = {
        number: f"to {places(gap.decimals)}" if gap.decimals else "as a whole number"
        for number, gap in enumerate(part.gaps, 1)
        if gap.key
    }
    if len(set(asked.values())) > 1:
        return f"Give {listed(f'gap {number} {how}' for number, how in asked.items())}."
    if not asked:
        return ""
    return f"Give {'each' if len(asked) > 1 else 'the'} number {min(asked.values())}."


def _cells(typed: str, count: int) -> list[str]:
    """The entries as a page joins them, or with tabs or lines between; none if that is not so."""
    for text in (typed.strip(), typed.strip().rstrip(";| ")):
        if len(cells := re.split(r"[;|\t]|\r?\n", text)) == count:
            return ["" if cell.strip() == NO_ENTRY else cell.strip() for cell in cells]
    return []


def _spelled_out(gap: Part, cell: str) -> str:
    """'B' is the gap's second word, as typed in from an answer sheet."""
    words = dict(zip(letters_of(gap), (option.text for option in gap.options), strict=False))
    return words.get(cell.upper(), cell)


def _fault(label: str, gap: Part, cell: str) -> str:
    try:
        if gap.options:
            Word().chosen(gap, cell)
        elif not is_blank(cell):
            read_number(cell)
    except Unreadable as why:
        return f"{label.capitalize()} cannot be read. {why}"
    return ""


def _fillings(gap: Part, typed: Tokens, at: int) -> Iterator[tuple[str, int]]:
    """Each entry that the tokens from this place on could be, with the place after it."""
    if typed[at : at + 1] == (NO_ENTRY,):
        yield "", at + 1
    end = at + 2 if typed[at : at + 1] in (("<",), (">",)) else at + 1  # p may be < .001
    if gap.key and end <= len(typed) and _NUMBER.fullmatch(typed[end - 1]):
        yield "".join(typed[at:end]), end
    for option in gap.options:
        words = tokens(option.text)
        if words and typed[at : at + len(words)] == words:
            yield option.text, at + len(words)


def _after_text(text: str, typed: Tokens, at: int) -> Iterator[int]:
    """The places reached by passing over some of the sentence's own words, in their order."""
    own = iter(tokens(text))
    yield at
    while at < len(typed) and typed[at] in own:
        at += 1
        yield at


def _partial_readings(part: Part, typed: Tokens) -> Iterator[dict[int, set[Tokens]]]:
    """After each gap, the ways of having filled the gaps so far, by the place that they reach."""
    reached: dict[int, set[Tokens]] = {0: {()}}
    for text, gap in zip(part.sentence, part.gaps, strict=False):
        before, reached = reached, {}
        for start, readings in before.items():
            for at in _after_text(text, typed, start):
                for entry, end in _fillings(gap, typed, at):
                    found = reached.setdefault(end, set())
                    found.update((*each, entry) for each in sorted(readings)[:MOST_READINGS])
        yield reached


def _readings(part: Part, typed: Tokens) -> set[Tokens]:
    """Every way to fill the gaps that leaves over nothing but words of the sentence."""
    *_, reached = _partial_readings(part, typed)
    found = {
        reading
        for end, readings in reached.items()
        if len(typed) in _after_text(part.sentence[-1], typed, end)
        for reading in readings
    }
    alone = {each for each in found if tokens("; ".join(each)) == typed}
    whole = {each for each in found if tokens(Sentence().filled(part, each)) == typed}
    return alone or whole or found


def _why_not(part: Part, typed: Tokens) -> str:
    advice = f"Give all {len(part.gaps)} in order, with {NO_ENTRY} for an empty one."
    steps = zip(part.gaps, _partial_readings(part, typed), strict=True)
    for number, (gap, reached) in enumerate(steps, 1):
        if not reached:
            wanted = f"one of these: {_offered(gap)}" if gap.options else "a number"
            return f"Nothing fits gap {number}, which takes {wanted}. {advice}"
    return "There is more here than the gaps take. Give one entry for each, in order."
