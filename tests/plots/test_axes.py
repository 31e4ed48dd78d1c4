import pytest
from hypothesis import given
from hypothesis import strategies as st

from drills.exercise import Variable
from drills.plots import axis
from drills.plots.axes import variable_axis


@pytest.mark.parametrize(
    ("values", "whole", "ticks"),
    [
        ([52, 88], False, "50 60 70 80 90"),
        ([-0.3, 0.3], False, "−0.3 −0.2 −0.1 0.0 0.1 0.2 0.3"),
        ([1, 3], False, "1.0 1.5 2.0 2.5 3.0"),
        ([1, 3], True, "1 2 3"),
        ([4, 4], True, "3 4 5"),
        ([0, 0], True, "−1 0 1"),
        ([1e9 + 1, 1e9 + 3], True, "1000000001 1000000002 1000000003"),
        ([0, 4e-12], False, "0 1e−12 2e−12 3e−12 4e−12"),
        ([1e20, 5e20], True, "1e20 2e20 3e20 4e20 5e20"),
    ],
)
def test_ticks_are_round(values, whole, ticks):
    assert [name for _, name in axis("", values, whole=whole).ticks] == ticks.split()


@given(st.lists(st.floats(-1e100, 1e100), min_size=1, max_size=4))
def test_an_axis_covers_its_values_with_ticks_that_say_where_they_are(values):
    found = axis("", values)
    assert found.low < min(values) <= max(values) < found.high
    assert 2 <= len({name for _, name in found.ticks}) == len(found.ticks) <= 8
    for value, name in found.ticks:
        assert float(name.replace("−", "-")) == pytest.approx(value, rel=1e-14, abs=0)


@pytest.mark.parametrize(
    ("levels", "values", "ticks"),
    [
        (("No", "Yes"), [0, 1], ((0, "No"), (1, "Yes"))),
        (("Low", "Mid", "High"), [1, 2], ((1, "Low"), (2, "Mid"), (3, "High"))),
        (("No", "Yes"), [1, 2], ((1, "1"), (2, "2"))),  # not the levels' codes
    ],
)
def test_levels_name_their_codes(levels, values, ticks):
    assert variable_axis(Variable("", 0, levels), values).ticks == ticks
