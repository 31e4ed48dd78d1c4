"""Nothing in the course needs a topic that comes after it."""

import pytest

from drills.bank import assignment, plan_files, problem_files, shipped_problem
from drills.bank.teaching_order import order_faults, plan_order_faults, uses_in

PROBLEM = """
id = "mine"
title = "Mine"
topic = "line"
stories = ["hand"]
[data]
{data}
[[part]]
id = "a"
{part}
"""


@pytest.mark.parametrize(
    ("data", "part", "later"),
    [
        ("", 'ask = "slope"\ntext = "Don\'t round. What is r?"', []),
        ("", 'ask = "slope"\ntext = "It is near {r2}."', []),  # a number, under no name
        ("", 'ask = "r2"\ntext = "Find it."', ["fit"]),
        ("", 'ask = "slope_ci"\ntext = "Find it."', ["standard-errors"]),
        ("", 'ask = "slope"\ntext = "Use {#ss_total}."', ["fit"]),
        ("", 'ask = "slope"\ntext = "Find it."\nhint = "No p-values."', ["tests"]),
        ("", 'ask = "slope"\ntext = "{r > 0 ? A confounder | Luck} did it."', ["causation"]),
        ("", 'sentence = "It is [rse]."\ntext = "Fill it in."', ["standard-errors"]),
        ('show = ["band"]', 'ask = "slope"\ntext = "Find it."', ["standard-errors"]),
        ('given = ["slope", "f"]', 'ask = "slope"\ntext = "Find it."', ["partition"]),
    ],
)
def test_what_a_problem_asks_gives_shows_or_says(tmp_path, data, part, later):
    path = tmp_path / "mine.toml"
    path.write_text(PROBLEM.format(data=data, part=part), encoding="utf-8")
    [problem] = assignment([path]).problems
    assert [fault.rpartition(" ")[2] for fault in order_faults(problem)] == later


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Draw the residual plots.", ["residual-plot"]),
        ("Take the mean. Square it.", ["mean"]),
        ("Standardised slopes have SEs", ["beta", "standard-error"]),
        ("Is R² or b₁ the one?", ["r2", "slope"]),
        ("The plant's power of recovery ranks high", []),
    ],
)
def test_the_terms_of_a_sentence(text, ids):
    assert [use.term.id for use in uses_in(text)] == ids


def test_the_shipped_course_is_in_order():
    faults = {id: order_faults(shipped_problem(id)) for id in problem_files()}
    faults |= {plan: plan_order_faults(plan) for plan in plan_files()}
    assert {name: own for name, own in faults.items() if own} == {}
