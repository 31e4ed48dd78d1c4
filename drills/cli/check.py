"""`drills check`: one's own answers, marked."""

from typing import Annotated

from typer import Option

from drills.cli.options import (
    Alternative,
    DataFile,
    Encoding,
    Givens,
    Json,
    Level,
    Missing,
    Outcome,
    Predictors,
    given_figures,
    pairs,
    print_json,
)
from drills.cli.output import say, warn


def check(
    answer: Annotated[
        list[str],
        Option(help="Your answer. Repeat, in the order that you worked.", metavar="ID=TEXT"),
    ],
    data: DataFile = None,
    x: Predictors = None,
    y: Outcome = None,
    given: Givens = None,
    level: Level = 0.95,
    alternative: Alternative = "two-sided",
    missing: Missing = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Mark your own answers, such as textbook homework.

    \b
    Examples:
      drills check data.csv --answer r=-0.84 --answer slope=-2.53
      drills check --x 0,1,3,5 --y 0,3,12,18 --answer "line=y = -0.15 + 3.73x"
      drills check --given r=0.6 --given n=100 --answer "apa=r(98) = .60, p < .001"
    """
    from dataclasses import asdict

    from drills.api.checking import check_against
    from drills.api.study import study

    known = study(
        data,
        x or (),
        y,
        given_figures(given),
        level,
        alternative=alternative,
        missing=missing or (),
        encoding=encoding,
    )
    marks = check_against(known, pairs(answer, "--answer"))
    for note in known.notes:
        warn(note)
    if as_json:
        return print_json({"marks": list(map(asdict, marks))})
    return say("\n".join(f"{each.heading}\n  {each.feedback}" for each in marks))
