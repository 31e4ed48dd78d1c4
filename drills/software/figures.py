"""What the outputs of R and SPSS have in common: a model's names, and the ids of its figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from drills.formulas.course.multiple import columns, r_id
from drills.formulas.facts import Facts
from drills.formulas.term_figures import figure_id

# Each figure of one output, as it is printed. Most keys are ids of quantities. The others, such
# as "residuals:Min", have a colon; no question can ask for those.
Figures = dict[str, str]

GAP = "?"  # a figure that the student must find

# The rows of an ANOVA table: SS, df, MS, F and p.
SOURCES = (
    ("ss_model", "df_model", "ms_model", "f", "p_f"),
    ("ss_resid", "df_resid", "ms_resid", "", ""),
    ("ss_total", "df_total", "", "", ""),
)


@dataclass(frozen=True)
class Names:
    """Of a model, as the software shows them."""

    outcome: str
    columns: Sequence[str]  # "age", "groupb", "groupc"
    terms: Sequence[str]  # "age", "group"
    last_terms: int = 1  # how many of them were added last
    data: str = "d"  # the data frame
    missing: int = 0  # rows that were left out


class Coefficient(NamedTuple):
    """The ids of one row of a table of coefficients."""

    estimate: str
    se: str
    t: str
    p: str
    beta: str


def coefficient_ids(predictors: int) -> list[Coefficient]:
    """The intercept's first."""
    figures = ("b", "se", "t", "p", "beta")
    return [
        Coefficient(*(figure_id(figure, column, predictors) for figure in figures))
        for column in range(predictors + 1)
    ]


def correlation_id(first: int, second: int, predictors: int) -> str:
    """Between two of the variables x₁, x₂, …, y, which are counted from 1."""
    low, high = sorted((first, second))
    if predictors == 1:
        return "r"
    return r_id("y", low) if high > predictors else r_id(low, high)


def values_of(facts: Facts, ids: Iterable[str]) -> list[dict[str, float]]:
    """For each student."""
    by_id = {id: facts[id][:, 0].tolist() for id in ids}
    return [dict(zip(by_id, own, strict=True)) for own in zip(*by_id.values(), strict=True)]


def first_columns(facts: Facts, count: int) -> Facts:
    """The model with only its first columns."""
    return Facts({id: facts[id] for id in (*columns(count), "y")})
