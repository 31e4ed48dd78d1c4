"""`drills solve`: one's own numbers, worked step by step."""

import sys
from math import isnan
from pathlib import Path
from typing import Annotated

from typer import Option

import drills
from drills.cli.options import (
    Alternative,
    DataFile,
    Encoding,
    Givens,
    Json,
    Level,
    Missing,
    NotationNames,
    Outcome,
    Predictors,
    given_figures,
    print_json,
)
from drills.cli.output import show, warn
from drills.errors import DrillsError


def solve(
    data: DataFile = None,
    x: Predictors = None,
    y: Outcome = None,
    given: Givens = None,
    ask: Annotated[
        list[str] | None,
        Option(help="A quantity; `drills bank quantities` lists them.", metavar="ID"),
    ] = None,
    level: Level = 0.95,
    alternative: Alternative = "two-sided",
    route: Annotated[
        list[str] | None, Option(help="A method, for all steps or for one.", metavar="[ID=]NAME")
    ] = None,
    exact: Annotated[bool, Option("--exact", help="Show fractions and radicals.")] = False,
    notation: NotationNames = None,
    html: Annotated[Path | None, Option(help="Write a page, with plots.", metavar="FILE")] = None,
    missing: Missing = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Work a problem step by step, from data or summary figures.

    \b
    Examples:
      drills solve data.csv --x hours --y score
      drills solve data.csv --x age --x "age^2" --x group --y "ln(pay)"
      drills solve --x 0,1,3,5 --y 0,3,12,18 --ask line
      drills solve data.csv --ask slope --route raw-score --exact
      drills solve --given r=0.6 --given n=100 --ask p_r
    """
    if html and data and html.resolve() == data.resolve():
        raise DrillsError(f"The page would be written over {data}. Give it another name.")
    solved = drills.solve(
        data,
        x=x or (),
        y=y,
        given=given_figures(given),
        ask=ask or (),
        level=level,
        alternative=alternative,
        route=route or (),
        exact=exact,
        notation=notation or (),
        plots=bool(html),
        missing=missing or (),
        encoding=encoding,
    )
    if as_json or html or not sys.stdout.isatty():  # the report itself opens with them
        for note in solved.notes:
            warn(note)
    if as_json:
        steps = [
            {
                "id": each.id,
                "name": each.name,
                "purpose": each.purpose,
                "route": each.route,
                "identities": each.identities,
                "line": each.line(),
                "note": each.note,
                "exact": each.exact or None,
                "value": each.value,
            }
            for each in solved.steps
        ]
        print_json(
            {
                **solved.columns,
                "values": {name: _with_nulls(value) for name, value in solved.values.items()},
                "statements": solved.statements,
                "steps": steps,
                "undefined": solved.undefined,
            }
        )
    if html or not as_json:
        show("Worked solution", solved.sections, html)


def _with_nulls(value: float | list[float]) -> float | list[float | None]:
    """JSON has no NaN, which a column holds in a row where it has no value."""
    return [None if isnan(each) else each for each in value] if isinstance(value, list) else value
