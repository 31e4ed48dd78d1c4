"""A paper exam: versions, cover, page count, formula sheet, t table and answer sheet."""

import re
import shutil
import subprocess
from math import inf
from pathlib import Path

import pytest

import drills
from drills.answers import SENTENCE
from drills.bank import assignment
from drills.documents.exam_aids import formula_sheet, needs, t_table
from drills.formulas.typeset import symbol
from drills.generation.exercises import draw_exercises
from drills.sets import store

poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
MARKUP = '#panic("x") $a_b$ *c*'


def pages(path):
    command = ["pdftotext", "-enc", "UTF-8", "-layout", str(path), "-"]
    text = subprocess.run(command, capture_output=True, check=True).stdout.decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    drills.generate("exam", folder, variants=4, seed=5, formats="pdf")
    return folder


@poppler
def test_each_version_has_a_cover_numbered_pages_aids_and_one_answer_sheet(exam):
    variants = store.load(exam).variants
    assert [variant.version for variant in variants] == list("ABCD")
    for variant in variants:
        cover, *questions, aids, answers = paper = pages(exam / f"students/{variant.code}.pdf")
        assert len(paper) <= 10
        for number, page in enumerate(paper, 1):
            assert f"Version {variant.version}" in page
            assert page.endswith(f"Page {number} of {len(paper)}")
        for words in ("Time allowed 2 hours", "Total points 100", "Student number", "calculator"):
            assert words in cover
        assert all(exercise.title in " ".join(questions) for exercise in variant.exercises)
        assert "Formula sheet" in aids and "df = 10 1.372 1.812 2.228 2.764 3.169 4.587" in aids
        assert answers.startswith("Answer sheet") and "Student number" in answers
        assert sum(map(float, re.findall(r"/ ?(\d+)", answers))) == 100


@poppler
def test_the_letter_beside_a_sentences_word_is_the_keys_and_earns_its_marks(exam):
    variant = store.load(exam).variants[0]
    [exercise] = [each for each in variant.exercises if each.problem == "slope-interval"]
    paper = " ".join(pages(exam / f"students/{variant.code}.pdf"))
    question = paper.partition("Say what the interval shows")[2]
    key, sentence, letters = pages(exam / "instructor/key.pdf"), exercise.parts[-1], []
    for gap in sentence.gaps:
        letters += re.findall(rf"([A-C])\. {gap.answer}", question)[:1]
        assert f"{letters[-1]}: {gap.answer}" in " ".join(key)
    assert SENTENCE.entries(sentence, "; ".join(letters)) == [gap.answer for gap in sentence.gaps]


@poppler
def test_the_file_to_print_numbers_each_page_once(exam):
    assert {page.count("Page ") for page in pages(exam / "instructor/print.pdf") if page} == {1}
    assert all(f"Version {v}" in " ".join(pages(exam / "instructor/key.pdf")) for v in "ABCD")


@poppler
@pytest.mark.parametrize(
    ("settings", "option", "has", "lacks"),
    [
        ("", "", ["To hand in"], ["Time allowed", "Formula sheet", "Answer sheet"]),
        ("layout = 'compact'", "", ["To hand in", "Answer sheet"], ["Formula sheet"]),
        ("time = 50", "", ["50 minutes", "Formula sheet", "Answer sheet"], ["Critical", "Version"]),
        ("time = 50\nlayout = 'roomy'", "", ["50 minutes", "Formula sheet"], ["Answer sheet"]),
        ("time = 50", "--layout roomy", ["50 minutes", "Page 2 of"], ["Answer sheet"]),
        ("time = 50\nformula_sheet = false", "", ["50 minutes"], ["ormula sheet"]),
    ],
)
def test_a_plan_decides_what_surrounds_the_questions(run, settings, option, has, lacks):
    plan = f"instructions = '{MARKUP}'\n{settings}\nproblem = 'r-from-covariance'"
    Path("plan.toml").write_text(plan, encoding="utf-8")
    Path("roster.csv").write_text("student,name\n007,Ana Lee", encoding="utf-8")
    for extra in dict.fromkeys(["", option]):  # an option also redoes the PDFs that exist
        done = run(f"generate plan.toml --roster roster.csv --format pdf --out set {extra}")
        assert done.status == 0, done.err
    first, *_ = paper = pages("set/students/007.pdf")
    assert all(words in first for words in (MARKUP, "Ana Lee", "007"))
    assert [words for words in (*has, *lacks) if words in " ".join(paper)] == has


@poppler
def test_long_formulas_and_every_kind_of_exhibit_stay_on_a_compact_page(run):
    problems = [
        *("point-biserial-from-d", "spearman-with-ties", "partial-correlation", "mean-and-sd"),
        *("read-r-output", "find-the-error-in-r", "read-a-scatterplot-matrix", "residual-column"),
    ]
    Path("plan.toml").write_text(f"time = 60\nproblem = {problems}", encoding="utf-8")
    assert run("generate plan.toml --format pdf --out set").status == 0
    command = ["pdftotext", "-bbox", "set/instructor/print.pdf", "-"]
    words = subprocess.run(command, capture_output=True, check=True).stdout
    corners = re.findall(rb'xMax="([\d.]+)" yMax="([\d.]+)"', words)
    assert max(float(x) for x, _ in corners) < 552  # the right margin
    assert max(float(y) for _, y in corners) < 770


def needed(problem, notation=(), students=1):
    (loaded,) = assignment([problem]).problems
    drawn = draw_exercises(loaded, [str(each) for each in range(students)], 1, notation)
    exercises = [each.exercise for each in drawn]
    return exercises, needs(exercises, notation)


@pytest.mark.parametrize(
    ("problem", "notation", "has", "lacks"),
    [
        ("line-from-summary", (), "b₀ = ȳ − b₁·x̄", "df ="),
        ("line-from-summary", ("a/b",), "a = ȳ − b·x̄", "b₁"),
        ("anova-gaps", ("SSE",), "F = MSM / MSE", "MS_R"),
        ("anova-backwards", (), "df = n − 2", "df + 2"),  # rearranging is the question
        ("read-spss-output", (), "ŷ = b₀ + b₁·x₀", "β"),  # that β is r is asked elsewhere
        ("two-regression-lines", (), "b₁ = r·sy / sx", "product"),  # the author's own formula
        ("slope-interval", (), "margin = t_crit·SE(b₁)", "tails"),
    ],
)
def test_the_formula_sheet_has_what_is_needed_and_no_answer(problem, notation, has, lacks):
    sheet = formula_sheet(needed(problem, notation)[1])
    lines = [f"{symbol(each.symbol)} = {each.formula.symbols()}" for each in sheet]
    assert has in lines
    assert lacks not in " ".join(lines)


@pytest.mark.parametrize("problem", ["slope-interval", "critical-r", "test-a-correlation"])
def test_the_t_table_has_every_students_row(problem):
    for exercise, need in zip(*needed(problem, students=12), strict=True):
        df = exercise.given["n"] - 2
        assert {df for df, _ in need.lookups} == {df}
        rows = {row[0]: row for row in t_table(need.lookups).rows}
        assert f"{df:g}" in rows
        for part in exercise.pieces:
            assert part.asks != ("t_critical",) or part.answer in rows[f"{df:g}"]


# From a reprint of the table in the NIST/SEMATECH e-Handbook of Statistical Methods.
@pytest.mark.parametrize(
    "row",
    [
        "1 3.078 6.314 12.706 31.821 63.657",
        "7 1.415 1.895 2.365 2.998 3.499",
        "28 1.313 1.701 2.048 2.467 2.763",
        "40 1.303 1.684 2.021 2.423 2.704",
        "100 1.290 1.660 1.984 2.364 2.626",
        "∞ 1.282 1.645 1.960 2.326 2.576",
    ],
)
def test_the_t_table_agrees_with_a_published_one(row):
    assert tuple(row.split()) in [each[:6] for each in t_table([(47, 0.05)]).rows]


def test_an_unusual_df_or_level_is_added_without_standing_out():
    table = t_table([(47, 0.15), (inf, 0.05)])
    assert [row[0] for row in table.rows[30:42]] == [*map(str, range(40, 51)), "60"]
    assert table.headings[1:4] == ("80% .20 .10", "85% .15 .075", "90% .10 .05")
