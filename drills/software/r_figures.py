"""The figures of each of R's outputs, with the digits that R 4 gives them.

Each function takes a batch's facts from their rows, and for each column the place of its term.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from drills.formulas.facts import Facts
from drills.software import r_numbers as r
from drills.software.figures import (
    Figures,
    coefficient_ids,
    correlation_id,
    first_columns,
    values_of,
)

QUARTILES = ("Min", "1Q", "Median", "3Q", "Max")
FEW_DF = 5  # up to this many, R lists the residuals themselves


def _named(ids: Iterable[str], texts: Iterable[str]) -> Figures:
    return dict(zip(ids, texts, strict=True))


def _counts(values: dict[str, float], *ids: str) -> Figures:
    return {id: f"{values[id]:.0f}" for id in ids}


def summary_lm(facts: Facts, term_of: Sequence[int]) -> list[Figures]:
    estimates, ses, ts, ps, _ = zip(*coefficient_ids(facts.graph.predictors), strict=True)
    overall = ("rse", "df_resid", "df_model", "r2", "adj_r2", "f", "p_f")
    quartiles = np.quantile(facts["residuals"], [0, 0.25, 0.5, 0.75, 1], axis=-1).T.tolist()
    found = []
    for student, own in enumerate(values_of(facts, (*estimates, *ses, *ts, *ps, *overall))):
        if own["df_resid"] > FEW_DF:
            residuals = dict(zip(QUARTILES, r.zapped(quartiles[student], 5), strict=True))
        else:
            residuals = {str(i): it for i, it in enumerate(facts["residuals"][student].tolist(), 1)}
        found.append(
            _named((f"residuals:{it}" for it in residuals), r.together([*residuals.values()], 4))
            | _named(estimates + ses, r.estimates([own[id] for id in estimates + ses], 4))
            | _named(ts, r.statistics([own[id] for id in ts], 4))
            | _named(ps, r.p_values([own[id] for id in ps], 3))
            | {f"stars:{id}": r.stars(own[id]) for id in ps}
            | _counts(own, "df_resid", "df_model")
            | {id: f"{own[id]:5.4g}".strip() for id in ("r2", "adj_r2", "f")}
            | {"rse": r.alone(float(f"{own['rse']:.4g}"), 7), "p_f": r.p_values([own["p_f"]], 4)[0]}
        )
    return found


def cor_test(facts: Facts, term_of: Sequence[int]) -> list[Figures]:
    """A one-sided test has a one-sided interval, whose other end is −1 or 1."""
    side = facts.graph.alternative
    level = facts["level"]
    interval = Facts({"n": facts["n"], "r": facts["r"], "level": 2 * level - 1 if side else level})
    found = []
    for own, ends in zip(
        values_of(facts, ("r", "t_r", "df_resid", "p_r", "level")),
        values_of(interval, ("r_ci_low", "r_ci_high")),
        strict=True,
    ):
        low, high = ends["r_ci_low"] if side >= 0 else -1, ends["r_ci_high"] if side <= 0 else 1
        found.append(
            _named(("low:", "high:") if side else ends, r.together([low, high], 7))
            | _counts(own, "df_resid")
            | {"r": r.alone(own["r"], 7), "t_r": r.alone(own["t_r"], 5)}
            | {"p_r": r.p_values([own["p_r"]], 4)[0], "level:": r.alone(100 * own["level"], 7)}
            | {"side:": {0: "not equal to", 1: "greater than", -1: "less than"}[int(side)]}
        )
    return found


def term_ids(term: int, terms: int) -> tuple[str, ...]:
    """Of a row of anova(): df, SS, MS, F and p. A model's only term has the model's own."""
    if terms == 1:
        return "df_model", "ss_model", "ms_model", "f", "p_f"
    return tuple(f"term{term}:{figure}" for figure in ("df", "ss", "ms", "f", "p"))


def anova(facts: Facts, term_of: Sequence[int]) -> list[Figures]:
    """Each term's sum of squares is what it adds to the terms before it."""
    terms = max(term_of) + 1
    known = {id: facts[id] for id in ("df_resid", "ss_resid", "ms_resid")}
    explained = np.zeros_like(facts["ss_model"])
    for term in range(terms):
        before = explained
        explained = first_columns(facts, sum(it <= term for it in term_of))["ss_model"]
        added = {"ss_model": explained - before, "df_model": np.full(1, term_of.count(term))}
        alone = Facts(added | {id: known[id] for id in ("df_resid", "ms_resid")})
        known |= dict(zip(term_ids(term, terms), (alone[id] for id in term_ids(0, 1)), strict=True))
    dfs, sums, means, fs, ps = zip(*(term_ids(term, terms) for term in range(terms)), strict=True)
    found = []
    for student in range(facts.size):
        own = {id: values.item(student) for id, values in known.items()}
        found.append(
            _counts(own, *dfs, "df_resid")
            | _sums(own, *sums, "ss_resid")
            | _sums(own, *means, "ms_resid")
            | _tests(own, fs, ps)
        )
    return found


def _sums(values: dict[str, float], *ids: str) -> Figures:
    return _named(ids, r.together(r.zapped([values[id] for id in ids], 5), 5))


def _tests(values: dict[str, float], fs: Sequence[str], ps: Sequence[str]) -> Figures:
    return (
        _named(fs, r.statistics([values[id] for id in fs], 5))
        | _named(ps, r.p_values([values[id] for id in ps], 4))
        | {f"stars:{id}": r.stars(values[id]) for id in ps}
    )


def comparison(facts: Facts, term_of: Sequence[int]) -> list[Figures]:
    """Of the model without the columns that were added last, and with them."""
    ids = ("df_resid", "ss_resid", "ss_resid_reduced", "added", "f_change", "p_f_change")
    found = []
    for own in values_of(facts, ids):
        own["reduced:df"] = own["df_resid"] + own["added"]
        own["ss_change"] = own["ss_resid_reduced"] - own["ss_resid"]
        found.append(
            _counts(own, "reduced:df", "df_resid", "added")
            | _sums(own, "ss_resid_reduced", "ss_resid")
            | _sums(own, "ss_change")
            | _tests(own, ["f_change"], ["p_f_change"])
        )
    return found


def correlations(facts: Facts, term_of: Sequence[int]) -> list[Figures]:
    """R gives each column of a matrix its own decimals, so a cell's key is 'row:column' too."""
    predictors = facts.graph.predictors
    places = range(1, predictors + 2)
    ids = {pair: correlation_id(*pair, predictors) for pair in combinations(places, 2)}
    found = []
    for own in values_of(facts, ids.values()):
        figures: Figures = {}
        for column in places:
            values = [
                1 if row == column else own[correlation_id(row, column, predictors)]
                for row in places
            ]
            figures |= _named((f"{row}:{column}" for row in places), r.together(values, 7))
        found.append(figures | {id: figures[f"{i}:{j}"] for (i, j), id in ids.items()})
    return found
