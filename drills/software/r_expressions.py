"""The R expression that gives each quantity of a fitted model."""

from dataclasses import dataclass

from drills.formulas.design import Design
from drills.formulas.expression import Expr, operation
from drills.formulas.facts import Facts
from drills.formulas.rule import Rule, is_literal
from drills.formulas.term_figures import figures_by_id
from drills.rounding import trimmed

# {fit} is the model, {x} and {y} its columns in the rows that it keeps, and {term} a row's name.
_OF_A_COLUMN = {
    "b": "coef({fit})[[{term}]]",
    "se": 'coef(summary({fit}))[{term}, "Std. Error"]',
    "t": 'coef(summary({fit}))[{term}, "t value"]',
    "p": 'coef(summary({fit}))[{term}, "Pr(>|t|)"]',
    "beta": "coef({fit})[[{term}]] * sd({x}) / sd({y})",
    "ci_low": "confint({fit}{level})[{term}, 1]",
    "ci_high": "confint({fit}{level})[{term}, 2]",
    "r": "cor({x}, {y})",
    "mean": "mean({x})",
    "sd": "sd({x})",
    "vif": "diag(solve(cor(model.matrix({fit})[, -1])))[[{term}]]",
}
_F = 'summary({fit})$fstatistic[["%s"]]'
_COR_TEST = "cor.test({x}, {y}{side}{conf_level})"
_OF_THE_MODEL = {
    "n": "nobs({fit})",
    "mean_y": "mean({y})",
    "sd_y": "sd({y})",
    "cov": "cov({x}, {y})",
    "r2": "summary({fit})$r.squared",
    "adj_r2": "summary({fit})$adj.r.squared",
    "r_y_fitted": "sqrt(summary({fit})$r.squared)",
    "rse": "sigma({fit})",
    "f": _F % "value",
    "df_model": _F % "numdf",
    "df_resid": "df.residual({fit})",
    "p_f": "with(as.list(summary({fit})$fstatistic), pf(value, numdf, dendf, lower.tail = FALSE))",
    "ss_resid": "deviance({fit})",
    "ss_total": "deviance(lm({y} ~ 1))",
    "ss_model": "deviance(lm({y} ~ 1)) - deviance({fit})",
    "t_r": _COR_TEST + "$statistic[[1]]",
    "p_r": _COR_TEST + "$p.value",
    "r_ci_low": "cor.test({x}, {y}{conf_level})$conf.int[1]",
    "r_ci_high": "cor.test({x}, {y}{conf_level})$conf.int[2]",
    "spearman": 'cor({x}, {y}, method = "spearman")',
    "kendall": 'cor({x}, {y}, method = "kendall")',
    "added": "anova({smaller}, {fit})$Df[2]",
    "r2_reduced": "summary({smaller})$r.squared",
    "r2_change": "summary({fit})$r.squared - summary({smaller})$r.squared",
    "f_change": "anova({smaller}, {fit})$F[2]",
    "p_f_change": "anova({smaller}, {fit})$`Pr(>F)`[2]",
    "max_leverage": "max(hatvalues({fit}))",
    "max_cook": "max(cooks.distance({fit}))",
    "most_influential": "as.numeric(names(which.max(cooks.distance({fit}))))",
    "fitted_in@": "fitted({fit})[[{row}]]",
    "residual@": "resid({fit})[[{row}]]",
    "leverage@": "hatvalues({fit})[[{row}]]",
    "std_residual@": "rstandard({fit})[[{row}]]",
    "cook@": "cooks.distance({fit})[[{row}]]",
    "predict@": "predict({fit}, {point})[[1]]",
    **{
        f"{id}_{end}@": f'predict({{fit}}, {{point}}, interval = "{kind}"{{level}})[[{place}]]'
        for id, kind in (("mean_ci", "confidence"), ("pi", "prediction"))
        for end, place in (("low", 2), ("high", 3))
    },
}
_FUNCTIONS = {
    **{name: name for name in ("sqrt", "abs", "sign", "exp", "log10", "tanh", "atanh", "round")},
    "ln": "log",
    "ceil": "ceiling",
}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "neg": 3, "^": 4}
LONGEST = 240  # characters; a longer expression would teach nothing


def quoted(text: str) -> str:
    """As an R string."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


@dataclass(frozen=True, kw_only=True)
class Fit:
    """One student's model, as their R session has it."""

    name: str  # empty where only correlations are asked for, which need no lm
    data: str  # the data frame
    coded: Design
    facts: Facts
    student: int = 0

    @property
    def smaller(self) -> str:
        """The name of the model without the last block of terms."""
        return f"{self.name}_before"

    @property
    def side(self) -> str:
        """The argument of a one-sided test."""
        sides = {0: "", 1: ', alternative = "greater"', -1: ', alternative = "less"'}
        return sides[self.facts.graph.alternative]

    def level(self, argument: str) -> str:
        level = self.facts["level"].item(self.student)
        return "" if level == 0.95 else f", {argument} = {trimmed(level)}"

    def expression(self, id: str) -> str | None:
        """'summary(fit)$r.squared' for r2. What R does not print is worked by its formula."""
        name, at, point = id.partition("@")
        figure, column = figures_by_id(len(self.coded.labels)).get(id, ("", 1))
        if figure == "p" and column and (side := self.facts.graph.alternative):
            t, tail = self._filled(_OF_A_COLUMN["t"], column, ""), str(side < 0).upper()
            return f"pt({t}, df.residual({self.name}), lower.tail = {tail})"
        template = _OF_A_COLUMN.get(figure) or _OF_THE_MODEL.get(name + at, "")
        if not self.name and "{fit}" in template:
            template = f"nrow({self.data})" if id == "n" else ""
        # predict() would take a term's mean from the new row.
        if template and not ("{point}" in template and self.coded.summaries):
            return self._filled(template, column, point)
        if is_literal(id) or id in self.facts.known:
            is_number = self.facts[id].shape[-1] == 1
            return trimmed(self.facts[id].item(self.student)) if is_number else None
        rule = self.facts.plan([id]).get(id)
        text = self._translated(rule.expr, rule) if rule else None
        return text if text and len(text) <= LONGEST else None

    def _filled(self, template: str, column: int, point: str) -> str:
        labels = ("(Intercept)", *self.coded.labels)
        values = [self.facts[each].item(self.student) for each in point.split(",") if each]
        return template.format(
            fit=self.name,
            smaller=self.smaller,
            term=quoted(labels[column]),
            x=self._column(labels[column]),
            y=self._column(self.coded.y_label, is_outcome=True),
            level=self.level("level"),
            conf_level=self.level("conf.level"),
            side=self.side,
            row=quoted(trimmed(values[0])) if values else "",
            point=self._data_frame(values) if "{point}" in template else "",
        )

    def _column(self, label: str, *, is_outcome: bool = False) -> str:
        if not self.name:
            return f"{self.data}${label}"
        if label.isidentifier() and (is_outcome or label in self.coded.term_labels):
            return f"{self.name}$model${label}"
        if is_outcome:
            return f"{self.name}$model[[1]]"
        return f"model.matrix({self.name})[, {quoted(label)}]"

    def _data_frame(self, values: list[float]) -> str:
        cells = (
            f"{name} = {quoted(levels[int(value)]) if levels else trimmed(value)}"
            for (name, levels), value in zip(self.coded.model.variables, values, strict=True)
        )
        return f"data.frame({', '.join(cells)})"

    def _translated(self, expr: Expr, rule: Rule, within: int = 0) -> str | None:
        """In brackets, if the operation around it binds more tightly."""
        name, operands = operation(expr)
        if name == "number":
            return trimmed(float(expr))
        if name == "symbol":
            text = self.expression(rule.inputs[expr.name])
            is_whole = not (within and text and _has_operator(text))
            return text if is_whole else f"({text})"
        binding = _BINDING.get(name, 0)
        found = [
            self._translated(operand, rule, binding + (name == "^" or (place and name in "-/")))
            for place, operand in enumerate(operands)
        ]
        texts = list(filter(None, found))
        if name == "is_level":
            return str(int(found[0] == found[1]))
        if len(texts) < len(found) or not (binding or name in _FUNCTIONS):
            return None
        if not binding:
            return f"{_FUNCTIONS[name]}({', '.join(texts)})"
        text = (
            f"-{texts[0]}" if name == "neg" else (name if name == "^" else f" {name} ").join(texts)
        )
        return f"({text})" if binding < within else text


def _has_operator(text: str) -> bool:
    """Outside all brackets."""
    depth = 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if not depth and character in "+-*/^":
            return True
    return False
