"""A week's homework, from opening the handout in a browser to the feedback zip."""

from html import escape
from pathlib import Path
from zipfile import ZipFile

from drills.exercise import numbered
from drills.sets import store

ROSTER = """student,name,email
20270001,Ana Right,ana1@example.edu
20270002,Ana Right,ana2@example.edu
20270003,José Núñez,jose@example.edu
20270004,Kai Absent,kai@example.edu
"""
# Moodle's participant number, the name that it shows, and what is typed to open the sheet.
STUDENTS = {
    "20270001": (7, "Ana Right", "ana1@example.edu"),
    "20270002": (9, "Ana Right", "ana2@example.edu"),
    "20270003": (2, "José Núñez", "jose nunez"),
}
PASTES = "20270003"  # into an online-text box, having left the first part blank


def answer(page, variant, skipped):
    for number, _, part in numbered(variant.exercises):
        if part.options:
            for letter in part.answer.split(", "):
                page.check(f"#part-{number} [value={letter}]")
        for box, gap in enumerate(part.gaps):
            entry = page.locator(f"#part-{number} [data-box='{box}']")
            (entry.select_option if gap.options else entry.fill)(gap.answer.rstrip("%"))
        for box, key in enumerate(() if number in skipped else part.key):
            page.fill(f"#part-{number} [data-box='{box}']", f"{key:.4f}")


def test_from_the_handout_to_the_feedback_zip(browser, run, rows):
    Path("roster.csv").write_text(ROSTER, "utf-8")
    assert run("generate homework-line --roster roster.csv --out week --seed 3").status == 0
    variants = {variant.person.id: variant for variant in store.load(Path("week")).variants}
    page = browser.new_page(offline=True)
    page.goto(Path("week/handout.html").resolve().as_uri())
    with ZipFile("submissions.zip", "w") as download:
        for id, (participant, name, reply) in STUDENTS.items():
            for box, text in (("#id", id), ("#reply", reply)):
                page.fill(box, text)
                page.click("#open")
            answer(page, variants[id], ["1a"] if id == PASTES else [])
            page.click("#hand-in")
            folder = f"{name}_{participant}_assignsubmission"
            if id == PASTES:
                text = escape(page.input_value("#text")).replace("\n", "<br>")
                download.writestr(f"{folder}_onlinetext/onlinetext.html", f"<p>{text}</p>")
            else:
                with page.expect_download() as saved:
                    page.click("#save")
                file = saved.value
                download.write(file.path(), f"{folder}_file/{file.suggested_filename}")
            page.click("#close")

    done = run("grade week submissions.zip")
    assert done.status == 0, done.err
    marks = [row for row in rows("week/marked/marks.csv") if row["student"] in STUDENTS]
    assert len(marks) == 3 * len(list(numbered(variants[PASTES].exercises)))
    others = [(row["student"], row["verdict"]) for row in marks if row["verdict"] != "correct"]
    assert others == [(PASTES, "blank")]
    with ZipFile("week/marked/feedback-moodle.zip") as feedback:
        pages = {int(name.split("_")[1]): feedback.read(name) for name in feedback.namelist()}
    assert {
        participant: [id for id in variants if id.encode() in content]
        for participant, content in pages.items()
    } == {participant: [id] for id, (participant, *_) in STUDENTS.items()}


def test_the_example_ends_with_grades_and_feedback_to_upload(run, rows):
    done = run("example")
    assert "example-class/handout.html" in done.out
    named = [word for word in done.out.split() if word.endswith((".zip", ".csv", ".html"))]
    assert all(Path(word).exists() for word in named)
    with ZipFile("example-class/marked/feedback-moodle.zip") as feedback:
        assert len(feedback.namelist()) == 23
    assert len(rows("example-class/marked/worksheet-moodle.csv")) == 23
