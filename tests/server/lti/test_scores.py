"""Scores going to the stand-in LMS. The set is out of 9, of which the written part has 2."""

from datetime import timedelta

import pytest

from drills import limits
from drills.server import database
from drills.server.lti import passback, score_queue, services
from drills.server.lti.extension import passback as passback_of
from tests.server.lti.stand_in_lms import ONE, THREE
from tests.server.serving import Site, from_now


@pytest.fixture
def round_after(lms, site, monkeypatch):
    """Does a round of sending, this many seconds after the last."""
    lms.columns, clock = {"1": site.id, "2": "not ours"}, [database.now()]
    for module in (passback, score_queue, services):
        monkeypatch.setattr(module, "now", lambda: clock[0])

    def round_after(seconds, site=site):
        clock[0] += timedelta(seconds=seconds)
        lms.asked.clear()
        passback_of(site.app).round()

    return round_after


@pytest.fixture
def markings(site):
    """Grows by one each time that the class is marked."""
    done = []
    site.classroom.summaries.run = lambda job: done.append(job) or job()
    return done


def hand_in_two_right(site):
    key = site.key("s1")
    site.client("s1").hand_in({"1a": key["1a"], "2a": key["2a"]})


def close(site):
    site.turn_back(hours=2)
    site.rules(f"due: {from_now(hours=-1)}")


def change(site, student, action, **fields):
    path = f"/sets/{site.id}/sheets/{site.variant(student).code}/{action}"
    assert site.client("instructor").post(path, fields).status_code == 303


def page(site):
    return site.client("instructor").text("/lms/")


def test_only_final_scores_go_and_each_change_follows(lms, site, round_after, markings):
    site.rules(f"due: {from_now(hours=1)}", "tries: 3")
    site.client("s1").check("1a", site.key("s1")["1a"])
    hand_in_two_right(site)
    site.client("s2").hand_in({"2b": "It rises."})
    round_after(5)
    assert (lms.gradebook, markings) == ({}, [])
    assert "Not sent: 3. It is still open for them." in page(site)

    close(site)
    round_after(5)
    assert lms.gradebook == {"u1": (2, 9), "u3": (0, 9)}  # though neither has ever launched
    assert "Sent: 2 of 3" in page(site)
    assert "Not sent: 1. A person has yet to mark some of their work. <b>Two</b>" in page(site)
    round_after(600)
    assert (lms.asked, len(markings)) == ([], 1)

    change(site, "s1", "marks", part="1b", points="0.5")
    round_after(5)
    assert (lms.gradebook["u1"], lms.asked) == ((2.5, 9), ["/token", "/items/1/scores"])
    site.client("instructor").post(f"/sets/{site.id}/parts", part="2b", points="void")
    round_after(0)
    assert lms.gradebook == {"u1": (2.5, 9), "u2": (0, 7), "u3": (0, 7)}  # u1's is too soon
    round_after(1)
    assert (lms.gradebook["u1"], lms.asked) == ((2.5, 7), ["/token", "/items/1/scores"])

    change(site, "s3", "extension", until=from_now(days=1))
    round_after(5)
    assert lms.gradebook["u3"] is None
    assert "still open for them. The earlier score is taken back." in page(site)


def test_a_hidden_set_sends_nothing_and_takes_nothing_back(lms, site, round_after):
    close(site)
    round_after(5)
    change(site, "s1", "marks", part="1b", points="1")
    site.assignment.publish(False)
    round_after(5)
    assert lms.gradebook == dict.fromkeys(("u1", "u2", "u3"), (0, 9))


def test_late_work_holds_the_zero_back(lms, site, round_after):
    hand_in_two_right(site)
    site.turn_back(hours=2)
    site.rules(f"due: {from_now(hours=-1)}", "late penalty: 10% a day")
    round_after(5)
    assert lms.gradebook == {"u1": (2, 9)}


def test_scores_wait_out_an_lms_that_is_down_and_a_restart(lms, site, round_after, monkeypatch):
    hand_in_two_right(site)
    close(site)
    lms.faults = {"scores": 503}
    tries = []
    for seconds in (0, 9, 1, 19, 1):
        round_after(seconds)
        tries.append(lms.asked.count("/items/1/scores"))
    assert tries == [1, 0, 1, 0, 1]
    assert "Not sent: 3. The LMS's answer was error 503. Next try:" in page(site)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "LMS_SECONDS", 0.1)
        lms.faults = {"token": "hang"}
        round_after(40)
    assert "did not answer in time" in page(site)

    lms.faults, again = {}, Site(site.classroom.folder)
    change(again, "s3", "excused", on="")
    round_after(80, again)
    assert lms.gradebook == {"u1": (2, 9), "u2": (0, 9), "u3": None}
    round_after(80, Site(site.classroom.folder))
    assert "/items/1/scores" not in lms.asked


def test_one_refused_score_holds_up_no_other(lms, site, round_after):
    lms.people = [ONE, THREE]
    round_after(5)
    lms.people = [THREE]
    close(site)
    round_after(5)
    assert lms.gradebook == {"u3": (0, 9)}
    assert "error 400. They may have left the course" in page(site)
    assert "Nobody in the LMS is matched to them. <b>Two</b>" in page(site)
    lms.people, lms.faults = [ONE, THREE], {"scores": 409}
    round_after(10)
    lms.faults = {}
    site.client("instructor").post("/lms/scores")
    round_after(0)
    assert lms.gradebook == {"u1": (0, 9), "u3": (0, 9)}


def test_without_the_roster_those_who_have_launched_get_scores(lms, site, round_after):
    lms.faults = {"members": 403}
    lms.launch(ONE)
    close(site)
    round_after(5)
    assert lms.gradebook == {"u1": (0, 9)}
    assert "The course could not be read. The LMS's answer was error 403." in page(site)


def test_a_launch_names_its_column_and_a_deleted_one_is_forgotten(lms, site, round_after):
    lms.columns = {"1": None}
    close(site)
    round_after(5)
    assert lms.gradebook == {}
    lms.launch(ONE, set_id=site.id)
    round_after(5)
    assert len(lms.gradebook) == 3
    lms.columns = {}
    round_after(1800)
    assert "No activity with a grade" in page(site)
