"""The random part of an exercise: its story, data and picks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from drills.bank import Loaded
from drills.bank.schema import Data, DrawnPick, Measure, Steps, Story, WorkedPick
from drills.bank.variables import is_among_values, label_of, measures_of, with_column_names
from drills.exercise import BLANK, DATA_FILE, Exercise, Variable
from drills.formulas.scopes import split_scope, variables_of
from drills.generation.named_data import built_columns, variables_for, with_gaps
from drills.generation.seeds import generator
from drills.generation.shares import Share
from drills.marking import policy
from drills.plots import PLOTS
from drills.rounding import Array, decimals_of, rounded
from drills.simulation import LESSONS, Design, Scale, draw
from drills.simulation.shapes import shuffled

LAB_SIZES = 4
OWN_STORY_TRIES = 80  # after which a story that another problem may have is better than no sheet


@dataclass(frozen=True)
class Draft:
    exercise: Exercise
    story: Story | None
    rng: Generator
    share: Share


def draft(share: Share, seed: int, student: str, attempt: int) -> Draft:
    """Depends on nothing but its arguments, so that no student's draw moves another's."""
    problem, spec = share.problem, share.problem.spec
    rng = generator(seed, student, spec.id, attempt)
    exercise = Exercise(
        spec.id, spec.title, spec.topic, "", (), formulas=problem.formulas, simulated=False
    )
    if data := spec.data:
        stories = share.stories if attempt < OWN_STORY_TRIES else problem.stories
        story = stories[int(rng.integers(len(stories)))]
        n = _size(data, rng)
        if problem.models:
            columns, picks = _named(problem, data, story, n, rng)
            variables = variables_for(problem, story, columns)
        else:
            columns = _subsample(problem, n, rng) if data.file else _simulated(data, story, n, rng)
            picks = picked(spec.pick, columns, rng)
            variables = {
                name: _variable(data, story, name, column)
                for name, column in columns.items()
                if name != "group"
            }
        show, solution_show = _shown(problem, data, story)
        if "table" in show and _is_for_software(problem, data):
            show = tuple(dict.fromkeys((DATA_FILE, *show)))
        if DATA_FILE in show and not problem.models:
            variables = with_column_names(variables)
        exercise = replace(
            exercise,
            data={name: tuple(column.tolist()) for name, column in columns.items()},
            variables=variables,
            models=problem.models,
            picks=picks,
            case=story.case.capitalize(),
            groups=tuple(data.groups or story.groups or LESSONS[data.lesson].groups)
            if "group" in columns and not problem.models
            else (),
            columns=tuple(data.columns),
            show=show,
            solution_show=solution_show,
            simulated=not data.file and data.lesson != "anscombe",
        )
        return Draft(exercise, story, rng, share)
    return Draft(replace(exercise, picks=picked(spec.pick, {}, rng)), None, rng, share)


def _size(data: Data, rng: Generator) -> int:
    """A lab has only a few sizes, since students of one size are worked together."""
    if DATA_FILE in (data.show or ()):
        return int(rng.choice(np.linspace(data.n[0], data.n[1], LAB_SIZES)).round())
    return int(rng.integers(data.n[0], data.n[1] + 1))


def _named(
    problem: Loaded, data: Data, story: Story, n: int, rng: Generator
) -> tuple[dict[str, Array], dict[str, float]]:
    """The columns and the picks. Those that need no values come first, for `build` to use."""
    spec, ids = problem.spec, problem.variables
    of_values = {name: pick for name, pick in spec.pick.items() if is_among_values(pick)}
    others = {name: pick for name, pick in spec.pick.items() if name not in of_values}
    picks = picked(others, {"y": np.zeros(n // 2 if problem.has_gaps else n)}, rng)
    if data.file:
        columns = _subsample(problem, n, rng)
    elif problem.is_built:
        measures, by_hand = measures_of(story), n <= policy.BY_HAND_ROWS and not data.given
        scales = {id: _scale(measures[id], rng, by_hand=by_hand) for id in ids}
        columns = built_columns(data, story, scales, picks | problem.is_case, n, rng)
    else:
        drawn = _simulated(data, story, n, rng)
        columns = {id: drawn[id] - (len(ids[id].levels) > 2) for id in ids}
    last_row = max((int(picks[name]) for name in others if others[name] == "row"), default=0)
    columns = with_gaps(columns, data, last_row, rng)
    present = {id: column[column != BLANK] for id, column in columns.items()}
    first = next(iter(problem.models.values()))
    usual = {"x": present[variables_of(*first.x)[0]], "y": present[variables_of(first.y)[0]]}
    return columns, picks | picked(of_values, usual | present, rng)


def _is_for_software(problem: Loaded, data: Data) -> bool:
    """Nobody should have to type a long table in."""
    return data.n[0] > policy.BY_HAND_ROWS and not problem.spec.by_hand


def _shown(problem: Loaded, data: Data, story: Story) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if problem.models:
        usual = ["given" if data.given else "table"]
        return tuple(usual if data.show is None else data.show), tuple(data.solution_show or ())
    show = data.show if data.show is not None else ["given"] if data.given else ["table", "scatter"]
    plain = "scatter" in show and not (
        data.given or data.lesson or story.x.levels or story.y.levels
    )
    if data.solution_show is not None:
        return tuple(show), tuple(data.solution_show)
    return tuple(show), ("residuals",) if plain else ()


def needs_rows(exercise: Exercise) -> bool:
    """Behind given figures, the rows are kept only for a plot."""
    shown = (split_scope(name)[0] for name in exercise.show + exercise.solution_show)
    return not exercise.given or not PLOTS.keys().isdisjoint(shown)


def _subsample(problem: Loaded, n: int, rng: Generator) -> dict[str, Array]:
    rows = rng.choice(len(next(iter(problem.rows.values()))), n, replace=False)
    return {name: column[rows] for name, column in problem.rows.items()}


def _simulated(data: Data, story: Story, n: int, rng: Generator) -> dict[str, Array]:
    def between(ends: list[float] | None) -> float:
        return float(rounded(rng.uniform(*ends or (0, 0)), 2))

    sign = -1 if story.r and sum(story.r) < 0 else 1
    r = [sign * between(data.r) if data.r else between(story.r)]
    measures = [story.x, story.y]
    if story.x2 and (data.predictors == 2 or data.lesson == "confounder"):
        measures.append(story.x2)
        r += [between(data.r_x_x2 or story.r_x_x2), between(data.r_x2_y or story.r_x2_y)]
    if data.sign and (data.sign == "negative") != (sign < 0):  # y runs the other way
        r = [-value if place != 1 else value for place, value in enumerate(r)]
    scales = tuple(_scale(measure, rng, by_hand=not data.given) for measure in measures)
    design = Design(n, tuple(r), scales, lesson=data.lesson)
    if story.rescaled:
        design = replace(design, rescale=(story.rescaled.times, story.rescaled.plus))
    sample = shuffled(draw(design, rng), data.shuffle, rng)
    columns = dict(zip(("x", "y", "x2"), sample.columns, strict=False))
    ordered: dict[str, Array] = {
        name: columns[name] for name in ("x", "x2", "y") if name in columns
    }
    return ordered if sample.group is None else {**ordered, "group": sample.group}


def _scale(measure: Measure, rng: Generator, *, by_hand: bool) -> Scale:
    if not (measure.mean and measure.sd):
        return Scale(margins=tuple(measure.margins))
    mean, sd = (rng.uniform(low, high) for low, high in (measure.mean, measure.sd))
    if by_hand:
        mean = _roundest(mean, *measure.mean, decimals=measure.decimals)
    return Scale(mean, sd, measure.decimals, *measure.range or ())


def _roundest(mean: float, low: float, high: float, *, decimals: int) -> float:
    """As round as its range allows: 8.3 is 8 within [7, 9], but 80.47 alone stays 80.47."""
    for value in (np.rint(mean), rounded(mean, decimals), np.ceil(mean), np.floor(mean)):
        if low <= value <= high:
            return float(value)
    return mean


def _variable(data: Data, story: Story, name: str, column: Array) -> Variable:
    measure = getattr(story, name)
    if name == "x2" and data.lesson.startswith("rescale"):
        linear = data.lesson == "rescale-linear" and story.rescaled
        measure = (
            Measure(name=linear.name, unit=linear.unit)
            if linear
            else Measure(name=f"{story.x.name}, transformed")
        )
    printed = decimals_of(column)
    return Variable(
        label_of(measure),
        max(measure.decimals, 15 if printed is None else printed),
        tuple(measure.levels),
    )


def picked(
    picks: Mapping[str, DrawnPick | WorkedPick], columns: dict[str, Array], rng: Generator
) -> dict[str, float]:
    return {
        name: _picked(pick, columns, rng)
        for name, pick in picks.items()
        if not isinstance(pick, WorkedPick)
    }


def _picked(
    pick: str | list[float] | float | Steps, columns: dict[str, Array], rng: Generator
) -> float:
    match pick:
        case Steps(start=start, to=to, step=step):
            return round(start + step * int(rng.integers(int((to - start) / step + 1e-9) + 1)), 8)
        case list():
            return pick[rng.integers(len(pick))]
        case "row":
            return float(rng.integers(len(columns["y"])) + 1)
        case "group":
            return float(rng.choice(np.unique(columns.get("group", [1]))))
        case str():
            return _point(
                columns.get(pick.partition("_")[2], columns["x"]), rng, inside=pick.startswith("in")
            )
    return pick


def _point(column: Array, rng: Generator, *, inside: bool) -> float:
    """A printable value: among the data but away from the mean, or well beyond the largest."""
    end = rng.choice([column.min(), column.max()]) if inside else column.max()
    reach = rng.uniform(0.3, 0.9) if inside else rng.uniform(2.5, 4)
    return float(
        rounded(column.mean() + reach * (end - column.mean()), min(decimals_of(column) or 0, 4))
    )
