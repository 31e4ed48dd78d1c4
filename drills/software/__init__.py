"""Results as R and SPSS print them: first each figure's digits, and then the layout."""

from collections.abc import Callable, Sequence

from drills.formulas.facts import Facts
from drills.formulas.working_table import Table
from drills.software import r_figures, r_text, spss
from drills.software.figures import GAP, Figures, Names

__all__ = ["FIGURES", "GAP", "R_TEXT", "SPSS_TABLES", "Figures", "Names", "figures_of"]

FIGURES: dict[str, Callable[[Facts, Sequence[int]], list[Figures]]] = {
    "r-output": r_figures.summary_lm,
    "r-cor-test": r_figures.cor_test,
    "r-anova": r_figures.anova,
    "r-comparison": r_figures.comparison,
    "r-correlations": r_figures.correlations,
    "spss-output": spss.regression_figures,
    "spss-collinearity": spss.collinearity_figures,
    "spss-change": spss.change_figures,
    "spss-correlations": spss.correlation_figures,
}
R_TEXT: dict[str, Callable[[Figures, Names, int], str]] = {
    "r-output": r_text.summary_lm,
    "r-cor-test": r_text.cor_test,
    "r-anova": r_text.anova,
    "r-comparison": r_text.comparison,
    "r-correlations": r_text.correlations,
}
SPSS_TABLES: dict[str, Callable[[Figures, Names], list[Table]]] = {
    "spss-output": spss.regression,
    "spss-collinearity": spss.collinearity,
    "spss-change": spss.change,
    "spss-correlations": spss.correlations,
}


def figures_of(output: str, facts: Facts, term_of: Sequence[int] = ()) -> list[Figures]:
    """For each student of a batch. `term_of` is the place of each column's term, if not its own."""
    facts = facts if output == "r-cor-test" else facts.two_sided
    return FIGURES[output](facts, term_of or range(facts.graph.predictors))
