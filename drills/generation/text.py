"""The values of a problem's formulas for a batch of drafts, and its text with them filled in."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from drills.bank.checking import RANGE_ENDS
from drills.bank.placeholders import Either, Piece, Symbol, Value, Word, pieces, story_words
from drills.bank.variables import variable_word
from drills.errors import DrillsError
from drills.formulas.arithmetic import evaluate
from drills.formulas.batches import facts_of
from drills.formulas.dialects import grouped
from drills.formulas.expression import parse
from drills.formulas.notation import symbol_of
from drills.formulas.scopes import split_scope
from drills.formulas.typeset import symbol
from drills.formulas.wording import bounded, equation, p_clause
from drills.generation.random_data import Draft
from drills.rounding import Array, fixed, keeping, signed, trimmed


def _range_of_y(draft: Draft) -> Sequence[float]:
    return (draft.story and draft.story.y.range) or (-np.inf, np.inf)


class Figures:
    def __init__(self, drafts: Sequence[Draft], notation: tuple[str, ...]) -> None:
        self.drafts, self.notation = drafts, notation
        self.batch = [each.exercise for each in drafts]
        self.facts = cache(lambda scope: facts_of(self.batch, scope))
        self.values = cache(self._values)
        self._words: dict[int, dict[str, str]] = {}

    def _values(self, formula: str) -> list[float]:
        values = np.asarray(evaluate(parse(formula), self._named), dtype=float)
        if values.shape[-1:] > (1,):
            raise DrillsError(f"'{formula}' is a whole column, where one number is needed.")
        result: list[float] = np.broadcast_to(values, (len(self.batch), 1))[:, 0].tolist()
        return result

    def _named(self, name: str) -> Array:
        id, scope = split_scope(name)
        if id in (is_case := self.drafts[0].share.problem.is_case):
            return np.full((len(self.batch), 1), is_case[id])
        if id in RANGE_ENDS:
            return np.array([[_range_of_y(draft)[RANGE_ENDS.index(id)]] for draft in self.drafts])
        if scope not in self.batch[0].picks:
            return self.facts(scope)[id]
        groups = self.facts("")[scope]
        numbers = np.unique(groups)
        return np.select(
            [groups == each for each in numbers],
            [self.facts(trimmed(each))[id] for each in numbers],
        )

    def text(self, template: str, student: int) -> str:
        return self.filled(template, student).strip()

    def filled(self, template: str, student: int) -> str:
        return "".join([self._piece(piece, student) for piece in pieces(template)])

    def _piece(self, piece: Piece, student: int) -> str:
        match piece:
            case Word(name, capital):
                word = self._word(name, student)
                return word[:1].upper() + word[1:] if capital else word
            case Symbol(id):
                return symbol(symbol_of(self.facts("").graph, id, self.notation))
            case Either(condition, yes, no):
                return yes if self.values(condition)[student] > 0 else no
            case Value(name) if named := variable_word(self.drafts[student].story, name):
                return named
            case Value(formula, style):
                text = signed(self._number(formula, style, student))
                return text if formula.startswith("df") else grouped(text)  # F(2, 12000)
        return piece

    def _word(self, name: str, student: int) -> str:
        story, groups = self.drafts[student].story, self.batch[student].groups
        if name == "equation":
            return equation(
                self.values("intercept")[student],
                [self.values("slope")[student]],
                max(2, self._decimals("slope", student)),
            )
        if name.startswith("group") and int(name[-1]) <= len(groups):
            return groups[int(name[-1]) - 1]
        if story is None or name.startswith("group"):
            raise DrillsError(f"this problem has nothing to put for {{{name}}}.")
        if name.startswith("story"):
            return self.text(story.text2 or story.text if name == "story2" else story.text, student)
        if id(story) not in self._words:
            self._words[id(story)] = story_words(story)
        return self._words[id(story)][name]

    def _decimals(self, id: str, student: int) -> int:
        """Those that a figure was given or picked with."""
        exercise = self.batch[student]
        value = exercise.given.get(id, exercise.picks.get(id))
        return len(trimmed(value).partition(".")[2]) if value is not None else 2

    def _number(self, formula: str, style: str, student: int) -> str:
        exercise = self.batch[student]
        if (
            formula == "n" and exercise.data
        ):  # a story may say it, even if it is not among the givens
            return str(exercise.rows // (4 if len(exercise.groups) == 4 else 1))
        if not np.isfinite(value := self.values(formula)[student]):
            raise DrillsError(f"{{{formula}}} has no value for some data. Add a `require`.")
        if style == "p":
            return p_clause(value)
        if style == "apa":
            return bounded(value)
        if style:
            return (
                fixed(100 * value, int(style[1:] or 0)) + "%"
                if style[0] == "%"
                else fixed(value, int(style))
            )
        if formula in exercise.picks or (value == round(value) and formula not in exercise.given):
            return trimmed(value)
        quantity = self.facts("").graph.get(formula)
        if quantity and (quantity.form == "count" or (quantity.by_row and quantity.is_exact)):
            return trimmed(value)
        return fixed(
            value, max(self._decimals(formula, student), min(int(keeping(value, 2, 1)), 6))
        )
