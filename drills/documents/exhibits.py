"""The tables and plots that an exercise shows, by name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import repeat
from math import ceil, isfinite

from drills.documents.blocks import Block, Table
from drills.documents.model_plots import model_figures, model_labels
from drills.documents.outputs import OUTPUTS, Results
from drills.documents.software import output_of, with_gaps
from drills.errors import mid_sentence
from drills.exercise import BLANK, Exercise, Variable
from drills.formulas.batches import facts_of
from drills.formulas.dialects import x_named
from drills.formulas.digits import written
from drills.formulas.facts import Facts
from drills.formulas.notation import symbol_of
from drills.formulas.scopes import split_scope, values_of, with_scope
from drills.formulas.terms import names_of
from drills.formulas.typeset import symbol
from drills.plots import PLOTS, figures
from drills.rounding import fixed, keeping, signed, trimmed
from drills.software import FIGURES
from drills.software.exercises import printed_figures, scope_of

TALLEST = 15  # rows; a longer table of data is folded into blocks side by side


def exhibits(
    batch: Sequence[Exercise],
    names: Sequence[str],
    notation: tuple[str, ...],
    *,
    complete: bool = False,
) -> list[list[Block]]:
    """The named blocks for each of a batch. `complete` fills the gaps of output, for a solution."""
    blocks: list[list[Block]] = [[] for _ in batch]
    for name, scope in map(split_scope, names):
        found: Sequence[Sequence[Block]]
        if name in PLOTS and batch[0].models:
            found = [[figure] for figure in model_figures(name, batch, scope)]
        elif name == "given" and batch[0].models:
            found = _given_by_model(batch, notation)
        elif name in PLOTS:
            columns = values_of(batch)
            found = [
                [each]
                for each in figures(
                    name,
                    columns,
                    [each.variables for each in batch],
                    [each.groups for each in batch],
                    picks=[each.picks for each in batch],
                )
            ]
        elif name in FIGURES:
            found = _software(batch, with_scope(name, scope), complete=complete)
        elif name in ("table", "crosstab"):
            found = [[data_table(each) if name == "table" else _crosstab(each)] for each in batch]
        else:
            is_both = "x2" in batch[0].variables and not batch[0].models
            facts = facts_of(batch, "both" if is_both else scope)
            found = [
                [_given(each, facts, student, notation)]
                if name == "given"
                else OUTPUTS[name](
                    _results(_in_scope(each, scope), facts, student, complete, scope)
                )
                for student, each in enumerate(batch)
            ]
        for own, new in zip(blocks, found, strict=True):
            own += new
    return blocks


def _software(batch: Sequence[Exercise], name: str, *, complete: bool) -> list[list[Block]]:
    """From the rows; or as it was printed when the given figures were, with gaps for the rest."""
    if not batch[0].given:
        return list(map(output_of, batch, repeat(name), printed_figures(batch, name)))
    facts, found = facts_of(batch, scope_of(batch[0], name)), []
    for exercise in batch:
        own, figures = _in_scope(exercise, split_scope(name)[1]), exercise.printed.get(name, {})
        if not (complete and figures):
            figures = with_gaps(figures, {id: _as_given(own, facts, id) for id in own.given})
        found.append(output_of(exercise, name, figures))
    return found


def _in_scope(exercise: Exercise, scope: str) -> Exercise:
    """With only one model's given figures, under their plain ids."""
    named = {split_scope(name): value for name, value in exercise.given.items()}
    return replace(
        exercise, given={id: value for (id, own), value in named.items() if own == scope}
    )


def _symbols(exercise: Exercise) -> dict[str, str]:
    return {"x": "x₁" if "x2" in exercise.variables else "x", "x2": "x₂", "y": "y"}


def printed(exercise: Exercise, name: str) -> list[str]:
    """A column as it is printed: a group by its level, and a missing value by its code."""
    variable = exercise.variables.get(name) or Variable(name)

    def cell(value: float) -> str:
        if value == BLANK:
            return "" if variable.missing_code is None else str(variable.missing_code)
        if variable.is_group:
            return variable.levels[int(value)]
        return fixed(value, variable.decimals) if variable.decimals < 15 else repr(value)

    cells = {value: cell(value) for value in set(exercise.data[name])}
    return [cells[value] for value in exercise.data[name]]


def _level(variable: Variable, code: float) -> str:
    return (
        f"{variable.levels[int(code) - (len(variable.levels) > 2)]} ({code:g})"
        if variable.levels
        else trimmed(code)
    )


def data_table(exercise: Exercise) -> Table:
    n, symbols = exercise.rows, _symbols(exercise)
    headings, columns = [exercise.case], [[str(row + 1) for row in range(n)]]
    wanted = exercise.columns or tuple(exercise.data)
    if exercise.groups and "group" in wanted:
        headings.append("Group")
        columns.append([exercise.groups[int(each) - 1] for each in exercise.data["group"]])
    for name, variable in exercise.variables.items():
        if name not in wanted:
            continue
        headings.append(variable.label if exercise.models else f"{variable.label}, {symbols[name]}")
        if variable.is_group:
            columns.append(printed(exercise, name))
        elif variable.levels:
            columns.append([_level(variable, each) for each in exercise.data[name]])
        else:
            columns.append([signed(each) for each in printed(exercise, name)])
    rows = list(zip(*columns, strict=True))
    folds = min(ceil(n / TALLEST), max(9 // len(headings), 1))
    height = ceil(n / folds)
    rows += [("",) * len(headings)] * (folds * height - n)
    return Table(
        tuple(headings * folds), tuple(sum(rows[top::height], ()) for top in range(height))
    )


def _crosstab(exercise: Exercise) -> Table:
    (x, across), (y, down) = ((exercise.variables[name], exercise.data[name]) for name in "xy")
    counts, columns = Counter(zip(across, down, strict=True)), sorted(set(down))
    rows = tuple(
        (_level(x, row), *(str(counts[row, column]) for column in columns))
        for row in sorted(set(across))
    )
    return Table(
        (f"{x.label}, x", *(_level(y, each) for each in columns)),
        rows,
        caption=f"Counts, with {mid_sentence(y.label)} (y) across the top",
    )


def _as_given(exercise: Exercise, facts: Facts, id: str) -> str:
    """Every digit that the key uses, and trailing zeros to match the other figures."""
    value, form = exercise.given[id], facts.graph[id].form
    text = trimmed(value, int(keeping(value, 10, 10)) if form == "p" else 10)
    usual = max(
        (
            len(trimmed(each).partition(".")[2])
            for other, each in exercise.given.items()
            if facts.graph[other].form == "number" and abs(each) >= 0.1  # smaller ones get extra
        ),
        default=2,
    )
    decimals = {"count": 0, "number": usual}.get(form, max(usual, 2))
    return text if len(text.partition(".")[2]) >= decimals else fixed(value, decimals)


def _given_by_model(batch: Sequence[Exercise], notation: tuple[str, ...]) -> list[list[Block]]:
    """A table for each model that has given figures."""
    tables: list[list[Block]] = [[] for _ in batch]
    for scope in dict.fromkeys(split_scope(name)[1] for name in batch[0].given):
        facts, (predictors, outcome) = facts_of(batch, scope), _labels(batch[0], scope)
        symbols = map(x_named, range(1, len(predictors) + 1)) if predictors[1:] else "x"
        key = "; ".join(
            f"{letter} is {mid_sentence(label)}"
            for letter, label in zip([*symbols, "y"], [*predictors, outcome], strict=True)
        )
        for student, exercise in enumerate(batch):
            table = _given(_in_scope(exercise, scope), facts, student, notation)
            tables[student].append(replace(table, caption=key))
    return tables


def _labels(exercise: Exercise, scope: str) -> tuple[list[str], str]:
    """Of a model's columns, and of its outcome."""
    if not exercise.models:
        *predictors, outcome = (variable.label for variable in exercise.variables.values())
        return predictors, outcome
    return model_labels(exercise, scope)


def _given(exercise: Exercise, facts: Facts, student: int, notation: tuple[str, ...]) -> Table:
    rows = tuple(
        (
            names_of(facts, id)[student],
            symbol(symbol_of(facts.graph, id, notation)),
            signed(_as_given(exercise, facts, id)),
        )
        for id in exercise.given
        if id != "predictors"
    )
    key = "; ".join(
        f"{_symbols(exercise).get(name)} is {mid_sentence(each.label)}"
        for name, each in exercise.variables.items()
    )
    return Table(("Figure", "Symbol", "Value"), rows, caption=key, has_symbols=True)


def _results(exercise: Exercise, facts: Facts, student: int, complete: bool, scope: str) -> Results:
    def value(id: str) -> float | None:
        at_hand = id in facts if complete or facts.has_data else id in exercise.given
        return found if at_hand and isfinite(found := float(facts[id][student, 0])) else None

    def text(id: str, value: float) -> str:
        if id in exercise.given:
            return _as_given(exercise, facts, id)
        return fixed(value, 2) if id.startswith("r_") else written(facts[id][student])[0]

    return Results(facts.graph, value, text, *_labels(exercise, scope))
