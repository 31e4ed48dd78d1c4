"""The textbook's routes to each quantity, with ` | ` between them.

`at` and `at2` stand for the point asked about. Software is needed only for `power` and
`df_needed`, and for the tail areas and critical values that a table also gives.
"""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache

from study.functions import FUNCTIONS
from study.sheets import COUNTS

Own = tuple[tuple[str, str], ...]  # a model's own routes, by quantity

UNLESS_GIVEN = {
    "predictors": 1.0,
    "added": 1.0,
    "alpha": 0.05,
    "target_power": 0.8,
    "alternative": 0.0,
}
AT_A_POINT = {
    *("at", "at2", "z_x", "z_y", "x_in", "y_in", "predict", "predict_z", "residual"),
    *("residual_at", "leverage_at", "se_mean", "se_new", "mean_margin", "pi_margin", "mean_ci_low"),
    *("mean_ci_high", "pi_low", "pi_high", "t_slope_vs", "z_rho", "z_null"),
    *("fitted_in", "leverage", "std_residual", "cook", "simple_slope", "simple_intercept"),
    *("moderator_slope", "curve_slope", "predict_back", "change_for_percent"),
    "percent_change_for",
}
LONGEST_DETOUR = 2  # from summary figures, in steps beyond the shortest route


def _describing(v: str) -> dict[str, str]:
    return {
        f"sum_{v}": f"sum({v})",
        f"sum_{v}{v}": f"sum({v}^2)",
        f"mean_{v}": f"sum_{v} / n",
        f"d{v}": f"{v} - mean_{v}",
        f"z{v}": f"d{v} / sd_{v}",
        f"z_{v}": f"(at - mean_{v}) / sd_{v}",
        f"{v}_in": f"cell({v}, at)",
        f"ss_{v}": f"sum(d{v}^2) | sum_{v}{v} - sum_{v}^2 / n | sum_{v}{v} - n * mean_{v}^2",
        f"var_{v}": f"ss_{v} / (n - 1)",
        f"sd_{v}": f"sqrt(var_{v}) | sqrt(ss_{v} / (n - 1))",
        f"raw_{v}": f"n * sum_{v}{v} - sum_{v}^2",
        f"rank_{v}": f"ranks({v})",
        f"d_rank_{v}": f"rank_{v} - (n + 1) / 2",
    }


CORRELATION = {
    "sum_xy": "sum(x * y)",
    "raw_xy": "n * sum_xy - sum_x * sum_y",
    "sp": "sum(dx * dy) | sum_xy - sum_x * sum_y / n | sum_xy - n * mean_x * mean_y",
    "cov": "sp / (n - 1)",
    "r": "sp / sqrt(ss_x * ss_y) | sp / (sqrt(ss_x) * sqrt(ss_y)) | cov / (sd_x * sd_y)"
    " | sp / ((n - 1) * sd_x * sd_y) | sum(zx * zy) / (n - 1) | raw_xy / sqrt(raw_x * raw_y)",
    "se_r": "sqrt((1 - r^2) / df_resid)",
    "t_r": "r * sqrt(df_resid) / sqrt(1 - r^2) | r * sqrt(df_resid / (1 - r^2))"
    " | r / sqrt((1 - r^2) / df_resid)",
    "p_r": "t_p(t_r, df_resid, alternative)",
    "t_critical": "critical_t(alpha, df_resid, alternative)"
    " | critical_t_table(alpha, df_resid, alternative)",
    "z_critical": "z_cut(alpha) | z_table(alpha)",
    "r_critical": "t_critical / sqrt(t_critical^2 + df_resid)"
    " | sqrt(t_critical^2 / (t_critical^2 + df_resid))",
}
FISHER = {
    "fisher_z": "atanh(r) | ln((1 + r) / (1 - r)) / 2",
    "z_null": "atanh(at) | ln((1 + at) / (1 - at)) / 2",
    "z_other": "atanh(r_other) | ln((1 + r_other) / (1 - r_other)) / 2",
    "se_z": "1 / sqrt(n - 3) | sqrt(1 / (n - 3))",
    "z_margin": "z_critical * se_z",
    "z_low": "fisher_z - z_margin",
    "z_high": "fisher_z + z_margin",
    "r_ci_low": "tanh(z_low) | (exp(2 * z_low) - 1) / (exp(2 * z_low) + 1)",
    "r_ci_high": "tanh(z_high) | (exp(2 * z_high) - 1) / (exp(2 * z_high) + 1)",
    "z_rho": "(fisher_z - z_null) / se_z | (fisher_z - z_null) * sqrt(n - 3)",
    "se_difference": "sqrt(1 / (n - 3) + 1 / (n_other - 3))",
    "z_difference": "(fisher_z - z_other) / se_difference",
}
LINE = {
    "slope": "sp / ss_x | cov / var_x | cov / sd_x^2 | r * sd_y / sd_x | r * (sd_y / sd_x)"
    " | raw_xy / raw_x",
    "intercept": "mean_y - slope * mean_x | (sum_y - slope * sum_x) / n",
    "slope_origin": "sum_xy / sum_xx",
    "slope_x_on_y": "sp / ss_y | r * sd_x / sd_y | r * (sd_x / sd_y)",
    "beta": "slope * sd_x / sd_y | slope * (sd_x / sd_y)",
    "change_per_sd": "beta * sd_y | slope * sd_x",
    "predict_z": "r * z_x",
    "predict": "intercept + slope * at | mean_y + slope * (at - mean_x)"
    " | mean_y + r * ((at - mean_x) / sd_x) * sd_y | mean_y + predict_z * sd_y"
    " | intercept + b1 * at + b2 * at2",
    "fitted": "intercept + slope * x",
    "residuals": "y - fitted",
    "residual": "y_in - cell(fitted, at) | y_in - fitted_in",
    "residual_at": "y_observed - predict",
}
FIT = {
    "ss_total": "ss_y",
    "ss_model": "sum((fitted - mean_y)^2) | slope * sp | slope^2 * ss_x | sp^2 / ss_x"
    " | r2 * ss_total | ss_total - ss_resid",
    "ss_resid": "sum(residuals^2) | ss_total - ss_model | (1 - r2) * ss_total"
    " | sum_yy - intercept * sum_y - slope * sum_xy",
    "r2": "r^2 | ss_model / ss_total | 1 - ss_resid / ss_total | sp^2 / (ss_x * ss_y)"
    " | beta1 * r_y1 + beta2 * r_y2 | (r_y1^2 + r_y2^2 - 2 * r_y1 * r_y2 * r_12) / (1 - r_12^2)",
    "adj_r2": "1 - (1 - r2) * (n - 1) / df_resid | 1 - (1 - r2) * ((n - 1) / df_resid)"
    " | r2 - (1 - r2) * predictors / df_resid",
    "r_y_fitted": "abs(r) | sqrt(r2)",
    "r_y_resid": "sqrt(1 - r2)",
    "df_model": "predictors",
    "df_resid": "n - (predictors + 1)",
    "ms_model": "ss_model / df_model",
    "ms_resid": "ss_resid / df_resid",
    "rse": "sqrt(ms_resid) | sqrt(ss_resid / df_resid)"
    " | sd_y * sqrt((1 - r2) * (n - 1) / df_resid)",
    "f": "ms_model / ms_resid | t_slope^2 | r2 * df_resid / ((1 - r2) * df_model)"
    " | (r2 / df_model) / ((1 - r2) / df_resid)",
    "p_f": "f_tail(f, df_model, df_resid)",
}
INFERENCE = {
    "se_slope": "rse / sqrt(ss_x) | sqrt(ms_resid / ss_x) | rse / (sd_x * sqrt(n - 1))"
    " | sd_y / sd_x * sqrt((1 - r2) / df_resid)",
    "se_intercept": "rse * sqrt(1 / n + mean_x^2 / ss_x) | se_slope * sqrt(ss_x / n + mean_x^2)",
    "t_slope": "slope / se_slope | r * sqrt(df_resid) / sqrt(1 - r^2)"
    " | r * sqrt(df_resid / (1 - r2)) | r / se_r",
    "t_slope_vs": "(slope - at) / se_slope",
    "p_slope": "t_p(t_slope, df_resid, alternative) | f_tail(f, 1, df_resid)",
    "p_slope_as_predicted": "p_slope / 2",
    "p_slope_not_as_predicted": "1 - p_slope / 2",
    "slope_margin": "t_critical * se_slope",
    "slope_ci_low": "slope - slope_margin",
    "slope_ci_high": "slope + slope_margin",
    "leverage_at": "1 / n + (at - mean_x)^2 / ss_x",
    "se_mean": "rse * sqrt(leverage_at)",
    "se_new": "rse * sqrt(1 + leverage_at) | sqrt(rse^2 + se_mean^2)",
    "mean_margin": "t_critical * se_mean | t_critical * rse * sqrt(leverage_at)",
    "pi_margin": "t_critical * se_new | t_critical * rse * sqrt(1 + leverage_at)",
    "mean_ci_low": "predict - mean_margin",
    "mean_ci_high": "predict + mean_margin",
    "pi_low": "predict - pi_margin",
    "pi_high": "predict + pi_margin",
}
RANKS = {
    "sum_d2": "sum((rank_x - rank_y)^2)",
    "spearman": "sum(d_rank_x * d_rank_y) / sqrt(sum(d_rank_x^2) * sum(d_rank_y^2))"
    " | 1 - 6 * sum_d2 / (n_untied * (n_untied^2 - 1))",
    "p_spearman": "2 * tail_orders / orders | 2 * (tail_orders / orders)",
    "concordant": "pairs(x, y, 1)",
    "discordant": "pairs(x, y, -1)",
    "kendall": "(concordant - discordant) / (n_untied * (n_untied - 1) / 2)"
    " | (concordant - discordant) / (concordant + discordant)",
}
CATEGORIES = {
    **{f"mean_{code}": f"sum(y * is_level(x, {code})) / sum(is_level(x, {code}))" for code in "01"},
    "sd_pooled": "sqrt(((n_0 - 1) * sd_0^2 + (n_1 - 1) * sd_1^2) / (n_0 + n_1 - 2))",
    "cohen_d": "(mean_1 - mean_0) / sd_pooled",
    "point_biserial": "cohen_d / sqrt(cohen_d^2 + n * (n - 2) / (n_0 * n_1))"
    " | (mean_1 - mean_0) / sd_y * sqrt(n_0 * n_1 / (n * (n - 1)))"
    " | t_r / sqrt(t_r^2 + df_resid) | sign(t_r) * sqrt(t_r^2 / (t_r^2 + df_resid))",
}
TWO_PREDICTORS = {
    "beta1": "(r_y1 - r_y2 * r_12) / (1 - r_12^2) | b1 * sd_x / sd_y | b1 * (sd_x / sd_y)",
    "beta2": "(r_y2 - r_y1 * r_12) / (1 - r_12^2) | b2 * sd_x2 / sd_y | b2 * (sd_x2 / sd_y)",
    "partial_r": "(r_y1 - r_y2 * r_12) / sqrt((1 - r_y2^2) * (1 - r_12^2))"
    " | (r_y1 - r_y2 * r_12) / (sqrt(1 - r_y2^2) * sqrt(1 - r_12^2))",
}
STEPS = {
    "semipartial_r": "(r_y1 - r_y2 * r_12) / sqrt(1 - r_12^2)",
    "semipartial_r2": "(r_y2 - r_y1 * r_12) / sqrt(1 - r_12^2)",
    "r2_reduced": "r_y1^2 | 1 - ss_resid_reduced / ss_total",
    "ss_change": "ss_resid_reduced - ss_resid",
    "r2_change": "r2 - r2_reduced | ss_change / ss_total | semipartial_r2^2"
    " | (ss_resid_reduced - ss_resid) / ss_total",
    "f_change": "(r2_change / added) / ((1 - r2) / df_resid) | (ss_change / added) / ms_resid"
    " | r2_change * df_resid / ((1 - r2) * added)"
    " | ((ss_resid_reduced - ss_resid) / added) / ms_resid",
    "p_f_change": "f_tail(f_change, added, df_resid)",
}
DIAGNOSTICS = {
    "leverage": "1 / n + (x_in - mean_x)^2 / ss_x",
    "mean_leverage": "(predictors + 1) / n",
    "std_residual": "residual / (rse * sqrt(1 - leverage)) | residual / rse / sqrt(1 - leverage)",
    "cook": "std_residual^2 / (predictors + 1) * (leverage / (1 - leverage))"
    " | std_residual^2 * leverage / ((predictors + 1) * (1 - leverage))",
}
# For y ~ x + w + x*w, for y ~ x + x^2, and for models with natural logarithms.
TERMS = {
    "simple_slope": "b1 + b3 * at",
    "simple_intercept": "intercept + b2 * at",
    "moderator_slope": "b2 + b3 * at",
    "turning_point": "-b1 / (2 * b2)",
    "curve_slope": "b1 + 2 * b2 * at",
    "predict_back": "exp(predict)",
    "growth_factor": "exp(slope)",
    "percent_change": "100 * (growth_factor - 1)",
    "change_for_percent": "slope * ln(1 + at / 100)",
    "percent_change_for": "100 * ((1 + at / 100)^slope - 1)"
    " | 100 * (exp(slope * ln(1 + at / 100)) - 1)",
}
COEFFICIENTS = {
    name.replace("#", j): routes.replace("#", j)
    for j in "1234"
    for name, routes in {
        "t_b#": "b# / se_b#",
        "tolerance#": "1 / vif# | 1 - r2_others#",
        "vif#": "1 / tolerance# | 1 / (1 - r2_others#)",
        "r2_others#": "1 - tolerance# | 1 - 1 / vif#",
    }.items()
}
POWER = {
    "f2": "r2 / (1 - r2)",
    "power": "f_power(f2, predictors, df_resid, alpha)",
    "df_needed": "v_for_power(f2, predictors, target_power, alpha)",
    "n_needed": "ceil(df_needed) + predictors + 1",
}
FORWARDS = (
    _describing("x")
    | _describing("y")
    | CORRELATION
    | FISHER
    | LINE
    | FIT
    | INFERENCE
    | RANKS
    | CATEGORIES
    | TWO_PREDICTORS
    | STEPS
    | DIAGNOSTICS
    | TERMS
    | COEFFICIENTS
    | POWER
)
# Formulas turned round, which only a student without the rows has a reason to use.
BACKWARDS = {
    "n": "df_resid + df_model + 1 | df_total + 1 | n_0 + n_1",
    "df_resid": "df_total - df_model",
    "ss_x": "(n - 1) * sd_x^2",
    "ss_y": "(n - 1) * sd_y^2",
    "r": "beta | sign(slope) * r_y_fitted | sign(slope) * sqrt(r2) | direction * sqrt(r2)",
    "slope": "beta * sd_y / sd_x | change_per_sd / sd_x",
    "ss_total": "ss_model + ss_resid",
    "ss_resid": "ms_resid * df_resid",
    "ss_model": "ms_model * df_model",
    "ms_model": "f * ms_resid",
    "r2": "f2 / (1 + f2) | ss_model / (ss_model + ss_resid)"
    " | f * df_model / (f * df_model + df_resid)"
    " | t_slope^2 / (t_slope^2 + df_resid) | 1 - (1 - adj_r2) * df_resid / (n - 1)",
    "se_slope": "rse / sqrt((n - 1) * sd_x^2)",
    "se_intercept": "intercept / t_intercept",
}


@lru_cache(maxsize=1024)
def parsed(formula: str) -> ast.expr:
    """The tree of a formula, in which `predict@x0` is the one name `predict__x0`."""
    return ast.parse(re.sub(r"@(?=\w)", "__", formula).replace("^", "**"), mode="eval").body


@lru_cache(maxsize=1024)
def inputs(formula: str) -> frozenset[str]:
    names = (node.id for node in ast.walk(parsed(formula)) if isinstance(node, ast.Name))
    return frozenset(name.partition("__")[0] for name in names if name not in FUNCTIONS)


@lru_cache(maxsize=64)
def _routes(has_rows: bool, own: Own) -> list[tuple[str, str]]:
    tables = [FORWARDS | dict(own)] if has_rows else [FORWARDS | dict(own), BACKWARDS]
    return [
        (name, route)
        for table in tables
        for name, routes in table.items()
        for route in routes.split(" | ")
    ]


@lru_cache(maxsize=8192)
def distances(
    known: frozenset[str], barred: frozenset[str] = frozenset(), own: Own = ()
) -> dict[str, int]:
    """How many steps each quantity lies from those known, never passing through a barred one."""
    found, distance = dict.fromkeys(known - barred, 0), 0
    routes = [
        (name, inputs(route)) for name, route in _routes("y" in known, own) if name not in barred
    ]
    while new := {name for name, needs in routes if name not in found and needs <= found.keys()}:
        distance += 1
        found |= dict.fromkeys(new, distance)
    return found


def routes_to(name: str, known: Iterable[str], barred: Iterable[str], own: Own) -> tuple[str, ...]:
    """The routes that a student might take, while the barred quantities wait for this one."""
    return _routes_to(name, frozenset(known), frozenset({name, *barred}), own)


@lru_cache(maxsize=8192)
def _routes_to(
    name: str, known: frozenset[str], barred: frozenset[str], own: Own
) -> tuple[str, ...]:
    found, has_rows = distances(known, barred, own), "y" in known
    routes = [
        route
        for target, route in _routes(has_rows, own)
        if target == name and inputs(route) <= found.keys()
    ]
    if not routes:
        raise NotImplementedError(f"The simulated students know no route to {name}.")
    if has_rows:
        return tuple(routes)
    # From summary figures: any route whose figures are at hand, or else a short one, forwards.
    lengths = {
        route: max((found[needed] for needed in inputs(route) - COUNTS), default=0)
        for route in routes
    }
    if at_hand := [route for route in routes if lengths[route] == 0]:
        return tuple(at_hand)
    usual = (FORWARDS | dict(own)).get(name, "").split(" | ")
    forwards = [route for route in routes if route in usual] or routes
    longest = min(lengths[route] for route in forwards) + LONGEST_DETOUR
    return tuple(route for route in forwards if lengths[route] <= longest)
