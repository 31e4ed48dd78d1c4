"""A small run of scripts/marking_study.py. Its bounds are looser than the goals of a full run."""

import importlib
from pathlib import Path


def test_a_small_class_is_marked_fairly(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    script = importlib.import_module("marking_study")
    marks = script.class_on("regression-by-hand", tmp_path, students=40, seed=1)
    measures = script.MEASURES[:5]
    refused, passed, named, explained, carried = (each.share(marks) for each in measures)
    assert all(len(each.among(marks)) >= 40 for each in measures)
    assert refused <= 0.01
    assert passed <= 0.05
    assert named >= 0.8
    assert explained <= 0.3
    assert carried >= 0.9
    assert "| Honest answers refused |" in script.table(marks)
