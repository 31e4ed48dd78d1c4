"""A problem's named models, and the ids of the coefficients that authors call by their terms."""

import re
from collections.abc import Mapping
from typing import Any

from drills.bank.cases import in_every_text
from drills.errors import DrillsError, check_among, did_you_mean, listed
from drills.exercise import ModelTerms, Variable
from drills.formulas.course.multiple import columns as column_ids
from drills.formulas.graph import graph_for
from drills.formulas.scopes import column_terms, design_of, renamed, variables_of, with_scope
from drills.formulas.term_figures import FIGURES, figure_id

_SCOPED = re.compile(r"\b(\w+)\[(\w+)(?::([^\[\]]+))?\]")
_IN_A_ROW = re.compile(r"(?<![\w.@])([A-Za-z]\w*)@(\w+)(?![\w@\[]|\.\w)")


def parsed_models(
    formulas: Mapping[str, str], variables: Mapping[str, Variable]
) -> dict[str, ModelTerms]:
    """'y ~ a + b' has the terms a and b; and 'base + c + d' adds a block to the model `base`."""
    models: dict[str, ModelTerms] = {}
    for name, formula in formulas.items():
        try:
            models[name] = _parsed(formula, models)
            _check(models[name], variables)
        except DrillsError as error:
            raise DrillsError(f"in '{name}', {error}") from None
    return models


def _parsed(formula: str, earlier: Mapping[str, ModelTerms]) -> ModelTerms:
    y, tilde, right = formula.rpartition("~")
    first, *others = _terms(right)
    if tilde:
        return ModelTerms(y.strip(), (first, *others))
    if first not in earlier or not others:
        raise DrillsError("write 'outcome ~ term + term', or 'an earlier model + term'.")
    return ModelTerms(earlier[first].y, (*earlier[first].x, *others), added=len(others))


def _terms(text: str) -> list[str]:
    """Split at each + that is outside brackets."""
    terms, depth = [""], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if character == "-" and not depth:
            raise DrillsError("put a difference in brackets, as in (age - 40).")
        if character == "+" and not depth:
            terms.append("")
        else:
            terms[-1] += character
    return [term.strip() for term in terms]


def _check(model: ModelTerms, variables: Mapping[str, Variable]) -> None:
    check_among(variables_of(model.y, *model.x), variables, "variable")
    design_of(model, variables)


def with_plain_ids(
    content: Any, models: Mapping[str, ModelTerms], variables: Mapping[str, Variable]
) -> Any:
    """With b[full: age] as b2[full] in every text, and age@row as x2_in@row[full].

    The first model needs no scope.
    """

    def in_a_row(match: re.Match[str]) -> str:
        id, row = match.groups()
        if id not in variables or graph_for(1).get(match[0]):
            return match[0]
        for place, (scope, model) in enumerate(models.items()):
            columns = [*_column_names(model, variables), model.y]
            if id in columns:
                column = [*column_ids(len(columns) - 1), "y"][columns.index(id)]
                return with_scope(f"{column}_in@{row}", scope if place else "")
        raise DrillsError(f"'{match[0]}' needs a model that has '{id}' as a number by itself.")

    def plain(match: re.Match[str]) -> str:
        id, scope, term = match.groups()
        if scope not in models:
            if term and id in FIGURES:
                raise DrillsError(f"there is no model '{scope}'.{did_you_mean(scope, models)}")
            return match[0]
        if term:
            try:
                id = _id_of(id, term, models[scope], variables)
            except DrillsError as error:
                raise DrillsError(f"in {match[0]}, {error}") from None
        if scope != next(iter(models)):
            return with_scope(id, scope)
        is_printed = match.string[: match.start()].endswith("{")
        return "(n)" if id == "n" and is_printed else id  # a bare {n} counts incomplete rows too

    return in_every_text(content, lambda text: _IN_A_ROW.sub(in_a_row, _SCOPED.sub(plain, text)))


def _id_of(figure: str, term: str, model: ModelTerms, variables: Mapping[str, Variable]) -> str:
    """'t' of 'school=2' is t_b3, if the indicator of level 2 is the third column."""
    if figure not in FIGURES:
        raise DrillsError(f"a term has no '{figure}'. It has {listed(FIGURES)}.")
    names = _column_names(model, variables)
    if _factors(term) not in map(_factors, names):
        raise DrillsError(f"that model has no column '{term.strip()}'. It has {listed(names)}.")
    j = list(map(_factors, names)).index(_factors(term)) + 1
    if not (id := figure_id(figure, j, len(names))):
        raise DrillsError(f"'{figure}' is for a model with several predictors.")
    return id


def _column_names(model: ModelTerms, variables: Mapping[str, Variable]) -> list[str]:
    """Each column's term. A group of three or more says which level: 'age*school=2'."""
    return [
        renamed(
            term,
            {
                id: f"{id}={level}"
                for id, level in levels.items()
                if (len(variables[id].levels), level) != (2, 1)
            },
        )
        for term, levels in column_terms(model, variables)
    ]


def _factors(term: str) -> list[str]:
    """a*b is the same column as b * a."""
    return sorted("".join(term.split()).split("*"))
