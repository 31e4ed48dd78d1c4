"""Saving, checking and handing in; deadlines and tries; and the same marks as `drills grade`."""

import pytest

import drills
from tests.server.serving import from_now


def graded(site):
    return drills.grade(site.week, feedback=False)


def test_the_server_and_grade_give_the_same_marks(site, rows):
    key = site.key("s1")
    assert site.client("s1").hand_in(key).json["is_handed_in"]
    site.client("s2").hand_in({"1a": site.key("s2")["1a"], "1b": "=1+1 <i>"})
    assert graded(site).scores == {"s1": 7, "s2": 1}
    teacher = site.client("instructor")
    for name in ("grades.csv", "marks.csv"):
        assert teacher.table(f"/sets/{site.id}/{name}") == rows(site.week / "marked" / name)


def test_two_tabs_lose_nothing(site):
    first, second = site.client("s1"), site.client("s1")
    first.save({"1a": "0.5"})
    second.save({"1b": "2"})
    second.save({"1a": "typed earlier, while offline"}, age=60)
    first.hand_in({})
    assert second.state()["entries"] == {"1a": ["0.5"], "1b": ["2"]}
    typed = [own.typed for _, _, own in graded(site).scripts[0].marks()]
    assert typed[:3] == ["0.5", "2", ""]


def test_handing_in_twice_is_one_hand_in(site):
    student = site.client("s1")
    assert student.hand_in({}).status_code == 400
    assert [student.hand_in({"1a": "0.5"}).status_code for _ in range(2)] == [200, 200]
    assert len(site.classroom.database.rows("SELECT * FROM hand_ins")) == 1


def test_what_is_saved_at_the_deadline_counts_and_nothing_after(site):
    student, key = site.client("s1"), site.key("s1")
    student.save({"1a": key["1a"]})
    assert student.get(f"{student.sheet}/marks").status_code == 404
    site.turn_back(hours=2)
    site.rules(f"due: {from_now(hours=-1)}")
    assert student.save(key).status_code == student.hand_in(key).status_code == 409
    assert graded(site).scores == {"s1": 1, "s2": 0, "s3": 0}
    assert "1 out of 9" in student.text(f"{student.sheet}/marks")


def test_late_work_is_taken_once_at_its_price(site):
    student, key = site.client("s1"), site.key("s1")
    student.save({"1a": key["1a"]})
    site.turn_back(hours=2)
    site.rules(f"due: {from_now(hours=-1)}", "late penalty: 10% a day")
    student.save({"1a": "0.001"})
    assert graded(site).scores["s1"] == 1  # as it stood at the deadline
    assert student.get(f"{student.sheet}/marks").status_code == 404
    assert student.hand_in(key).status_code == 200
    assert student.hand_in(key).status_code == 200  # as after a lost reply
    assert student.hand_in({"1a": "0.2"}).status_code == 409
    assert graded(site).scores["s1"] == pytest.approx(7 - 0.9)


def test_an_extension_keeps_the_sheet_open_and_the_solution_shut(site):
    site.rules(f"due: {from_now(hours=-1)}", f"extension: s1 until {from_now(hours=1)}")
    site.assignment.release(1)
    extended, other = site.client("s1"), site.client("s2")
    pages = [f"{extended.sheet}/{page}" for page in ("marks", "solution", "feedback")]
    assert [extended.get(page).status_code for page in pages] == [404] * 3
    assert extended.hand_in({"1a": "0.5"}).status_code == 200
    assert "KEPT BACK" in other.text(pages[1])
    assert other.hand_in({"1a": "0.5"}).status_code == 409


def test_no_key_reaches_a_student_before_it_is_released(site):
    site.rules("tries: 3")
    student, key = site.client("s1"), site.key("s1")
    wrong = {"1a": "0.01", "1b": "99", "1c": "-999", "2a": "A" if key["2a"] != "A" else "B"}
    seen = [str(student.check(number, text)) for number, text in wrong.items() for _ in range(2)]
    student.hand_in({"2b": "It rises."})
    site.turn_back(hours=2)
    site.rules(f"due: {from_now(hours=-1)}", "tries: 3")
    seen += [student.text(page) for page in ("/work/", student.sheet, f"{student.sheet}/marks")]
    secrets = ["KEPT BACK", *(key[number].lstrip("-") for number in ("1b", "1c", "1f"))]
    assert [secret for secret in secrets if secret in " ".join(seen)] == []
    assert "KEPT BACK" not in student.get(student.sheet).text
    site.assignment.release(1)
    assert all(secret in student.text(f"{student.sheet}/solution") for secret in secrets)


def test_tries_run_out_and_the_last_one_stands(site):
    site.rules("tries: 2")
    student, r = site.client("s1"), site.key("s1")["1a"]
    assert "did not count" in student.check("1a", "no idea")["said"]
    assert "did not count" in student.check("1a", "qnorm(0.6)")["said"]  # as `grade` would say
    assert "sign" in student.check("1a", str(-float(r)))["said"].lower()
    assert "did not count" in student.check("1a", str(-float(r)))["said"]
    assert student.check("1a", "0.02")["checks"]["1a"]["is_finished"]
    assert student.check("1a", r)["checks"]["1a"]["verdict"] == "wrong"
    assert student.hand_in({"1a": r}).json["entries"]["1a"] == ["0.02"]
    assert graded(site).scores["s1"] == 0


def test_checking_follows_through_and_needs_a_plan_that_allows_it(site):
    student = site.client("s1")
    assert "after the deadline" in student.check("1a", "0.5")["error"]
    site.rules("tries: 1")
    student.check("1a", "0.35")
    assert student.check("1d", "0.12")["checks"]["1d"]["verdict"] == "follow_through"  # 0.35²
    student.hand_in({})
    assert graded(site).scores["s1"] == 1


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"entries": {"9z": {"boxes": ["1"]}}}, 400),
        ({"entries": {"1a": {"boxes": ["1", "2"]}}}, 400),
        ({"entries": {"1a": {"boxes": "1"}}}, 400),
        ({"entries": {"1a": {"boxes": ["1"], "age": -5}}}, 400),
        ({"entries": {"1b": {"boxes": ["1"]}, "1a": {"boxes": ["1" * 30_000]}}}, 400),
        ({"entries": {"1a": {"boxes": ["1" * 600_000]}}}, 413),
        ([], 400),
    ],
)
def test_a_bad_request_saves_nothing(site, body, status):
    student = site.client("s1")
    response = student.send("entries", body)
    assert (response.status_code, student.state()["entries"]) == (status, {})
    assert response.json["error"]


def test_a_fault_in_the_rules_does_not_lift_the_deadline(site):
    site.rules(f"due: {from_now(hours=-1)}")
    student = site.client("s1")
    site.rules("due: whenever")
    assert student.save({"1a": "0.5"}).status_code == 409
    assert "rules.txt, line 2" in site.client("instructor").text(f"/sets/{site.id}/")


def test_releasing_hands_in_what_was_saved(site):
    student = site.client("s1")
    student.save({"1a": site.key("s1")["1a"]})
    assert "Started, not handed in" in student.text("/work/")
    site.client("instructor").post(f"/sets/{site.id}/release", on="")
    assert graded(site).scores == {"s1": 1}


def test_correcting_an_answer_reopens_the_one_that_followed_from_it(site):
    site.rules("tries: 2")
    student, key = site.client("s1"), site.key("s1")
    student.check("1a", "0.35")
    assert student.check("1d", "0.12")["checks"]["1d"]["is_finished"]
    assert not student.check("1a", key["1a"])["checks"]["1d"]["is_finished"]
    student.check("1d", key["1d"])
    student.hand_in({})
    assert graded(site).scores["s1"] == 2
