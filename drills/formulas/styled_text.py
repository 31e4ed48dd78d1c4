"""An author's *emphasis*, **strong emphasis** and $maths$ within a sentence.

Whatever is not plainly one of these is text: 'a*b*c', '*p < .05', '$5 to $10', 'rent ($)'.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from drills.exercise import Exercise, Part
from drills.formulas.dialects import TEXT, Dialect
from drills.formulas.latex import typeset_latex

Layouts = Mapping[str, Callable[[str], str]]  # for "text", "maths", "*" and "**"

MATHS = re.compile(
    r"(?<![\w$])\$(?=[^\s$)/,.;:]|\.\d)(?P<maths>[^$\n]{1,600})"
    r"(?<![\s(/-])\$(?![\w$])"
)
_EMPHASIS = (
    r"(?<![\w*)\]])(?P<stars>\*\*?)(?=[\w$(\"'“‘−])(?!p ?[<=≤])(?P<stressed>[^*]{1,600})"
    r"(?<!\s)(?P=stars)(?!\w|\*)"
)
_STYLED = re.compile(rf"(?P<escaped>\\?)(?:{MATHS.pattern}|{_EMPHASIS})")
_PLAIN: Layouts = dict.fromkeys(("text", "maths", "*", "**"), str)


def styled(sentence: str, dialect: Dialect, layouts: Layouts) -> str:
    """With each run of text, each formula in this dialect and each emphasis laid out."""
    if "*" not in sentence and "$" not in sentence:
        return layouts["text"](sentence)
    return "".join(_runs(sentence, dialect, layouts))


def _runs(sentence: str, dialect: Dialect, layouts: Layouts) -> Iterator[str]:
    end = 0
    for match in _STYLED.finditer(sentence):
        maths = match["maths"] and _maths(match["maths"], dialect)
        if not (maths or match["stars"]):
            continue
        yield layouts["text"](sentence[end : match.start()])
        if match["escaped"]:
            yield layouts["text"](match[0][1:])
        elif maths:
            yield layouts["maths"](maths)
        else:
            yield layouts[match["stars"]](styled(match["stressed"], dialect, layouts))
        end = match.end()
    yield layouts["text"](sentence[end:])


def _maths(source: str, dialect: Dialect) -> str | None:
    """'5 or 10', between the signs of two prices, has words and no sign of maths."""
    is_prose = re.search(r" [a-z]{2}", source) and not re.search(r"[\\=_^<>]", source)
    return None if is_prose else typeset_latex(source, dialect)


def plain(sentence: str) -> str:
    """For a terminal or a spreadsheet: 'Is $r^2$ *large*?' is 'Is r² large?'."""
    return styled(sentence, TEXT, _PLAIN)


def in_plain_text(exercise: Exercise) -> Exercise:
    """With all of its author's text as `plain` gives it."""
    parts = tuple(map(_plain_part, exercise.parts))
    return replace(exercise, text=plain(exercise.text), parts=parts)


def _plain_part(part: Part) -> Part:
    return replace(
        part,
        text=plain(part.text),
        answer=plain(part.answer),
        hint=plain(part.hint),
        explanation=plain(part.explanation),
        options=tuple(replace(it, text=plain(it.text), why=plain(it.why)) for it in part.options),
        sentence=tuple(map(plain, part.sentence)),
        gaps=tuple(map(_plain_part, part.gaps)),
        rubric=tuple(replace(it, text=plain(it.text)) for it in part.rubric),
    )
