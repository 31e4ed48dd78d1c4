"""R's outputs, laid out as R 4 lays them out in a console of some width."""

from collections.abc import Sequence

from drills.software.figures import GAP, Figures, Names, coefficient_ids, correlation_id
from drills.software.r_figures import term_ids

CALL_MARGIN = 20  # R starts a new line of a call once it is this near the edge
FORMULA_WIDTH = 60  # after which R breaks a formula in anova(), whatever the console's width
LEGEND = "0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"
USUAL_WIDTH = 80


def summary_lm(figures: Figures, names: Names, width: int) -> str:
    ids = coefficient_ids(len(names.columns))
    rows = [
        (name, *(figures[id] for id in own[:4]))
        for name, own in zip(("(Intercept)", *names.columns), ids, strict=True)
    ]
    residuals = {
        id.removeprefix("residuals:"): text
        for id, text in figures.items()
        if id.startswith("residuals:")
    }
    omitted = f"{names.missing} observation{'s' if names.missing > 1 else ''}"
    between = "\n" if width < USUAL_WIDTH else ""
    return _lines(
        "Call:",
        _call(names, width - CALL_MARGIN),
        "",
        *(["Residuals:", *_vector(residuals, width), ""] if residuals else []),
        "Coefficients:",
        *_tests(
            ("", "Estimate", "Std. Error", "t value", "Pr(>|t|)"),
            rows,
            _stars(figures, [own.p for own in ids]),
            width,
        ),
        "",
        f"Residual standard error: {figures['rse']}{between or ' '}"
        f"on {figures['df_resid']} degrees of freedom",
        *([f"  ({omitted} deleted due to missingness)"] if names.missing else []),
        f"Multiple R-squared:  {figures['r2']:>5},{between or chr(9)}"
        f"Adjusted R-squared:  {figures['adj_r2']:>5} ",
        f"F-statistic: {figures['f']:>5} on {figures['df_model']} and {figures['df_resid']} DF,"
        f"{between or '  '}p-value: {figures['p_f']}",
    )


def cor_test(figures: Figures, names: Names, width: int) -> str:
    p, between = figures["p_r"], "\n" if width < USUAL_WIDTH else " "
    ends = [figures.get(f"r_ci_{end}") or figures[f"{end}:"] for end in ("low", "high")]
    widest = max(map(len, ends))
    return _lines(
        f"{chr(9) if between == ' ' else ''}Pearson's product-moment correlation",
        "",
        f"data:  {names.data}${names.columns[0]} and{between}{names.data}${names.outcome}",
        f"t = {figures['t_r']}, df = {figures['df_resid']},{between}"
        f"p-value {p if p.startswith('<') else f'= {p}'}",
        f"alternative hypothesis:{between}true correlation is {figures['side:']} 0",
        f"{figures['level:']} percent confidence interval:",
        f" {ends[0]:>{widest}} {ends[1]:>{widest}}",
        "sample estimates:",
        *_vector({"cor": figures["r"]}, width),
    )


def anova(figures: Figures, names: Names, width: int) -> str:
    ids = [term_ids(term, len(names.terms)) for term in range(len(names.terms))]
    rows = [
        (name, *map(figures.__getitem__, own)) for name, own in zip(names.terms, ids, strict=True)
    ]
    rest = ("Residuals", figures["df_resid"], figures["ss_resid"], figures["ms_resid"], "", "")
    return _lines(
        "Analysis of Variance Table",
        "",
        f"Response: {names.outcome}",
        *_tests(
            ("", "Df", "Sum Sq", "Mean Sq", "F value", "Pr(>F)"),
            [*rows, rest],
            [*_stars(figures, [own[-1] for own in ids]), ""],
            width,
        ),
    )


def comparison(figures: Figures, names: Names, width: int) -> str:
    full = ("df_resid", "ss_resid", "added", "ss_change", "f_change", "p_f_change")
    return _lines(
        "Analysis of Variance Table",
        "",
        f"Model 1: {_formula(names.outcome, names.terms[: -names.last_terms])}",
        f"Model 2: {_formula(names.outcome, names.terms)}",
        *_tests(
            ("", "Res.Df", "RSS", "Df", "Sum of Sq", "F", "Pr(>F)"),
            [
                ("1", figures["reduced:df"], figures["ss_resid_reduced"], "", "", "", ""),
                ("2", *(figures[id] for id in full)),
            ],
            ["", *_stars(figures, ["p_f_change"])],
            width,
        ),
    )


def correlations(figures: Figures, names: Names, width: int) -> str:
    variables, predictors = [*names.columns, names.outcome], len(names.columns)

    def cell(row: int, column: int) -> str:
        shown = "1" if row == column else figures[correlation_id(row, column, predictors)]
        return shown if shown == GAP else figures.get(f"{row}:{column}", shown)

    places = range(1, len(variables) + 1)
    rows = [(variables[row - 1], *(cell(row, column) for column in places)) for row in places]
    return _lines(*_matrix([("", *variables), *rows], width))


def _lines(*lines: str) -> str:
    return "\n".join(lines)


def _formula(outcome: str, terms: Sequence[str]) -> str:
    pieces = [f"{outcome} ~ {terms[0]}", *(f" + |{term}" for term in terms[1:])]
    return _wrapped(pieces, FORMULA_WIDTH)


def _call(names: Names, cutoff: int) -> str:
    pieces = [
        f"lm(formula = {names.outcome} ~ {names.terms[0]}",
        *(f" + |{term}" for term in names.terms[1:]),
        f", |data = {names.data})",
    ]
    return _wrapped(pieces, cutoff)


def _wrapped(pieces: Sequence[str], cutoff: int) -> str:
    """R may start a new line at the | of each piece."""
    lines = [pieces[0]]
    for sign, _, rest in (piece.partition("|") for piece in pieces[1:]):
        lines[-1] += sign
        if len(lines[-1].encode()) > cutoff:
            lines.append("    ")
        lines[-1] += rest
    return _lines(*lines)


def _vector(named: Figures, width: int) -> list[str]:
    """Names over their values, all as wide as the widest."""
    each = max(map(len, [*named, *named.values()]))
    pairs, across = list(named.items()), max(width // (each + 1), 1)
    return [
        "".join(f"{pair[line]:>{each}} " for pair in pairs[start : start + across])
        for start in range(0, len(pairs), across)
        for line in (0, 1)
    ]


def _stars(figures: Figures, ps: Sequence[str]) -> list[str]:
    """A gap has none, since they would fill it."""
    return ["" if figures[p] == GAP else figures.get(f"stars:{p}", "") for p in ps]


def _tests(
    headings: Sequence[str], rows: Sequence[Sequence[str]], stars: Sequence[str], width: int
) -> list[str]:
    if not any(stars):
        return _matrix([headings, *rows], width)
    widest = max(map(len, stars))
    starred = [(*row, mark.ljust(widest)) for row, mark in zip(rows, stars, strict=True)]
    legend = f"Signif. codes:  {LEGEND}"
    if width < len(legend):
        legend = legend.replace("0.01 ", "0.01\n  ").replace("codes:  ", "codes:\n  ")
    return [*_matrix([(*headings, ""), *starred], width), "---", legend]


def _matrix(rows: Sequence[Sequence[str]], width: int) -> list[str]:
    """Columns that do not fit go below the others, with the rows' names again."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    blocks: list[list[str]] = []
    for place, own in enumerate(widths, 1):
        if not blocks or len(blocks[-1][0]) + 1 + own >= width:
            blocks.append([row[0].ljust(first) for row in rows])
        blocks[-1] = [
            f"{line} {row[place]:>{own}}" for line, row in zip(blocks[-1], rows, strict=True)
        ]
    return [line for block in blocks for line in block]
