"""The fields of a plan: a list of problems, with their points and the set's settings."""

from datetime import date
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from drills import limits
from drills.bank.schema import Decimals, Label, Names, Points, Strict, Text, Tolerance, as_list
from drills.problem_set import Attempt, Layout


class Settings(Strict):
    """What a plan may set for all its problems, or for one."""

    decimals: Decimals | None = None
    tolerance: Tolerance | None = None
    follow_through: Annotated[float, Field(ge=0, le=1)] | None = None
    field: Label | None = None  # of the stories
    software: bool | None = None  # whether concept questions may need it


class Entry(Settings):
    id: Label  # a problem's id, or its file
    points: Points | None = None  # in all
    parts: dict[str, Points] = Field(default={})  # points by part


def _as_entries(value: Any) -> Any:
    return [{"id": each} if isinstance(each, str) else each for each in as_list(value)]


def _as_minutes(value: Any) -> Any:
    return f"{value} minutes" if type(value) is int and value > 0 else value


def _date_as_text(value: Any) -> Any:
    return str(value) if isinstance(value, date) else value


class Plan(Settings):
    title: Label = ""
    notation: Names = Field(default=[])
    instructions: Text = ""
    attempt: Attempt | None = None
    time: Annotated[Label, BeforeValidator(_as_minutes)] = ""  # makes it an exam on paper
    layout: Layout | None = None
    formula_sheet: bool = True
    sav: bool = False
    # These only start the set's rules file, which decides from then on.
    due: Annotated[Label, BeforeValidator(_date_as_text)] = ""
    time_zone: Label = ""
    late_penalty: Label = ""
    tries: Annotated[int, Field(ge=1, le=limits.TRIES)] | None = None
    problem: Annotated[
        list[Entry], BeforeValidator(_as_entries), Field(min_length=1, max_length=limits.PROBLEMS)
    ]
