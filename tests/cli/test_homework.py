"""Homework as it is: values typed in, and the names in a student's notes."""

import json
from pathlib import Path

import pytest

import drills
from drills.errors import DrillsError
from drills.formulas.graph import graph_for
from drills.formulas.names import other_names, quantity_named

# x̄ = 2.25, ȳ = 8.25, SS_x = 14.75, SS_y = 204.75 and SP = 54.75.
TYPED = "--x 0,1,3,5 --y 0,3,12,18"
SLOPE, R = 54.75 / 14.75, 54.75 / (14.75 * 204.75) ** 0.5


def value(run, line):
    done = run(f"solve {line} --json")
    assert done.status == 0, done.err
    return list(json.loads(done.out)["values"].values())[-1]


@pytest.mark.parametrize(
    "columns",
    [
        TYPED,
        "--x -1,0,2,4 --y -5,-2,7,13",
        "--x='-1, 0, 2, 4' --y '−5 −2 7 13'",
        "--x '0; 1; 3; 5;' --y '0,5; 3,5; 12,5; 18,5'",
        "--x '[0, 1, 3, 5]' --y 'c(0,3,12,18)'",
        "--x 0,1,2,3,5 --y 0,3,NA,12,18",
    ],
)
def test_values_are_typed_in_any_usual_way(run, columns):
    assert value(run, f"{columns} --ask slope") == pytest.approx(SLOPE)


def test_a_program_passes_values_too():
    for x in ([0, 1, 3, 5], "0 1 3 5", [[0, 1, 3, 5]]):
        solved = drills.solve(x=x, y=(0, 3, 12, 18), ask="slope")
        assert solved.values == {"slope": pytest.approx(SLOPE)}


def test_a_heading_that_looks_like_values_is_a_heading(run):
    Path("d.csv").write_text('"1,2",y\n0,0\n1,3\n3,12\n5,18\n', encoding="utf-8")
    assert value(run, "d.csv --x 1,2 --y y --ask slope") == pytest.approx(SLOPE)


@pytest.mark.parametrize(
    ("asks", "expected"),
    [
        ("correlation", R),
        ("Pearson", R),
        ("covariance", 54.75 / 3),
        ("B1", SLOPE),
        ("b0", 8.25 - SLOPE * 2.25),
        ("a b", SLOPE),
        ("m b", 8.25 - SLOPE * 2.25),
        ("SSE", 204.75 * (1 - R**2)),
        ("SSE SSR", 204.75 * R**2),
        ("df", 2),
        ("tau", 1),
        ("Sxx", 14.75),
        ("xbar", 2.25),
        ("R^2", R**2),
        ("p", 1 - R),  # with 2 degrees of freedom
        ("yhat@2.25", 8.25),
        ("residual@2.25,10", 1.75),
        ("'residual@(2.25, 10)'", 1.75),
    ],
)
def test_names_from_the_notes(run, asks, expected):
    options = f"--ask {asks}" if "'" in asks else "".join(f" --ask {each}" for each in asks.split())
    assert value(run, f"{TYPED} {options}") == pytest.approx(expected)


@pytest.mark.parametrize("predictors", [1, 2])
def test_each_listed_name_leads_to_its_quantity_or_asks(predictors):
    for quantity in graph_for(predictors).quantities.values():
        size = quantity.point_size if quantity.id.endswith("@") else 0
        assert (
            quantity_named(graph_for(predictors), quantity.id.rstrip("@").upper(), size) is quantity
        )
        for name in other_names(quantity):
            try:
                found = quantity_named(graph_for(predictors), name, size)
            except DrillsError as question:
                assert quantity.id in str(question).removeprefix(f"Which is meant by '{name}'")
            else:
                is_alike = found.symbol == quantity.symbol in ("t", "p")
                # Two predictors share one tolerance and one VIF.
                assert found is quantity or is_alike or name in ("tolerance", "VIF"), name


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve --x 1,2,3 --y 1,2", "x has 3 values and y has 2"),
        ("solve --x 1,2,3", "both x and y"),
        ("solve --x hours --y score", "no data file"),
        ("solve --x 1,two,3 --y 1,2,4", "--x, value 2: 'two'"),
        ("solve --x 1,,3 --y 1,2,4", "nothing between"),
        ("solve --x '1,200, 1,500, 900' --y 1,2,4", "thousands"),
        (f"solve {TYPED} --ask b", "slope or intercept?"),
        (f"solve {TYPED} --ask SSR", "ss_model (model sum of squares) or ss_resid"),
        (f"solve {TYPED} --ask spearman --ask p", "p_spearman"),
        (f"solve {TYPED} --x 1,0,0,2 --ask p", "p_b2"),
        (f"solve {TYPED} --ask pearsn", "Did you mean 'pearson'?"),
        (f"solve {TYPED} --ask residual", "residual@X,Y"),
        (f"solve {TYPED} --missing 999", "for a data file"),
        (f"check {TYPED} --answer b=3.71", "Which is meant by 'b'"),
        ("solve --given r=.5 --given pearson=.6", "r is given twice"),
        ("solve --given line=3", "one by one"),
    ],
)
def test_what_is_unclear_is_asked_about(run, line, message):
    done = run(line)
    assert (done.status, message in done.err) == (2, True), done.err


def test_check_takes_values_and_names(run):
    done = run(f"check {TYPED} --answer b1=3.71 --answer 'line=y = -0.10 + 3.71x' --json")
    assert [mark["verdict"] for mark in json.loads(done.out)["marks"]] == ["correct", "correct"]


def test_givens_take_names_and_say_how_they_were_read(run):
    done = run("solve --given Sxy=54.75 --given Sxx=14.75 --ask b1 --json")
    assert json.loads(done.out)["values"] == {"b1": pytest.approx(SLOPE)}
    assert "Sxy as sp (sum of products)" in done.err


@pytest.mark.parametrize(
    ("ask", "text"), [("equation", "ŷ = −0.102 + 3.712x"), ("apa", "r(2) = 1.00, p = .004")]
)
def test_an_answer_of_several_numbers_is_written_out(run, ask, text):
    assert text in run(f"solve {TYPED} --ask {ask}").out


def test_a_missing_code_and_an_encoding_reach_the_file(run):
    Path("d.csv").write_bytes("часы,y\n0,0\n1,3\n999,7\n3,12\n5,18\n".encode("cp1251"))
    options = "d.csv --encoding cp1251 --x часы --y y"
    assert value(run, f"{options} --missing 999 --ask slope") == pytest.approx(SLOPE)
    assert "1 row with a missing" in run(f"check {options} --missing 999 --answer n=4").err


def test_the_list_of_quantities_is_grouped_with_their_other_names(run):
    listing = run("bank quantities").out
    assert "\nThe line\n  slope " in listing
    assert "also: SSE, RSS" in listing
