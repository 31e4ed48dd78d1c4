"""The lessons by name, and the bounded search for a sample that shows one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from numpy.random import Generator

from drills import limits
from drills.errors import DrillsError, did_you_mean
from drills.rounding import Array
from drills.simulation import patterns, quartets, threats
from drills.simulation.design import Design, Sample, Scale, check_size
from drills.simulation.exact import exact_samples, in_range, workable
from drills.simulation.sampling import plain_sample

Search = Callable[[Design, Generator], Sample | None]  # None: the effect did not show

FOUR = ("A", "B", "C", "D")
SELECTED = ("Selected", "Not selected")
# Default margins: the first that leaves r within reach is used.
LIKERT = ((0.1, 0.2, 0.4, 0.2, 0.1), (0.2,) * 5, (0.1, 0.15, 0.25, 0.3, 0.2))
BINARY = ((0.5, 0.5), (0.35, 0.65), (0.2, 0.8))


@dataclass(frozen=True, slots=True)
class Lesson:
    summary: str
    search: Search
    min_n: int
    groups: tuple[str, ...] = ()
    strength: tuple[float, float] = (0, 1)  # the sizes of r at which it can show
    variables: int = 2  # the most scales that it takes
    items: bool = False  # whether it takes margins


def _tries(design: Design) -> int:
    return max(3, 100_000 // (design.n + 500))


def _shaped(propose: Search) -> Search:
    """Builds its own shape, again and again until one shows the effect."""

    def search(design: Design, rng: Generator) -> Sample | None:
        for _ in range(_tries(design)):
            sample = propose(design, rng)
            if sample and all(map(in_range, sample.columns, design.scales)):
                return sample
        return None

    return search


def _picked(judge: Callable[[Design, Array, Array], Sample | None]) -> Search:
    """Looks through ordinary samples for one that shows the effect."""

    def search(design: Design, rng: Generator) -> Sample | None:
        samples = islice(exact_samples(design, rng), _tries(design))
        return next(filter(None, (judge(design, *each.columns) for each in samples)), None)

    return search


def _items(defaults: tuple[tuple[float, ...], ...], design: Design, rng: Generator) -> Sample:
    for margins in defaults:
        scales = tuple(each if each.margins else Scale(margins=margins) for each in design.scales)
        items = replace(design, scales=scales)
        if not design.empirical or workable(items):
            break
    return plain_sample(items, rng)


LESSONS: dict[str, Lesson] = {
    "outlier-raises": Lesson(
        "One outlier gives weakly related data a strong r.",
        _shaped(threats.outlier_raises), 6, ("Regular", "Outlier"), (0.4, 0.98),
    ),
    "outlier-lowers": Lesson(
        "One outlier hides the r of the other rows.",
        _shaped(threats.outlier_lowers), 6, ("Regular", "Outlier"), (0.4, 1),
    ),
    "outlier-neutral": Lesson(
        "One outlier leaves r about as it was.",
        _shaped(threats.outlier_neutral), 6, ("Regular", "Outlier"), (0.4, 0.9),
    ),
    "curve": Lesson(
        "An inverted U: a strong relation with r near 0.", _shaped(partial(threats.curve, -1)), 6
    ),
    "valley": Lesson(
        "A U: a strong relation with r near 0.", _shaped(partial(threats.curve, 1)), 6
    ),
    "bend": Lesson(
        "A monotone bend, on which Spearman is clearly stronger than Pearson.",
        _shaped(threats.bend), 6,
    ),
    "restricted-range": Lesson(
        "The upper part of x has a clearly weaker r than the whole.",
        _picked(threats.restricted_range), 10, SELECTED, (0.4, 0.9),
    ),
    "selected-arch": Lesson(
        "An arch, with the top third of x as a group.",
        _shaped(partial(patterns.bowed_and_selected, -1)), 10, SELECTED, (0, 0.95),
    ),
    "selected-sag": Lesson(
        "A sag, with the top third of x as a group.",
        _shaped(partial(patterns.bowed_and_selected, 1)), 10, SELECTED, (0, 0.95),
    ),
    "similar-groups": Lesson(
        "Two groups that are alike, so that pooling them changes nothing.",
        _shaped(threats.similar_groups), 8, ("Group A", "Group B"), (0, 0.95),
    ),
    "combined-groups": Lesson(
        "Two groups with little relation in each have a strong r when pooled.",
        _shaped(threats.combined_groups), 8, ("Group A", "Group B"),
    ),
    "extreme-groups": Lesson(
        "The two tails of x have a clearly stronger r than the whole.",
        _picked(threats.extreme_groups), 10, ("Extremes", "Middle"), (0.25, 0.85),
    ),
    "simpson": Lesson(
        "Simpson's paradox: r has one sign in each group and the other when pooled.",
        _shaped(threats.simpson), 8, ("Group A", "Group B"),
    ),
    "confounder": Lesson(
        "x and y are correlated only through x2: their partial r is near 0.",
        threats.confounder, 6, strength=(0.25, 0.9), variables=3,
    ),
    "three-pairs": Lesson(
        "Three variables: one pair unrelated, one loosely related and one tightly.",
        threats.three_pairs, 10, variables=3,
    ),
    "even-spread": Lesson(
        "Nothing is wrong: no bend, no fan and no stray point.",
        _shaped(patterns.even_spread), 10, strength=(0, 0.99),
    ),
    "arch": Lesson(
        "A trend whose residuals form an arch.",
        _shaped(partial(patterns.bowed, -1)), 10, strength=(0, 0.95),
    ),
    "sag": Lesson(
        "A trend whose residuals form a U.",
        _shaped(partial(patterns.bowed, 1)), 10, strength=(0, 0.95),
    ),
    "stray-point": Lesson(
        "One point has a far larger residual than the others.",
        _shaped(patterns.stray_point), 15, strength=(0, 0.95),
    ),
    "log-x": Lesson(
        "A bend that the logarithm of x straightens.",
        _shaped(patterns.log_x), 10, strength=(0.8, 1),
    ),
    "log-y": Lesson(
        "A bend that the logarithm of y straightens.",
        _shaped(patterns.log_y), 10, strength=(0.8, 1),
    ),
    "bell": Lesson("x is symmetric, with one peak.", _shaped(partial(patterns.one_peak, 0)), 15),
    "skewed-right": Lesson(
        "x has a long tail to the right.", _shaped(partial(patterns.one_peak, 1)), 15
    ),
    "skewed-left": Lesson(
        "x has a long tail to the left.", _shaped(partial(patterns.one_peak, -1)), 15
    ),
    "unequal-spread": Lesson(
        "The residuals fan out as x grows.",
        _shaped(threats.unequal_spread), 9, strength=(0, 0.95),
    ),
    "rescale-linear": Lesson(
        "x2 is x in other units, which keeps the size of r.", threats.rescale_linear, 3
    ),
    "rescale-nonlinear": Lesson(
        "x2 = 10 × 3^z triples with each SD of x, which changes Pearson's r but not Spearman's.",
        _picked(threats.rescale_nonlinear), 6, strength=(0.35, 1),
    ),
    "quartet": Lesson(
        "Four new sets of n rows with the same figures: line, curve, outlier, leverage point.",
        _shaped(quartets.quartet), 7, FOUR, (0.4, 0.95),
    ),
    "anscombe": Lesson(
        "Anscombe's own quartet of 1973: four sets of 11 rows, whatever n, r and the scales say.",
        quartets.anscombe, 3, ("I", "II", "III", "IV"),
    ),
    "panels": Lesson(
        "Four sets of n rows whose r are far apart, in random order.",
        _shaped(quartets.panels), 6, FOUR,
    ),
    "likert": Lesson(
        "Five-point items, coded 1 to 5.",
        partial(_items, LIKERT), 10, variables=limits.VARIABLES, items=True,
    ),
    "binary": Lesson(
        "Yes-or-no items, coded 0 and 1.",
        partial(_items, BINARY), 10, variables=limits.VARIABLES, items=True,
    ),
}  # fmt: skip


def lesson_sample(design: Design, rng: Generator) -> Sample:
    lesson = _lesson_for(design)
    rows = design.n * (4 if len(lesson.groups) == 4 else 1)
    check_size(rows, len(design.scales))
    if sample := lesson.search(design, rng):
        return sample
    raise DrillsError(
        f"The lesson '{design.lesson}' does not show clearly with {design.n} rows on these "
        "scales. Try another n or r, more decimals or wider ranges."
    )


def _lesson_for(design: Design) -> Lesson:
    name, k = design.lesson, len(design.scales)
    if name not in LESSONS:
        raise DrillsError(f"There is no lesson '{name[:40]}'.{did_you_mean(name, LESSONS)}")
    lesson = LESSONS[name]
    weakest, strongest = lesson.strength
    if design.n < lesson.min_n:
        fault = f"needs n of at least {lesson.min_n}, not {design.n}"
    elif k > lesson.variables:
        fault = f"takes at most {lesson.variables} variables, not {k}"
    elif not lesson.items and any(scale.margins for scale in design.scales):
        fault = "needs numeric variables, without margins"
    elif k == 2 and not weakest <= abs(design.r[0]) <= strongest:
        fault = f"needs an r from {weakest:g} to {strongest:g} in size, not {design.r[0]:g}"
    else:
        return lesson
    raise DrillsError(f"The lesson '{name}' {fault}.")
