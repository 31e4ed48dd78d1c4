"""Written answers: the sheet, its marks, and the scores that wait for them."""

import csv
import os
import shutil
from pathlib import Path

import pytest

import drills
from drills.documents.hand_in import hand_in_text
from drills.errors import DrillsError
from drills.sets import store, written_store

SHEET = Path("term/hw/instructor/written.csv")
LONG = (
    '=1+1, as in 1a) and (1b), is "wrong"; p <.05.\n1e) End of answers <b>é</b>\n' + "Long. " * 900
)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    (folder / "roster.csv").write_text("student,name\n001,Ana\n002,Bo\n003,Cy\n", encoding="utf-8")
    problem = str(Path(__file__).parents[1] / "words.toml")
    drills.generate(problem, folder / "hw", roster=folder / "roster.csv", seed=1, formats=["html"])
    return folder / "hw"


@pytest.fixture(autouse=True)
def homework(run, made):
    shutil.copytree(made, "term/hw")


def save(path, rows, delimiter=","):
    with Path(path).open("w", newline="", encoding="utf-8") as file:
        table = csv.DictWriter(file, rows[0], delimiter=delimiter)
        table.writeheader()
        table.writerows(rows)


def grade(*more, feedback=False, **answers):
    """Ana and Bo write something, and Cy does not. Nobody has another part right."""
    answers = {"s001": "It rises.", "s002": "No idea.", "s003": ""} | answers
    rows = [{"student": id[1:], "1a": "999", "1d": text} for id, text in answers.items()]
    save("in.csv", [{**dict.fromkeys(["1b", "1c", "1e", "1f"], ""), **row} for row in rows])
    return drills.grade("term/hw", ["in.csv", *more], feedback=feedback)


def filled(rows, **marks):
    """The sheet's rows with scores and a comment, by student's name."""
    columns = ("score 1", "score 2", "comment")
    return [
        row | dict(zip(columns, marks.get(row["name"], ()), strict=False)) for row in rows(SHEET)
    ]


def test_a_waiting_score_goes_nowhere(run, rows):
    graded = grade(feedback=True)
    assert (graded.scores, graded.held) == ({"003": 0}, ("001", "002"))
    assert [answer.text for answer in graded.waiting] == ["It rises.", "No idea."]
    assert [row["score"] for row in rows("term/hw/marked/grades.csv")] == ["", "", "0"]
    assert [row["student"] for row in rows("term/hw/marked/mail-merge.csv")] == ["003"]
    page = Path("term/hw/marked/feedback/001.html").read_text(encoding="utf-8")
    assert "Not marked yet" in page
    assert 'class="score"' not in page
    run("class term")
    assert [row["hw"] for row in rows("term/class.csv")] == ["", "", "0"]
    export = "Student,ID,SIS User ID,SIS Login ID,Section,HW (5)\nAna,1,001,a,A,\nCy,3,003,c,A,\n"
    Path("export.csv").write_text(export, encoding="utf-8")
    drills.grade("term/hw", "in.csv", gradebook="export.csv", column="HW", feedback=False)
    book = Path("term/hw/marked/gradebook-canvas.csv").read_text(encoding="utf-8")
    assert ("Ana" in book, "Cy" in book) == (False, True)


def test_the_sheet_has_each_students_own_numbers(rows):
    grade()
    slopes = [row["answer"] for row in rows("term/hw/instructor/key.csv") if row["part"] == "slope"]
    for row, slope in zip(rows(SHEET), slopes[:2], strict=True):
        assert f"goes with {slope} more points, which does not" in row["model answer"]
        assert row["criterion 1"] == f"Gives the size, {slope} (0 to 2)"


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_marks_are_read_from_a_sheet_as_it_is_saved(rows, delimiter):
    grade()
    sheet = filled(rows, Ana=("1,5", "1", "Good; but\nsay <b>why</b>."), Bo=("0",))
    # Sorted, with its zeros dropped and a column of the marker's own.
    save(
        SHEET,
        [{"Marker": "TA", **it, "student": it["student"][2]} for it in sheet[::-1]],
        delimiter,
    )
    graded = grade(feedback=True)
    assert (graded.scores, graded.held) == ({"001": 2.5, "003": 0}, ("002",))
    assert [(it["score 1"], it["Marker"]) for it in rows(SHEET)] == [("1.5", "TA"), ("0", "TA")]
    assert "needs a score" in rows(SHEET)[1]["note"]
    page = Path("term/hw/marked/feedback/001.html").read_text(encoding="utf-8")
    assert "1.5 of 2." in page
    assert "say &lt;b&gt;why" in page


@pytest.mark.parametrize("path", [SHEET.with_suffix(".xlsx"), Path("from the TA.xlsx")])
def test_a_workbook_gives_marks_and_an_old_one_undoes_none(rows, path):
    grade()
    book, sheet = pytest.importorskip("openpyxl").Workbook(), filled(rows, Ana=(2, 1), Bo=(0, 0))
    for row in [sheet[0].keys(), *(row.values() for row in sheet)]:
        book.active.append(list(row))
    book.save(path)
    named = [] if path.parent == SHEET.parent else [path]
    assert grade(*named).scores == {"001": 3, "002": 0, "003": 0}
    save(SHEET, filled(rows, Bo=("1", "0")))
    os.utime(path, (2e9, 2e9))
    assert grade(*named).scores == {"001": 3, "002": 1, "003": 0}


def test_a_markers_copy_gives_only_what_they_changed(rows):
    grade()
    save(SHEET, filled(rows, Ana=("1", "0")))
    grade()
    Path("ta").mkdir()
    save("ta/written.csv", filled(rows, Bo=("2", "1")))
    save(SHEET, filled(rows, Ana=("2", "0")))
    grade()
    for _ in range(2):
        assert grade("ta/written.csv").scores == {"001": 2, "002": 3, "003": 0}


def test_marks_are_never_lost(rows):
    grade()
    blank = rows(SHEET)
    save(SHEET, filled(rows, Ana=("2", "1", "Fine."), Bo=("0", "0")))
    assert grade(s001=" It\nrises. ").scores["001"] == 3
    save(SHEET, blank)
    assert grade().scores["001"] == 3
    SHEET.unlink()
    assert grade(s001="It falls.").held == ("001",)
    assert [
        (it["answer"], it["score 1"], it["comment"], it["note"][:14]) for it in rows(SHEET)
    ] == [
        ("No idea.", "0", "", ""),
        ("It falls.", "", "", "The answer has"),
        ("It rises.", "2", "Fine.", "Does not count"),
    ]
    assert grade().scores["001"] == 3


def test_marks_from_elsewhere_reach_the_grades_and_the_sheet(rows):
    first, _ = grade().waiting
    save(SHEET, filled(rows, Ana=("0", "0")))
    grade()
    with written_store.editing(Path("term/hw")) as marks:
        marks.give(first.id, {0: 2}, "On appeal.", by="an assistant")
    assert grade().scores["001"] == 2
    assert rows(SHEET)[0]["comment"] == "On appeal."


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"score 1": "3"}, "written.csv, row 2: score 1 can be from 0 to 2, not 3"),
        ({"score 2": "-1"}, "score 2 can be from 0 to 1, not -1"),
        ({"score 1": "good"}, "row 2: score 1 is 'good', which is not a number"),
        ({"score 1": "1", "answer id": "W1d-0"}, "'W1d-0' is not the id of an answer"),
    ],
)
def test_a_bad_mark_stops_the_grading_and_changes_nothing(rows, change, message):
    grade()
    first, second = rows(SHEET)
    save(SHEET, [first | change, second])
    before = SHEET.read_bytes()
    with pytest.raises(DrillsError, match=message):
        grade()
    assert SHEET.read_bytes() == before


@pytest.mark.parametrize(
    ("rule", "scores"),
    [
        ("001,,1d,2,", {"001": 2, "003": 0}),
        ("*,,1d,at least 1,", {"003": 1}),
        ("*,,1d,void,", {"001": 0, "002": 0, "003": 0}),
        ("*,,1d,full,", {"001": 3, "002": 3, "003": 3}),
    ],
)
def test_overrides(rule, scores):
    text = f"student,problem,part,points,comment\n{rule}\n"
    Path("term/hw/instructor/overrides.csv").write_text(text, encoding="utf-8")
    assert grade().scores == scores


def test_the_best_attempt_is_not_known_until_each_is_marked(rows):
    path = Path("term/hw", store.SET_FILE)
    path.write_bytes(path.read_bytes().replace(b'"title":', b'"attempt":"best","title":', 1))
    blanks = dict.fromkeys(["1a", "1b", "1c", "1e", "1f"], "")
    save("two.csv", [{"student": "001", **blanks, "1d": text} for text in ("First.", "Second.")])
    assert len(drills.grade("term/hw", "two.csv", feedback=False).waiting) == 2
    for place, (score, scores) in enumerate([("1", {}), ("2", {"001": 3})]):
        sheet = sorted(rows(SHEET), key=lambda row: row["answer"], reverse=True)
        sheet[place] |= {"score 1": score, "score 2": "1"}
        save(SHEET, sheet)
        assert drills.grade("term/hw", "two.csv", feedback=False).scores == scores


def test_a_written_answer_runs_on_in_a_file_typed_by_hand():
    text = "It rises,\nslowly: by 2.\n\nslope: 3 was a guess.\nFit is good, at 60%."
    Path("in").mkdir()
    Path("in/001.txt").write_text(f"1a) 7\nexplain: {text}\n1e) reject; ?\n", encoding="utf-8")
    script = drills.grade("term/hw", "in", feedback=False).scripts[0]
    assert [own.typed for *_, own in script.marks()] == ["7", "", "", text, "reject; ?", ""]


@pytest.mark.parametrize("line_break", [None, "\n", "\r\n", " ", ""])
def test_a_long_answer_arrives_whole_and_stays_text(rows, line_break):
    if line_break is None:
        graded = grade(s001=LONG)
    else:
        problem_set = store.load(Path("term/hw"))
        text = hand_in_text(problem_set, problem_set.variants[0], {"1d": LONG, "1f": "5; .1"})
        Path("ana.txt").write_bytes(text.replace("\n", line_break).encode())
        graded = drills.grade("term/hw", "ana.txt", feedback=False)
    assert graded.waiting[0].text == LONG.strip()
    assert rows(SHEET)[0]["answer"] == f"'{LONG.strip()}"
