"""A label goes beside its point, on a side where it covers nothing."""

import pytest

from drills.plots.braille import Canvas
from drills.plots.figure import Axis, Line, Panel, Points
from drills.plots.point_labels import labels_beside

UNIT = Axis("", 0, 1)


def labelled(chosen, *others):
    points = Points(*zip(*chosen, strict=True))
    return labels_beside(points, ["row 12"] * len(chosen), Panel(UNIT, UNIT, [points, *others]))


def sides(chosen, *others):
    return [
        "above" if label.y > y else "below" if label.y < y else {1: "right", -1: "left"}[label.side]
        for label, (_, y) in zip(labelled(chosen, *others), chosen, strict=True)
    ]


@pytest.mark.parametrize(
    ("chosen", "others", "expected"),
    [
        ([(0.5, 0.5)], [], ["right"]),
        ([(0.95, 0.5)], [], ["left"]),
        ([(0.5, 0.5)], [Points([0.6], [0.5])], ["left"]),
        ([(0.5, 0.5)], [Line([0, 1], [0.5, 0.5])], ["above"]),
        ([(0.5, 0.5), (0.5, 0.51)], [], ["right", "left"]),
        ([(0.5, 0.5)] * 3, [], ["right", "left", "above"]),
    ],
)
def test_the_side(chosen, others, expected):
    assert sides(chosen, *others) == expected


@pytest.mark.parametrize("width", [20, 36, 70])
@pytest.mark.parametrize(("x", "expected"), [(0.1, "●row 12"), (0.9, "row 12●")])
def test_a_terminal_writes_the_whole_label_next_to_its_point(width, x, expected):
    panel = Panel(UNIT, UNIT, [Points([x], [0.5]), *labelled([(x, 0.5)])])
    assert any(expected in "".join(row) for row in Canvas(panel, width, 13).rows)
