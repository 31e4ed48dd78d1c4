"""A solution says where a figure of the output stands, and that is where the sheet has it."""

import re

import pytest

from drills.bank import shipped_problem
from drills.documents import Table, sheets, solutions
from drills.generation.exercises import draw_exercises

PLACE = re.compile(r"Find it in the (\w+) table, in the row (?:for )?(.+), under (\S+)\.")


def worked(problem, students):
    drawn = draw_exercises(shipped_problem(problem), list(map(str, range(students))), 1)
    exercises = [each.exercise for each in drawn]
    for sheet, solution in zip(sheets(exercises), solutions(exercises), strict=True):
        yield sheet, [step for part in solution.parts for step in part.steps]


def test_the_named_cell_holds_the_figure_as_the_step_has_it():
    for sheet, steps in worked("apa-regression", 8):
        tables = {table.caption: table for table in sheet.exhibits if isinstance(table, Table)}
        given = [step for step in steps if step.route == "given"]
        assert len(given) == 6
        for step in given:
            name, row, heading = PLACE.match(step.note).groups()
            [cells] = [own for own in tables[name].rows if own[0].lower().startswith(row.lower())]
            cell = cells[tables[name].headings.index(heading)]
            if step.result:
                assert float(cell.replace("−", "-")) == float(step.result)
            else:
                assert step.note.endswith(f"It is printed as {cell}.")


@pytest.mark.parametrize(
    ("problem", "place"),
    [
        ("read-r-output", "in the row (Intercept), under Estimate"),
        ("read-r-output", "R-squared”"),
        ("r-output-gaps", "before “degrees of freedom”"),
        ("read-spss-output", "the intercept in the Coefficients table, in the row (Constant)"),
        ("anova-gaps", "in the row Total, under SS"),
    ],
)
def test_a_place_is_given_once(problem, place):
    [(_, steps)] = worked(problem, 1)
    assert sum(place in step.note for step in steps) == 1
