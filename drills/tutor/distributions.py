"""The calculator's t, F and normal functions: R's, and plainer ones for the usual tests."""

from collections.abc import Callable

import scipy  # which loads scipy.special when it is first used

from drills.formulas.functions import FUNCTIONS


def pt(q: float, df: float, *, lower_tail: bool = True) -> float:
    return float(scipy.special.stdtr(df, q if lower_tail else -q))


def qt(p: float, df: float, *, lower_tail: bool = True) -> float:
    below = float(scipy.special.stdtrit(df, p))
    return below if lower_tail else -below


def pf(q: float, df1: float, df2: float, *, lower_tail: bool = True) -> float:
    tail = scipy.special.fdtr if lower_tail else scipy.special.fdtrc
    return float(tail(df1, df2, max(q, 0)))


def qf(p: float, df1: float, df2: float, *, lower_tail: bool = True) -> float:
    if lower_tail:
        return float(scipy.special.fdtri(df1, df2, p))
    return 1 / float(scipy.special.fdtri(df2, df1, p))  # 1 − p would lose a small p


def pnorm(q: float, mean: float = 0, sd: float = 1, lower_tail: bool = True) -> float:
    z = (q - mean) / _positive(sd)
    return float(scipy.special.ndtr(z if lower_tail else -z))


def qnorm(p: float, mean: float = 0, sd: float = 1, lower_tail: bool = True) -> float:
    z = float(scipy.special.ndtri(p))
    return mean + _positive(sd) * (z if lower_tail else -z)


def _positive(sd: float) -> float:
    if sd <= 0:
        raise ValueError(sd)
    return sd


def _level(alpha: float) -> float:
    if not 0 < alpha < 1:
        raise ValueError(alpha)
    return alpha


def tcrit(df: float, alpha: float = 0.05) -> float:
    if df < 1:  # tcrit(0.05, 12) has its numbers the wrong way round
        raise ValueError(df)
    return float(FUNCTIONS["t_cut"].body(_level(alpha), df))


def zcrit(alpha: float = 0.05) -> float:
    return float(FUNCTIONS["z_cut"].body(_level(alpha)))


def fcrit(df1: float, df2: float, alpha: float = 0.05) -> float:
    return qf(_level(alpha), df1, df2, lower_tail=False)


def tprob(t: float, df: float) -> float:
    return float(FUNCTIONS["t_tails"].body(t, df))


def zprob(z: float) -> float:
    return float(FUNCTIONS["z_tails"].body(z))


def fprob(f: float, df1: float, df2: float) -> float:
    return pf(f, df1, df2, lower_tail=False)


# Each with the way to call it.
DISTRIBUTIONS: dict[str, tuple[Callable[..., float], str]] = {
    "tcrit": (tcrit, "tcrit(df) or tcrit(df, alpha): the two-sided critical t"),
    "zcrit": (zcrit, "zcrit() or zcrit(alpha): the two-sided critical z"),
    "fcrit": (fcrit, "fcrit(df1, df2) or fcrit(df1, df2, alpha): the critical F"),
    "tprob": (tprob, "tprob(t, df): the two-sided p-value"),
    "zprob": (zprob, "zprob(z): the two-sided p-value"),
    "fprob": (fprob, "fprob(F, df1, df2): the p-value"),
    "pt": (pt, "pt(q, df) or pt(q, df, lower.tail = FALSE)"),
    "qt": (qt, "qt(p, df) or qt(p, df, lower.tail = FALSE), with p between 0 and 1"),
    "pf": (pf, "pf(q, df1, df2) or pf(q, df1, df2, lower.tail = FALSE)"),
    "qf": (qf, "qf(p, df1, df2) or qf(p, df1, df2, lower.tail = FALSE), with p between 0 and 1"),
    "pnorm": (pnorm, "pnorm(q) or pnorm(q, mean, sd, lower.tail = FALSE)"),
    "qnorm": (qnorm, "qnorm(p) or qnorm(p, mean, sd, lower.tail = FALSE), with p between 0 and 1"),
}
