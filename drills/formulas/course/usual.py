"""What is usual in the course: the report, the figures that exercises give, and a sample."""

import numpy as np

from drills.formulas.course.multiple import columns, correlation_ids, slope_ids
from drills.rounding import Array

# In stages, each worked before the next. A model reports those that it has.
REPORT = [
    stage.split()
    for stage in (
        "n mean_x mean_y ss_x ss_y sp",
        "sd_x sd_y cov r slope intercept beta coefficients betas",
        "ss_total r2 ss_model ss_resid df_resid adj_r2 ms_model ms_resid rse f p_f",
        "se_slope se_intercept t_slope t_intercept p_slope p_intercept slope_ci_low slope_ci_high",
        "se_coefficients t_coefficients p_coefficients vifs partial_r t_r p_r r_ci_low r_ci_high",
    )
]
# What the report adds when a figure is given.
REPORT_WITH = {
    "f2": ["power", "n_needed"],
    "target_power": ["n_needed"],
    "r_other": ["z_difference", "p_difference"],
    "mean_1": ["point_biserial", "cohen_d"],
}
# What it adds where the model's terms call for it.
REPORT_OF_TERMS = ("group_means", "turning_point", "percent_change")
MISSED = ("slope", "intercept", "r2", "f")  # a report that lacks one says what it would need
ALWAYS_CHECKED = ("r", "r2")  # figures that make one impossible are refused, whatever is asked


def usual_givens(predictors: int) -> dict[str, list[str]]:
    """What a message may ask for, the likeliest to be at hand first, each kind under one name."""
    names = [*columns(predictors), "y"]
    is_simple = predictors == 1
    kinds = {
        "n": ["n"],
        "the correlations": ["r"] if is_simple else correlation_ids(predictors),
        "the SDs": [f"sd_{name}" for name in names],
        "the means": [f"mean_{name}" for name in names],
        "the slopes": slope_ids(predictors),
    }
    others = ["intercept", "r2", "f", "y_observed"]
    if is_simple:
        others += ["n_0", "n_1", "mean_0", "mean_1", "sd_0", "sd_1", "r_other", "n_other"]
    return kinds | {id: [id] for id in others}


def sample(predictors: int, size: float) -> dict[str, Array]:
    """Data with nothing special about it, but that x has two values, as the groups need."""
    rng, rows = np.random.default_rng(3), 21 + 2 * predictors
    x = np.where(np.arange(rows) % 3, 0.4, 1.7)
    others = [rng.normal(1, 0.6, rows) + 0.3 * x for _ in range(predictors - 1)]
    y = rng.normal(0.9, 0.8, rows) + 0.5 * sum(others, x)
    return {
        id: size * column[None]
        for id, column in zip([*columns(predictors), "y"], [x, *others, y], strict=True)
    }
