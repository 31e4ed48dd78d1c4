"""SPSS and Stata files."""

import pandas as pd
import pyreadstat
import pytest

import drills
from drills import DrillsError

TABLE = pd.DataFrame({
    "diet": [1, 2, 3, 1, 2, 3, 1, 2, 3, 9],
    "mood": [1, 2, 3, 3, 2, 1, 2, 2, 3, 1],
    "town": list("bbaababaab"),
    "score": [10, 14, 21, 12, 16, 23, 11, 999, 22, 5],
}, dtype=object).astype({"diet": float, "mood": float, "score": float})  # fmt: skip
LABELS = {
    "diet": {1: "vegan", 2: "fish", 3: "meat", 9: "refused"},
    "mood": {1: "l", 2: "m", 3: "h"},
}


@pytest.fixture(params=["d.zsav", "d.dta", "old.dta"])
def saved(request, tmp_path):
    path = tmp_path / request.param
    labels = {"column_labels": {"score": "Exam score"}, "variable_value_labels": LABELS}
    if path.suffix == ".dta":
        table = TABLE.replace({"score": {999: None}, "diet": {9: None}}).astype(TABLE.dtypes)
        pyreadstat.write_dta(table, path, version=10 if "old" in path.name else 15, **labels)
    else:
        pyreadstat.write_sav(
            TABLE,
            path,
            missing_ranges={"score": [{"lo": 900, "hi": 999}], "diet": [9]},
            variable_measure={"diet": "nominal", "mood": "ordinal"},
            compress=path.suffix == ".zsav",
            **labels,
        )
    return path


def test_labelled_codes_are_groups_and_missing_codes_are_left_out(saved):
    solved = drills.solve(saved, x="diet", y="Exam score", ask=["coefficients", "n"])
    assert solved.values == {"coefficients": pytest.approx([11, 4, 11]), "n": 8}
    assert solved.columns["labels"] == ["(Intercept)", "dietfish", "dietmeat"]
    assert solved.sections[0][1][0].text.endswith("y is Exam score.")


def test_codes_can_be_taken_as_numbers_and_text_as_groups(saved):
    solved = drills.solve(saved, x=["numeric(diet)", "town"], y="score", ask="n", missing=["10"])
    assert solved.columns["labels"] == ["(Intercept)", "as.numeric(diet)", "townb"]
    assert solved.values["n"] == 7


def test_an_ordinal_scale_of_spss_stays_a_number(saved):
    labels = drills.solve(saved, x="mood", y="score", ask="n").columns["labels"]
    assert labels[1:] == (["moodm", "moodh"] if saved.suffix == ".dta" else ["mood"])


def test_a_file_that_was_cut_short_is_refused(saved):
    saved.write_bytes(saved.read_bytes()[:600])
    with pytest.raises(DrillsError, match="could not be read"):
        drills.solve(saved, x="mood", y="score")
