"""SPSS's tables: their figures with SPSS's digits, and their rows and headings."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from drills.formulas.facts import Facts
from drills.formulas.wording import bounded, p_text
from drills.formulas.working_table import Table
from drills.rounding import signed
from drills.software.figures import (
    GAP,
    SOURCES,
    Figures,
    Names,
    coefficient_ids,
    correlation_id,
    first_columns,
    values_of,
)

MODEL_SUMMARY = {
    "R": "r_y_fitted",
    "R Square": "r2",
    "Adjusted R Square": "adj_r2",
    "Std. Error of the Estimate": "rse",
}
# For each heading, the figure of the first model and of the second.
_CHANGE = {
    "R Square Change": ("r2", "r2_change"),
    "F Change": ("f", "f_change"),
    "df1": ("df_model", "added"),
    "df2": ("df_resid", "df_resid"),
    "Sig. F Change": ("p_f", "p_f_change"),
}


def _printed(facts: Facts, ids: Iterable[str]) -> list[Figures]:
    """Three decimals with no leading zero; 0.00002 is 2.000E-5."""

    def text(id: str, value: float) -> str:
        form = facts.graph[id].form
        if form == "count":
            return f"{value:.0f}"
        if form == "p":
            return p_text(value).replace(" ", "")
        if form == "number" and 0 < abs(value) < 1e-4:
            return f"{value:.3E}".replace("E-0", "E-")
        return bounded(value, 3)

    found = values_of(facts, filter(None, ids))
    return [{id: text(id, value) for id, value in own.items()} for own in found]


def regression_figures(facts: Facts, term_of: Sequence[int]) -> list[Figures]:
    rows = [MODEL_SUMMARY.values(), *SOURCES, *coefficient_ids(facts.graph.predictors)]
    return _printed(facts, (id for row in rows for id in row))


def collinearity_figures(facts: Facts, term_of: Sequence[int]) -> list[Figures]:
    predictors = facts.graph.predictors
    rows = [*coefficient_ids(predictors), *map(_collinearity_ids, range(1, predictors + 1))]
    return _printed(facts, (id for row in rows for id in row))


def _collinearity_ids(predictor: int) -> tuple[str, str]:
    return (f"tolerance{predictor}", f"vif{predictor}") if predictor else ("", "")


def _reduced(id: str) -> str:
    return f"{id}_reduced" if id in ("r2", "f") else f"reduced:{id}"


def change_figures(facts: Facts, term_of: Sequence[int]) -> list[Figures]:
    firsts, seconds = zip(*_CHANGE.values(), strict=True)
    without = first_columns(facts, len(term_of) - int(facts["added"].item(0)))
    return [
        {_reduced(id): text for id, text in first.items()} | second
        for first, second in zip(
            _printed(without, [*MODEL_SUMMARY.values(), *firsts]),
            _printed(facts, [*MODEL_SUMMARY.values(), *seconds]),
            strict=True,
        )
    ]


def correlation_figures(facts: Facts, term_of: Sequence[int]) -> list[Figures]:
    predictors = facts.graph.predictors
    found = _printed(facts, ["n"])
    for pair in combinations(range(1, predictors + 2), 2):
        id = correlation_id(*pair, predictors)
        test = Facts({"n": facts["n"], "r": facts[id]})
        for figures, own, p in zip(found, _printed(test, ["r", "p_r"]), test["p_r"], strict=True):
            marks = "**" if p < 0.01 else "*" if p < 0.05 else ""
            figures |= {id: own["r"], _p_id(id): own["p_r"], f"stars:{id}": marks}
    return found


def _p_id(id: str) -> str:
    return "p_r" if id == "r" else f"p:{id}"


def _table(
    headings: Iterable[str], rows: Iterable[Sequence[str]], figures: Figures, caption: str
) -> Table:
    cells = ((name, *(signed(figures[id]) if id else "" for id in ids)) for name, *ids in rows)
    return Table(tuple(headings), tuple(cells), caption=caption)


def _predictors(columns: Sequence[str]) -> str:
    return ", ".join(["(Constant)", *columns])


def _coefficients(
    figures: Figures,
    names: Names,
    headings: Sequence[str] = (),
    more: Callable[[int], Sequence[str]] = lambda _: (),
) -> Table:
    named = zip(("(Constant)", *names.columns), coefficient_ids(len(names.columns)), strict=True)
    rows = [
        (name, own.estimate, own.se, own.beta, own.t, own.p, *more(place))
        for place, (name, own) in enumerate(named)
    ]
    return _table(
        ("", "B", "Std. Error", "Beta", "t", "Sig.", *headings),
        rows,
        figures,
        f"Coefficients (dependent variable: {names.outcome})",
    )


def regression(figures: Figures, names: Names) -> list[Table]:
    sources = zip(("Regression", "Residual", "Total"), SOURCES, strict=True)
    return [
        _table(
            ("Model", *MODEL_SUMMARY),
            [("1", *MODEL_SUMMARY.values())],
            figures,
            f"Model Summary (predictors: {_predictors(names.columns)})",
        ),
        _table(
            ("", "Sum of Squares", "df", "Mean Square", "F", "Sig."),
            [(name, *ids) for name, ids in sources],
            figures,
            "ANOVA",
        ),
        _coefficients(figures, names),
    ]


def collinearity(figures: Figures, names: Names) -> list[Table]:
    return [_coefficients(figures, names, ("Tolerance", "VIF"), _collinearity_ids)]


def change(figures: Figures, names: Names) -> list[Table]:
    firsts, seconds = zip(*_CHANGE.values(), strict=True)
    summary = [("1", *map(_reduced, MODEL_SUMMARY.values())), ("2", *MODEL_SUMMARY.values())]
    earlier, last = names.terms[: -names.last_terms], names.terms[-names.last_terms :]
    return [
        _table(
            ("Model", *MODEL_SUMMARY),
            summary,
            figures,
            f"Model Summary (model 1: {_predictors(earlier)}; model 2 adds {', '.join(last)})",
        ),
        _table(
            ("Model", *_CHANGE),
            [("1", *map(_reduced, firsts)), ("2", *seconds)],
            figures,
            "Change Statistics",
        ),
    ]


def correlations(figures: Figures, names: Names) -> list[Table]:
    variables, predictors = [*names.columns, names.outcome], len(names.columns)

    def cells(row: int, column: int) -> tuple[str, str, str]:
        if row == column:
            return "1", "", figures["n"]
        id = correlation_id(row, column, predictors)
        is_hidden = GAP in (figures[id], figures[_p_id(id)])
        marks = "" if is_hidden else figures.get(f"stars:{id}", "")
        return signed(figures[id]) + marks, figures[_p_id(id)], figures["n"]

    rows = []
    for row, name in enumerate(variables, 1):
        lines = zip(*(cells(row, column + 1) for column in range(len(variables))), strict=True)
        labels = (f"{name}: Pearson Correlation", "Sig. (2-tailed)", "N")
        rows += [(label, *line) for label, line in zip(labels, lines, strict=True)]
    caption = "Correlations (* significant at the 0.05 level, ** at the 0.01 level, 2-tailed)"
    return [Table(("", *variables), tuple(rows), caption=caption)]
