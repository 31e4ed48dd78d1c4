import pytest

from drills.formulas.facts import Facts
from drills.formulas.steps import step_ids, work


def tables(x, y):
    facts = Facts({"x": x, "y": y})
    plan = facts.plan(["kendall"])
    [steps] = work(facts, plan, step_ids(facts, plan, ["kendall"]))
    return {step.id: step.table.rows for step in steps if step.table}


def test_kendalls_pairs_are_listed_once():
    assert tables([1, 2, 2, -4], [5, 7, 3.5, 6]) == {
        "concordant": (
            ("1, 2", "1 < 2", "5 < 7", "concordant"),
            ("1, 3", "1 < 2", "5 > 3.5", "discordant"),
            ("1, 4", "1 > −4", "5 < 6", "discordant"),
            ("2, 3", "2 = 2", "7 > 3.5", "tied"),
            ("2, 4", "2 > −4", "7 > 6", "concordant"),
            ("3, 4", "2 > −4", "3.5 < 6", "discordant"),
        )
    }


@pytest.mark.parametrize(("n", "listed"), [(10, [45]), (11, [])])
def test_too_many_pairs_are_only_counted(n, listed):
    assert [len(rows) for rows in tables(list(range(n)), list(range(n))).values()] == listed
