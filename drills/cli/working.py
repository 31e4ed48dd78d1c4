"""The commands for one's own numbers: solve, check and simulate."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import drills
from drills.cli.output import say, show, warn
from drills.errors import DrillsError

DataFile = Annotated[
    Path | None, Argument(help="A table of data; - reads standard input.", metavar="[DATA]")
]
Predictors = Annotated[
    list[str] | None, Option("--x", help="A predictor's column. Repeat for several.", metavar="COL")
]
Outcome = Annotated[str | None, Option("--y", help="The outcome's column.", metavar="COL")]
Givens = Annotated[
    list[str] | None, Option(help="A summary figure. Repeat for each.", metavar="ID=VALUE")
]
Level = Annotated[float, Option(help="Of confidence intervals.", metavar="SHARE")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
ROWS_AT_ONCE = 50_000
_SIGNS = {"correct": "✓", "follow_through": "✓", "wrong": "✗", "blank": "–", "unreadable": "?"}


def _pairs(texts: list[str] | None, option: str) -> list[tuple[str, str]]:
    for text in texts or ():
        if "=" not in text:
            raise DrillsError(
                f"{option} takes an id, =, and a value, as in r=0.6; not '{text[:60]}'."
            )
    return [(id.strip(), value) for id, _, value in (text.partition("=") for text in texts or ())]


def _givens(texts: list[str] | None) -> dict[str, str]:
    given: dict[str, str] = {}
    for id, value in _pairs(texts, "--given"):
        if given.setdefault(id.lower(), value) != value:
            raise DrillsError(f"{id} is given twice, with different values.")
    return given


def _print_json(content: Any) -> None:
    print(json.dumps(content, allow_nan=False))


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
    route: Annotated[
        list[str] | None, Option(help="A method, for all steps or for one.", metavar="[ID=]NAME")
    ] = None,
    exact: Annotated[bool, Option("--exact", help="Show fractions and radicals.")] = False,
    notation: Annotated[
        list[str] | None, Option(help="b0/b1, a/b or m/b; SS_R or SSE.", metavar="NAME")
    ] = None,
    html: Annotated[Path | None, Option(help="Write a page, with plots.", metavar="FILE")] = None,
    as_json: Json = False,
) -> None:
    """Work a problem step by step, from data or summary figures.

    \b
    Examples:
      drills solve data.csv --x hours --y score
      drills solve data.csv --ask slope --route raw-score --exact
      drills solve --given r=0.6 --given n=100 --ask p_r
    """
    if html and data and html.resolve() == data.resolve():
        raise DrillsError(f"The page would be written over {data}. Give it another name.")
    solved = drills.solve(
        data,
        x=x or (),
        y=y,
        given=_givens(given),
        ask=ask or (),
        level=level,
        route=route or (),
        exact=exact,
        notation=notation or (),
        plots=bool(html),
    )
    for note in solved.notes:
        warn(note)
    if as_json:
        steps = [
            {
                "id": each.id,
                "name": each.name,
                "purpose": each.purpose,
                "route": each.route,
                "line": each.line(),
                "note": each.note,
                "exact": each.exact or None,
                "value": each.value,
            }
            for each in solved.steps
        ]
        _print_json(
            {
                **solved.columns,
                "values": solved.values,
                "steps": steps,
                "undefined": solved.undefined,
            }
        )
    if html or not as_json:
        show("Worked solution", solved.sections, html)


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
    as_json: Json = False,
) -> None:
    """Mark your own answers, such as textbook homework.

    \b
    Examples:
      drills check data.csv --answer r=-0.84 --answer slope=-2.53
      drills check --given r=0.6 --given n=100 --answer "apa=r(98) = .60, p < .001"
    """
    from dataclasses import asdict

    from drills.api.checking import check_against
    from drills.api.figures import study

    known = study(data, x or (), y, _givens(given), level)
    marks = check_against(known, _pairs(answer, "--answer"))
    for note in known.notes:
        warn(note)
    if as_json:
        return _print_json({"marks": list(map(asdict, marks))})
    return say(
        "\n".join(
            f"{_SIGNS[each.verdict]} {each.ask} = {each.typed[:80]}\n  {each.feedback}"
            for each in marks
        )
    )


def _numbers(text: str, option: str) -> list[float]:
    try:
        return [float(each) for each in text.replace("−", "-").split(",")]
    except ValueError:
        raise DrillsError(
            f"{option} takes numbers with commas between them, not '{text[:60]}'."
        ) from None


def simulate(
    n: Annotated[int, Option("--n", help="Rows.", metavar="N")],
    r: Annotated[
        str,
        Option(
            "--r",
            help="The correlation, or a matrix's upper triangle, row by row.",
            metavar="R[,R...]",
        ),
    ],
    mean: Annotated[
        str, Option(metavar="A,B...", help="One for all, or one for each variable.")
    ] = "0",
    sd: Annotated[str, Option(metavar="A,B...", help="Likewise.")] = "1",
    decimals: Annotated[
        int | None, Option(help="Round, and keep r to two decimals as printed.", metavar="D")
    ] = None,
    empirical: Annotated[bool, Option(help="Exact sample moments, or a random sample.")] = True,
    seed: Annotated[int | None, Option(help="Repeats a draw.", metavar="S")] = None,
    lesson: Annotated[
        str,
        Option(help="Data with a lesson in it; `drills bank lessons` lists them.", metavar="NAME"),
    ] = "",
    margins: Annotated[
        list[str] | None,
        Option(
            help="An item's category shares, or - for none. One for each variable.",
            metavar="P,P...",
        ),
    ] = None,
) -> None:
    """Print simulated data with a target correlation, as CSV.

    \b
    Examples:
      drills simulate --n 100 --r 0.6 --mean 5,5 --sd 1,1
      drills simulate --n 8 --r -0.7 --mean 10,60 --sd 3,12 --decimals 0
      drills simulate --n 30 --r 0.6 --lesson simpson --decimals 2
    """
    from drills.rounding import decimals_of

    shares = [() if each == "-" else _numbers(each, "--margins") for each in margins or ()]
    columns = drills.simulate(
        n,
        _numbers(r, "--r"),
        mean=_numbers(mean, "--mean"),
        sd=_numbers(sd, "--sd"),
        decimals=decimals,
        empirical=empirical,
        seed=seed,
        lesson=lesson,
        margins=shares,
    )
    # A group or an item is whole; a lesson may need more decimals than were asked for.
    printed = [decimals_of(column) for column in columns.values()]
    row = (
        ",".join(
            "{!r}" if own is None else f"{{:z.{own and max(own, decimals or 0)}f}}"
            for own in printed
        )
        + "\n"
    )
    print(",".join(columns))
    for start in range(0, len(columns[next(iter(columns))]), ROWS_AT_ONCE):
        chunk = [column[start : start + ROWS_AT_ONCE].tolist() for column in columns.values()]
        sys.stdout.write("".join(map(row.format, *chunk)))
