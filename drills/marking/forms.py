"""Reading the answers that hold several things: columns, intervals, equations, APA and choices."""

import re
from collections.abc import Sequence

from drills import limits
from drills.exercise import LETTERS, NO_ENTRY, Option, Part
from drills.marking.numbers import Reading, Unreadable, normalised, read_number

Entries = list[Reading | None]  # one for each box; None where it was left empty

_NUMBER = r"(?:\d[\d.,]*|[.,]\d+)(?:e[-+]?\d+)?(?:/\d+)?"
_SIGNED = rf"(?:[-+] ?){{0,2}}(?:\( ?[-+]? ?{_NUMBER} ?\)|{_NUMBER}|\?)"
_VARIABLE = r"[(\[]? ?[^\W\d](?:[^\W]|[ '_]|-(?=[^\W\d]))*?[)\]]?"
_SLOPE_TERM = rf"(?:(?P<slope>{_SIGNED}|[-+]?) ?\*? ?{_VARIABLE}|(?P<sign>[-+]?) ?{_VARIABLE} ?\* ?(?P<factor>{_SIGNED}))"
_EQUATIONS = [
    re.compile(rf"(?P<intercept>{_SIGNED}) ?(?=[-+]){_SLOPE_TERM}"),
    re.compile(rf"{_SLOPE_TERM} ?(?=[-+])(?P<intercept>{_SIGNED})"),
    re.compile(rf"{_SLOPE_TERM}(?P<intercept>)"),
]
_APA = re.compile(
    rf"(?<![^\W\d])(?P<letter>[rtf])\w{{0,4}} ?(?:[(\[] ?(?:df ?= ?)?(?P<dfs>[^()\[\]]{{1,30}})[)\]])? ?= ?(?P<value>{_SIGNED})"
)
_APA_P = re.compile(
    rf"(?<![^\W\d])p(?:[- ]value)? ?(?P<p>(?:[<>]=?|=) ?(?:{_NUMBER}(?: ?[x*] ?10\^\(?-\d+\)?)?|\?))"
)


def read_entries(part: Part, typed: str) -> Entries:
    if part.kind in ("number", "p"):
        return [read_number(typed)]
    if len(typed) > limits.ANSWER_CHARACTERS * len(part.boxes):
        raise Unreadable("That is far longer than this answer can be.")
    text = normalised(typed).rstrip(".")
    if part.kind == "column":
        return _entries(_split(text, len(part.boxes)))
    if part.kind == "interval":
        return _interval(text)
    return _entries(_equation(text) if part.kind == "equation" else _apa(text, part))


def _entries(texts: Sequence[str]) -> Entries:
    return [
        None if text.strip(" =+-") in ("", NO_ENTRY) else read_number(text.strip())
        for text in texts
    ]


def _split(text: str, count: int) -> list[str]:
    """A list's items, by whichever separator gives the right number of them."""
    text = re.sub(r"^[^\d\[(=]*=|^c(?=\()", "", text).strip()
    if text[:1] in "[({" and text[-1:] in "])}":
        text = text[1:-1].strip()
    text = re.sub(r"- (?=[\d.])", "-", text)
    splits = [
        re.split(separator, each)
        for separator in (r"[;|\n\t]", r",\s+", r"[,;]?\s+", r",")
        for each in (text, text.rstrip(",; "))
    ]
    for items in splits:
        if len(items) == count:
            return items
    found = len(re.findall(_NUMBER, text))
    raise Unreadable(
        f"This needs {count} numbers, in order, with semicolons between them; that has {found}."
    )


def _interval(text: str) -> Entries:
    text = re.sub(
        r"^(\d+(\.\d+)? ?% ?)?(ci|pi|(confidence|prediction) interval)\b ?[:=]?|^(from|between)\b",
        "",
        text,
    ).strip()
    if len(around := re.split(r"±|\+/?-", text)) == 2:
        (centre, a), (margin, b) = (read_number(each.strip()).meanings[0] for each in around)
        return [Reading(((centre + side * margin, max(a, b)),)) for side in (-1, 1)]
    text = re.sub(
        r"\bto\b|\band\b|\.{2,}|<=?[^<\d]{1,20}(?:[01] ?)?<=?|(?<=\d)-|(?<=\d) - ", ";", text
    )
    limits = _entries(_split(text, 2))
    if limits[0] and limits[1]:
        return sorted(limits, key=lambda limit: limit.meanings[0][0] if limit else 0)
    return limits


def _equation(text: str) -> list[str]:
    right = re.sub(
        r" ?\+ ?(e|ε|error)$", "", " ".join(text.rpartition("=")[2].split()).replace("$", "")
    )
    for pattern in _EQUATIONS:
        if (
            (match := pattern.fullmatch(right))
            and re.search(r"[\d?]|^-?x$", right)
            and not re.search(r"\bor\b", text)
        ):
            slope = match["sign"] + match["factor"] if match["factor"] else match["slope"]
            return [
                _signed(match["intercept"] or "0"),
                _signed(slope if slope.strip("+- ") else f"{slope}1"),
            ]
    raise Unreadable("That is not the equation of a line. Type it like y = 2.00 + 0.60x.")


def _signed(term: str) -> str:
    """'+ (-0.6)' as '-0.6'."""
    signs, digits = re.split(r"(?=[\d.,?])", term, maxsplit=1)
    return "-" * (signs.count("-") % 2) + digits.rstrip(") ")


def _apa(text: str, part: Part) -> list[str]:
    count = len(part.boxes) - 2
    found = [each for each in _APA.finditer(text) if each["letter"] == part.statistic.lower()]
    ps = _APA_P.findall(text)
    dfs = re.split(r"[,;] ?", found[0]["dfs"]) if found and found[0]["dfs"] else [NO_ENTRY] * count
    if len(found) != 1 or len(ps) > 1 or len(dfs) != count:
        example = part.joined([".50" if part.statistic == "r" else "2.50", *["df"] * count, ".012"])
        raise Unreadable(f"That is not one APA result. Type it like {example}.")
    return [found[0]["value"].rstrip(",."), *dfs, ps[0].rstrip(",.") if ps else NO_ENTRY]


def _plain(text: str) -> str:
    return " ".join(normalised(text).split()).rstrip(".")


def read_choices(options: Sequence[Option], typed: str) -> set[int]:
    """The options that an answer names, by letter, by their text, or by both."""
    texts = [_plain(option.text) for option in options]
    letters = LETTERS[: len(options)].lower()
    if len(typed) <= limits.ANSWER_CHARACTERS + 2 * sum(map(len, texts)):
        text = _plain(typed)
        if text in texts and text not in list(letters):
            return {texts.index(text)}
        chosen = set()
        for place in sorted(range(len(texts)), key=lambda place: -len(texts[place])):
            labelled = (
                rf"(?<![^\s;,])(\(?{letters[place]}[).:] ?)?{re.escape(texts[place])}\.?(?![^\s;,])"
            )
            text, found = re.subn(labelled, " ", text) if len(texts[place]) > 1 else (text, 0)
            chosen |= {place} if found else set()
        rest = re.sub(r"\b(and|options?|answer)\b|[\s,;&+().:\[\]]", "", text)
        if set(rest) <= set(letters) and len(set(rest)) == len(rest) and (chosen or rest):
            return chosen | set(map(letters.index, rest))
    raise Unreadable(
        f"That is not one of the options. Type its letter, A to {letters[-1].upper()}."
    )
