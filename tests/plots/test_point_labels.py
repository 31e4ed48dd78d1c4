"""A label goes beside its point, on a side where it covers nothing."""

import pytest

from drills.plots.figure import Axis, Line, Panel, Points
from drills.plots.point_labels import labels_beside

UNIT = Axis("", 0, 1)


def sides(chosen, *others):
    points = Points(*zip(*chosen, strict=True))
    labels = labels_beside(points, ["row 12"] * len(chosen), Panel(UNIT, UNIT, [points, *others]))
    return [
        "left" if label.x < x else "right" if label.x > x else "above" if label.y > y else "below"
        for label, (x, y) in zip(labels, chosen, strict=True)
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
