"""An author's maths, in a small part of LaTeX, printed in any dialect. It is parsed, never run."""

import re
import unicodedata
from functools import lru_cache

from drills import limits
from drills.formulas.dialects import BAR, HAT, TEXT, Dialect

MOST_DEPTH = 12
ACCENTS = {"hat": HAT, "widehat": HAT, "bar": BAR, "overline": BAR}
UPRIGHT = ("text", "mathrm", "operatorname")
# The commands that braces follow, and how many pairs.
ARGUMENTS = {"frac": 2, "dfrac": 2, "sqrt": 1, **dict.fromkeys([*ACCENTS, *UPRIGHT], 1)}

_GREEK = (
    "alpha beta gamma delta epsilon eta theta kappa lambda mu nu pi rho sigma tau phi chi omega"
)
_LETTERS = dict(zip(_GREEK.split(), "αβγδεηθκλμνπρστφχω", strict=True))
_LETTERS |= {"varepsilon": "ε", "Delta": "Δ", "Phi": "Φ"}
_SIGNS = {
    "times": "×", "cdot": "·", "approx": "≈", "pm": "±", "div": "÷", "sum": "Σ", "Sigma": "Σ",
    "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "lt": "<", "gt": ">",
    "sim": "∼", "infty": "∞", "dots": "…", "ldots": "…", "mid": "|", "%": "%",
}  # fmt: skip
_FUNCTIONS = ("ln", "log", "exp", "min", "max", "tanh")
_SPACED = "±÷≤≥≠<>∼"
_TOKEN = re.compile(
    rf"\\(?:{'|'.join(UPRIGHT)}) ?\{{[^{{}}]*\}}|\\[a-zA-Z]+|\\."
    r"|[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]*\.?[0-9]+"
    rf"|[^\W\d_]{{2,}}(?: [^\W\d_]{{2,}})+|[^\W\d_]+[{BAR}{HAT}]?|\S"
)
_UNSEEN = (r"\left", r"\right", r"\,", r"\;", r"\!", "\\ ", r"\quad")


class _NotMathsError(ValueError):
    pass


@lru_cache(2048)
def typeset_latex(source: str, dialect: Dialect = TEXT) -> str | None:
    r"""'\hat{y} = b_0 + b_1 x' is 'ŷ = b₀ + b₁x'. None if it is not within this part of LaTeX."""
    if len(source) > limits.FORMULA_CHARACTERS or not source.isprintable():
        return None
    source = re.sub("[ȳŷẑ]", lambda letter: unicodedata.normalize("NFD", letter[0]), source)
    tokens = _TOKEN.findall(source.replace("²", "^2"))
    try:
        return _Parser([it for it in tokens if it not in _UNSEEN], dialect).row(until="", depth=0)
    except (_NotMathsError, IndexError):
        return None


class _Parser:
    def __init__(self, tokens: list[str], dialect: Dialect) -> None:
        self.ahead, self.out = ["", *reversed(tokens)], dialect  # the next token is the last

    def row(self, *, until: str, depth: int) -> str:
        pieces, after_sign = [], True
        while self.ahead[-1] != until:
            token = self.ahead[-1]
            if token in ("-", "−") and after_sign:
                self.ahead.pop()
                pieces.append(self.out.negative(self.scripted(depth)))
                after_sign = False
            else:
                pieces.append(self.scripted(depth))
                after_sign = _SIGNS.get(token[1:], token) in [*"+-−*×·=≈,[", *_SPACED]
        self.ahead.pop()
        if not pieces:
            raise _NotMathsError
        return self.out.row(*pieces)

    def scripted(self, depth: int) -> str:
        piece = self.atom(depth + 1)
        while self.ahead[-1] in ("_", "^"):
            if self.ahead.pop() == "_":
                piece = self.out.subscript(piece, self.name())
            else:
                piece = self.out.power(piece, self.argument(depth + 1))
            depth += 1
            if depth > MOST_DEPTH:
                raise _NotMathsError
        return piece

    def argument(self, depth: int) -> str:
        """On one line, an argument of several terms needs brackets."""
        piece = self.atom(depth + 1)
        is_loose = not self.out.stacks_fractions and " " in piece
        return self.out.brackets(piece) if is_loose else piece

    def name(self) -> str:
        """The letters and digits of a subscript, or those under an accent."""
        tokens = [self.ahead.pop()]
        if tokens == ["{"]:
            tokens = list(iter(self.ahead.pop, "}"))
        name = "".join(_LETTERS.get(it[1:]) or _upright(it) or it for it in tokens)
        if not re.fullmatch(r"[^\W_](?:[^\W_]|[,.·])*", name):
            raise _NotMathsError
        return name

    def atom(self, depth: int) -> str:
        token, out = self.ahead.pop(), self.out
        if depth > MOST_DEPTH or token in ("", "}", ")", "_", "^"):
            raise _NotMathsError
        if token == "{":
            return self.row(until="}", depth=depth)
        if token == "(":
            return out.brackets(self.row(until=")", depth=depth))
        if token[0] == "\\":
            return self.command(token, depth)
        if token[-1] in "0123456789":
            return out.number(token.replace(",", ""))
        if not token[0].isalpha():
            return self.sign({"-": "−", "*": "×"}.get(token, token))
        if token[-1] in (BAR, HAT):
            return out.letters(token[:-1], token[-1])
        return out.words(token) if " " in token else out.letters(token)

    def command(self, token: str, depth: int) -> str:
        name, out = token[1:], self.out
        if words := _upright(token):
            return out.words(words)
        if name in ("frac", "dfrac"):
            return out.fraction(self.argument(depth), self.argument(depth))
        if name == "sqrt":
            return out.root(self.argument(depth))
        if name in ACCENTS:
            return out.letters(self.name(), ACCENTS[name])
        if name in _FUNCTIONS:
            return out.words(name if self.ahead[-1] in ("(", "_") else f"{name} ")
        if name in _LETTERS:
            return out.letters(_LETTERS[name])
        if name in _SIGNS:
            return self.sign(_SIGNS[name])
        raise _NotMathsError

    def sign(self, sign: str) -> str:
        if sign in _SPACED:
            return self.out.words(f" {sign} ")
        return self.out.words(f"{sign} ") if sign in ",:;" else self.out.sign(sign)


def _upright(token: str) -> str:
    r"""The words of '\text{crit}'; '' for any other token."""
    return token.partition("{")[2][:-1]
