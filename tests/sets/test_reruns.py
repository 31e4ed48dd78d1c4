"""`generate` on a folder that holds a set: late students, a changed roster, second attempts."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import drills
from drills import files
from drills.bank import assignment, problem_files, shipped, shipped_problem
from drills.bank.snapshot import problems_in, snapshot_of
from drills.sets import store

HAND = "regression-by-hand"
PLAN = 'title = "Week 1"\nproblem = ["mine.toml", "line-concepts", "line-from-summary"]\n'
OWN_ROWS = "hours,speed\n" + "".join(f"{row},{40 + row + row * 7 % 11}\n" for row in range(30))


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    write(name, text.replace(old, new))


def roster(*lines):
    write("roster.csv", "\n".join(["student,name,email", *lines]))


def contents(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture
def week(run, tmp_path):
    """A set from a plan that has an author's own problem and rows; and how s2's should come out."""
    run("bank new mine.toml")
    write("rows.csv", OWN_ROWS)
    own_file = f"file = {json.dumps(str(tmp_path / 'rows.csv'))}\nx = 'hours'\ny = 'speed'"
    edit("mine.toml", "n = 8", f"n = 8\n{own_file}")
    write("week.toml", PLAN)
    roster("s1,One,")
    drills.generate("week.toml", "hw", roster="roster.csv", seed=1)
    roster("s1,One,", "s2,Two,")
    drills.generate("week.toml", "whole", roster="roster.csv", seed=1)
    return store.load(Path("whole"))


@pytest.mark.parametrize(
    ("change", "what"),
    [
        (lambda: edit("mine.toml", "n = 8", "n = 9"), "week.toml"),
        (lambda: edit("mine.toml", "n = 8", "n = "), "week.toml"),
        (lambda: edit("rows.csv", "29,", "92,"), "week.toml"),
        (lambda: edit("week.toml", ', "line-from-summary"', ""), "week.toml"),
        (lambda: edit("week.toml", "title", "decimals = 3\ntitle"), "week.toml"),
        (lambda: edit("week.toml", "title", "instructions = 'Work alone.'\ntitle"), "week.toml"),
        (lambda: Path("mine.toml").unlink(), "week.toml"),
        (lambda: write("w1.toml", PLAN.replace("Week 1", "Week one")), "w1.toml"),
    ],
)
def test_after_an_edit_the_stored_version_is_used_and_said_so(run, week, change, what):
    change()
    late = run(f"generate {what} --roster roster.csv --out hw")
    assert (late.status, "stored version was used" in late.err) == (0, True), late.err
    assert store.load(Path("hw")) == week
    again = run(f"generate {what} --roster roster.csv --out hw")
    assert (again.status, "nothing was changed" in again.err) == (2, True)


@pytest.mark.parametrize(("what", "is_said"), [("week.toml", True), ("", False)])
def test_a_set_grows_when_all_its_files_are_gone(run, week, tmp_path, what, is_said):
    for name in ("week.toml", "mine.toml", "rows.csv"):
        Path(name).unlink()
    late = run(f"generate {what} --roster roster.csv --out hw --format practice")
    assert (late.status, "stored version was used" in late.err) == (0, is_said), late.err
    assert store.load(Path("hw")) == week
    assert tmp_path.name.encode() not in contents("hw")["instructor/set.json"]


@pytest.fixture
def bank(run, tmp_path, monkeypatch):
    """A copy of the shipped bank to upgrade, and a function that makes drills read it anew."""

    def reread():
        for cached in (problem_files, shipped.stories, shipped.plan_files, shipped_problem):
            cached.cache_clear()

    monkeypatch.setattr(shipped, "ROOT", Path(shutil.copytree(shipped.ROOT, tmp_path / "bank")))
    reread()
    yield reread
    monkeypatch.undo()
    reread()


@pytest.mark.parametrize(
    ("what", "upgrade"),
    [
        (HAND, lambda: edit(f"bank/problems/tests/{HAND}.toml", "n = 10", "n = 12")),
        (HAND, lambda: Path(f"bank/problems/tests/{HAND}.toml").unlink()),
        (HAND, lambda: Path("bank/stories/education.toml").unlink()),
        ("homework-line", lambda: edit("bank/plans/homework-line.toml", "points = ", "points = 1")),
    ],
)
def test_an_upgrade_of_the_bank_changes_no_late_student(run, bank, what, upgrade):
    run(f"generate {what} --variants 3 --seed 1 --out whole")
    run(f"generate {what} --variants 1 --seed 1 --out hw")
    upgrade()
    bank()
    assert [run(f"generate {what} --variants 3 --out hw").status for _ in range(2)] == [0, 0]
    assert contents("hw") == contents("whole")


def test_every_shipped_problem_comes_back_from_a_snapshot():
    problems = [*assignment(["exam"]).problems, *map(shipped_problem, problem_files())]
    stored = json.loads(json.dumps(snapshot_of(problems)))
    for old, new in zip(problems, problems_in(stored, Path("set.json")), strict=True):
        assert (old.spec, old.stories, old.questions, old.entry) == (
            (new.spec, new.stories, new.questions, new.entry)
        )


def test_a_set_of_format_1_takes_a_late_student(run, rows):
    fixture = Path(__file__).parents[1] / "stored/set-1" / store.SET_FILE
    stored = json.loads(fixture.read_bytes())
    stored["fingerprints"] = dict(list(stored["fingerprints"].items())[:2])
    for variant in stored["variants"]:
        del variant["exercises"][2:]
    files.write(Path("hw", store.SET_FILE), json.dumps(stored))
    parts = [f"{e['problem']}.{p['id']}" for e in variant["exercises"] for p in e["parts"]]
    write(
        "hw/answers.csv",
        ",".join(["student,name", *parts]) + "\ns1,Student 1,0.5" + "," * (len(parts) - 1),
    )
    id = store.load(Path("hw")).id
    roster("s1,,", "s2,,", "s3,,")
    assert run(f"generate {HAND} residual-column --roster roster.csv --out hw").status == 0
    late = store.load(Path("hw")).variants[2]
    data = late.exercises[0].data
    assert late.exercises[0].parts[0].answer == f"{np.corrcoef(data['x'], data['y'])[0, 1]:.2f}"
    assert late.code == "VT25BPS"  # as drills 0.1.0 gave
    assert store.load(Path("hw")).id == id
    assert [list(row.values())[:3] for row in rows("hw/answers.csv")] == [
        ["s1", "Student 1", "0.5"], ["s2", "Stüdent 2", ""], ["s3", "", ""],
    ]  # fmt: skip
    assert all(list(row)[2:] == parts for row in rows("hw/answers.csv"))


@pytest.mark.parametrize(
    ("row", "students", "note"),
    [
        ("s1,Ana Ruiz,", {"s1": "Ana Ruiz"}, "s1 (Ana Lee) is now s1 (Ana Ruiz)"),
        ("s1,,new@x.edu", {"s1": "Ana Lee"}, "s1 has new@x.edu"),
        ('s9,"Lee, Ana",ANA@x.edu', {"s9": "Lee, Ana"}, "s1 (Ana Lee) is now s9"),
        ("ana@x.edu,Ana Lee,", {"s1": "Ana Lee"}, ""),
        ("s9,Ben Lee,ana@x.edu", {"s1": "Ana Lee", "s9": "Ben Lee"}, "has the email of s1"),
        ("s9,Ana Lee,", {"s1": "Ana Lee", "s9": "Ana Lee"}, "has the name of s1"),
        ("s1,,\ns9,,ana@x.edu", {"s1": "Ana Lee", "s9": ""}, "has the email of s1"),
    ],
)
def test_a_changed_roster_is_applied(run, rows, row, students, note):
    roster("s1,Ana Lee,ana@x.edu")
    run(f"generate {HAND} --roster roster.csv --out hw")
    edit("hw/answers.csv", "Ana Lee,", "Ana Lee,=0.5")
    before = store.load(Path("hw")).variants[0]
    roster(row)
    done = run(f"generate {HAND} --roster roster.csv --out hw")
    assert (done.status, note in done.err) == (0, True), done.err
    after = store.load(Path("hw")).variants[0]
    assert (after.code, after.exercises) == (before.code, before.exercises)
    sheet = rows("hw/answers.csv")
    assert {row["student"]: row["name"] for row in sheet} == students
    assert sheet[0][f"{HAND}.r"] == "=0.5"
    for folder in ("hw/students", "hw/instructor/solutions"):
        pages = contents(folder)
        assert set(pages) == {f"{id}.html" for id in students}
        assert all(name.encode() in pages[f"{id}.html"] for id, name in students.items())


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["s9,,ana@x.edu"], "s9 has the email or login of s1"),
        (["s1,Al New,", "s2,Ana Lee,", "s3,Ben Roy,"], "gives s2 the name Ana Lee"),
    ],
)
def test_a_roster_that_could_mix_students_up_is_refused(run, lines, cause):
    roster("s1,Ana Lee,ana@x.edu", "s2,Ben Roy,")
    run(f"generate {HAND} --roster roster.csv --out hw")
    roster(*lines)
    before, done = contents("hw"), run(f"generate {HAND} --roster roster.csv --out hw")
    assert (done.status, cause in done.err, contents("hw")) == (2, True, before), done.err


@pytest.mark.parametrize(
    ("save", "late", "is_added"),
    [
        (lambda text: text.encode("cp1252"), "s2,Two,", True),
        (lambda text: text.encode("cp1252"), "s2,Twö,", False),
        (lambda text: text.replace(",", ";").encode(), "s2,Two,", False),
        (lambda text: text.encode("utf-16"), "s2,Two,", False),
    ],
)
def test_an_answer_sheet_saved_another_way_is_never_spoiled(run, save, late, is_added):
    roster("s1,Zoë,")
    run(f"generate {HAND} --roster roster.csv --out hw")
    sheet = Path("hw/answers.csv")
    sheet.write_bytes(saved := save(sheet.read_bytes().decode("utf-8-sig")))
    roster("s1,Zoë,", late)
    done = run(f"generate {HAND} --roster roster.csv --out hw")
    added = sheet.read_bytes().removeprefix(saved)
    assert added[:7] == (b"s2,Two," if is_added else b"")
    assert ("left as it is" in done.err) != is_added


def test_a_second_attempt_has_its_own_codes_data_and_files(run, rows):
    roster("s1,One,", "s2,Two,", "s3,Three,")
    run(f"generate {HAND} --roster roster.csv --out hw --format html,pdf")
    first, before = store.load(Path("hw")), contents("hw")
    for lines in (["s2,,"], ["s3,,", "s2,,"]):
        roster(*lines)
        done = run(f"generate {HAND} --roster roster.csv --out hw --second-attempt")
    assert "2 second attempts (1 new)" in done.out
    now, after = store.load(Path("hw")), contents("hw")
    assert (now.id, now.variants) == (first.id, first.variants)
    assert [name for name in before if before[name] != after[name]] == ["instructor/set.json"]
    assert [retake.person for retake in now.retakes] == [v.person for v in first.variants[1:]]
    everyone = (*now.variants, *now.retakes)
    assert len({v.code for v in everyone}) == len({v.exercises[0].data["y"] for v in everyone}) == 5
    assert set(after) - set(before) == {
        "handout-2.html", "answers.attempt-2.csv",
        *(f"instructor/{name}.attempt-2.csv" for name in ("key", "data")),
        *(f"instructor/{name}.attempt-2.pdf" for name in ("key", "print")),
        *(
            f"{folder}/{id}.attempt-2.{suffix}"
            for folder in ("students", "instructor/solutions")
            for id in ("s2", "s3")
            for suffix in ("html", "pdf")
        ),
    }  # fmt: skip
    assert [row["code"] for row in rows("hw/answers.attempt-2.csv")] == [
        v.code for v in now.retakes
    ]


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("--roster roster.csv", "--out new", "holds no set yet"),
        ("--roster roster.csv", "--out hw --roster other.csv", "s7 is not in the set"),
        ("--roster roster.csv", "--out hw", "the same file name"),
        ("--variants 2", "--out hw --variants 3", "Leave out --variants"),
        ("--variants 2 --format moodle", "--out hw", "add --format html"),
    ],
)
def test_a_second_attempt_that_cannot_be_made_is_refused(run, first, second, cause):
    roster("s1,,", "s1.attempt-2,,")
    write("other.csv", "student\ns7")
    run(f"generate {HAND} {first} --out hw")
    before, done = contents("."), run(f"generate {HAND} {second} --second-attempt")
    assert (done.status, cause in done.err, contents(".")) == (2, True, before), done.err


def test_two_runs_at_once_make_one_set(run):
    line = f"{sys.executable} -m drills generate {HAND} --variants 20 --out hw".split()
    running = [subprocess.Popen(line, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait(120) for process in running] == [0, 0]
    codes = {variant.code for variant in store.load(Path("hw")).variants}
    assert {path.stem for path in Path("hw/students").iterdir()} == codes
    assert not list(Path("hw").glob(".*"))


def test_a_folder_that_stays_busy_or_cannot_be_written_is_refused(run, monkeypatch):
    monkeypatch.setattr(files, "LOCK_WAIT", 0)
    with files.locked(Path("hw")):
        busy = run(f"generate {HAND} --out hw")
    write("file", "")
    blocked = run(f"generate {HAND} --out file/hw")
    assert (busy.status, "still working in hw" in busy.err) == (2, True), busy.err
    assert (blocked.status, "Cannot write in file/hw" in blocked.err) == (2, True), blocked.err


def test_a_second_attempt_repeats_no_concept_question(run, rows):
    run("generate line-concepts --variants 20 --out hw --seed 1")
    run("generate --out hw --second-attempt")
    first, second = (
        {(row["student"], row["option"].split(":")[0]) for row in rows(f"hw/instructor/{name}")}
        for name in ("key.csv", "key.attempt-2.csv")
    )
    assert {student for student, _ in first} == {student for student, _ in second}
    assert len(first) == len(second) == 60
    assert not first & second


def test_a_set_of_format_1_grows_after_its_plan_has_changed(run):
    stored = json.loads((Path(__file__).parents[1] / "stored/set-1" / store.SET_FILE).read_bytes())
    stored["title"] = assignment(["homework-line"]).title  # as if that plan had made it
    for variant in stored["variants"]:
        del variant["exercises"][2:]
        variant["exercises"][1]["parts"][0]["points"] = 2.5
    files.write(Path("hw", store.SET_FILE), json.dumps(stored))
    roster("s1,,", "s2,,", "s3,,")
    assert run("generate homework-fit --roster roster.csv --out hw").status == 2
    assert run("generate homework-line --roster roster.csv --out hw").status == 0
    graded = drills.grade("hw", "hw/instructor/key.csv", feedback=False)
    assert graded.scores == dict.fromkeys(["s1", "s2", "s3"], graded.out_of)
