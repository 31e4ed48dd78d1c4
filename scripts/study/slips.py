"""The slips that simulated students make, and the reason codes that name each one rightly."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Slip:
    name: str
    codes: tuple[str, ...]
    formulas: dict[str, str]  # what is worked out in place of each step, from right results
    only_from_output: bool = False
    only_if: str = ""  # the test is "one-sided" or "two-sided", or the model has this shape


def _slip(name: str, codes: str, **formulas: str) -> Slip:
    return Slip(name, tuple(codes.split()), formulas)


def _in_t(name: str, codes: str, formula: str) -> Slip:
    return _slip(name, codes, t_r=formula, t_slope=formula)


def _only_if(condition: str, *slips: Slip) -> list[Slip]:
    return [replace(slip, only_if=condition) for slip in slips]


# `any_row` is any row of the table, and `other_row` any but the one asked about.
SLIPS = [
    _slip("square of the sum", "square_of_sum", ss_x="sum_x^2 - sum_x^2 / n"),
    _slip("no correction in SSx", "no_correction_term", ss_x="sum_xx"),
    _slip("no correction in SSy", "no_correction_term", ss_y="sum_yy"),
    _slip("signs of products lost", "product_signs_lost", sp="sum(abs(dx * dy))"),
    _slip("SP is ΣxΣy/n", "sp_one_term", sp="sum_x * sum_y / n"),
    _slip("SP is Σxy", "sp_one_term", sp="sum_xy"),
    _slip("cov over n", "cov_over_n r_cov_over_n", cov="sp / n"),
    _slip("cov never divided", "cov_not_divided", cov="sp"),
    _slip("population SD of x", "population_sd", sd_x="sqrt(ss_x / n)"),
    _slip("population SD of y", "population_sd", sd_y="sqrt(ss_y / n)"),
    _slip("variance for SD of x", "variance_for_sd", sd_x="ss_x / (n - 1)"),
    _slip("variance for SD of y", "variance_for_sd", sd_y="ss_y / (n - 1)"),
    _slip("r: cov over n", "r_cov_over_n cov_over_n", r="sp / n / (sd_x * sd_y)"),
    _slip("r: SDs over n", "r_sds_over_n", r="cov / (sqrt(ss_x / n) * sqrt(ss_y / n))"),
    _slip("r: scores, not pairs", "r_over_scores", r="sum(zx * zy) / (2 * (n - 1))"),
    _slip("r: no root", "r_no_root", r="sp / (ss_x * ss_y)"),
    _slip("r: positive root", "sign_dropped", r="abs(r)"),
    _slip("r² for r", "gave_r_squared", r="r^2"),
    _slip("signed r² for r", "gave_r_squared", r="sign(r) * r^2"),
    _slip("slope for r", "slope_for_r", r="slope"),
    _slip("r: uncentred", "uncentred_sums", r="sum_xy / sqrt(sum_xx * sum_yy)"),
    _slip("r: sorted columns", "columns_sorted", r="pearson(sorted(x), sorted(y))"),
    _slip("r: row dropped", "row_dropped", r="pearson(without(x, any_row), without(y, any_row))"),
    _slip("x on y", "x_on_y", slope="sp / ss_y"),
    _slip("x on y, by r", "x_on_y", slope="r * sd_x / sd_y"),
    _slip("r for slope", "r_for_slope", slope="r"),
    _slip("r left out", "r_left_out", slope="sign(r) * sd_y / sd_x"),
    _slip("run over rise", "run_over_rise", slope="1 / slope"),
    _slip("variances for SDs", "variances_for_sds", slope="r * sd_y^2 / sd_x^2"),
    _slip("cov over SD", "cov_over_sd", slope="cov / sd_x"),
    _slip(
        "end points", "end_points", slope="(cell(y, n) - cell(y, 1)) / (cell(x, n) - cell(x, 1))"
    ),
    _slip("through the origin", "through_origin", slope="sum_xy / sum_xx"),
    _slip("y over x", "ratio_of_means", slope="mean_y / mean_x"),
    _slip(
        "slope and intercept swapped", "coefficients_swapped", slope="intercept", intercept="slope"
    ),
    _slip("intercept: plus", "intercept_sign", intercept="mean_y + slope * mean_x"),
    _slip("means swapped", "means_swapped", intercept="mean_x - slope * mean_y"),
    _slip("intercept of x on y", "intercept_x_on_y", intercept="mean_x - slope_x_on_y * mean_y"),
    _slip("b for β", "raw_for_beta", beta="slope"),
    _slip("b for both βs", "raw_for_beta", beta1="b1", beta2="b2"),
    *_only_if(
        "straight",
        _slip("intercept left out", "intercept_left_out", predict="slope * at"),
        _slip("intercept left out of two", "intercept_left_out", predict="b1 * at + b2 * at2"),
        _slip("coefficients swapped", "coefficients_swapped", predict="slope + intercept * at"),
        _slip("solved backwards", "solved_backwards", predict="(at - intercept) / slope"),
        _slip(
            "no regression to the mean",
            "no_regression_to_mean",
            predict="mean_y + sign(r) * sd_y * z_x",
        ),
        _slip("x in the wrong unit", "x_wrong_unit", predict="intercept + slope * (10 * at)"),
    ),
    _slip("predicted minus observed", "residual_reversed", residual="-residual"),
    _slip("predicted minus observed, column", "residual_reversed", residuals="-residuals"),
    _slip("predicted minus observed, new case", "residual_reversed", residual_at="-residual_at"),
    _slip("deviation for residual", "deviation_for_residual", residual="cell(dy, at)"),
    _slip("deviations for residuals", "deviation_for_residual", residuals="dy"),
    _slip("another row", "wrong_row", residual="cell(residuals, other_row)"),
    _slip("r for r²", "r_for_r2", r2="abs(r)"),
    _slip("sign kept in r²", "sign_kept", r2="sign(r) * r^2"),
    _slip("unexplained share", "unexplained_share", r2="1 - r2"),
    Slip("adjusted R²", ("adjusted_for_r2",), {"r2": "adj_r2"}, only_from_output=True),
    _slip("residuals not squared", "residuals_not_squared", ss_resid="round(sum(residuals), 9)"),
    _slip(
        "sums swapped", "sums_swapped unexplained_share", ss_resid="ss_model", ss_model="ss_resid"
    ),
    _slip("s over n", "rse_over_n", rse="sqrt(ss_resid / n)"),
    _slip("s over n−1", "rse_over_n_minus_1", rse="sqrt(ss_resid / (n - 1))"),
    _slip("s: no root", "rse_no_root", rse="ss_resid / df_resid"),
    _slip("s for SE", "rse_for_se", se_slope="rse"),
    _slip("intercept's SE", "wrong_output_row other_coefficient", se_slope="se_intercept"),
    _slip("SE of a mean", "se_like_mean", se_slope="rse / sqrt(n)"),
    _slip("df is n", "df_n rse_over_n t_n_for_df", df_resid="n"),
    _slip("df is n−1", "df_n_minus_1 rse_over_n_minus_1 p_wrong_df", df_resid="n - 1"),
    _in_t("t: n for df", "t_n_for_df", "r * sqrt(n) / sqrt(1 - r^2)"),
    _in_t("t: r not squared", "t_r_not_squared", "r * sqrt(df_resid) / sqrt(1 - r)"),
    _in_t("t: no root", "t_no_root", "r * sqrt(df_resid) / (1 - r^2)"),
    _slip("F: sums not divided", "f_from_sums", f="ss_model / ss_resid"),
    _slip("F upside down", "f_upside_down", f="1 / f"),
    _slip("t for F", "t_for_f", f="abs(t_slope)"),
    *_only_if(
        "two-sided",
        *(
            slip
            for p in ("p_r", "p_slope", "p_spearman")
            for slip in (
                _slip("one tail", "one_tailed_p", **{p: f"{p} / 2"}),
                _slip("doubled twice", "p_doubled", **{p: f"2 * {p}"}),
            )
        ),
        *(
            slip
            for p, t in (("p_r", "t_r"), ("p_slope", "t_slope"))
            for slip in (
                _slip("normal for t", "normal_for_t", **{p: f"z_tails({t})"}),
                _slip("p: wrong df", "p_wrong_df", **{p: f"t_tails({t}, n - 1)"}),
            )
        ),
        _slip("1.96 for t", "z_for_t", t_critical="1.96"),
        _slip("one-tailed critical t", "one_tailed_critical", t_critical="t_table(0.1, df_resid)"),
    ),
    *_only_if(
        "one-sided",
        _slip(
            "two-tailed critical t",
            "two_tailed_critical",
            t_critical="alternative * t_table(alpha, df_resid)",
        ),
        _slip("critical t in the other tail", "wrong_tail", t_critical="-t_critical"),
        _slip("1.645 for t", "z_for_t", t_critical="alternative * round(z_cut(2 * alpha), 3)"),
        _slip("two tails", "two_tailed_p", p_slope="t_tails(t_slope, df_resid)"),
        _slip("the other tail", "wrong_tail", p_slope="1 - p_slope"),
    ),
    _slip("observed t as critical", "observed_for_critical", slope_margin="abs(slope)"),
    _slip("interval for the mean", "mean_for_new_case", pi_margin="mean_margin"),
    _slip("not transformed back", "not_transformed_back", r_ci_low="z_low", r_ci_high="z_high"),
    _slip("not ranked", "not_ranked", sum_d2="sum((x - y)^2)"),
    _slip("ranked in opposite ways", "opposite_ranking ranked_downward", rank_y="n + 1 - rank_y"),
    _slip("1 − left out", "one_minus_left_out", spearman="6 * sum_d2 / (n_untied^3 - n_untied)"),
    _slip("Pearson for Spearman", "pearson_for_spearman", spearman="r"),
]
HIERARCHICAL = [
    _slip("whole R² for the change", "whole_for_change", r2_change="r2"),
    _slip("earlier R² for the change", "other_model", r2_change="r2_reduced"),
    _slip("change in R", "change_in_r", r2_change="sqrt(r2) - sqrt(r2_reduced)"),
    _slip("gain over RSS", "change_over_leftover", r2_change="ss_change / ss_resid_reduced"),
    _slip("r² for the change", "overlap_ignored", r2_change="r_y2^2"),
    _slip(
        "overall F for the change",
        "whole_for_change",
        f_change="(r2 / predictors) / ((1 - r2) / df_resid)",
    ),
    _slip("gain not divided by q", "change_not_per_predictor", f_change="f_change * added"),
    _slip(
        "gain divided by k", "change_over_all_predictors", f_change="f_change * added / predictors"
    ),
    _slip(
        "smaller model's error",
        "smaller_model_error",
        f_change="(r2_change / added) / ((1 - r2_reduced) / df_resid)",
    ),
    _slip("error not divided by df", "leftover_not_per_df", f_change="f_change / df_resid"),
    _slip("step 1's F", "other_model", f_change="f_reduced"),
    _slip("df of one predictor", "df_predictors_missed", df_resid="n - 2"),
    _slip("smaller model's MS", "other_model", ms_resid="ss_resid_reduced / (df_resid + added)"),
    _slip(
        "partial for semipartial",
        "partial_for_semipartial",
        semipartial_r2="semipartial_r2 / sqrt(1 - r_y1^2)",
    ),
    _slip(
        "semipartial: no root",
        "beta_for_semipartial",
        semipartial_r2="(r_y2 - r_y1 * r_12) / (1 - r_12^2)",
    ),
    _slip("the other semipartial", "other_semipartial", semipartial_r2="semipartial_r"),
    *(
        slip
        for j in "1234"
        for slip in (
            _slip("VIF for tolerance", "vif_for_tolerance", **{f"tolerance{j}": f"vif{j}"}),
            _slip("tolerance for VIF", "tolerance_for_vif", **{f"vif{j}": f"tolerance{j}"}),
            _slip(
                "tolerance taken from 1",
                "one_minus_left_out",
                **{f"vif{j}": f"1 / (1 - tolerance{j})"},
            ),
            _slip(
                "tolerance for the shared part",
                "tolerance_for_shared",
                **{f"r2_others{j}": f"tolerance{j}"},
            ),
        )
    ),
]
DIAGNOSTICS = [
    _slip("1/n left out", "centred_leverage", leverage="leverage - 1 / n"),
    _slip("deviation not squared", "offset_not_squared", leverage="1 / n + (x_in - mean_x) / ss_x"),
    _slip("average leverage of k/n", "intercept_not_counted", mean_leverage="predictors / n"),
    _slip("residual over s", "leverage_left_out", std_residual="residual / rse"),
    _slip("1 − h: no root", "leverage_no_root", std_residual="residual / (rse * (1 - leverage))"),
    _slip(
        "times the root",
        "standardized_brackets",
        std_residual="residual / rse * sqrt(1 - leverage)",
    ),
    _slip("Cook over k", "intercept_not_counted", cook="cook * (predictors + 1) / predictors"),
    _slip("Cook: not squared", "residual_not_squared", cook="cook / std_residual"),
    _slip("Cook: h alone", "leverage_odds_left_out", cook="cook * (1 - leverage)"),
]
GROUPS = _only_if(
    "groups",
    _slip("two groups reversed", "difference_reversed", slope="mean_0 - mean_1"),
    _slip("groups reversed", "difference_reversed", b1="group_mean0 - group_mean1"),
    _slip("mean for a coefficient", "mean_for_difference", b2="group_mean2"),
    _slip("neighbouring groups", "other_reference", b2="group_mean2 - group_mean1"),
    _slip("another group as the intercept", "other_reference", intercept="group_mean1"),
    _slip("coefficient for a mean", "difference_for_mean", group_mean1="b1"),
    _slip("both coefficients added", "all_groups_added", group_mean2="intercept + b1 + b2"),
    _slip("old reference kept", "old_reference_kept", group2_vs1="b2", group1_vs2="b1"),
)
INTERACTIONS = _only_if(
    "interaction",
    _slip("main effect for a simple slope", "interaction_ignored", simple_slope="b1"),
    _slip("product for a simple slope", "product_alone", simple_slope="b3 * at"),
    _slip("moderator's slope used", "moderator_slope_used", simple_slope="b1 + b2 * at"),
    _slip("intercept not shifted", "shift_left_out", simple_intercept="intercept"),
    _slip("main effect for the gap", "interaction_ignored", moderator_slope="b2"),
    _slip("product left out", "interaction_ignored", predict="intercept + b1 * at + b2 * at2"),
)
CURVES = [
    *_only_if(
        "quadratic",
        _slip("x not squared", "square_left_out", predict="intercept + b1 * at + b2 * at"),
        _slip(
            "coefficient squared",
            "coefficient_squared",
            predict="intercept + b1 * at + (b2 * at)^2",
        ),
        _slip("turning point: no 2", "two_left_out", turning_point="-b1 / b2"),
        _slip("turning point: no minus", "sign", turning_point="b1 / (2 * b2)"),
    ),
    *_only_if(
        "log x",
        _slip("x not logged", "log_left_out", predict="intercept + slope * at"),
        _slip("log for ln", "wrong_log_key", predict="intercept + slope * log10(at)"),
    ),
    _slip("left as a logarithm", "log_not_undone", predict_back="predict"),
    _slip("10 to the power", "wrong_log_base", predict_back="10^predict"),
    _slip("1 + b for the factor", "log_not_undone", growth_factor="1 + slope"),
    _slip("100b for the percentage", "slope_as_percent", percent_change="100 * slope"),
    _slip("factor for the percentage", "factor_for_percent", percent_change="100 * growth_factor"),
    _slip("percentage not logged", "log_left_out", change_for_percent="slope * at / 100"),
    _slip("b times the percentage", "slope_as_percent", percent_change_for="slope * at"),
]
SLIPS += [*HIERARCHICAL, *DIAGNOSTICS, *GROUPS, *INTERACTIONS, *CURVES]
