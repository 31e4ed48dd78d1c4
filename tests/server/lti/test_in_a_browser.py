"""The stand-in LMS is another site, and opens the tool in a frame, where it gets no cookies."""

import pytest

from tests.server.lti.connecting import invitation, open_invitation
from tests.server.lti.stand_in_lms import DEEP

pytest.importorskip("playwright")
from playwright.sync_api import expect


def test_a_teacher_connects_and_chooses_and_a_student_opens_a_window(browser, unregistered, site):
    lms, instructor = unregistered, site.client("instructor")
    with site.running(), browser.new_context() as context:
        open_invitation(lms, invitation(lms, instructor))
        page = context.new_page()
        frame = page.frame_locator("iframe")  # a new one can miss a click, so these press keys
        page.goto(site.link("instructor"))
        page.goto(f"{lms.url}/course?as=t1&to=choose")
        with context.expect_page() as opened:
            frame.get_by_role("link", name="Connect this course").press("Enter")
        opened.value.get_by_role("button", name="Connect").click()
        expect(opened.value.get_by_role("heading", name="<i>Statistics</i> 101")).to_be_visible()
        page.reload()
        frame.get_by_role("button", name=site.assignment.title).press("Enter")
        expect(frame.get_by_text("Added to the course")).to_be_visible()
        [set_id] = lms.chosen[f"{DEEP}content_items"][0]["custom"].values()

        context.clear_cookies()
        page.goto(f"{lms.url}/course?as=u1&to={set_id}")
        with context.expect_page() as opened:
            frame.get_by_role("link", name="Open in a new window").press("Enter")
        expect(opened.value.get_by_role("navigation", name="Site")).to_contain_text("Student One")
        assert opened.value.url.endswith(f"/work/{site.id}/1")
