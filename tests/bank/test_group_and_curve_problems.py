"""Keys and slips with groups, interactions and curves, worked here from the printed figures."""

from functools import cache
from math import exp, log, log10

import pytest

from drills.bank import shipped_problem
from drills.generation.exercises import draw_exercises
from drills.marking import mark

# For each problem, its parts. For each part, the reason that each way of working should get.
WORKINGS = {
    "code-three-groups": {
        "intercept": {
            "correct": "group_mean0",
            "overall_mean": "(group_mean0 + group_mean1 + group_mean2) / 3",
        },
        "second": {
            "correct": "group_mean2 - group_mean0",
            "difference_reversed": "group_mean0 - group_mean2",
            "mean_for_difference": "group_mean2",
            "other_reference": "group_mean2 - group_mean1",
        },
    },
    "a-line-for-each-group": {
        "slope": {"correct": "b1 + b3", "product_alone": "b3", "interaction_ignored": "b1"},
        "intercept": {"correct": "intercept + b2", "shift_left_out": "intercept"},
        "prediction": {
            "correct": "intercept + b2 + (b1 + b3) * x0",
            "interaction_ignored": "intercept + b2 + b1 * x0",
            "product_not_formed": "intercept + b2 + b1 * x0 + b3",
        },
        "gap": {"correct": "b2 + b3 * x0", "interaction_ignored": "b2", "product_alone": "b3 * x0"},
    },
    "centre-the-predictors": {
        "first": {"correct": "b1 + b3 * m_w", "interaction_ignored": "b1"},
        "second": {"correct": "b2 + b3 * m_a", "wrong_coefficient": "b1 + b3 * m_a"},
    },
    "find-the-turning-point": {
        "prediction": {
            "correct": "intercept + b1 * x0 + b2 * x0**2",
            "square_left_out": "intercept + b1 * x0 + b2 * x0 * 2",
            "coefficient_squared": "intercept + b1 * x0 + (b2 * x0)**2",
            "curve_ignored": "intercept + b1 * x0",
        },
        "turn": {"correct": "-b1 / (2 * b2)", "two_left_out": "-b1 / b2"},
    },
    "predict-from-a-logarithm": {
        "prediction": {
            "correct": "intercept + slope * log(x0)",
            "log_left_out": "intercept + slope * x0",
            "wrong_log_key": "intercept + slope * log10(x0)",
        },
    },
    "logarithms-on-both-sides": {
        "prediction": {
            "correct": "exp(intercept) * x0**slope",
            "log_not_undone": "intercept + slope * log(x0)",
            "wrong_log_key": "exp(intercept + slope * log10(x0))",
        },
    },
}


@cache
def drawn(problem):
    return draw_exercises(shipped_problem(problem), ["ana"], 4)[0].exercise


def marked(exercise, **workings):
    """Each part's mark, when it is answered with the value of this working."""
    figures = {"exp": exp, "log": log, "log10": log10, **exercise.given, **exercise.picks}
    parts = {part.id: part for part in exercise.parts}
    typed = {id: f"{eval(own, figures):.{parts[id].decimals}f}" for id, own in workings.items()}
    return dict(zip(parts, mark([exercise], [typed])[0], strict=True))


def reasons(own):
    return ["correct"] if own.verdict == "correct" else own.reason.split("+")


@pytest.mark.parametrize(
    ("problem", "part", "reason", "working"),
    [
        (problem, part, *row)
        for problem, parts in WORKINGS.items()
        for part, rows in parts.items()
        for row in rows.items()
    ],
)
def test_a_working_gets_its_reason(problem, part, reason, working):
    assert reason in reasons(marked(drawn(problem), **{part: working})[part])


@pytest.mark.parametrize(
    ("reason", "working"),
    [
        ("correct", "{rest} - {new}"),
        ("difference_reversed", "{new} - {rest}"),
        ("old_reference_kept", "{rest}"),
        ("coefficients_added", "{rest} + {new}"),
        ("mean_for_difference", "intercept + {rest}"),
    ],
)
def test_a_coefficient_under_a_new_reference(reason, working):
    exercise = drawn("a-new-reference")
    new, rest = ("b1", "b2") if "group_mean1" in exercise.parts[0].asks else ("b2", "b1")
    own = marked(exercise, remaining=working.format(new=new, rest=rest))["remaining"]
    assert reason in reasons(own)


@pytest.mark.parametrize(
    ("problem", "workings"),
    [
        ("code-three-groups", {"intercept": "group_mean1", "second": "group_mean2 - group_mean1"}),
        (
            "a-line-for-each-group",
            {"slope": "b3", "intercept": "b2", "prediction": "b2 + b3 * x0"},
        ),
        (
            "change-by-a-percentage",
            {"logarithm": "intercept + 1", "prediction": "exp(intercept + 1)"},
        ),
    ],
)
def test_right_work_from_an_earlier_slip_follows_through(problem, workings):
    *_, last = workings
    assert marked(drawn(problem), **workings)[last].verdict == "follow_through"
