"""What one student is handed, read from set.json as plain JSON."""

import json
import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

ALL_DECIMALS = 12  # of a calculator
MOST_ROWS_BY_HAND = 30
SMALLEST_P = 0.001
COUNTS = {
    *("n", "n_0", "n_1", "n_other", "n_needed", "predictors", "concordant", "discordant"),
    *("df_model", "df_resid", "df_total"),
}
# The decimals to keep, where a problem's own words say so.
INSTRUCTIONS = {
    "keep four decimals": 4,
    "Round only at the end": ALL_DECIMALS,
    "without rounding": ALL_DECIMALS,
}
# Results that a problem's text prints, after these words, so that nobody works them out.
STATED = {
    "mean_x": "The mean of x is",
    "mean_y": "the mean of y is",
}


class Step(NamedTuple):
    """One result on a student's paper, such as `predict` at the pick `x0`, or `r` in group 1."""

    name: str
    point: str = ""
    scope: str = ""


def to_places(value: float, decimals: int, *, ties_to_even: bool = False) -> float:
    """Round as on paper: 2.675 is a tie, and gives 2.68."""
    scaled = round(abs(float(value)) * 10**decimals, 7)
    whole = round(scaled) if ties_to_even else math.floor(scaled + 0.5)
    return math.copysign(whole / 10**decimals, value)


def decimals_for(value: float, digits: int) -> int:
    """The decimals that show so many significant digits: 0.0412 needs 3 to show 2."""
    return digits - 1 - math.floor(math.log10(abs(value))) if abs(value) > 1e-9 else 0


@dataclass(frozen=True)
class Box:
    """One number of an answer. Its key is in the units typed: 52 for 52%."""

    step: Step
    row: int | None
    key: float
    decimals: int
    scale: int

    @property
    def is_p(self) -> bool:
        return self.step.name.startswith("p_")

    def as_asked(self, value: float) -> float:
        """A value at the precision asked. Every p under .001 is the same answer."""
        if self.is_p and 0 <= value < SMALLEST_P:
            return 0
        return to_places(value, self.decimals)


@dataclass(frozen=True)
class Part:
    id: str
    kind: str
    place: int  # among all the problem's parts, choices included
    boxes: tuple[Box, ...]
    answer: str  # as the key prints it
    keep: int  # the decimals that the sheet says to keep while working; 0 if it does not say

    def typed(self, entries: list[str]) -> str:
        """The entries of the boxes as one answer: 2.20 and 0.60 give `y = 2.20 + 0.60x`."""
        first, last = entries[0], entries[-1]
        match self.kind:
            case "equation":
                return f"y = {first} + {last}x".replace("+ -", "- ")
            case "apa":
                letter = {"r": "r", "t": "t", "f": "F"}[self.boxes[0].step.name[0]]
                p = last if last.startswith("<") else f"= {last}"
                return f"{letter}({', '.join(entries[1:-1])}) = {first}, p {p}"
            case "column" | "interval":
                return "; ".join(entries)
        if first.startswith("<"):
            return f"p {first}"
        return f"{first}%" if self.boxes[0].scale == 100 else first


@dataclass(frozen=True, eq=False)
class Sheet:
    problem: str
    code: str
    parts: tuple[Part, ...]  # the numeric ones
    choices: dict[int, list[bool]]  # the others, by place: whether each blank takes a number
    data: dict[str, list[float]]
    data_decimals: dict[str, int]
    given: dict[str, float]
    picks: dict[str, float]
    formulas: dict[str, str]  # the author's own
    show: tuple[str, ...]
    stated: frozenset[str] = frozenset()

    @cached_property
    def figures(self) -> dict[str, float]:
        return self.given | self.picks

    @property
    def rows(self) -> int:
        return len(self.data.get("y", ()))

    @property
    def needs_software(self) -> bool:
        return self.rows > MOST_ROWS_BY_HAND


def read_sheets(folder: Path) -> list[Sheet]:
    """Each problem of each variant of a set."""
    stored = json.loads((folder / "instructor" / "set.json").read_bytes())
    return [
        _sheet(variant["code"], exercise)
        for variant in stored["variants"]
        for exercise in variant["exercises"]
    ]


def _sheet(code: str, exercise: dict[str, Any]) -> Sheet:
    parts = list(enumerate(exercise["parts"]))
    choices = {
        place: ["options" not in blank for blank in part.get("gaps", [part])]
        for place, part in parts
        if "key" not in part or "options" in part
    }
    variables = exercise.get("variables", {})
    return Sheet(
        problem=exercise["problem"],
        code=code,
        parts=tuple(_part(at, part, exercise["text"]) for at, part in parts if at not in choices),
        choices=choices,
        data={} if exercise.get("given") else exercise.get("data", {}),
        data_decimals={name: column.get("decimals", 0) for name, column in variables.items()},
        given=exercise.get("given", {}),
        picks=exercise.get("picks", {}),
        formulas={own["id"]: own["formula"] for own in exercise.get("formulas", ())},
        show=tuple(exercise.get("show", ())),
        stated=frozenset(name for name, words in STATED.items() if words in exercise["text"]),
    )


def _part(place: int, part: dict[str, Any], story: str) -> Part:
    told = [keep for words, keep in INSTRUCTIONS.items() if words in story + part["text"]]
    if part.get("tolerance") == 0:
        told.append(ALL_DECIMALS)
    keep = max([part.get("working_decimals") or 0, *told])
    boxes = tuple(_box(part, at) for at in range(len(part["key"])))
    return Part(part["id"], part["kind"], place, boxes, part["answer"], keep)


def _box(part: dict[str, Any], at: int) -> Box:
    is_column = part["kind"] == "column"
    name, _, point = part["asks"][0 if is_column else at].partition("@")
    decimals = part.get("decimals", 2)
    if name in COUNTS:
        decimals = 0
    elif name.startswith("p_") and part["kind"] == "apa":
        decimals = 3
    scale = 100 if part.get("percent") else 1
    step = Step(name, point, part.get("scope", ""))
    return Box(step, at if is_column else None, part["key"][at] * scale, decimals, scale)
