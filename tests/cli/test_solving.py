import json
from pathlib import Path

import pytest

HOURS = "hours,score\n2,34\n3,39\n5,22\n6,27\n8,13\n11,17\n"
SUMMARY = (
    "--given n=100 --given r=0.6 --given mean_x=5 --given mean_y=5 --given sd_x=1 --given sd_y=1"
)


def save(text):
    Path("d.csv").write_text(text, encoding="utf-8")


def test_simulated_data_and_summary_figures_give_the_courses_table(run):
    save(run("simulate --n 100 --r 0.6 --mean 5,5 --sd 1,1").out)
    for source in ("d.csv", SUMMARY):
        values = json.loads(run(f"solve {source} --json").out)["values"]
        assert [values[id] for id in ("t_slope", "se_intercept", "f")] == pytest.approx(
            [7.424621, 0.4119838, 55.125]
        )
        printed = run(f"solve {source}").out
        for text in (
            "7.4246",
            "0.4119838",
            "55.125",
            "r(98) = .60, p < .001",
            "36% of the variance",
        ):
            assert text in printed


@pytest.mark.parametrize(
    ("data", "line", "status", "message"),
    [
        ("x,y\n1,2\n1,3\n1,5\n", "solve d.csv", 0, "x is constant"),
        ("x,y\n1,2\n1,3\n1,5\n", "solve d.csv --ask r", 2, "a constant column"),
        ("x,y\n1,2\n2,2\n4,2\n", "solve d.csv", 0, "y is constant"),
        ("x,y\n0.1,0.3\n0.2,0.6\n0.7,2.1\n0.9,2.7\n", "solve d.csv", 0, "exactly on a line"),
        ("x,y\n1,2\n2,1\n4,6\n", "solve d.csv", 0, "at least 4 cases"),
        ("x,y\n1,2\n2,3\n", "solve d.csv", 2, "At least 3"),
        ("x,y\n1,2\n2,two\n3,4\n5,5\n", "solve d.csv", 2, "row 3"),
        (HOURS + "4,\nNA,3\n", "solve d.csv", 0, "2 rows with a missing value"),
        (HOURS, "solve nothing.csv", 2, "nothing.csv"),
        (HOURS, "solve d.csv --ask slop", 2, "Did you mean 'slope'?"),
        (HOURS, "solve d.csv --ask predict", 2, "after an @"),
        (HOURS, "solve d.csv --ask predict@1,985", 2, "too many values"),
        (HOURS, "solve d.csv --ask residual@7", 2, "no complete row 7"),
        (HOURS, "solve d.csv --ask betas", 2, "several predictors"),
        (HOURS, "solve d.csv --ask slope --route magic", 2, "raw-score"),
        (HOURS, "solve d.csv --given slope=2", 2, "not slope"),
        (HOURS, "solve d.csv --level 95", 2, "between 0 and 1"),
        (HOURS, "solve d.csv --html d.csv", 2, "written over"),
        (
            "a,b,y\n1,2,1\n2,4,5\n3,6,2\n4,8,9\n",
            "solve d.csv --x a --x b --ask coefficients",
            2,
            "follows exactly from",
        ),
        ("", "solve", 2, "Give a data file"),
        ("", "solve --given r=0.6 --ask slope", 2, "also needs sd_x and sd_y"),
        ("", "solve --given r=0.6 --ask residuals", 2, "needs the data"),
        ("", "solve --given r=1.2", 2, "between -1 and 1"),
        ("", "solve --given cov=7 --given sd_x=2 --given sd_y=3 --ask slope", 2, "impossible"),
        ("", "solve --given r2=.36 --ask r", 2, "r is 0.6 or −0.6"),
        ("x,y\n1,2\n2,2\n4,2\n", "solve d.csv --ask rse --route correlation", 2, "undefined"),
        ("", "solve --given n=2 --given r=.5", 2, "at least 3"),
        ("", "solve --given n=9.5 --given r=.5", 2, "whole number"),
        ("", "solve --given r=.60 --given r2=.50", 2, "disagree"),
        ("", "solve --given sp=90 --given ss_x=4 --given ss_y=9", 2, "impossible"),
        ("", "simulate --n 50 --r .9,.9,-.9", 2, "positive semi-definite"),
        ("", "simulate --n 2 --r .5", 2, "too small"),
        ("", "simulate --n 3 --r .37 --decimals 0", 2, "Cannot reach"),
        ("", "simulate --n 9 --r .5,.5", 2, "upper triangle"),
        ("", "simulate --n 900000000 --r .5", 2, "limit"),
    ],
)
def test_trouble_gets_a_plain_message(run, data, line, status, message):
    save(data)
    done = run(line)
    assert (done.status, message in done.err) == (status, True), done.err
    assert "nan" not in done.out.lower().replace("variance", "")


def test_a_row_is_counted_in_the_file_even_if_others_are_left_out(run):
    save(HOURS.replace("3,39\n", "3,39\n4,\n"))
    values = json.loads(run("solve d.csv --ask residual@4 --json").out)["values"]
    assert values == {"residual@4": pytest.approx(-5.441, abs=5e-4)}


def test_a_page_has_plots_and_maths_and_keeps_headings_as_text(run):
    save(HOURS.replace("hours", "<script>h"))
    assert run("solve d.csv --html report.html").status == 0
    page = Path("report.html").read_text(encoding="utf-8")
    assert (page.count("<svg"), "<mfrac>" in page, "<script>h" in page) == (5, True, False)


def test_check_marks_in_the_order_given(run):
    save(HOURS)
    done = run(
        "check d.csv --answer slope=2.53 --answer intercept=10.58 --answer r=-.84 --answer r2=? "
        "--json"
    )
    marks = json.loads(done.out)["marks"]
    assert [each["verdict"] for each in marks] == [
        "wrong",
        "follow_through",
        "correct",
        "unreadable",
    ]
    assert (done.status, list(marks[0])) == (0, ["ask", "typed", "verdict", "reason", "feedback"])


@pytest.mark.parametrize(
    ("options", "header"), [("--r .3,.2,.1", "x1,x2,x3"), ("--r .6 --lesson simpson", "x,y,group")]
)
def test_simulate_names_its_columns(run, options, header):
    lines = run(f"simulate --n 20 {options} --decimals 2 --seed 1").out.splitlines()
    assert (lines[0], len(lines)) == (header, 21)
    assert all(len(line.split(",")[0].partition(".")[2]) == 2 for line in lines[1:])


@pytest.mark.parametrize(
    ("given", "ask", "expected"),
    [
        ("n=6 sum_x=35 sum_y=152 sum_xx=259 sum_xy=748", "intercept", 40.0851),
        ("ss_model=30 ss_resid=70 df_model=2 df_resid=10", "f", 15 / 7),
        ("adj_r2=0.3 n=20", "r2", 1 - 0.7 * 18 / 19),
    ],
)
def test_the_figures_that_textbooks_give(run, given, ask, expected):
    done = run(f"solve --given {' --given '.join(given.split())} --ask {ask} --json")
    assert json.loads(done.out)["values"][ask] == pytest.approx(expected, abs=1e-4)
