"""A test reported in APA style: r(8) = .82, p = .004."""

import re
from collections.abc import Sequence

from drills.answers.kind import Entries, Field, places, precision
from drills.answers.lists import LETTER, read_entry, split_list
from drills.answers.p_value import AS_NUMBER, PValue
from drills.answers.reading import Unreadable
from drills.answers.rewriting import rewriter
from drills.exercise import NO_ENTRY, Part
from drills.formulas.quantity import Form
from drills.formulas.wording import bounded, p_text

P_DECIMALS = 3

_plain = rewriter(
    (r"[*_]([rtfp])[*_]|</?(?:i|em)>", r"\1"),
    ("less than", "<"),
    (r"(?<=[a-z)]) ?:(?= ?[-+<>.\d])", " ="),
    (r"= [rtf] ?=", "="),  # a label typed in the statistic's box
    # Degrees of freedom as a subscript, and as R prints them. r2 is r squared.
    (r"\b(?!r2\b)([rtf])((?:_?\d)+(?:, ?(?:_?\d)+)?|_\{[\d, ]+\})(?= ?=)", r"\1(\2)"),
    (r"(?<=[(\d, ])[_{}]+(?=[\d)])", ""),
    (r"(?: on|,? df ?=) ?(\d+)(?: and|,) ?(\d+)(?: df)?(?=, |$)", r", df = \1, df = \2"),
    (r" on (\d+) (?:df|degrees of freedom)", r", df = \1"),
)
_APA_VALUE = (
    r"(?P<value>(?:\([-+\d., ]+\)|\?)?(?:[-+*/^. \d%√]|,(?=\d)|(?<=\d) ?e(?=[-+]?\d)|x(?= ?10)"
    r"|(?:sqrt|(?<=[/^√]))\([-+*/\d. ]+\))*+)"
    r"(?P<hedge>,? ?\(?(?:or|to|maybe) [-+.\d]|[?±]|, ?-?0?\.\d)?"
)
_APA_DFS = r"(?:_?[(\[] ?(?:df ?= ?)?(?P<dfs>[^()\[\]]{1,30})[)\]])?"
_APA_STATISTICS = {
    letter: re.compile(rf"(?<!\w){name} ?{_APA_DFS} ?= ?{_APA_VALUE}")
    for letter, name in (
        ("r", r"r(?:[_ ]?(?:s|xy|pb))?"),
        ("t", r"t(?:[-_ ]?(?:obs|obt|stat|statistic|value))?"),
        ("F", r"f(?:[-_ ]?(?:obs|obt|stat|statistic|value|ratio))?"),
    )
}
_APA_P = re.compile(rf"(?<!{LETTER})p(?:[- ]?value)? ?(?P<relation>=? ?[<>]=?|=) ?{_APA_VALUE}")


class Apa(PValue):
    single = False
    restates = True
    tidying = ((", p = (?:[pP](?:[- ]value)?|[ =])+", ", p = "), ("= (?=[<>])", ""))

    def labels(self, part: Part) -> tuple[str, ...]:
        statistic = part.asks[0][0].replace("f", "F")  # r, t or F
        dfs = ("df",) if len(part.asks) == 3 else ("first df", "second df")
        return (statistic, *dfs, "p")

    def pattern(self, part: Part) -> str:
        statistic, *dfs, _ = self.labels(part)
        within = ", ".join(f"{{{box}}}" for box in range(1, len(dfs) + 1))
        return f"{statistic}({within}) = {{0}}, p = {{{len(dfs) + 1}}}"

    def layout(self, part: Part) -> Sequence[int | str]:
        pieces = re.split(r"\{(\d)\}", self.pattern(part).replace("p =", ""))
        return [int(piece) if piece.isdigit() else piece.strip() for piece in pieces if piece]

    def _how_to_type(self, part: Part) -> str:
        statistic, form = self.labels(part)[0], self._example(part, "…", "…")
        return f"As {form} (or p < .001), with {statistic} to {places(part.decimals)}."

    def _example(self, part: Part, statistic: str, p: str) -> str:
        return self.joined(part, [statistic, *("df" for _ in part.asks[1:-1]), p])

    def _how_to_fill(self, part: Part) -> str:
        return f"{self._precisions(part)}, or < .001."

    def _how_to_enter(self, part: Part) -> str:
        return f"{self._precisions(part)}, {AS_NUMBER}"

    def _precisions(self, part: Part) -> str:
        return f"{self.labels(part)[0]}: {precision(part).lower()} p: {places(P_DECIMALS)}"

    def _field(self, part: Part, id: str, boxes: slice, form: Form) -> Field:
        if form == "p":
            return Field(id, boxes, None if part.decimals is None else P_DECIMALS, as_typed=True)
        return super()._field(part, id, boxes, form)

    def _shown(self, part: Part, value: float, form: Form) -> str:
        if form == "p":
            return p_text(value, P_DECIMALS)
        if form == "coefficient":
            return bounded(value, 2 if part.decimals is None else part.decimals)
        return super()._shown(part, value, form)

    def style_notes(self, part: Part, entries: Entries) -> list[str]:
        notes, letter = super().style_notes(part, entries), self.labels(part)[0]
        statistic, p = entries[0], entries[-1]
        if any(entry and entry.leading_zero for entry in (p, statistic if letter == "r" else None)):
            notes.append("APA style drops the leading zero of r and p, which cannot pass 1.")
        small = statistic and abs(statistic.meanings[0][0]) < 1 and not statistic.leading_zero
        if small and letter != "r":
            notes.append(f"APA style keeps the leading zero of {letter}, which can pass 1.")
        return notes

    def _read(self, part: Part, typed: str) -> Entries:
        """The statistic, its degrees of freedom and p, from among the rest of the sentence."""
        text, statistic = " ".join(self._sentence(part, typed).split()), self.labels(part)[0]
        count = len(self.labels(part)) - 2
        text = _plain(text)
        if re.match(r"[-\d.]+, df =", text):
            text = f"{statistic.lower()} = {text}"  # the label was left to the question
        found, ps = list(_APA_STATISTICS[statistic].finditer(text)), list(_APA_P.finditer(text))
        dfs = [NO_ENTRY] * count
        if found and found[0]["dfs"]:
            dfs = split_list(found[0]["dfs"].strip(), count)
        elif len(apart := re.findall(r"\bdf_?[12]? ?= ?(\d+)(?![.,]?\d)", text)) == count:
            dfs = apart
        if len(found) != 1 or len(ps) > 1 or not dfs or any(each["hedge"] for each in found + ps):
            example = self._example(part, ".50" if statistic == "r" else "2.50", ".012")
            raise Unreadable(f"That is not one APA result. Type it like {example}.")
        p = ps[0]["relation"] + ps[0]["value"] if ps else NO_ENTRY
        return [read_entry(each.rstrip(" .*")) for each in (found[0]["value"], *dfs, p)]
