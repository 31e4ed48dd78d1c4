"""Sheets, solutions and `solve` pages, as a browser draws and prints them."""

import os
import re
import shutil
from base64 import b64encode

import pytest

import drills
from drills.bank import problem_files
from tests.pages import axe_findings, drop_repeats, faults, opened, overflowing, unfold

DATA = """\
hours_of_sleep_on_the_night_before_the_exam,SS_R,age,income
7,3.1,21,31250
5,2.2,34,48900
8,3.9,19,27400
6,2.0,45,91300
4,1.7,29,40100
9,3.3,52,120750
6,2.9,38,66000
7,2.4,23,35900
"""
NO_MATHS_FONT = """<fontconfig><include>/etc/fonts/fonts.conf</include><selectfont><rejectfont>
<glob>*Math*</glob><glob>*math*</glob><glob>*STIX*</glob></rejectfont></selectfont></fontconfig>"""
# How far down a picture the ink reaches, left of this column, as a share of its height.
INK_DEPTH = """async ([png, columns]) => {
  const image = new Image();
  image.src = `data:image/png;base64,${png}`;
  await image.decode();
  const canvas = new OffscreenCanvas(columns, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const pixels = canvas.getImageData(0, 0, columns, image.height).data;
  return pixels.findLastIndex((value) => value < 150) / pixels.length;
}"""


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    """One sheet and one solution, each with every shipped problem."""
    folder = tmp_path_factory.mktemp("bank") / "set"
    drills.generate(list(problem_files()), folder, variants=1, seed=12)
    return folder


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one") / "set"
    drills.generate("regression-by-hand", folder, variants=1, seed=2)
    return next((folder / "students").iterdir())


@pytest.mark.parametrize("kind", ["students", "instructor/solutions"])
def test_every_shipped_problem_fits_and_is_accessible(browser, bank, kind):
    page = opened(browser, next((bank / kind).glob("*.html")))
    assert page.locator("main section").count() == len(problem_files())
    assert overflowing(page) == []
    words = re.sub("<[^>]*>", " ", page.inner_html("main"))
    assert re.findall(r"\b[^\W_]{1,2}_[^\W_]+\b|\bs[xy]\b|\bry[₁₂]", words) == []
    drop_repeats(page)
    assert axe_findings(page) == []
    page.close()


def test_the_handout_fits_before_signing_in_and_at_handing_in(browser, sheet):
    handout = sheet.parents[1] / "handout.html"
    page = opened(browser, handout)
    assert faults(page) == []
    page.fill("#id", sheet.stem)
    page.click("#open")
    page.fill("#part-1a input", "not a number")
    page.click("#hand-in")
    assert faults(page) == []
    assert handout.read_text("utf-8").count("@font-face") == 1


@pytest.mark.parametrize("predictors", [1, 2, 3])
def test_a_solve_page_opens_with_its_conclusion_and_fits(browser, run, tmp_path, predictors):
    (tmp_path / "data.csv").write_text(DATA, "utf-8")
    names = DATA.partition("\n")[0].split(",")[:predictors]
    run(f"solve data.csv --x {' --x '.join(names)} --y income --html page.html")
    page = opened(browser, tmp_path / "page.html")
    assert page.locator("h2").all_inner_texts()[:2] == ["In words", "Plots"]
    assert overflowing(page) == []
    text = page.inner_text("main")
    assert not re.search(r"\[\d\]|= least squares", text)
    assert predictors == 1 or text.startswith(f"x₁ is {names[0]}, x₂ is SS_R,")
    drop_repeats(page)
    assert axe_findings(page) == []


def test_overflow_is_found_inside_a_box_too(browser):
    page = opened(browser, f'<div style="overflow:auto">{"9" * 60}</div>')
    assert [fault[:10] for fault in overflowing(page)] == ["screen 390"]


@pytest.mark.parametrize("carries_font", [True, False])
def test_a_root_covers_its_fraction_by_the_pages_own_font(browser, sheet, tmp_path, carries_font):
    (tmp_path / "fonts.conf").write_text(NO_MATHS_FONT, "utf-8")
    bare = browser.browser_type.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        env={**os.environ, "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")},
    )
    html = (sheet.parents[1] / "instructor/solutions" / sheet.name).read_text("utf-8")
    page = opened(bare, html if carries_font else re.sub("@font-face{.*?}", "", html))
    unfold(page)
    root = page.locator("msqrt:has(> mfrac)").first
    sign_width = root.locator("> mfrac").bounding_box()["x"] - root.bounding_box()["x"]
    depth = page.evaluate(INK_DEPTH, [b64encode(root.screenshot()).decode(), int(sign_width) - 1])
    bare.close()
    assert (depth > 0.85) == carries_font


def test_work_survives_a_double_tap_a_reload_and_back(browser, sheet):
    page = opened(browser, sheet)
    page.fill("#part-1a input", "0.5")
    for button in ("#hand-in", "#copy", "details:has(#erase) summary"):
        page.dblclick(button)
    page.reload()
    assert page.input_value("#part-1a input") == "0.5"
    page.fill("#part-1b input", "2")
    page.goto("about:blank")
    page.go_back()
    page.click("#hand-in")
    assert "1a) 0.5\n1b) 2\n" in page.input_value("#text")


def test_erasing_work_asks_first(browser, sheet):
    page = opened(browser, sheet)
    page.fill("#part-1a input", "0.5")
    page.click("details:has(#erase) summary")
    page.dblclick("#erase")
    assert page.input_value("#part-1a input") == "0.5"
    page.click("#erase-now")
    assert page.input_value("#part-1a input") == ""


def test_a_solution_leads_with_the_answer_and_folds_the_working(browser, sheet):
    page = opened(browser, sheet.parents[1] / "instructor/solutions" / sheet.name)
    assert page.locator(".answer:visible .idea").count() == 6
    assert page.locator(".steps:visible").count() == 0
    page.get_by_text("Show all the working").click()
    assert page.locator(".answer + details .steps:visible").count() == 6


@pytest.mark.parametrize("plan", ["homework-pearson", "homework-ranks", "homework-line"])
def test_the_longest_homework_solutions_print_on_four_pages(browser, tmp_path, plan):
    drills.generate(plan, tmp_path / "set", variants=1, seed=1, formats=["html", "pdf"], workers=1)
    html, pdf = sorted((tmp_path / "set/instructor/solutions").iterdir())
    page = opened(browser, html)
    for printed in (page.pdf(format="Letter"), pdf.read_bytes()):
        assert 1 <= len(re.findall(rb"/Type\s*/Page\b", printed)) <= 4
    page.close()
