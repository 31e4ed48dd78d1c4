"""Data frames in, and results that show themselves."""

import subprocess
import sys
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

import drills
from drills import DrillsError

Y = [3, 5, 4, 9, 100, 12, 10]
NUMBERS, WORDS = [1, 2, 3, 4, None, 6, 5], ["b", "b", "b", "a", None, "a", "a"]
FLAGS = [False, False, False, True, None, True, True]
LINE = np.polyfit([1, 2, 3, 4, 6, 5], [3, 5, 4, 9, 12, 10], 1)[::-1].tolist()
FROM_A, FROM_B = [31 / 3, 4 - 31 / 3], [4, 31 / 3 - 4]


@pytest.mark.parametrize(("series", "expected"), [
    *((pd.Series(NUMBERS, dtype=kind), LINE) for kind in ("float32", "Int64", "Float64", object)),
    *((pl.Series(NUMBERS, dtype=kind), LINE) for kind in (pl.Int8, pl.Float32, pl.Decimal(9, 2))),
    (pd.Series([1, 2, 3, 4, pd.NA, 6, 5]), LINE),
    (pl.Series([1, 2, 3, 4, np.nan, 6, 5], dtype=pl.Float64), LINE),
    (pd.Series(["1", "2.0", "3", "4", "NA", "6", "5"]), LINE),
    *((pd.Series(WORDS, dtype=kind), FROM_A) for kind in (None, object, "string", "category")),
    *((pl.Series(WORDS, dtype=kind), FROM_A) for kind in (pl.String, pl.Categorical)),
    (pd.Series(WORDS, dtype=pd.CategoricalDtype(["unused", "b", "a"])), FROM_B),
    (pl.Series(WORDS, dtype=pl.Enum(["b", "a"])), FROM_B),
    *((pd.Series(FLAGS, dtype=kind), FROM_B) for kind in ("boolean", object)),
    (pl.Series(FLAGS), FROM_B),
], ids=lambda each: str(getattr(each, "dtype", "")))  # fmt: skip
def test_each_kind_of_column_is_read_in_a_frame_and_alone(series, expected):
    library = pd if isinstance(series, pd.Series) else pl
    frame = library.DataFrame({"it": series, "score": Y})
    for source in ({"data": frame}, {"x": frame["it"], "y": frame["score"]}):
        solved = drills.solve(**source, ask="coefficients")
        assert solved.values["coefficients"] == pytest.approx(expected)
        assert (solved.columns["x"], solved.columns["y"]) == (["it"], "score")


def test_a_filtered_frame_gives_its_predictors_as_a_frame_or_as_headings():
    frame = pd.DataFrame({"a": [9, 1, 2, 3, 5, 4], "b": [9, 2, 1, 7, 3, 3], "c": Y[:6]})[1:]
    expected = np.linalg.lstsq(frame[["a", "b"]].assign(one=1), frame["c"])[0][0]
    for source in (
        {"x": frame[["a", "b"]], "y": frame["c"]},
        {"x": [frame["a"], frame["b"]], "y": frame["c"]},
        {"data": frame, "x": frame.columns[:2]},
        {"data": frame.set_axis([0, 1, 2], axis=1)},
    ):
        assert drills.solve(**source, ask="b1").values["b1"] == pytest.approx(expected)


@pytest.mark.parametrize(("data", "message"), [
    (pd.DataFrame({"x": pd.date_range("2020", periods=7), "y": Y}), "'x' must be a list"),
    (pl.DataFrame({"x": [date(2020, 1, 2)] * 7, "y": Y}), "'x' must be a list of numbers"),
    (pd.DataFrame([[1, 2, 3]] * 4, columns=["x", "x", "y"]), "'x' must be a list of numbers"),
    (pd.DataFrame({"x": [1, 2, "two", 4, 5, 6, 7], "y": Y}), "row 3, column 'x': 'two'"),
    (pd.DataFrame({"x": [1, 2, np.inf, 4, 5, 6, 7], "y": Y}), "no finite value in row 3"),
    (pd.DataFrame({"x": [], "y": []}), "has no numbers"),
    (pl.LazyFrame({"x": Y, "y": Y}), "collect"),
    (pd.Series(Y), "Single columns go in x and y"),
    ({"x": [1, 2, 3], "y": Y}, "x has 3 values and y has 7"),
])  # fmt: skip
def test_what_is_no_table_of_numbers_and_groups_is_refused(data, message):
    with pytest.raises(DrillsError, match=message):
        drills.solve(data)


def test_neither_library_is_imported():
    code = "import drills, sys; drills.solve(x=[1, 2, 4], y=[2, 1, 5], ask='r')._repr_html_(); "
    code += "sys.exit(bool({'pandas', 'polars'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_results_are_short_at_a_prompt(tmp_path):
    x, y = np.random.default_rng(1).normal(size=(2, 300)).round(1)
    made = drills.generate("regression-by-hand", tmp_path / "set", variants=12)
    results = (
        drills.solve(x=x, y=y),
        drills.solve(x=x, y=y, ask="leverages"),
        drills.check(x=x, y=y, answers={"r": "0.9"}),
        made,
        drills.grade(made.folder, made.folder / "instructor/key.csv", feedback=False),
    )
    assert max(len(repr(result)) for result in results) < 400
    assert repr(drills.solve(given={"r": 0.5}, ask="r2")) == "Solved(r2=0.25; 1 step, 0 notes)"


def test_a_result_shows_steps_and_plots_and_leaves_the_notebook_alone(browser):
    solved = drills.solve({"<b>x": [1, 2, 4, 5, 7], "y": [2, 1, 5, 4, 9]}, ask="slope")
    notebook = "<h2>A</h2><p><button>b</button></p><table><tr><td>1<td>2</table><figure></figure>"
    styles = """() => [...document.querySelectorAll("html, body, #own *")].map(element => {
        const style = getComputedStyle(element);
        return [...style].filter(name => !/size|height|origin/.test(name) || /font/.test(name))
            .map(name => style.getPropertyValue(name));
    })"""
    page = browser.new_page()
    page.set_content(f'<!doctype html><div id="own">{notebook}</div><div id="out"></div>')
    before = page.evaluate(styles)
    page.evaluate("html => { out.innerHTML = html }", solved._repr_html_())
    assert page.evaluate(styles) == before
    assert page.locator("figure svg:visible").count() == 5
    assert page.locator(".steps > li:visible").count() == len(solved.steps)
    assert "x is <b>x" in page.locator("#out").inner_text()
