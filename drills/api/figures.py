"""A user's own data or summary figures, checked and turned into facts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from drills import limits
from drills.errors import DrillsError, did_you_mean, listed
from drills.formulas import Facts
from drills.formulas.course.multiple import columns as predictor_ids
from drills.formulas.graph import graph_for, is_literal, upstream
from drills.formulas.quantity import Quantity
from drills.intake import DataFile, read_data
from drills.marking.numbers import Unreadable, read_number
from drills.marking.typed import LEAST_DECIMALS
from drills.rounding import Array, decimals_of, trimmed

Data = str | Path | Mapping[str, ArrayLike]
Given = Mapping[str, float | str]

SETTINGS = ("level", "alpha", "target_power", "r_other", "n_other")  # may be given beside data
_BY_ROW = ("residual@", "fitted_in@", "x_in@", "y_in@")
LARGEST = 1e70  # products of sums of squares must fit a float


@dataclass(frozen=True)
class Study:
    facts: Facts
    data: DataFile | None
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """Of the predictors, then the outcome."""
        k = self.facts.graph.predictors
        return (
            [*self.data.x_names, self.data.y_name]
            if self.data
            else [*(["x"] if k == 1 else (f"x{j + 1}" for j in range(k))), "y"]
        )

    def id_of(self, ask: str) -> str:
        """An ask as the graph knows it. A row is counted in the file, with the rows left out."""
        name, at, point = ask.strip().lower().replace(" ", "").replace("−", "-").partition("@")
        values = point.split(",")
        if point and not all(map(is_literal, values)):
            raise DrillsError(f"In '{ask[:60]}', a number must follow the @.")
        if len(values) > (self.facts.graph.predictors if name == "predict" else 1):
            raise DrillsError(
                f"'{ask[:60]}' has too many values. "
                "Write decimals with a point, and no thousands separator."
            )
        if point and name + at in _BY_ROW and self.data:
            kept = np.flatnonzero(self.data.rows == float(point))
            if not len(kept):
                raise DrillsError(
                    f"{ask}: the data has no complete row {point}. "
                    "Rows count from 1, below the header."
                )
            if kept[0] + 1 != float(point):
                self.notes.append(
                    f"Row {point} of the data is row {kept[0] + 1} of those that are kept."
                )
            values = [str(kept[0] + 1)]
        return (
            name
            + at
            + ",".join(
                trimmed(float(each), 12) if len(each) < 12 and "e" not in each else each
                for each in values
                if each
            )
        )

    def check_possible(self, ids: Sequence[str]) -> None:
        """Figures that are each possible may not be so together."""
        for id in upstream(self.facts.plan(ids), ids):
            quantity = self.facts.graph.get(id)
            if quantity and id in self.facts and self.facts[id].shape[-1] == 1:
                value = self.facts[id].item()
                if value < quantity.low - 1e-9 or value > quantity.high + 1e-9:
                    raise DrillsError(
                        "These figures cannot all be right: "
                        f"they make {id} = {value:.4g}, which is impossible."
                    )


def study(
    data: Data | None, x: str | Sequence[str], y: str | None, given: Given, level: float
) -> Study:
    figures = {
        id.strip().lower(): _number(id, value) for id, value in {"level": level, **given}.items()
    }
    if "alpha" in figures and "level" not in given:
        figures["level"] = 1 - figures["alpha"]
    if data is None:
        if len(given) == 0:
            raise DrillsError(
                "Give a data file, or summary figures such as --given r=0.6 --given n=100."
            )
        _check_figures(figures)
        facts = Facts(figures)
        _check_agreement(figures, facts)
        return Study(facts, None)
    if extra := [id for id in figures if id not in SETTINGS]:
        raise DrillsError(f"With data, only {listed(SETTINGS)} can be given, not {listed(extra)}.")
    _check_figures(figures)
    names = [x] if isinstance(x, str) else list(x)
    table = (
        _from_columns(data, names, y) if isinstance(data, Mapping) else read_data(data, names, y)
    )
    n, k, source = len(table.y), len(table.x), "The data" if isinstance(data, Mapping) else data
    left_out = f"{table.left_out:,} row{'s' * (table.left_out > 1)} with a missing value left out"
    if k > limits.VARIABLES:
        raise DrillsError(f"At most {limits.VARIABLES} predictors can be used.")
    if n < k + 2:
        raise DrillsError(
            f"{source} has {n} complete row{'s' * (n != 1)}"
            f"{f' ({left_out})' * bool(table.left_out)}. At least {k + 2} are needed: "
            "fewer always fit exactly."
        )
    if any(
        not 1 / LARGEST < (size := np.abs(column).max()) < LARGEST and size
        for column in (*table.x, table.y)
    ):
        raise DrillsError(
            f"{source} has a column beyond {LARGEST:g} or within {1 / LARGEST:g}. Change its units."
        )
    facts = Facts({**figures, **dict(zip(predictor_ids(k), table.x, strict=True)), "y": table.y})
    return Study(facts, table, [f"{left_out}; {n:,} remain."] * bool(table.left_out))


def _number(id: str, value: float | str) -> float:
    try:
        reading = read_number(str(value))
    except Unreadable:
        raise DrillsError(f"{id} must be a number, not '{str(value)[:40]}'.") from None
    if reading.relation or len(reading.meanings) > 1:
        raise DrillsError(
            f"{id} = {value} could mean more than one number. Write it plainly, as in 1234.5."
        )
    number = reading.meanings[0][0]
    return (
        number / 100
        if reading.percent and id in ("level", "alpha", "r2", "adj_r2", "target_power")
        else number
    )


def _check_figures(figures: Mapping[str, float]) -> None:
    predictors = figures.get("predictors", 1)
    if not 1 <= predictors <= limits.VARIABLES:
        raise DrillsError(f"predictors must be from 1 to {limits.VARIABLES}, not {predictors:g}.")
    for id, value in figures.items():
        quantity = graph_for(1).get(id) or graph_for(max(int(predictors), 2))[id]
        open_ended = id in ("level", "alpha", "target_power")
        if quantity.form in ("column", "list"):
            raise DrillsError(f"{id} is a whole column. Put the data in a file.")
        if (
            not quantity.low <= value <= quantity.high
            or (open_ended and value in (0, 1))
            or abs(value) > LARGEST
        ):
            bounds = (
                f"between {quantity.low:g} and {quantity.high:g}"
                if quantity.high < np.inf
                else f"at least {quantity.low:g}"
            )
            raise DrillsError(
                f"{id} must be {bounds if quantity.low > -np.inf else 'smaller'}, not {value:g}."
            )
        if quantity.form == "count" and value % 1:
            raise DrillsError(f"{id} must be a whole number, not {value:g}.")


def _check_agreement(figures: Mapping[str, float], facts: Facts) -> None:
    """A figure that follows from the others must agree with them, but for their rounding."""
    corners = np.random.default_rng(0).choice([-0.5, 0.5], (len(figures), 64, 1))
    units = {id: _last_digit(facts.graph[id], value) for id, value in figures.items()}
    shaken = {
        id: value + units[id] * corner
        for (id, value), corner in zip(figures.items(), corners, strict=True)
    }
    for id, value in figures.items():
        others = Facts(
            {
                "predictors": facts["predictors"],
                **{each: shaken[each] for each in figures if each != id},
            }
        )
        if (
            id not in (*SETTINGS, "predictors")
            and id in others
            and np.isfinite(reached := others[id]).all()
        ):
            slack = units[id] / 2 + np.ptp(reached) / 2 + 1e-9 * abs(value)
            if not reached.min() - slack <= value <= reached.max() + slack:
                raise DrillsError(
                    f"These figures disagree: {id} is given as {value:g}, but the others make it "
                    f"about {np.median(reached):.3g}."
                )


def _last_digit(quantity: Quantity, value: float) -> float:
    """The unit that a given figure may have been rounded to."""
    if quantity.form == "count" or quantity.id in SETTINGS:
        return 0
    least = LEAST_DECIMALS if quantity.form in ("coefficient", "p") else 0
    return 10.0 ** -max(decimals_of(np.array([value])) or 0, least)


def _from_columns(data: Mapping[str, ArrayLike], x: list[str], y: str | None) -> DataFile:
    """A program's columns, chosen as a file's are. None and NaN are missing values."""
    if y is None:
        y = (
            "y"
            if "y" in data
            else next((name for name in reversed(list(data)) if name not in x), "y")
        )
    x = x or [name for name in data if name != y]
    for name in (*x, y):
        if name not in data:
            raise DrillsError(f"The data has no column '{name}'.{did_you_mean(name, data)}")
    try:
        columns: Array = np.array([np.asarray(data[name], dtype=float) for name in (*x, y)])
    except (TypeError, ValueError):
        raise DrillsError("The columns must hold numbers, and be equally long.") from None
    if columns.ndim != 2 or not x:
        raise DrillsError("The data needs at least two columns, each a list of numbers.")
    kept = ~np.isnan(columns).any(0)
    return DataFile(
        tuple(columns[:-1, kept]),
        columns[-1, kept],
        tuple(x),
        y,
        int((~kept).sum()),
        np.flatnonzero(kept) + 1,
    )
