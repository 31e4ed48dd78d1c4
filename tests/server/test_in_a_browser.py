"""An instructor and a student through a week in Chromium, from an empty folder."""

import csv

import pytest

from drills.sets import store
from tests.pages import PHONE, faults
from tests.server.serving import ROSTER, Site, from_now
from tests.server.tutored import Tutored

pytest.importorskip("playwright")
from playwright.sync_api import expect


@pytest.fixture
def tab(browser):
    """Opens an address as somebody new. A script's error, or a refused resource, fails the test."""
    errors, contexts = [], []

    def tab(address, *, beside=None):
        contexts.append(beside.context if beside else browser.new_context())
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda it: "Content Security" in it.text and errors.append(it.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        return page

    yield tab
    for context in contexts:
        context.close()
    assert errors == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_a_week(tab, tmp_path):
    site = Site(tmp_path)
    with site.running():
        teacher = tab(site.link("instructor"))
        follow(teacher, "uploading your roster")
        roster = {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
        teacher.get_by_label("Roster").set_input_files(roster)
        press(teacher, "Upload")
        follow(teacher, "Assignments")
        follow(teacher, "New assignment")
        teacher.locator("details:has([value=regression-by-hand]) summary").click()
        teacher.locator("[value=regression-by-hand]").check()
        teacher.get_by_label("Title").fill("Week 1")
        teacher.get_by_label("Due").fill(from_now(days=2).replace(" ", "T"))
        teacher.get_by_label("Marks").select_option("2")
        press(teacher, "Make the sheets")
        press(teacher, "Publish")
        expect(teacher.get_by_role("status").first).to_have_text("Published.")

        parts = store.load(tmp_path / "week-1").variants[0].exercises[0].parts
        with (tmp_path / "links.csv").open(encoding="utf-8") as links:
            student = tab(next(csv.DictReader(links))["link"])
        follow(student, "Open")
        student.get_by_label("1a answer").fill(str(-float(parts[0].answer)))
        press(student, "Check 1a")
        expect(student.locator("#part-1a")).to_contain_text("sign", ignore_case=True)
        student.get_by_label("1a answer").fill(parts[0].answer)
        press(student, "Check 1a")
        expect(student.get_by_label("1a answer")).to_be_disabled()
        student.get_by_label("1b answer").fill("999")
        assert faults(student) == []
        press(student, "Hand in")
        expect(student.locator("#receipt")).to_contain_text("Handed in")

        teacher.reload()
        expect(teacher.locator("#arrivals")).to_contain_text("1 of 3 handed in")
        teacher.get_by_text("Void a part").click()
        teacher.locator("[name=part]").select_option("1f")
        press(teacher, "Change the part")
        assert faults(teacher) == []
        press(teacher, "Release feedback")
        expect(teacher.get_by_role("status").first).to_contain_text("Released")

        follow(student, "Assignments")
        follow(student, "See your marks")
        expect(student.locator("main")).to_contain_text("1 out of 5")
        student.locator("[name=part]").select_option("1b")
        student.get_by_label("Why do you think").fill("My method was right.")
        press(student, "Send the query")
        expect(student.locator("main")).to_contain_text("Waiting for a reply.")

        teacher.reload()
        follow(teacher, "Student One")
        teacher.get_by_label("Your reply").fill("Half a point for it.")
        press(teacher, "Send the reply")
        teacher.locator("[name=part]").select_option("1b")
        teacher.get_by_label("Points").fill("0.5")
        press(teacher, "Set the mark")
        expect(teacher.get_by_role("status").first).to_contain_text("from 0 to 0.5")
        assert faults(teacher) == []
        follow(teacher, "Assignments")
        with teacher.expect_download() as gradebook:
            follow(teacher, "Download the gradebook")
        assert "s1,Student One,1.5,1.5" in gradebook.value.path().read_text(encoding="utf-8")

        student.reload()
        expect(student.locator("main")).to_contain_text("Half a point for it.")
        follow(student, "Read your feedback")
        expect(student.locator("body")).to_contain_text("1.5 out of 5")


def test_a_dropped_connection_and_a_second_tab_lose_nothing(tab, site):
    with site.running() as address:
        first = tab(site.link("s1"))
        first.goto(sheet := f"{address}/work/{site.id}/1")
        second = tab(sheet, beside=first)
        second.get_by_label("2b answer").fill("It rises.\nSteeply.")
        expect(second.locator("#saving")).to_have_text("Saved")
        first.context.set_offline(True)
        first.get_by_label("1a answer").fill("0.5")
        press(first, "Hand in")
        expect(first.locator("#refused")).to_contain_text("Not handed in")
        first.close()
        second.context.set_offline(False)
        press(second, "Hand in")
        expect(second.locator("#receipt")).to_be_visible()
        expect(second.get_by_label("1a answer")).to_have_value("0.5")
    assert site.client("s1").state()["entries"] == {"1a": ["0.5"], "2b": ["It rises.\nSteeply."]}


def test_a_beginner_s_first_lesson_and_problem(tab, site, seeded, monkeypatch):
    monkeypatch.setattr("drills.tutor.choosing.topic_problems", lambda _: ["mean-and-sd"])
    tutored = Tutored(site, "s1", "describing")
    with site.running():
        page = tab(site.link("s1"))
        page.set_viewport_size({"width": PHONE, "height": 844})
        follow(page, "Practice")
        assert faults(page) == []
        follow(page, "Practise: Means")
        page.get_by_role("button", name="The lesson").click()
        expect(page.locator("main")).to_contain_text("The usual trap")
        follow(page, "On to the worked example")
        follow(page, "Now do one together")
        press(page, "Hint")
        expect(page.locator("#answering")).to_contain_text("Hint 1 of")
        page.get_by_text("Calculator", exact=True).click()
        page.get_by_label("Work out").fill("12/5")
        page.keyboard.press("Enter")
        press(page, "Put it in my answer")
        page.reload()
        expect(page.locator("#answering [data-box]").first).to_have_value("2.4")
        expect(page.locator("#answering")).to_contain_text("Hint 1 of")
        page.get_by_text("Look up a word").click()
        page.get_by_label("A word or symbol").fill("SD")
        page.keyboard.press("Enter")
        expect(page.locator("#tools")).to_contain_text("Standard deviation")
        for place, entry in enumerate(tutored.key()):
            page.locator(f'#answering [data-box="{place}"]').fill(entry)
        page.get_by_role("button", name="Check").dblclick()
        expect(page.locator("#parts .callout.good")).to_have_count(1)
        assert faults(page) == []
