"""Models with logarithms: predictions transformed back, and slopes as percentages.

Without a model's terms, y is taken to be a natural logarithm, and so is x where it has to be.
"""

import re
from typing import NamedTuple

from drills.formulas.course.multiple import slope_ids
from drills.formulas.dialects import x_named
from drills.formulas.model import Model
from drills.formulas.quantity import NEVER, Quantity, Slip, accepted, usual

_UNDOING = {"ln": "exp({})", "log10": "10^({})"}
_OTHER = {"ln": "log10", "log10": "ln"}
NO_LOG_Y = "y is not a logarithm here. Give it as one, as in --y 'ln(pay)'"
NO_LOG_X = "no predictor is a logarithm here. Give one as such, as in --x 'ln(income)'"


class _Log(NamedTuple):
    function: str
    requires: str  # NEVER, if the terms have no such logarithm

    def undone(self, formula: str) -> str:
        return _UNDOING[self.function].format(formula)

    def wrong_base(self, formula: str, around: str = "{}") -> Slip:
        right = "a natural logarithm, which exp undoes, not 10 to the power"
        if self.function == "log10":
            right = "a base-10 logarithm, which 10 to the power undoes, not exp"
        return Slip(
            "wrong_log_base",
            "Undid the wrong kind of logarithm",
            around.format(_UNDOING[_OTHER[self.function]].format(formula)),
            f"y is {right}.",
        )


def _log_in(formula: str) -> _Log:
    match = re.fullmatch(r"(ln|log10)\(at\d+\)", formula)
    return _Log(match[1], "") if match else _Log("ln", NEVER)


def _back(id: str, name: str, symbol: str, logged: str, point: str, y: _Log) -> Quantity:
    return Quantity(
        id,
        name,
        symbol,
        "The model works with the logarithm of y. Undo it to get y's own units. "
        "That gives a typical y, a median, which lies below the mean.",
        usual(y.undone(logged)),
        (
            Slip(
                "log_not_undone",
                "Did not undo the logarithm",
                logged,
                f"{{{logged}}} is still a logarithm. Undo it to get y's own units.",
                final=True,
            ),
            y.wrong_base(logged),
        ),
        low=0,
        requires=y.requires,
        undefined=y.requires and NO_LOG_Y,
        point=point,
    )


def _per_unit(suffix: str, slope: str, y: _Log) -> tuple[Quantity, Quantity]:
    x, factor = x_named(suffix) if suffix else "x", f"growth_factor{suffix}"
    return (
        Quantity(
            factor,
            f"Factor for each unit of {x}",
            "factor",
            "Adding to the logarithm of y multiplies y. This is what each extra unit multiplies "
            "it by.",
            usual(y.undone(slope)),
            (
                Slip(
                    "log_not_undone",
                    "Did not undo the logarithm",
                    f"{slope} | 1 + {slope}",
                    f"{{{slope}}} is the change in the logarithm of y. Undo the logarithm.",
                    final=True,
                ),
                y.wrong_base(slope),
            ),
            low=0,
            requires=y.requires,
            undefined=y.requires and NO_LOG_Y,
            names="multiplier",
        ),
        Quantity(
            f"percent_change{suffix}",
            f"Percentage change in y for each unit of {x}",
            "change",
            "A factor of 1.2 is a rise of 20%, and a factor of 0.9 is a fall of 10%.",
            usual(f"100 * ({factor} - 1)"),
            (
                Slip(
                    "slope_as_percent",
                    "Read the slope as a percentage",
                    f"100 * {slope}",
                    f"100 × {{{slope}}} is only an approximation, for small slopes of ln y. "
                    f"Undo the logarithm first: the factor is {{{factor}}}.",
                    final=True,
                    harmless_at_times=True,
                ),
                Slip(
                    "factor_for_percent",
                    "Gave the multiplier, not the percentage change",
                    f"100 * {factor} | {factor}",
                    f"y is multiplied by {{{factor}}}. Take off 1 to get the change, "
                    "then multiply by 100.",
                    final=True,
                ),
            ),
            low=-100,
            requires=y.requires,
            undefined=y.requires and NO_LOG_Y,
            names="percent change, percentage change",
        ),
    )


def _per_percent(slope: str, x: _Log, y: _Log) -> tuple[Quantity, Quantity]:
    """For the first predictor that is a logarithm."""
    step = f"{x.function}(1 + at / 100)"
    undone = y.undone(f"{slope} * {step}")
    both = f"(1 + at / 100)^{slope}" if x.function == y.function else undone
    return (
        Quantity(
            "change_for_percent@",
            "Change in y for {at}% more x",
            "Δy",
            "The same percentage rise in x always adds the same amount to its logarithm.",
            usual(f"{slope} * {step}"),
            (
                Slip(
                    "percent_as_units",
                    "Treated the percentage as units of x",
                    f"{slope} * at",
                    f"{{{slope}}} is for one unit of the logarithm of x. A rise of {{at}}% adds "
                    f"only {x.function}(1 + {{at}} / 100) to it.",
                    final=True,
                ),
                Slip(
                    "log_left_out",
                    "Did not take the logarithm",
                    f"{slope} * at / 100",
                    "That is only an approximation, for small percentages. "
                    f"Multiply {{{slope}}} by {x.function}(1 + {{at}} / 100).",
                    final=True,
                    harmless_at_times=True,
                ),
            ),
            requires=x.requires,
            undefined=x.requires and NO_LOG_X,
            point="P",
        ),
        Quantity(
            "percent_change_for@",
            "Percentage change in y for {at}% more x",
            "change",
            "With logarithms on both sides, a factor on x multiplies y by a power of that factor.",
            usual(f"100 * ({both} - 1)") + accepted(logarithms=f"100 * ({undone} - 1)"),
            (
                Slip(
                    "slope_as_percent",
                    "Read the slope as a percentage",
                    f"{slope} * at",
                    f"{{{slope}}} × {{at}} is only an approximation, for small percentages.",
                    final=True,
                    harmless_at_times=True,
                ),
                Slip(
                    "factor_for_percent",
                    "Gave the multiplier, not the percentage change",
                    f"100 * {both} | {both}",
                    "That comes from the factor that y is multiplied by. Take off 1 to get the "
                    "change, then multiply by 100.",
                    final=True,
                ),
            ),
            low=-100,
            requires=x.requires or y.requires,
            undefined=NO_LOG_X if x.requires else y.requires and NO_LOG_Y,
            point="P",
        ),
    )


def quantities(k: int, point: str, model: Model | None) -> list[Quantity]:
    slopes = slope_ids(k)
    y = _log_in(model.outcome if model else "ln(at1)")
    xs = [_log_in(model.formula(j) if model else "ln(at1)") for j in range(1, k + 1)]
    first = next((place for place, x in enumerate(xs) if not x.requires), 0)
    return [
        _back(
            "predict_back@", "Prediction at {at}, transformed back", "ŷ_back", "predict", point, y
        ),
        *(
            _back(
                f"pi_back_{side}@",
                f"{word} limit for a new y at {{at}}, transformed back",
                f"{word.lower()}_back",
                f"pi_{side}",
                point,
                y,
            )
            for side, word in (("low", "Lower"), ("high", "Upper"))
        ),
        *(
            quantity
            for j, slope in enumerate(slopes, 1)
            for quantity in _per_unit(str(j) if k > 1 else "", slope, y)
        ),
        *_per_percent(slopes[first], xs[first], y),
    ]
