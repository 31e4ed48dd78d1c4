"""Classes that earlier releases served. Add a fixture for each format, and never change one."""

import shutil
from pathlib import Path

import pytest

import drills
from tests.server.serving import Client, Site

STORED = sorted((Path(__file__).parents[1] / "stored").glob("class-*"))


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_a_stored_class_keeps_its_links_work_tries_and_marks(stored, tmp_path):
    site = Site(shutil.copytree(stored, tmp_path / "term"))
    first, second = (Client(site, f"/sign-in?key=test-link-{id}").state() for id in (1, 2))
    verdicts = {number: check["verdict"] for number, check in first["checks"].items()}
    assert verdicts == {"1a": "wrong", "1b": "correct", "1d": "follow_through"}
    assert (first["is_handed_in"], second["entries"]) == (True, {"1a": ["0.88"]})
    assert drills.grade(site.week, feedback=False).scores == {"s1": 3.5}  # 1.5 by the rubric
    assert site.classroom.database.rows("PRAGMA journal_mode")[0][0] == "wal"
