"""Simulations to watch: each is a plot, a small table and what to notice."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from drills.documents.blocks import Block, Code, Paragraph, Section, Table
from drills.errors import DrillsError, did_you_mean, listed
from drills.formulas import Facts
from drills.plots import Bars, Figure, Line, Mark, Panel, Points, Segments, axis
from drills.rounding import Array, fixed, signed, trimmed
from drills.simulation import experiments

Sections = list[Section]

BINS = 36
MIDDLE = (0.025, 0.975)
INTERVALS_DRAWN, POINTS_DRAWN = 50, 400
USUAL_POWER = 0.8
R_AXIS = axis("Sample r", (-1, 1), margin=0)


def _number(value: float) -> str:
    return signed(fixed(value, 2))


def _asked(r: float) -> str:
    return signed(trimmed(r))


def _percent(share: float, decimals: int = 1) -> str:
    return f"{fixed(100 * share, decimals)}%"


def _between(ends: Iterable[float]) -> str:
    return " to ".join(map(_number, ends))


def _sections(setting: str, shown: Sequence[Block], *notice: str) -> Sections:
    return [
        ("", [Paragraph(f"{setting} The data are simulated."), *shown]),
        ("What to notice", [Paragraph(" ".join(notice))]),
    ]


def _histogram(r: Array, low: float, high: float, name: str = "") -> Bars:
    counts, edges = np.histogram(r, BINS, (low, high))
    return Bars(edges.tolist(), (100 * counts / len(r)).tolist(), name)


def _uprights(places: Sequence[float], top: float, name: str) -> Segments:
    return Segments(places, [0] * len(places), places, [top] * len(places), True, name=name)


def _plot(alt: str, x: str, y: str, marks: Sequence[Mark], *covered: Sequence[float]) -> Figure:
    """One panel, whose axes cover the first values across and the others up."""
    across, *up = covered
    return Figure(alt, [Panel(axis(x, across), axis(y, *up), marks)])


def _some(count: int, most: int) -> list[int]:
    """Evenly spread places, with the first and the last."""
    return sorted(set(np.linspace(0, count - 1, most).round().astype(int).tolist()))


def _thinned(n: int) -> str:
    return f" The scatterplot shows {POINTS_DRAWN} of the cases." * (n > POINTS_DRAWN)


def _sampling(rho: float, n: int, samples: int, rng: Generator) -> Sections:
    sizes = sorted({min(max(n // share, 5), n) for share in (16, 4, 1)})
    found = experiments.sampling_distribution(rho, sizes, samples=samples, rng=rng)
    middles, spreads = np.quantile(found.r, MIDDLE, axis=1).T, found.r.std(axis=1)
    bars = [_histogram(r, -1, 1) for r in found.r]
    up = axis("Samples (%)", (0,), *(each.heights for each in bars), margin=0)
    plots = [
        Figure(
            f"Histogram of r at n = {size:,}. The middle 95% run from {_between(middle)}.",
            [Panel(R_AXIS, up, [each, _uprights([rho], up.high, "Population ρ")], f"n = {size:,}")],
        )
        for size, each, middle in zip(sizes, bars, middles, strict=True)
    ]
    rows = tuple(
        (f"{size:,}", _number(r.mean()), _number(spread), _between(middle))
        for size, r, spread, middle in zip(sizes, found.r, spreads, middles, strict=True)
    )
    opposite = _percent(np.mean(found.r[0] * (rho or 1) < 0))
    return _sections(
        f"{samples:,} random samples of each size, from a population in which ρ = {_asked(rho)}.",
        [*plots, Table(("n", "Mean r", "SD of r", "Middle 95% of r"), rows)],
        f"With {sizes[0]:,} cases, 95% of samples have an r from {_between(middles[0])},",
        f"and {opposite} {'have the wrong sign' if rho else 'are negative'}.",
        *[f"With {n:,} cases, the span is {_between(middles[-1])}."] * (len(sizes) > 1),
        "It takes about four times the cases to halve the spread.",
    )


def _coverage(rho: float, n: int, samples: int, rng: Generator) -> Sections:
    found = experiments.coverage(rho, n, samples=samples, rng=rng)
    drawn = min(samples, INTERVALS_DRAWN)
    marks: list[Mark] = [Line((0, drawn), (rho, rho), dashed=True, name="Population ρ")]
    for holds, name in ((True, "Holds ρ"), (False, "Misses ρ")):
        if len(which := np.flatnonzero(found.covers[:drawn] == holds)):
            x, low, high = (
                each.tolist() for each in (which + 1, found.low[which], found.high[which])
            )
            marks.append(Segments(x, low, x, high, heavy=not holds, name=name))
    missed = f"{np.sum(~found.covers[:drawn])} of the first {drawn}"
    plot = _plot(
        f"An interval for each sample, of which {missed} miss ρ.",
        "Sample", "95% interval for ρ", marks,
        (0, drawn), (rho, found.low[:drawn].min(), found.high[:drawn].max()),
    )  # fmt: skip
    kinds = {"Holds ρ": found.covers, "Too low": found.high < rho, "Too high": found.low > rho}
    rows = tuple((name, f"{each.sum():,}", _percent(each.mean())) for name, each in kinds.items())
    return _sections(
        f"{samples:,} random samples of {n:,} cases from a population in which ρ = {_asked(rho)}, "
        "each with its own 95% confidence interval.",
        [plot, Table(("Interval", "Samples", "Share"), rows)],
        f"ρ stays where it is while the intervals move: {missed} missed it, and",
        f"{_percent(found.covers.mean())} of all {samples:,} held it.",
        "The 95% describes the method, since one interval either holds ρ or does not.",
        "A larger n does not raise that share; it narrows the intervals, which here are",
        f"{_number((found.high - found.low).mean())} wide on average.",
    )


def _bootstrap(r: float, n: int, samples: int, rng: Generator) -> Sections:
    x, y = experiments.regular(r, n, 4, rng)
    found = experiments.bootstrap(x, y, samples=samples, rng=rng)
    facts = Facts({"r": found.observed, "n": n, "level": found.level})
    ends, fisher = (found.low, found.high), [facts[id].item() for id in ("r_ci_low", "r_ci_high")]
    across = axis("r in the resample", (found.r.min(), found.r.max(), r), margin=0)
    bars = _histogram(found.r, across.low, across.high)
    up = axis("Resamples (%)", (0,), bars.heights, margin=0)
    plot = Figure(
        f"Histogram of r in the resamples. The middle 95% run from {_between(ends)}.",
        [Panel(across, up, [bars, _uprights(ends, up.high, "Ends of the middle 95%")])],
    )
    rows = (("Bootstrap", *map(_number, ends)), ("Fisher's z", *map(_number, fisher)))
    return _sections(
        f"One sample of {n:,} cases has r = {_asked(r)}. Each of {samples:,} resamples draws "
        f"{n:,} cases from it with replacement, so some come twice and some not at all.",
        [plot, Table(("95% interval", "Lower", "Upper"), rows)],
        f"The middle 95% of the resampled r run from {_between(ends)}: that is the bootstrap",
        f"interval. It reaches {_number(r - found.low)} below the sample's r and",
        f"{_number(found.high - r)} above it, as it need not be symmetric.",
        f"Fisher's z, which assumes a normal population, gives {_between(fisher)}.",
    )


def _power(rho: float, n: int, samples: int, rng: Generator) -> Sections:
    sizes = sorted({min(max(ceil(n * step / 20), 5), n) for step in range(1, 21)})
    found = experiments.power_curve(rho, sizes, samples=samples, rng=rng)
    marks: list[Mark] = [
        Line((0, n), [100 * USUAL_POWER] * 2, dashed=True, name="80%"),
        Line(sizes, (100 * found.formula).tolist(), name="Formula"),
        Points(sizes, (100 * found.simulated).tolist(), name="Simulated"),
    ]
    first, last = (
        f"{_percent(found.simulated[place])} of samples of {sizes[place]:,}" for place in (0, -1)
    )
    reached = f"The test is significant in {listed(dict.fromkeys([first, last]))}."
    plot = _plot(reached, "Sample size, n", "Significant (%)", marks, (0, n), (0, 100))
    rows = tuple(
        (f"{sizes[place]:,}", _percent(found.simulated[place]), _percent(found.formula[place]))
        for place in _some(len(sizes), 6)
    )
    enough = [
        size for size, power in zip(sizes, found.simulated, strict=True) if power >= USUAL_POWER
    ]
    lesson = (
        "As ρ is 0, each of those is a false alarm, and a larger n does not make them rarer."
        if not rho
        else (
            f"The first size tried that reaches the usual goal of 80% is {enough[0]:,}."
            if enough
            else "No size tried reaches the usual goal of 80%, so try a larger n."
        )
        + " A small study often misses a real effect: 'not significant' is no proof that ρ = 0."
    )
    return _sections(
        f"{samples:,} random samples of each size from a population in which ρ = {_asked(rho)}, "
        "each tested against ρ = 0 at α = .05. Power is the share that are significant.",
        [plot, Table(("n", "Simulated", "Formula (f²)"), rows)],
        reached,
        lesson,
    )


def _outlier(r: float, n: int, _: int, rng: Generator) -> Sections:
    found = experiments.outlier_path(r, n, farthest=6, rng=rng)
    distance, far = found.distance.tolist(), found.distance[-1]
    along, against, trend = found.along[-1], found.against[-1], -1 if r < 0 else 1
    shown = _some(n, POINTS_DRAWN)
    x, y = found.x[shown].tolist(), found.y[shown].tolist()
    cloud: list[Mark] = [
        Points(x, y),
        Points([far], [trend * far], 1, "Along the trend"),
        Points([far], [-trend * far], 2, "Across it"),
    ]
    paths: list[Mark] = [
        Line(distance, found.along.tolist(), name="Along the trend"),
        Line(distance, found.against.tolist(), dashed=True, name="Across it"),
    ]
    moved = (
        f"At {far:g} SDs out, that one case takes r from {_number(r)} to {_number(along)} along "
        f"the trend, and to {_number(against)} across it."
    )
    rows = tuple(
        (trimmed(distance[place], 1), _number(found.along[place]), _number(found.against[place]))
        for place in _some(len(distance), 5)
    )
    alt = "A cloud of cases, and the two farthest places of the extra one."
    return _sections(
        f"{n:,} cases have r = {_asked(r)}. One more starts at their centre and moves out, either "
        "along their trend or across it." + _thinned(n),
        [
            _plot(alt, "x (z-score)", "y (z-score)", cloud, [*x, far], y, (-far, far)),
            _plot(moved, "SDs from the centre", "r with the extra case", paths, distance, (-1, 1)),
            Table(("SDs out", "r, along", "r, across"), rows),
        ],
        moved,
        "An outlier can strengthen or weaken r, and the smaller the sample, the harder it pulls.",
        "Look at the scatterplot before you trust r.",
    )


def _range(r: float, n: int, _: int, rng: Generator) -> Sections:
    found = experiments.restriction(r, n, rng=rng)
    place = int(np.abs(found.kept - 0.25).argmin())
    cut, kept = found.cut[place], _percent(found.kept[place], 0)
    x, y = (each[_some(n, POINTS_DRAWN)] for each in (found.x, found.y))
    up = axis("y (z-score)", y.tolist())
    cloud: list[Mark] = [
        Points(x.tolist(), y.tolist()),
        Segments([cut], [up.low], [cut], [up.high], True, name=f"The top {kept} lie to the right"),
    ]
    change = f"r is {_number(r)} in all the cases and {_number(found.r[place])} in the top {kept}."
    dropped = (100 - 100 * found.kept).tolist()
    path = [Line(dropped, found.r.tolist())]
    rows = tuple(
        (
            _percent(found.kept[each], 0),
            f"{round(n * found.kept[each]):,}",
            _number(found.x[found.x >= found.cut[each]].std(ddof=1)),
            _number(found.r[each]),
        )
        for each in sorted({*_some(len(dropped), 4), place})
    )
    return _sections(
        f"{n:,} cases have r = {_asked(r)}. Those lowest on x are then dropped, as when only the "
        "applicants with the best test scores are admitted." + _thinned(n),
        [
            Figure(
                f"A scatterplot, with a line that parts the top {kept} on x from the rest.",
                [Panel(axis("x (z-score)", x.tolist()), up, cloud)],
            ),
            _plot(change, "Cases dropped (%)", "r in the rest", path, (0, 100), (0, *found.r)),
            Table(("Kept", "Cases", "SD of x", "r"), rows),
        ],
        f"Here {change}",
        "With less spread in x and the same scatter about the line, r tends to shrink towards 0.",
        "It also grows less steady as fewer cases remain, so one sample can go the other way.",
    )


class Exploration(NamedTuple):
    title: str
    make: Callable[[float, int, int, Generator], Sections]
    r: float  # the defaults
    n: int


EXPLORATIONS = {
    "sampling": Exploration("How r varies from sample to sample", _sampling, 0.3, 160),
    "coverage": Exploration("How often a 95% interval holds ρ", _coverage, 0.5, 30),
    "bootstrap": Exploration("An interval from resampling one sample", _bootstrap, 0.6, 30),
    "power": Exploration("How power grows with n", _power, 0.3, 200),
    "outlier": Exploration("What one outlier does to r", _outlier, 0.5, 20),
    "range": Exploration("What a restricted range does to r", _range, 0.7, 400),
}


def menu() -> tuple[str, Sections]:
    lines: list[Block] = [
        Code("\n".join(f"{name:<11}{each.title}" for name, each in EXPLORATIONS.items())),
        Paragraph("Run one by name, as in: drills explore sampling --r 0.5"),
    ]
    return "Simulations to watch", [("", lines)]


def exploration(
    name: str,
    r: float | None = None,
    n: int | None = None,
    samples: int = 10_000,
    seed: int | None = None,
) -> tuple[str, Sections]:
    """The title and sections of a simulation, run with its own r and n unless they are given."""
    if not (chosen := EXPLORATIONS.get(name.lower())):
        raise DrillsError(
            f"There is no simulation {name[:40]!r}.{did_you_mean(name, EXPLORATIONS)} "
            f"The simulations are {listed(EXPLORATIONS)}."
        )
    r, n = chosen.r if r is None else r, chosen.n if n is None else n
    experiments.check(r, [n], samples)
    return chosen.title, chosen.make(r, n, samples, np.random.default_rng(seed))
