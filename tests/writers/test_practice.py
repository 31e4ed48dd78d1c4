import json
import re
from collections import Counter
from html import unescape
from pathlib import Path

import pytest

from drills.answers import kind_of, labels_of
from drills.api.generating import generate
from drills.bank import assignment
from drills.generation.variants import spare_exercises
from drills.marking import mark
from drills.sets import store
from drills.writers.practice import VARIANTS
from drills.writers.practice_tables import script_tables
from tests.pages import faults, overflowing

HOSTILE = "</script></template><img src=x onerror=alert(1)> '\" &amp;"
PROBLEM = f"""
id = "index"
title = "Every kind"
topic = "line"
stories = ["hand"]
data = {{ n = 6 }}
part = [
  {{ id = "r", ask = "r", text = "Find r.", hint = "Start with the means." }},
  {{ id = "r2", ask = "r2", percent = true, text = "Find R²." }},
  {{ id = "df", ask = "df_resid", text = "Find the df." }},
  {{ id = "line", ask = "equation", text = "Find the line." }},
  {{ id = "residuals", ask = "residuals", text = "Find the residuals." }},
  {{ id = "ci", ask = "slope_ci", text = "Find the interval." }},
  {{ id = "p", ask = "p_slope", text = "Find p." }},
  {{ id = "apa", ask = "apa", text = "Report r." }},
  {{ id = "one", text = '''Which? {HOSTILE} ''', shuffle = false, options = [
    {{ text = "This", correct = true, why = "It is." }},
    {{ text = "That", why = '''{HOSTILE} ''' }} ] }},
  {{ id = "all", text = "Which ones?", multiple = true, shuffle = false, options = [
    {{ text = "One", correct = true, why = "It is." }},
    {{ text = "Two", why = "It is not." }},
    {{ text = "Three", correct = true, why = "So is this." }} ] }},
]
"""
SEED = 8675309123


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("practice")
    (folder / "kinds.toml").write_text(PROBLEM, "utf-8")
    generate([folder / "kinds.toml", "r-from-sums"], folder / "set", seed=SEED, formats="practice")
    return folder


@pytest.fixture(scope="module")
def spare(folder):
    chosen = assignment([folder / "kinds.toml", "r-from-sums"])
    return spare_exercises(store.load(folder / "set"), chosen.problems, VARIANTS)[0]


@pytest.fixture
def page(browser, folder):
    """The first variant, reached from the index, offline on a phone."""
    size, errors = {"width": 390, "height": 700}, []
    page = browser.new_page(viewport=size, offline=True, has_touch=True)
    page.on("pageerror", lambda error: errors.append(error))
    page.set_default_timeout(10_000)
    # Only the first draw is 0, so a page that drew again would open another variant.
    page.add_init_script(
        "Math.random = () => (localStorage.drawn ? 0.5 : +(localStorage.drawn = '0'))"
    )
    page.goto((folder / "set/practice/index.html").as_uri())
    page.click("#onward")
    page.wait_for_selector("form")
    yield page
    page.close()
    assert not errors


def entries(part):
    if part.kind == "apa":
        return [f"They were related, {part.answer}."]
    return re.findall(r"(?:< )?-?\d*\.?\d+%?", part.answer.replace("- ", "-"))


def press(page, name):
    page.locator(f"[name={name}]:visible").last.press("Enter")


def skip(page, parts):
    for _ in range(parts):
        press(page, "solution")
        press(page, "next")


def answer(page, text):
    """What the page then announces."""
    page.locator("input[type=text]:visible").last.fill(text)
    page.keyboard.press("Enter")
    return told(page)


def told(page):
    return page.locator("[data-part]:visible .verdict[role=status]").last.inner_text()


def test_every_kind_is_answered_by_keyboard_and_the_index_keeps_the_score(page, spare):
    keys = page.keyboard
    page.focus("form input")
    for part in spare[0].parts:
        for text in [] if part.options else entries(part):
            keys.insert_text(text)
            keys.press("Tab")
        for key in {"choice": "Space Tab", "multiple": "Space Tab Tab Space Tab"}.get(
            part.kind, ""
        ).split():
            keys.press(key)
        keys.press("Enter")
        assert told(page) == "Correct.", part
        keys.press("Enter")
    assert page.inner_text(":focus") == "You solved 10 of 10."
    assert page.locator("form:visible").count() == 0  # all are folded
    before = page.inner_text("#data")
    page.press("#another", "Enter")
    assert (page.input_value("#variant"), page.locator("form:visible").count()) == ("1", 1)
    assert page.inner_text("#data") != before
    answer(page, "7")
    page.go_back()
    assert page.inner_text("#score") == "1 of 2 problems finished. You solved 10 of their 10 parts."
    assert page.locator("li small").all_inner_texts() == ["✓ 10 of 10 solved", "Not started"]
    assert "2-r-from-sums.html" in page.get_attribute("#onward", "href")
    assert faults(page) == []


def test_links_carry_progress_to_a_page_with_a_storage_of_its_own(page, browser):
    skip(page, 2)
    other = browser.new_page()
    other.goto(page.evaluate("document.querySelector('nav a').href"))
    assert other.inner_text("li small") == "2 of 10 parts done"
    other.close()


def test_work_survives_reload_and_back(page, spare):
    r = spare[0].parts[0]
    answer(page, r.answer)
    press(page, "next")
    answer(page, "7")
    press(page, "hint")
    page.fill("[data-part=r2] input", "12")
    before = page.inner_text("main")
    assert "✓ Solved" in before and "Try again" in before

    def come_back():
        page.click("text=Next problem")
        page.wait_for_selector("h1 >> text=r from the sums")
        page.go_back()

    for leave in (page.reload, come_back):
        leave()
        page.wait_for_selector("[data-part=r2]")
        page.evaluate("document.fonts.ready")
        assert page.inner_text("main") == before
        assert page.input_value("[data-part=r2] input") == "12"
    assert answer(page, "8").startswith("Not right.")  # a reload gives no third try


@pytest.mark.parametrize("button", ["next", "another", "again"])
def test_a_double_tap_does_one_thing(page, spare, button):
    answer(page, spare[0].parts[0].answer)
    target = page.locator(f"#{button}, [name={button}]:visible")
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.evaluate("taps = 0; document.body.addEventListener('click', () => taps++)")
    page.mouse.dblclick(box["x"] + 20, box["y"] + 20)
    assert (page.evaluate("taps"), page.input_value("#variant")) == (1, "0")
    assert page.input_value("[data-part=r] input") == spare[0].parts[0].answer


def test_no_work_is_left_or_erased_without_asking(page):
    answer(page, "7")
    for button in ("#another", "#again"):
        page.press(button, "Enter")
        assert page.inner_text(":focus") == "Stay here"
        page.keyboard.press("Enter")
        assert page.input_value("form input") == "7"
    page.press("#another", "Enter")
    page.press("text=Open a new variant", "Enter")
    assert page.input_value("form input") == ""
    page.select_option("#variant", label="1 of 20 (begun)")
    assert page.input_value("form input") == "7"
    page.press("#again", "Enter")
    page.press("text=Erase it", "Enter")
    page.reload()
    assert (page.input_value("#variant"), page.input_value("form input")) == ("0", "")


def test_a_slip_is_named_and_the_answer_waits_for_the_second_try(page, spare):
    r = spare[0].parts[0]
    for typed, said in [
        ("", "Type a number"),
        ("about a half", "just one number"),
        (f"{-r.key[0]:.2f}", "Likely slip"),
        (f"{-r.key[0]:.2f}", "Try again"),
    ]:
        assert said in answer(page, typed)
        assert not page.is_visible(".answer")
    answer(page, "7")
    assert r.answer.replace("-", "−") in page.inner_text("form .answer")
    assert page.is_visible("form .answer") and page.is_visible("form [name=next]")


def test_hints_climb_below_their_button_and_keep_the_result_back(page, spare):
    places = set()
    for shown in (1, 2, 3):
        press(page, "hint")
        places.add(page.evaluate("document.activeElement.offsetTop"))
        assert page.locator(".hint:visible").count() == shown
    assert len(places) == 1
    assert page.is_visible("text=Start with the means.") and not page.is_visible(".answer")
    result = spare[0].parts[0].answer.lstrip("-")
    assert result not in page.inner_text("[data-part=r] .help")
    press(page, "solution")
    assert page.locator(".hint:visible").count() == 0
    assert page.is_visible("[data-part=r] .worked .steps")


def test_a_choice_without_a_hint_of_its_own_gets_one_before_an_option_is_ruled_out(page):
    skip(page, 8)
    press(page, "hint")
    assert "rule out" not in page.locator(".hint:visible").inner_text()


def test_the_data_stays_in_reach(page):
    skip(page, 6)
    press(page, "pin")
    for size in ({"width": 390, "height": 700}, {"width": 1280, "height": 700}):
        page.set_viewport_size(size)
        page.locator("[data-part=p] input").evaluate("box => box.scrollIntoView(false)")
        for shown in ("#data", "[data-part=p] input"):
            assert 0 <= page.locator(shown).bounding_box()["y"] < 700


def test_an_apa_result_is_a_sentence_with_notes_on_style(page, spare):
    skip(page, 7)
    r, df, _ = spare[0].parts[7].key
    assert "Write one whole result" in answer(page, f"{r:.2f}")
    said = answer(page, f"r({df:.0f}) = {r:.2f}, p = 0")
    assert "never exactly 0" in said and "drops the leading zero" in said


def test_choices_say_all_that_is_wrong_and_text_stays_text(page):
    skip(page, 8)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert told(page).startswith("Not right.")  # of two options, there is no second try
    assert HOSTILE in page.inner_text("[data-part=one] legend") and HOSTILE in told(page)
    press(page, "next")
    for key in ["Space", "Tab", "Space", "Enter"]:
        page.keyboard.press(key)
    assert "B: It is not." in told(page) and "is not ticked" in told(page)
    assert page.locator("img").count() == 0
    assert faults(page) == []
    skip(page, 1)
    assert overflowing(page) == []


FORMS = [
    *("{}.", "({})", "[{}]", "({}).", "'{}", '"{}"', "= {}", "b1 = {}", "r² = {}", "t(8) = {}"),
    *("b₁ = {}", "ŷ = {}", "about {}", "≈ {}", "the answer is {}", "${}", "{} points per hour"),
    *("{} (cm)", "{} x 10^0", "{} or 9", "{} squared", "{}?", "{0}; 9"),
]


def spellings(box):
    """The key in many forms, each side of each accepted range, and the slips."""
    key, places = box["key"], len(box["coarse"])
    unit, plain = 10.0**-places, f"{key:.{places}f}"
    ends = [end + step * unit for each in box["accepted"] for end in each for step in (-0.5, 0.5)]
    yield from (f"{each:.{places}f}" for each in [*ends, *(slip[0] for slip in box["slips"][:4])])
    yield from (f"{key:.{digits}f}" for digits in range(7))
    yield from (plain.replace(*swap) for swap in ["-−", "-–", ".,", ("0.", "."), ("-", "- ")])
    yield from (f"{key * 100:.1f}%", f"{plain} %", f"{key / 100:.2f}", f"{key:.2e}", f"{key:+.4f}")
    yield from (f"{round(key * 700)}/700", "1/0", "< .001", "<.05", "> .999", "0", "1,234.5", "x")
    yield from (form.format(plain) for form in FORMS)


def test_the_script_agrees_with_the_grader(page, spare):
    cases = [
        (exercise, part, place, box, typed)
        for exercise, boxes in zip(spare[:3], script_tables(spare[:3]), strict=True)
        for part in exercise.parts
        for place, box in enumerate(boxes[part.id].get("boxes", [])[:3])
        for typed in spellings(box)
        if len(labels_of(part)) == 1 or re.fullmatch(r"-?\d+\.?\d*", typed)
    ]
    answers = [
        {
            part.id: kind_of(part).joined(
                part, [typed * (each == place) for each in range(len(labels_of(part)))]
            )
        }
        for _, part, place, _, typed in cases
    ]
    graded = mark([case[0] for case in cases], answers)
    looked_up = page.evaluate(
        "cases => JSON.parse(cases).map(([box, typed]) => lookUp(box, typed).verdict)",
        json.dumps([case[3:] for case in cases]),
    )
    for (exercise, part, _, box, typed), marks, verdict in zip(
        cases, graded, looked_up, strict=True
    ):
        own = marks[exercise.parts.index(part)]
        assert (verdict == "correct") == bool(own.credit), (part.id, box, typed, own)
        assert (verdict == "unreadable") == (own.verdict == "unreadable"), (box, typed)
    counts = Counter(looked_up)
    assert min(counts["correct"], counts["wrong"]) > 200 > counts["unreadable"] > 20


SENTENCES = [
    "r({df}) = {apa_r}, p = {apa_p}",
    "r({df})={r},p={p}.",
    "In 6 cases they were related, *r*({df}) = {apa_r}, *p* = {p} (two-tailed).",
    "(R[{df}] = {r}; p-value = {apa_p})",
    "r(9) = {apa_r}, p = {apa_p}",
    "r({df}) = .01, p = {apa_p}",
    *(f"r({{df}}) = {{apa_r}}, p {p}" for p in ("= 0", "= .000", "< .001", "< 0.001", "< .9")),
    "t({df}) = {r}, p = {p}",
    "r({df}) = {r} or .1, p = {p}",
    "r({df}) = {r}, p = {p}, r({df}) = .1",
]


def test_the_script_agrees_with_the_grader_on_sentences(page, spare):
    cases = []
    for exercise, tables in zip(spare, script_tables(spare), strict=True):
        r, df, p = exercise.parts[7].key
        plain = {"r": f"{r:.2f}", "p": f"{p:.3f}"}
        apa = {f"apa_{name}": text.replace("0.", ".") for name, text in plain.items()}
        typed = [each.format(df=int(df), **plain, **apa) for each in SENTENCES]
        cases += [(exercise, tables["apa"], text) for text in typed]
    graded = mark([case[0] for case in cases], [{"apa": case[2]} for case in cases])
    checked = page.evaluate(
        "cases => JSON.parse(cases).map(([table, typed]) => check(table, [typed], {}))",
        json.dumps([case[1:] for case in cases]),
    )
    for (*_, typed), marks, found in zip(cases, graded, checked, strict=True):
        own = marks[7]
        assert found["verdict"] == own.verdict.replace("follow_through", "wrong"), typed
        notes = re.findall(r"APA style.*?pass 1\.|A p-value is never.*?001\.", own.feedback)
        assert sorted(map(unescape, found.get("notes", []))) == sorted(notes), typed


def test_a_page_links_to_its_lesson_and_back(page):
    page.click("nav >> text=Lesson")
    assert "The usual trap" in page.inner_text("main")
    page.click("nav a")
    page.wait_for_selector("#onward")
    assert page.locator("a[href*=lesson-]").count() == 2


def test_a_sentence_is_checked_gap_by_gap_and_writing_by_its_writer(browser, tmp_path):
    source = Path(__file__).parents[1] / "words.toml"
    generate(source, tmp_path / "set", seed=SEED, formats="practice")
    spare = spare_exercises(store.load(tmp_path / "set"), assignment([source]).problems, VARIANTS)
    page = browser.new_page()
    page.add_init_script("Math.random = () => 0")
    page.goto((tmp_path / "set/practice/1-words.html").as_uri())
    skip(page, 1)
    gaps, boxes = spare[0][0].parts[1].gaps, page.locator("[data-part=meaning] [data-box]")
    wrong = next(option for option in gaps[0].options if not option.correct)
    press(page, "check")
    assert "Choose the words first" in told(page)
    for first, said in ((wrong.text, wrong.why), (gaps[0].answer, "Correct.")):
        for gap, box in zip(gaps, boxes.all(), strict=True):
            if gap.options:
                box.select_option(first if gap is gaps[0] else gap.answer)
            else:
                box.fill(gap.answer)
        press(page, "check")
        assert said in told(page)
    press(page, "next")
    skip(page, 1)
    assert not page.is_visible(".rubric")
    page.fill("textarea", "More study, more marks.")
    press(page, "check")
    assert "Makes no causal claim" in (shown := page.inner_text("[data-part=explain] .help"))
    assert "does not show a cause" in shown
    assert faults(page) == []
    press(page, "next")
    skip(page, 2)
    assert page.inner_text("#end h2") == "You solved 1 of 5."
    page.close()


def test_nothing_graded_is_on_the_pages(folder, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("student,name\nzq1001,Student Qz\nzq1002,Student Xq\n", "utf-8")
    out = tmp_path / "set"
    made = generate(folder / "kinds.toml", out, roster=roster, seed=SEED, formats="html,practice")
    pages = "".join(each.read_text("utf-8") for each in (out / "practice").iterdir())
    for variant in store.load(out).variants:
        sheet = (out / f"students/{variant.person.id}.html").read_text("utf-8")
        data = re.search("<tbody>.*?</tbody>", sheet)[0]
        for secret in (variant.person.id, variant.person.name, variant.code, str(SEED), data):
            assert secret not in pages
    assert pages.count('data-part="r"') == VARIANTS
    # These, and df = 4, have the same answer on every sheet.
    assert "Which?" not in pages and "Which ones?" not in pages
    assert "leaves out df, one and all" in " ".join(made.notes)
