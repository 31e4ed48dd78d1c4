"""A sentence as its author writes it: 'Predicted {y} [moves] by [abs(slope)] {y_unit}.'"""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from drills import limits
from drills.bank import shipped
from drills.bank.placeholders import split_style
from drills.bank.reading import read_toml
from drills.bank.schema import PartSpec
from drills.errors import DrillsError, listed
from drills.exercise import OwnFormula
from drills.formulas.expression import names_in
from drills.formulas.scopes import split_scope

# A placeholder is passed over, since it may hold brackets of its own.
_PIECE = re.compile(r"\{[^{}]*\}|\[\[|\]\]|\[((?:[^\[\]]|\[[^\[\]]*\])*)\]|[\[\]]")
_SIZE = re.compile(r"abs\([^()]*\)")


class GapSpec(NamedTuple):
    id: str  # of its part: "meaning_gap2"
    source: str  # the name of some words; or a quantity, or a formula
    style: str  # of a number: "1" for one decimal, "%" or "%1" for a percentage
    is_words: bool

    @property
    def is_formula(self) -> bool:
        return not self.is_words and names_in(self.source) != (self.source,)

    @property
    def scope(self) -> str:
        """'abs(r[1])' is about group 1."""
        scopes = {split_scope(name)[1] for name in names_in(self.source)} - {""}
        if len(scopes) > 1:
            raise DrillsError(f"the gap [{self.source}] mixes scopes. Ask for it in a part.")
        return "".join(scopes)

    @property
    def ask(self) -> str:
        return self.id if self.is_formula else split_scope(self.source)[0]

    @property
    def formula(self) -> OwnFormula:
        formula = re.sub(r"\[[^\[\]]*\]", "", self.source)
        if _SIZE.fullmatch(formula):
            return OwnFormula(self.id, "Size, without the sign", "size", formula)
        return OwnFormula(self.id, "The number in the sentence", "value", formula)


class SentenceSpec(NamedTuple):
    texts: list[str]  # before each gap, and after the last
    gaps: list[GapSpec]


def sentence_of(part: PartSpec) -> SentenceSpec:
    """It has no gaps if the part is of another kind."""
    return _parsed(part.id, part.sentence, frozenset(part.gaps))


@lru_cache(1024)
def _parsed(part: str, sentence: str, words: frozenset[str]) -> SentenceSpec:
    """`words` are the names of the gaps that take words. [[ and ]] are plain brackets."""
    texts, gaps, end = [""], list[GapSpec](), 0
    for match in _PIECE.finditer(sentence):
        texts[-1] += sentence[end : match.start()]
        end = match.end()
        if match[0] in ("[", "]"):
            raise DrillsError(f"a {match[0]} has no partner. For a plain one, write it twice.")
        if match[1] is None:
            texts[-1] += match[0] if match[0][0] == "{" else match[0][0]
            continue
        source, style = split_style(match[1].strip())
        if not source:
            raise DrillsError("a gap is empty. Name the quantity that goes in it, as in [slope].")
        gaps.append(GapSpec(f"{part}_gap{len(gaps) + 1}", source, style, source in words))
        texts.append("")
    texts[-1] += sentence[end:]
    return SentenceSpec(texts, gaps)


def check_sentence(part: PartSpec) -> None:
    gaps = sentence_of(part).gaps
    if not gaps:
        raise DrillsError(
            f"it has no [gap], and is not a ready sentence. Those are {listed(_ready())}."
        )
    if len(gaps) > limits.GAPS:
        raise DrillsError(f"a sentence has at most {limits.GAPS} gaps.")
    if len({gap.scope for gap in gaps if not gap.is_words}) > 1:
        raise DrillsError("its numbers must all have one scope. Make two sentences of it.")
    for gap in gaps:
        if gap.style and (gap.is_words or gap.style in ("p", "apa")):
            raise DrillsError(f"leave ':{gap.style}' out of the gap [{gap.source}].")


@cache
def _ready() -> dict[str, Any]:
    return read_toml(shipped.ROOT / "sentences.toml")


def with_ready_sentences(content: dict[str, Any]) -> dict[str, Any]:
    """A problem's file, with the fields of each ready sentence in place of its name.

    A part's own fields come first, and so do its own gaps.
    """

    def filled(part: Any) -> Any:
        name = part.get("sentence") if isinstance(part, dict) else None
        if not (isinstance(name, str) and name in _ready()):
            return part
        ready, own = _ready()[name], part.get("gaps", {})
        gaps = ready["gaps"] | own if isinstance(own, dict) else own
        return {**ready, **part, "sentence": ready["sentence"], "gaps": gaps}

    parts = content.get("part")
    return {**content, "part": list(map(filled, parts))} if isinstance(parts, list) else content
