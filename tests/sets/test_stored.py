"""Sets that earlier releases stored. Add a fixture for each format, and never change one."""

import shutil
from pathlib import Path

import pytest

import drills

STORED = sorted((Path(__file__).parents[1] / "stored").glob("set-*"))


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_a_stored_set_is_graded_as_it_was(stored, run, rows):
    shutil.copytree(stored, "set")
    graded = drills.grade("set", "set/key.csv")
    assert list(graded.scores.values()) == [graded.out_of] * 2
    assert "<mfrac>" in Path("set/marked/feedback/s1.html").read_text(encoding="utf-8")
    drills.grade("set", "set/slips.csv")
    marks = {
        (row["student"], row["problem"], row["part"]): row["reason"]
        for row in rows("set/marked/marks.csv")
    }
    for row in rows("set/slips.csv"):
        assert marks[row["student"], row["problem"], row["part"]] == row["reason"]
