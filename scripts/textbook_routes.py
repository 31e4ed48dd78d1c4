"""The routes and slips of simulated students, written from the textbook formulas alone.

Each is a function of a student `s`, whose attributes are the results on that student's paper.
"""

from collections.abc import Callable
from typing import Any

from scipy.special import ndtr, stdtr, stdtrit

Formula = Callable[[Any], Any]


def dot(left: list[Any], right: list[Any]) -> Any:
    return sum(a * b for a, b in zip(left, right, strict=True))


def sign(value: float) -> int:
    return -1 if value < 0 else 1


def two_tails(t: float, df: float) -> float:
    return float(2 * stdtr(float(df), -abs(t)))


def critical(df: float, share: float = 0.975) -> float:
    return float(stdtrit(float(df), share))


def pearson(x: list[float], y: list[float]) -> Any:
    dx, dy = ([float(v) - sum(map(float, c)) / len(c) for v in c] for c in (x, y))
    return dot(dx, dy) / (dot(dx, dx) * dot(dy, dy)) ** 0.5


def _describing(v: str) -> dict[str, dict[str, Formula]]:
    return {
        f"sum_{v}": {"Σ": lambda s: sum(s[v])},
        f"sum_{v}{v}": {"Σ": lambda s: dot(s[v], s[v])},
        f"mean_{v}": {"Σ/n": lambda s: s[f"sum_{v}"] / s.n},
        f"d{v}": {"deviations": lambda s: [each - s[f"mean_{v}"] for each in s[v]]},
        f"z{v}": {"z-scores": lambda s: [each / s[f"sd_{v}"] for each in s[f"d{v}"]]},
        f"ss_{v}": {
            "Σd²": lambda s: dot(s[f"d{v}"], s[f"d{v}"]),
            "Σx²−(Σx)²/n": lambda s: s[f"sum_{v}{v}"] - s[f"sum_{v}"] ** 2 / s.n,
            "Σx²−n·M²": lambda s: s[f"sum_{v}{v}"] - s.n * s[f"mean_{v}"] ** 2,
        },
        f"var_{v}": {"SS/(n−1)": lambda s: s[f"ss_{v}"] / (s.n - 1)},
        f"sd_{v}": {
            "√var": lambda s: s[f"var_{v}"] ** 0.5,
            "√(SS/(n−1))": lambda s: (s[f"ss_{v}"] / (s.n - 1)) ** 0.5,
        },
        f"raw_{v}": {"nΣx²−(Σx)²": lambda s: s.n * s[f"sum_{v}{v}"] - s[f"sum_{v}"] ** 2},
    }


ROUTES: dict[str, dict[str, Formula]] = {
    **_describing("x"),
    **_describing("y"),
    "sum_xy": {"Σ": lambda s: dot(s.x, s.y)},
    "raw_xy": {"nΣxy−ΣxΣy": lambda s: s.n * s.sum_xy - s.sum_x * s.sum_y},
    "sp": {
        "Σdx·dy": lambda s: dot(s.dx, s.dy),
        "Σxy−ΣxΣy/n": lambda s: s.sum_xy - s.sum_x * s.sum_y / s.n,
        "Σxy−n·Mx·My": lambda s: s.sum_xy - s.n * s.mean_x * s.mean_y,
    },
    "cov": {"SP/(n−1)": lambda s: s.sp / (s.n - 1)},
    "r": {
        "SP/√(SSx·SSy)": lambda s: s.sp / (s.ss_x * s.ss_y) ** 0.5,
        "SP/(√SSx·√SSy)": lambda s: s.sp / (s.ss_x**0.5 * s.ss_y**0.5),
        "cov/(sx·sy)": lambda s: s.cov / (s.sd_x * s.sd_y),
        "SP/((n−1)sx·sy)": lambda s: s.sp / ((s.n - 1) * s.sd_x * s.sd_y),
        "Σzx·zy/(n−1)": lambda s: dot(s.zx, s.zy) / (s.n - 1),
        "raw sums": lambda s: s.raw_xy / (s.raw_x * s.raw_y) ** 0.5,
    },
    "slope": {
        "SP/SSx": lambda s: s.sp / s.ss_x,
        "cov/var": lambda s: s.cov / s.var_x,
        "cov/sx²": lambda s: s.cov / s.sd_x**2,
        "r·sy/sx": lambda s: s.r * s.sd_y / s.sd_x,
        "r·(sy/sx)": lambda s: s.r * (s.sd_y / s.sd_x),
        "raw sums": lambda s: s.raw_xy / s.raw_x,
    },
    "intercept": {
        "My−b·Mx": lambda s: s.mean_y - s.slope * s.mean_x,
        "(Σy−bΣx)/n": lambda s: (s.sum_y - s.slope * s.sum_x) / s.n,
    },
    "predict": {
        "a+b·x": lambda s: s.intercept + s.slope * s.x0,
        "My+b(x−Mx)": lambda s: s.mean_y + s.slope * (s.x0 - s.mean_x),
        "My+r·z·sy": lambda s: s.mean_y + s.r * ((s.x0 - s.mean_x) / s.sd_x) * s.sd_y,
    },
    "fitted": {"a+b·x": lambda s: [s.intercept + s.slope * x for x in s.x]},
    "residuals": {"y−ŷ": lambda s: [y - fit for y, fit in zip(s.y, s.fitted, strict=True)]},
    "residual": {"y−ŷ": lambda s: s.y[s.row] - s.fitted[s.row]},
    "r2": {
        "r²": lambda s: s.r**2,
        "SSM/SST": lambda s: s.ss_model / s.ss_y,
        "1−SSE/SST": lambda s: 1 - s.ss_resid / s.ss_y,
        "SP²/(SSx·SSy)": lambda s: s.sp**2 / (s.ss_x * s.ss_y),
    },
    "ss_model": {
        "Σ(ŷ−My)²": lambda s: sum((fit - s.mean_y) ** 2 for fit in s.fitted),
        "b·SP": lambda s: s.slope * s.sp,
        "b²·SSx": lambda s: s.slope**2 * s.ss_x,
        "SP²/SSx": lambda s: s.sp**2 / s.ss_x,
        "r²·SST": lambda s: s.r2 * s.ss_y,
        "SST−SSE": lambda s: s.ss_y - s.ss_resid,
    },
    "ss_resid": {
        "Σe²": lambda s: dot(s.residuals, s.residuals),
        "SST−SSM": lambda s: s.ss_y - s.ss_model,
        "(1−r²)SST": lambda s: (1 - s.r2) * s.ss_y,
        "Σy²−aΣy−bΣxy": lambda s: s.sum_yy - s.intercept * s.sum_y - s.slope * s.sum_xy,
    },
    "df": {"n−2": lambda s: s.n - 2},
    "ms_resid": {"SSE/df": lambda s: s.ss_resid / s.df},
    "rse": {
        "√MSE": lambda s: s.ms_resid**0.5,
        "√(SSE/df)": lambda s: (s.ss_resid / s.df) ** 0.5,
        "sy√((1−r²)(n−1)/df)": lambda s: s.sd_y * ((1 - s.r2) * (s.n - 1) / s.df) ** 0.5,
    },
    "se_slope": {
        "s/√SSx": lambda s: s.rse / s.ss_x**0.5,
        "√(MSE/SSx)": lambda s: (s.ms_resid / s.ss_x) ** 0.5,
        "s/(sx√(n−1))": lambda s: s.rse / (s.sd_x * (s.n - 1) ** 0.5),
        "(sy/sx)√((1−r²)/df)": lambda s: s.sd_y / s.sd_x * ((1 - s.r2) / s.df) ** 0.5,
    },
    "se_r": {"√((1−r²)/df)": lambda s: ((1 - s.r2) / s.df) ** 0.5},
    "t_slope": {
        "b/SE": lambda s: s.slope / s.se_slope,
        "r√df/√(1−r²)": lambda s: s.r * s.df**0.5 / (1 - s.r**2) ** 0.5,
        "r√(df/(1−R²))": lambda s: s.r * (s.df / (1 - s.r2)) ** 0.5,
        "r/SE(r)": lambda s: s.r / s.se_r,
    },
    "f": {
        "MSM/MSE": lambda s: s.ss_model / s.ms_resid,
        "t²": lambda s: s.t_slope**2,
        "R²·df/(1−R²)": lambda s: s.r2 * s.df / (1 - s.r2),
        "R²/((1−R²)/df)": lambda s: s.r2 / ((1 - s.r2) / s.df),
    },
    "p_slope": {
        "from t": lambda s: two_tails(s.t_slope, s.df),
        "from F": lambda s: two_tails(float(s.f) ** 0.5, s.df),
    },
    "t_critical": {
        "table": lambda s: round(critical(s.df), 3),
        "software": lambda s: critical(s.df),
    },
    "margin": {"t·SE": lambda s: s.t_critical * s.se_slope},
    "slope_ci_low": {"b−margin": lambda s: s.slope - s.margin},
    "leverage": {"1/n+d²/SSx": lambda s: 1 / s.n + (s.x0 - s.mean_x) ** 2 / s.ss_x},
    "pi_margin": {"t·s·√(1+h)": lambda s: s.t_critical * s.rse * (1 + s.leverage) ** 0.5},
    "pi_high": {"ŷ+margin": lambda s: s.predict + s.pi_margin},
}


# A slip's name: the step that it spoils, and what the student works out there instead.
SLIPS: dict[str, tuple[str, Formula]] = {
    "square of the sum": ("ss_x", lambda s: s.sum_x**2 - s.sum_x**2 / s.n),
    "no correction in SSx": ("ss_x", lambda s: s.sum_xx),
    "no correction in SSy": ("ss_y", lambda s: s.sum_yy),
    "signs of products lost": ("sp", lambda s: dot([*map(abs, s.dx)], [*map(abs, s.dy)])),
    "SP is ΣxΣy/n": ("sp", lambda s: s.sum_x * s.sum_y / s.n),
    "SP is Σxy": ("sp", lambda s: s.sum_xy),
    "cov over n": ("cov", lambda s: s.sp / s.n),
    "cov never divided": ("cov", lambda s: s.sp),
    "population SD of x": ("sd_x", lambda s: (s.ss_x / s.n) ** 0.5),
    "population SD of y": ("sd_y", lambda s: (s.ss_y / s.n) ** 0.5),
    "variance for SD": ("sd_x", lambda s: s.ss_x / (s.n - 1)),
    "r: cov over n": ("r", lambda s: s.sp / s.n / (s.sd_x * s.sd_y)),
    "r: SDs over n": ("r", lambda s: s.cov / ((s.ss_x / s.n) ** 0.5 * (s.ss_y / s.n) ** 0.5)),
    "r: scores, not pairs": ("r", lambda s: s.sp / (s.ss_x * s.ss_y) ** 0.5 / 2),
    "r: no root": ("r", lambda s: s.sp / (s.ss_x * s.ss_y)),
    "r: positive root": ("r", lambda s: (s.sp**2 / (s.ss_x * s.ss_y)) ** 0.5),
    "r² for r": ("r", lambda s: s.sp**2 / (s.ss_x * s.ss_y)),
    "signed r² for r": ("r", lambda s: sign(s.sp) * s.sp**2 / (s.ss_x * s.ss_y)),
    "slope for r": ("r", lambda s: s.sp / s.ss_x),
    "r: uncentred": ("r", lambda s: s.sum_xy / (s.sum_xx * s.sum_yy) ** 0.5),
    "r: sorted columns": ("r", lambda s: pearson(sorted(s.x), sorted(s.y))),
    "r: row dropped": ("r", lambda s: pearson(s.x[:-1], s.y[:-1])),
    "x on y": ("slope", lambda s: s.sp / s.ss_y),
    "x on y, by r": ("slope", lambda s: s.r * s.sd_x / s.sd_y),
    "r for slope": ("slope", lambda s: s.r),
    "r left out": ("slope", lambda s: sign(s.sp) * s.sd_y / s.sd_x),
    "run over rise": ("slope", lambda s: s.ss_x / s.sp),
    "variances for SDs": ("slope", lambda s: s.r * s.var_y / s.var_x),
    "cov over SD": ("slope", lambda s: s.cov / s.sd_x),
    "end points": ("slope", lambda s: (s.y[-1] - s.y[0]) / (s.x[-1] - s.x[0])),
    "through the origin": ("slope", lambda s: s.sum_xy / s.sum_xx),
    "y over x": ("slope", lambda s: s.mean_y / s.mean_x),
    "intercept for slope": ("slope", lambda s: s.mean_y - s.sp / s.ss_x * s.mean_x),
    "intercept: plus": ("intercept", lambda s: s.mean_y + s.slope * s.mean_x),
    "means swapped": ("intercept", lambda s: s.mean_x - s.slope * s.mean_y),
    "intercept of x on y": ("intercept", lambda s: s.mean_x - s.sp / s.ss_y * s.mean_y),
    "intercept left out": ("predict", lambda s: s.slope * s.x0),
    "coefficients swapped": ("predict", lambda s: s.slope + s.intercept * s.x0),
    "solved backwards": ("predict", lambda s: (s.x0 - s.intercept) / s.slope),
    "no regression to the mean": (
        "predict",
        lambda s: s.mean_y + sign(s.sp) * s.sd_y * ((s.x0 - s.mean_x) / s.sd_x),
    ),
    "x in the wrong unit": ("predict", lambda s: s.intercept + s.slope * (10 * s.x0)),
    "predicted minus observed": ("residual", lambda s: s.fitted[s.row] - s.y[s.row]),
    "deviation for residual": ("residual", lambda s: s.dy[s.row]),
    "another row": ("residual", lambda s: s.y[s.other_row] - s.fitted[s.other_row]),
    "r for r²": ("r2", lambda s: abs(s.r)),
    "sign kept in r²": ("r2", lambda s: sign(s.r) * s.r**2),
    "unexplained share": ("r2", lambda s: 1 - s.r**2),
    "adjusted R²": ("r2", lambda s: 1 - (1 - s.r**2) * (s.n - 1) / (s.n - 2)),
    "residuals not squared": ("ss_resid", lambda s: round(sum(s.residuals), 9)),
    "SSM for SSE": ("ss_resid", lambda s: s.slope * s.sp),
    "s over n": ("rse", lambda s: (s.ss_resid / s.n) ** 0.5),
    "s over n−1": ("rse", lambda s: (s.ss_resid / (s.n - 1)) ** 0.5),
    "s: no root": ("rse", lambda s: s.ss_resid / s.df),
    "s for SE": ("se_slope", lambda s: s.rse),
    "intercept's SE": ("se_slope", lambda s: s.rse * (1 / s.n + s.mean_x**2 / s.ss_x) ** 0.5),
    "SE of a mean": ("se_slope", lambda s: s.rse / s.n**0.5),
    "df is n": ("df", lambda s: s.n),
    "df is n−1": ("df", lambda s: s.n - 1),
    "t: n for df": ("t_slope", lambda s: s.r * s.n**0.5 / (1 - s.r**2) ** 0.5),
    "t: r not squared": ("t_slope", lambda s: s.r * s.df**0.5 / (1 - s.r) ** 0.5),
    "t: no root": ("t_slope", lambda s: s.r * s.df**0.5 / (1 - s.r**2)),
    "F: sums not divided": ("f", lambda s: s.ss_model / s.ss_resid),
    "F upside down": ("f", lambda s: s.ms_resid / s.ss_model),
    "t for F": ("f", lambda s: abs(s.t_slope)),
    "one tail": ("p_slope", lambda s: two_tails(s.t_slope, s.df) / 2),
    "doubled twice": ("p_slope", lambda s: two_tails(s.t_slope, s.df) * 2),
    "normal for t": ("p_slope", lambda s: float(2 * ndtr(-abs(float(s.t_slope))))),
    "p: wrong df": ("p_slope", lambda s: two_tails(s.t_slope, s.n - 1)),
    "1.96 for t": ("t_critical", lambda s: 1.96),
    "one-tailed critical t": ("t_critical", lambda s: round(critical(s.df, 0.95), 3)),
    "observed t as critical": ("margin", lambda s: abs(s.t_slope) * s.se_slope),
    "interval for the mean": ("pi_margin", lambda s: s.t_critical * s.rse * s.leverage**0.5),
}
