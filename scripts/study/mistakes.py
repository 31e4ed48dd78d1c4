"""Mistakes drawn at random, each for a student whose faultless paper is `right`.

Each function gives None where the sheet leaves no room for its kind of mistake.
"""

from functools import partial
from itertools import pairwise
from random import Random

import numpy as np

from study.paper import Mistake, Paper, Value
from study.routes import distances, inputs, parsed
from study.sheets import COUNTS, Sheet, Step, decimals_for, step_named
from study.slips import SLIPS, Slip

MISCOPIES = ("swapped digits", "dropped digit", "changed digit", "moved point")


def slip(right: Paper, random: Random) -> Mistake | None:
    """One of the slips that this sheet allows, in a step that this student takes."""
    allowed = []
    for slip in SLIPS:
        scopes = {step.scope for step in right.worked if step.name in slip.formulas}
        if scopes and all(
            _suits(right.sheet, slip, at) and _allows(right, slip, at) for at in scopes
        ):
            allowed.append(slip)
    return slip_made(right, random.choice(allowed), random) if allowed else None


def slip_made(right: Paper, chosen: Slip, random: Random) -> Mistake:
    place = random.random()  # how far down the table, if the slip takes a row
    formulas = {name: partial(_slipped, right, chosen, place) for name in chosen.formulas}
    return Mistake("slip", chosen.name, codes=chosen.codes, formulas=formulas)


def _suits(sheet: Sheet, slip: Slip, scope: str) -> bool:
    shape = sheet.models[scope].shape if sheet.models else "straight"
    return slip.only_if in (
        "",
        shape,
        "one-sided" if sheet.picks.get("alternative") else "two-sided",
    )


def _allows(right: Paper, slip: Slip, scope: str) -> bool:
    """A slip needs its figures. A printed figure is not worked out, so it can only be misread."""
    printed = right.sheet.figures_in(scope).keys()
    if slip.only_from_output or printed & slip.formulas.keys():
        return set(slip.formulas.values()) <= printed
    known, own = right.on_the_sheet(scope), right.sheet.routes_in(scope)
    found = distances(known, frozenset(slip.formulas), own)
    if not right.sheet.data:  # nobody goes far from summary figures just to slip
        taken = {step.name for step in right.worked} | COUNTS
        found = {name: steps for name, steps in found.items() if steps <= 1 or name in taken}
    spoilt = slip.formulas.keys() & distances(known, own=own).keys()
    within_reach = {"any_row", "other_row", *spoilt, *found}
    return all(inputs(formula) <= within_reach for formula in slip.formulas.values())


def _slipped(right: Paper, slip: Slip, place: float, step: Step) -> Value:
    formula = slip.formulas[step.name]
    own = {step.name: right.work(step)} if step.name in inputs(formula) else {}
    if right.sheet.data:
        rows = range(1, len(right.use("y", step)) + 1)
        others = [row for row in rows if row != right.sheet.picks.get(step.point)]
        own |= {"any_row": rows[int(place * len(rows))]}
        own |= {"other_row": others[int(place * len(others))]}
    return right.calculate(parsed(formula), step, own)


def miscopy(right: Paper, random: Random, *, kind: str) -> Mistake | None:
    """A summary figure, a picked value or a table's cell, copied wrongly and used throughout."""
    sheet, used = right.sheet, _used(right)
    columns = [name for name in sheet.data if name in used and "table" in sheet.show]
    names = [*columns, *(name for name in _figures(sheet) if name in used)]
    if not names:
        return None
    name = random.choice(names)
    row = random.randrange(sheet.rows) if name in columns else None
    true = sheet.figures[name] if row is None else sheet.data[name][row]
    copies = miscopies(_as_printed(sheet, name, true), kind)
    if not (copies := [copy for copy in copies if not _is_count(name) or copy.is_integer()]):
        return None
    false = random.choice(copies)
    if row is None:
        role, figure = "miscopied figure", false
    else:
        role, figure = "miscopied cell", list(sheet.data[name])
        figure[row] = false
    detail = f"{name}: {true:g} as {false:g}"
    return Mistake(role, kind, detail, ("miscopied",), (true, false), figures={name: figure})


def miscopies(printed: str, kind: str) -> list[float]:
    """Every copy of one kind: swapped digits turn 9.41 into 4.91 or 9.14."""
    places = [at for at, character in enumerate(printed) if character.isdigit()]
    if printed.lstrip("-").startswith("0."):  # that zero is not a digit that anyone copies
        places = places[1:]
    match kind:
        case "swapped digits":
            texts = [
                printed[:a] + printed[b] + printed[a + 1 : b] + printed[a] + printed[b + 1 :]
                for a, b in pairwise(places)
            ]
        case "dropped digit":
            texts = [printed[:at] + printed[at + 1 :] for at in places if len(places) > 1]
        case "changed digit":
            texts = [
                f"{printed[:at]}{new}{printed[at + 1 :]}" for at in places for new in range(10)
            ]
        case _:
            texts = [f"{printed}e1", f"{printed}e-1"]
    return sorted({float(text) for text in texts} - {float(printed)})


def _as_printed(sheet: Sheet, name: str, value: float) -> str:
    """Summary figures share their decimals, so that 9.4 beside 10.37 is printed as 9.40."""
    if name in sheet.data:
        return f"{value:.{sheet.data_decimals.get(name, 0)}f}"
    if name in sheet.picks or _is_count(name):
        return f"{value:.10g}"
    alike = (f"{sheet.given[other]:.10g}" for other in _figures(sheet) if other in sheet.given)
    return f"{value:.{max(len(text.partition('.')[2]) for text in alike)}f}"


def _is_count(figure: str) -> bool:
    return step_named(figure).name in COUNTS


def _figures(sheet: Sheet) -> list[str]:
    """Those printed as plain numbers to calculate with: no row number, and no p-value."""
    return [
        name
        for name in sheet.figures
        if name not in ("row", "predictors", "alternative") and not name.startswith("p_")
    ]


def _used(right: Paper) -> set[str]:
    steps = right.worked
    points = {name for step in steps for name in step.point.split(",")}
    figures = {right.sheet.figures_in(step.scope).get(step.name, step.name) for step in steps}
    return figures | points | {step.scope for step in steps}


def wrong_figure(right: Paper, random: Random) -> Mistake | None:
    """One printed figure used throughout for another, such as a mean for an SD, or n for x."""
    sheet, used = right.sheet, _used(right)
    figures = {name: sheet.figures[name] for name in _figures(sheet)}
    others = (figures | {"n": float(sheet.rows)}) if sheet.data else figures
    swaps = [
        (name, other)
        for name in figures
        for other in others
        if name in used and others[other] != figures[name]
    ]
    if not swaps:
        return None
    name, other = random.choice(swaps)
    wanted, taken = step_named(name).name, step_named(other).name
    same = [code for slip in SLIPS if slip.formulas.get(wanted) == taken for code in slip.codes]
    label, codes = f"{other} for {name}", ("wrong_figure", *same)
    return Mistake("wrong figure", label, codes=codes, figures={name: others[other]})


def arithmetic(right: Paper, random: Random) -> Mistake | None:
    """One operation comes out wrong: by a digit or a carry, or by one term if it is a sum."""
    if not right.operations:
        return None
    at = random.randrange(len(right.operations))
    kinds = ["wrong digit", "wrong carry"]
    if right.operations[at].startswith("sum "):
        kinds += ["term left out", "term counted twice"]
    kind = random.choice(kinds)
    miscalculate = partial(_miscalculated, kind, random.getrandbits(32))
    detail = right.operations[at]
    return Mistake("arithmetic", kind, detail, operation=at, miscalculate=miscalculate)


def _miscalculated(kind: str, seed: int, result: Value, terms: Value) -> Value:
    random = Random(seed)
    if kind == "term left out":
        return result - random.choice(list(terms))
    if kind == "term counted twice":
        return result + random.choice(list(terms))
    if isinstance(result, np.ndarray):
        column, row = result.copy(), random.randrange(len(result))
        column[row] = _miscalculated(kind, random.getrandbits(32), column[row], terms)
        return column
    # One of the first three digits. A whole number has none after the point to get wrong.
    decimals = [decimals_for(result, digits) for digits in (1, 2, 3)]
    if float(result).is_integer():
        decimals = [place for place in decimals if place <= 0]
    unit = 10.0 ** -random.choice(decimals)
    digit = int(abs(result) / unit + 1e-9) % 10
    if kind == "wrong carry":
        change = random.choice([-1, 1])
    else:
        change = random.choice([new for new in range(10) if new != digit]) - digit
    return np.copysign(abs(result) + change * unit, result)
