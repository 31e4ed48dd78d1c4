from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import drills
from drills.generation.variant_codes import new_code
from drills.problem_set import SYMBOLS
from drills.sets import store

HAND = "regression-by-hand"
CHOICES = """
id = "mine"
title = "Choices"
topic = "line"
stories = ["hand"]
data = { n = 8 }
part = [
  { id = "r", ask = "r", text = "Find r." },
  { id = "own", text = "Which?", options = [
    { text = "Not {x}", why = "No." }, { text = "{y}, at {r}", correct = true, why = "Yes." } ] },
  { id = "picked", ask = "slope", kind = "choice", text = "Which is the slope?" },
  { id = "concept", concept = "f-and-t" },
]
"""


@pytest.fixture(autouse=True)
def roster(run):
    def roster(*lines):
        Path("roster.csv").write_text("\n".join(["student,name", *lines]), encoding="utf-8")

    roster("s1,One", "s2,Twö")
    return roster


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


def test_a_set_has_its_layout_and_sheets_hold_no_answer_or_seed(run, rows):
    assert run(f"generate {HAND} --roster roster.csv --out hw --seed 918273645").status == 0
    written = contents("hw")
    assert set(written) == {
        "answers.csv", "handout.html", "students/s1.html", "students/s2.html",
        *(f"instructor/{name}" for name in ("set.json", "key.csv", "data.csv", "overrides.csv")),
        "instructor/rules.txt",
        "instructor/solutions/s1.html", "instructor/solutions/s2.html",
    }  # fmt: skip
    assert list(rows("hw/answers.csv")[0]) == [
        "student",
        "name",
        *(f"{HAND}.{part}" for part in ("r", "slope", "intercept", "r2", "residual", "t_slope")),
        "code",
        "set",
    ]
    assert [name for name, content in written.items() if b"918273645" in content] == [
        "instructor/set.json"
    ]
    for key in rows("hw/instructor/key.csv"):
        sheet, solution = (
            written[f"{folder}/{key['student']}.html"].decode().partition("<body>")[2]
            for folder in ("students", "instructor/solutions")
        )
        assert key["answer"].lstrip("-") in solution
        assert key["answer"].lstrip("-") not in sheet


def test_keys_come_from_the_data_as_printed(rows):
    drills.generate(HAND, "hw", variants=60, seed=4)
    data, keys, seen = rows("hw/instructor/data.csv"), rows("hw/instructor/key.csv"), set()
    for start in range(60):
        x, y = (
            np.array([int(row[name]) for row in data[10 * start : 10 * start + 10]])
            for name in "xy"
        )
        own, fit = keys[6 * start : 6 * start + 6], stats.linregress(x, y)
        row = int(own[4]["ask"].removeprefix("residual@")) - 1
        residual = y[row] - fit.intercept - fit.slope * x[row]
        expected = [
            fit.rvalue,
            fit.slope,
            fit.intercept,
            fit.rvalue**2,
            residual,
            fit.slope / fit.stderr,
        ]
        assert [float(each["answer"]) for each in own] == pytest.approx(expected, abs=0.00501)
        assert x.sum() % 10 == y.sum() % 10 == 0
        seen.add((*x, *y))
    assert len(seen) == 60


def test_a_variant_does_not_depend_on_the_rest_of_the_class(roster):
    drills.generate([HAND, "fit-concepts"], "a", roster="roster.csv", seed=1)
    roster(*(f"t{each}," for each in range(8)), "s2,Twö")
    drills.generate([HAND, "fit-concepts"], "b", roster="roster.csv", seed=1)
    drills.generate([HAND, "fit-concepts"], "c", roster="roster.csv")
    a, b, c = (store.load(Path(name)).variants[-1] for name in "abc")
    assert a == b != c


@pytest.mark.parametrize("whom", ["--roster roster.csv", "--variants 2"])
def test_sets_made_with_one_seed_share_no_data_code_or_id(run, whom):
    for name, points in (("week", 6), ("final", 12)):
        plan = f'title = "Test"\nproblem = [{{ id = "{HAND}", points = {points} }}]'
        Path(f"{name}.toml").write_text(plan, encoding="utf-8")
    named = [HAND, "residual-column", f"{HAND} residual-column", "week.toml", "final.toml"]
    sets = []
    for number, what in enumerate(named):
        run(f"generate {what} {whom} --seed 1 --out set{number}")
        sets.append(store.load(Path(f"set{number}")))
    variants = [variant for made in sets for variant in made.variants]
    assert len({made.id for made in sets}) == 5
    assert len({variant.code for variant in variants}) == 10
    assert len({variant.exercises[0].data["y"] for variant in variants}) == 10


def test_a_rosters_columns_and_encoding_can_be_named(run, rows):
    Path("class.csv").write_text("Шифр,Кто\n17,Ирина\n", encoding="cp1251")
    columns = "--roster-column student=Шифр --roster-column name=Кто"
    run(f"generate {HAND} --roster class.csv {columns} --encoding cp1251 --out hw")
    assert [(row["student"], row["name"]) for row in rows("hw/answers.csv")] == [("17", "Ирина")]


def test_the_closing_lines_say_how_to_grade_only_what_can_be_graded(run):
    sheets, practice = (
        run(f"generate pick-r2 --format {name} --out {name}").out for name in ("html", "practice")
    )
    assert "handout.html" in sheets.splitlines()[1]
    assert ("drills grade" in sheets, "drills grade" in practice) == (True, False)


def test_the_number_of_workers_changes_nothing(run):
    for workers in (1, 2):
        assert (
            run(
                f"generate line-from-summary --variants 210 --seed 1 --out w{workers} --workers "
                f"{workers}"
            ).status
            == 0
        )
    assert contents("w1") == contents("w2")


def test_late_students_are_added_and_typed_answers_kept(roster, rows):
    drills.generate(HAND, "hw", roster="roster.csv")
    sheet = Path("hw/answers.csv")
    sheet.write_bytes(sheet.read_bytes().replace(b"One,", b"One,0.5"))
    before = contents("hw")
    roster("S1,One", "s3,Ω")
    assert drills.generate(HAND, "hw", roster="roster.csv").added == ("s3",)
    assert all(
        contents("hw")[name] == content
        for name, content in before.items()
        if name.endswith(".html") and name != "handout.html"
    )
    assert [(row["name"], row[f"{HAND}.r"]) for row in rows(sheet)] == [
        ("One", "0.5"),
        ("Twö", ""),
        ("Ω", ""),
    ]


def test_an_id_that_lost_its_zeros_is_no_new_student(roster):
    roster("007,Seven")
    drills.generate(HAND, "hw", roster="roster.csv")
    roster("7,Seven")
    assert drills.generate(HAND, "hw", roster="roster.csv").students == ("007",)


@pytest.mark.parametrize(
    ("again", "message"),
    [
        ("mine.toml --roster roster.csv --seed 2", "another seed"),
        (f"mine.toml {HAND} --roster roster.csv", "holds mine, not"),
        ("mine.toml --variants 3", "from a roster"),
        ("edited.toml --roster roster.csv", "another version of mine"),
        ("mine.toml --format docx", "no format 'docx'"),
    ],
)
def test_what_would_change_a_variant_is_refused(run, again, message):
    run("bank new mine.toml")
    Path("edited.toml").write_bytes(Path("mine.toml").read_bytes().replace(b"n = 8", b"n = 9"))
    run("generate mine.toml --roster roster.csv --out hw --seed 1")
    before, done = contents("hw"), run(f"generate {again} --out hw")
    assert (done.status, message in done.err) == (2, True), done.err
    assert contents("hw") == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{HAND} --roster twice.csv", "row 3"),
        (f"{HAND} --roster nothing.csv", "nothing.csv"),
        (f"{HAND} --variants 100001", "at most 100,000"),
        (f"{HAND} --roster roster.csv --roster-column name", "ROLE=HEADING"),
        (f"{HAND} --layout wide", "compact or roomy"),
        ("--variants 2", "Name a problem"),
        (f"{HAND} --variants 0", "at least 1"),
        ("regresion-by-hand --variants 2", f"Did you mean '{HAND}'?"),
    ],
)
def test_bad_requests_write_nothing(run, line, message):
    Path("twice.csv").write_text("student\nab1\nAB1\n", encoding="utf-8")
    done = run(f"generate {line} --out hw")
    assert (done.status, message in done.err, Path("hw").exists()) == (2, True, False), done.err


def test_ids_and_names_stay_text_and_inside_the_set(roster, rows):
    roster("../../out,<script>x</script>", "CON,=1+1", "a/b,@x", "a_b,", "=2+2,")
    drills.generate(HAND, "deep/hw", roster="roster.csv")
    pages = {name: content for name, content in contents(".").items() if name.endswith(".html")}
    del pages["deep/hw/handout.html"]
    assert (
        len(
            {
                name.lower()
                for name in pages
                if name.startswith(("deep/hw/students/", "deep/hw/instructor/solutions/"))
            }
        )
        == len(pages)
        == 10
    )
    assert not any(b"<script>x" in page for page in pages.values())
    assert [row["name"] for row in rows("deep/hw/answers.csv")][1:3] == ["'=1+1", "'@x"]
    assert drills.grade("deep/hw", "deep/hw/instructor/key.csv").scores["=2+2"] == 6


def test_no_typo_or_swap_of_a_code_is_another_code():
    codes = {new_code(1, str(owner), ()) for owner in range(30_000)}
    for code in sorted(codes)[::100]:
        typos = {code[:at] + symbol + code[at + 1 :] for at in range(1, 7) for symbol in SYMBOLS}
        swaps = {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(1, 6)}
        assert (typos | swaps) & codes == {code}


def test_the_key_names_the_right_option_however_it_is_shuffled_or_worded(rows):
    Path("mine.toml").write_text(CHOICES, encoding="utf-8")
    drills.generate("mine.toml", "hw", variants=12, seed=1)
    found = {}
    for row in rows("hw/instructor/key.csv"):
        found.setdefault(row["part"], []).append((row["answer"], row["option"]))
    assert {part: {option for _, option in pairs} for part, pairs in found.items()} == {
        "r": {""}, "own": {"2"}, "picked": {"key"},
        "concept": {"f-and-t:square", "f-and-t:root", "f-and-t:negative-root"},
    }  # fmt: skip
    assert len({letter for letter, _ in found["own"]}) > 1


def test_a_plan_starts_the_rules_file_and_never_overwrites_it(run):
    def generate(due, out):
        plan = f'due = {due}\ntime_zone = "Europe/Oslo"\nproblem = "{HAND}"'
        Path("plan.toml").write_text(plan, encoding="utf-8")
        return run(f"generate plan.toml --out {out}")

    first, again, moved = (generate(f"2027-03-0{day} 17:00:00", "hw") for day in (5, 5, 6))
    assert "\ndue: 2027-03-05 17:00" in Path("hw/instructor/rules.txt").read_text(encoding="utf-8")
    assert (first.err, again.err, "not the plan" in moved.err) == ("", "", True)
    bad = generate('"soon"', "new")
    assert (bad.status, "plan.toml, due" in bad.err, Path("new").exists()) == (2, True, False)


def test_practice_alone_is_not_announced_as_a_variant(run):
    done = run("generate regression-by-hand --out hw --format practice")
    assert "hw holds practice pages, with nothing to grade." in done.out
