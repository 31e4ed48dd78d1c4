"""The manual's commands and code run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from itertools import takewhile
from pathlib import Path

import pytest

import drills
from drills.bank import assignment
from drills.exercise import numbered
from drills.sets import store

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXPORT = ROOT / "tests/samples/canvas-gradebook-export.csv"


def commands(page):
    """'drills answers' is none: it is the first line of what a student hands in."""
    return re.findall(
        r"^ {4,}drills (?!answers$)(.+?)(?: +#.*)?$", page.read_text(encoding="utf-8"), re.M
    )


def supply(words):
    """The files that a reader would have at hand for this command."""
    for before, word in zip(["", *words], words, strict=False):
        if before == "--roster" or before == "--gradebook":
            title = words[-1] if before == "--gradebook" else "Homework 2"
            Path(word).write_text(
                EXPORT.read_text(encoding="utf-8").replace("Homework 2", title), encoding="utf-8"
            )
    Path("data.csv").write_text(
        "hours,score\n2,34\n3,39\n5,22\n6,27\n8,13\n11,17\n", encoding="utf-8"
    )
    shutil.copy(ROOT / "tests/cases/models.csv", "pay.csv")
    if words[0] == "grade":
        for name in takewhile(lambda word: not word.startswith("--"), words[2:]):
            supply_answers(Path(words[1]), Path(name))


def supply_answers(folder, path):
    """Everyone's right answers: as Moodle's zip or worksheet, or else as the key."""
    problem_set = store.load(folder)
    numbered_variants = list(enumerate(problem_set.variants, 1))
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for number, variant in numbered_variants:
                lines = [
                    f"{each.problem}.{part.id}: {part.answer}"
                    for _, each, part in numbered(variant.exercises)
                ]
                name = f"{variant.person.name}_{number}_assignsubmission_file/answers.txt"
                archive.writestr(name, "\n".join(lines))
    elif "worksheet" in path.name:
        rows = [
            f'Participant {number},"{variant.person.name}",{variant.person.email},,100,-,-\n'
            for number, variant in numbered_variants
        ]
        headings = "Identifier,Full name,Email address,Grade,Maximum grade,"
        headings += "Last modified (submission),Last modified (grade)\n"
        path.write_text(headings + "".join(rows), encoding="utf-8")
    else:
        if not path.suffix:  # a folder of submissions
            path.mkdir(exist_ok=True)
            path /= "all.csv"
        shutil.copy(folder / "instructor/key.csv", path)


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_commands_run(page, run, monkeypatch, tmp_path):
    (tmp_path / "nothing").touch()
    with (tmp_path / "nothing").open(encoding="utf-8") as nothing:
        monkeypatch.setattr("sys.stdin", nothing)
        for line in commands(page):
            supply(shlex.split(line))
            done = run(re.sub(r"--variants \d+", "--variants 3", line))
            assert done.status == 0, (line, done.err)
            if line.startswith("grade") and ".zip" in line:
                assert list(Path(line.split()[1]).glob("marked/feedback-*.zip")), (line, done.err)


def test_the_instructors_rules_apply_as_written(run):
    page = (ROOT / "docs/instructor.md").read_text(encoding="utf-8")
    Path("roster.csv").write_text("student\ns001\ns002\ns003\n", encoding="utf-8")
    drills.generate("homework-line", "hw", roster="roster.csv", seed=1)
    drills.generate("homework-line", "hw", second_attempt=True)
    rules, overrides = Path("hw/instructor/rules.txt"), Path("hw/instructor/overrides.csv")
    deadline, retake = re.findall(r"```text\n(.*?)```", page, re.S)

    def grade():
        return drills.grade("hw", "hw/instructor/key.csv", feedback=False)

    rules.write_text(f"{deadline}handed in: s003 at 2027-03-06 20:00", encoding="utf-8")
    overrides.write_text("student,problem,part,points\ns003,,*,15", encoding="utf-8")
    assert grade().scores == {"s001": 18, "s003": 11.4}
    rules.write_text(retake, encoding="utf-8")
    overrides.write_text(re.findall(r"```csv\n(.*?)```", page, re.S)[0], encoding="utf-8")
    graded = grade()
    assert graded.scores["s001"] == graded.out_of - 0.5


@pytest.mark.parametrize(
    "command",
    [
        "generate",
        "grade",
        "class",
        "quiz",
        "progress",
        "solve",
        "check",
        "simulate",
        "explore",
        "example",
        "bank show",
        "bank check",
        "bank new",
    ],
)
def test_help_has_an_example(run, command):
    assert f"  drills {command}" in run(f"{command} --help").out.partition("Example")[2]


def test_help_and_completion_load_nothing_heavy():
    code = (
        "import sys, drills.cli.bank as b; print(b.complete_what('regression-by'), 'numpy' in "
        "sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=ROOT
    )
    assert done.stdout.strip() == "['regression-by-hand'] False"


def test_the_apis_example_runs(run):
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.S
    )
    code = "\n".join(blocks)
    names = {}
    exec(code, names)
    assert names["graded"].out_of == 6


def test_the_first_problem_in_the_authors_manual_loads(run):
    page = (ROOT / "docs/problems.md").read_text(encoding="utf-8")
    Path("first.toml").write_text(re.findall(r"```toml\n(.*?)```", page, re.S)[0], encoding="utf-8")
    assert len(assignment(["first.toml"]).problems) == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = (
            re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M) if anchor else []
        )
        assert not anchor or anchor in [
            re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings
        ], (path, anchor)
