"""Shipped problems, through the tutor. The first of each topic, and those hardest to lay out."""

import re

import pytest
from rich.cells import cell_len

from drills.bank import shipped_problem
from drills.documents import Table, Working
from drills.documents.hints import hints
from drills.generation.exercises import draw_exercises
from drills.tutor.attempt import Event
from drills.tutor.layout import fitted
from drills.tutor.prepared import Prepared
from drills.tutor.results import settled
from drills.tutor.skills import course, topic_problems
from drills.tutor.turns import advance, asked, begin

AWKWARD = ["residual-column", "find-the-error-in-r", "read-spss-output", "apa-regression"]
PROBLEMS = [*AWKWARD, "read-a-rank-plot", *(topic_problems(each)[0] for each in course())]


@pytest.fixture(scope="module", params=PROBLEMS)
def exercise(request):
    return draw_exercises(shipped_problem(request.param), ["a"], 3)[0].exercise


def test_every_part_has_hints_that_stop_short_and_every_key_and_step_is_right(exercise):
    prepared = Prepared(exercise)
    attempt = begin(prepared).attempt
    while not attempt.is_over:
        part = asked(prepared, attempt).question.part
        ladder = hints(exercise, part, prepared.steps_to(part, settled(attempt, part.scope)))
        assert not ladder[0].rules_out
        for block in (block for hint in ladder for block in hint.blocks):
            if isinstance(block, Working):
                assert not any(
                    re.search(r"= (−?[\d.]+|\(−?[\d.]+\))$", it.line()) for it in block.steps
                )
            elif isinstance(block, Table):
                assert not block.totals
        if not attempt.steps and not attempt.work.stepped:
            attempt = advance(prepared, attempt, Event("steps")).attempt
        turn = advance(
            prepared, attempt, Event("answer", asked(prepared, attempt).question.part.answer)
        )
        assert part.rubric or "right" in [message.tone for message in turn.messages]
        attempt = turn.attempt


@pytest.mark.parametrize(("width", "height"), [(79, 22), (99, 34)])
def test_all_of_a_problem_fits_one_screen(exercise, width, height):
    sheet = Prepared(exercise).sheet
    layout = fitted([*sheet.text, *sheet.exhibits], width, height)
    assert len(layout) <= height
    assert max(map(cell_len, layout), default=0) <= width


@pytest.mark.parametrize("height", [3, 13, 30])
def test_no_score_is_lost_as_the_table_shrinks(play, hand, height):
    table = play().visits[0].prepared.sheet.exhibits[0]
    cells = [re.findall(r"\d+(?:\.\d+)?", line) for line in fitted([table], 79, height)]
    rows = [[float(cell) for cell in row] for row in cells if row]
    _, x, y = rows if height == 3 else zip(*rows, strict=True)
    assert (tuple(x), tuple(y)) == (hand.x, hand.y)
