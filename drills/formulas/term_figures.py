"""The ids of what can be asked of one column of a model, such as its b, its t or its VIF."""

from functools import lru_cache

from drills.formulas.course.multiple import r_id

# Each figure's id among several predictors, and for the only one.
FIGURES = {
    "b": ("b{j}", "slope"),
    "se": ("se_b{j}", "se_slope"),
    "t": ("t_b{j}", "t_slope"),
    "p": ("p_b{j}", "p_slope"),
    "beta": ("beta{j}", "beta"),
    "ci": ("b{j}_ci", "slope_ci"),
    "ci_low": ("b{j}_ci_low", "slope_ci_low"),
    "ci_high": ("b{j}_ci_high", "slope_ci_high"),
    "apa_t": ("apa_b{j}", "apa_t"),
    "r": ("{r}", "r"),
    "mean": ("mean_x{later}", "mean_x"),
    "sd": ("sd_x{later}", "sd_x"),
    "percent_change": ("percent_change{j}", "percent_change"),
    "growth_factor": ("growth_factor{j}", "growth_factor"),
    "vif": ("vif{j}", ""),
    "tolerance": ("tolerance{j}", ""),
    "r2_others": ("r2_others{j}", ""),
    "partial_r": ("partial_r{later}", ""),
    "semipartial_r": ("semipartial_r{later}", ""),
}
OF_INTERCEPT = {"b": "intercept", "se": "se_intercept", "t": "t_intercept", "p": "p_intercept"}


def figure_id(figure: str, column: int, predictors: int) -> str:
    """The 't' of column 2 is t_b2, and of column 0, t_intercept. "" if there is no such figure."""
    if not column:
        return OF_INTERCEPT.get(figure, "")
    several, alone = FIGURES[figure]
    later = column if column > 1 else ""
    return several.format(j=column, later=later, r=r_id("y", column)) if predictors > 1 else alone


@lru_cache(64)
def figures_by_id(predictors: int) -> dict[str, tuple[str, int]]:
    """The other way: t_b2 is ('t', 2)."""
    return {
        id: (figure, column)
        for figure in FIGURES
        for column in range(predictors + 1)
        if (id := figure_id(figure, column, predictors))
    }
