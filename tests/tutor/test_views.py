"""What stays on a small screen with a question."""

import pytest
from rich.cells import cell_len

from drills.plots import Figure
from drills.tutor.screen import Prompt
from drills.tutor.views import view


def first_view(play, problem, width, height):
    session = play(what=[problem], seed=2)
    sheet = session.visits[0].prepared.sheet
    return view([*sheet.text, *sheet.exhibits], session.screen.prompts[0], width, height)


@pytest.mark.parametrize(
    "problem", ["read-a-residual-plot", "read-a-scatterplot-matrix", "match-plots-to-r"]
)
def test_a_plot_that_a_choice_depends_on_has_ten_rows_beside_its_question(play, problem):
    shown = first_view(play, problem, 79, 22)
    rows = [row for _, row in shown.rows]
    assert not any(isinstance(block, Figure) for block in shown.hidden)
    assert sum("│" in row or "┤" in row for row in rows) >= 10
    assert len(rows) <= 22 and max(map(cell_len, rows)) <= 79


def test_a_plot_too_small_to_read_is_left_out_to_be_shown_alone(play):
    shown = first_view(play, "read-a-scatterplot-matrix", 59, 18)
    assert any(isinstance(block, Figure) for block in shown.hidden)


@pytest.mark.parametrize("width", [59, 79])
def test_the_means_stay_among_the_results_so_far(width):
    names = ("x̄", "ȳ", "SSx", "SSy", "SP", "r", "b₁", "b₀", "R²")
    results = [f"{name} = −123.45" for name in names]
    rows = [row for _, row in view([], Prompt(text="?", label="", so_far=results), width, 20).rows]
    assert all(result in " ".join(rows) for result in results)
    assert max(map(cell_len, rows)) <= width
