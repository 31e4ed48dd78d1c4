"""Matching the LMS's students to the roster, and taking its roster."""

import pytest

from drills import limits
from drills.importers.people import Students, UnmatchedError
from drills.problem_set import Person
from drills.server.lti.messages import Member
from drills.server.lti.students import on_roster
from tests.server.lti.connecting import connect
from tests.server.lti.stand_in_lms import ONE, ROSTER, TESS, Lms, member

CLASS = Students(
    [
        Person("00101", "Ana Lee", "ana@x.edu", ("alee", "55")),
        Person("bo", "Bo Kim"),
        Person("Cy Diaz", "Cy Diaz"),
        Person("d1", "Di Ng", "ng@x.edu"),
        Person("d2", "Do Ng", "ng@x.edu"),
    ]
)


@pytest.mark.parametrize(
    ("number", "name", "email", "outcome"),
    [
        ("00101", "Ana Ruiz", "new@x.edu", "00101"),
        ("101", "Lee, Ana", "", "00101"),
        ("alee", "", "", "00101"),
        ("", "Annie Lee", "ANA@x.edu", "00101"),
        ("999", "Ana Lee", "ana@x.edu", "00101"),
        ("d2", "", "ng@x.edu", "d2"),
        # The rest are left to the instructor, with whom they could be.
        ("999", "Ben Lee", "ana@x.edu", ("00101",)),
        ("00101", "Ed Fox", "ed@x.edu", ("00101",)),
        ("55", "Ed Fox", "", ("00101",)),
        ("bo", "", "ana@x.edu", ("00101", "bo")),
        ("", "Bo Kim", "bo@elsewhere.com", ("bo",)),
        ("", "Ana Lee", "", ("00101",)),
        ("", "alee", "", ("00101",)),
        ("7", "Cy Diaz", "", ("Cy Diaz",)),
        ("", "", "ng@x.edu", ("d1", "d2")),
        ("7", "Ed Fox", "ed@x.edu", ()),
        ("", "", "", ()),
    ],
)
def test_who_is_who(number, name, email, outcome):
    try:
        found = on_roster(CLASS, Member(subject="55", number=number, name=name, email=email)).id
    except UnmatchedError as error:
        found = error.could_be
    assert found == outcome


def test_a_match_lasts_is_not_shared_and_can_be_changed_by_hand(lms, site):
    instructor, rival = site.client("instructor"), member("u9", email="s1@example.edu")
    lms.launch(ONE)
    _, first = lms.launch(ONE | {"lis_person_sourcedid": "s3"})
    assert "Student One" in first.get("/work/").text
    response, _ = lms.launch(rival)
    assert (response.status_code, "Ask your instructor to match" in response.text) == (403, True)
    assert "s1@example.edu Seems to be s1" in instructor.text("/lms/")
    instructor.post("/lms/matches", subject="u9", student=site.account("s1").id)
    assert (first.get("/work/").status_code, lms.launch(ONE)[0].status_code) == (401, 403)
    assert "Student One" in lms.launch(rival)[1].get("/work/").text
    owner = site.account("instructor").id
    assert instructor.post("/lms/matches", subject="u1", student=owner).status_code == 400
    assert "already on" in instructor.post("/lms/matches", subject="u1", student="new").text


def test_two_with_one_id_number_are_both_kept_out(lms, site):
    first, second = member("u7", "s7"), member("u8", "s7")
    lms.launch(first)
    site.classroom.accounts.enrol([Person("s7")])
    assert [lms.launch(it)[0].status_code for it in (second, first)] == [403, 403]


def test_the_course_s_students_join_the_roster_unless_in_doubt(lms, site):
    lms.people = [
        ONE | {"name": "Student Uno"},
        TESS,
        member("u3", "333", "Student Three"),
        member("u4", "s4", "New Comer", "s4@example.edu"),
        member("u5", email="s5@example.edu"),
        member("u6", "s6", status="Inactive"),
        member("u7", "s7"),
        member("u8", "s7"),
    ]
    instructor, key = site.client("instructor"), site.account("s1").key
    for added in (2, 0):
        instructor.post("/lms/roster")
        assert f"The course has 6 students. Added {added}." in (page := instructor.text("/lms/"))
    assert "Student Three, 333 Could be s3." in page
    instructor.post("/lms/matches", subject="u3", student="new")
    ids = [row["student"] for row in instructor.table("/people/links.csv")]
    assert ids == ["s1", "s2", "s3", "s4", "s5@example.edu", "333"]
    assert (site.account("s1").name, site.account("s1").key) == ("Student Uno", key)
    assert "New Comer" in lms.launch(lms.people[3])[1].get("/work/").text


def test_an_lms_that_misbehaves_is_named_and_changes_nothing(lms, site, monkeypatch):
    instructor, lms.people = site.client("instructor"), [member("u4", "s4")]
    monkeypatch.setattr(limits, "LMS_REPLY_BYTES", 100_000)
    monkeypatch.setattr(limits, "LMS_PAGES", 3)
    for path, fault, message in [
        ("token", 401, "would not let drills in"),
        ("members", 503, "error 503"),
        ("members", "nonsense", "could not be read"),
        ("members", "flood", "too long"),
        ("members", "redirect", "not followed"),
        ("members", "endless", "did not end"),
        ("token", "hang", "did not answer in time"),
        ("token", "drip", "did not answer in time"),
    ]:
        if fault == "hang":
            monkeypatch.setattr(limits, "LMS_SECONDS", 0.1)
        lms.faults = {path: fault}
        assert message in instructor.post("/lms/roster").text
    assert (len(site.classroom.accounts.students()), "/elsewhere" in lms.asked) == (3, False)


def test_the_roster_may_be_offered_only_at_a_later_launch(lms, site):
    instructor, without = site.client("instructor"), {f"{ROSTER}claim/namesroleservice": None}
    connect(lms, instructor, course="102", changes=without)
    assert "has not offered its roster" in instructor.post("/lms/roster").text
    lms.launch(ONE, course="102")
    lms.launch(TESS, course="102", changes=without)
    assert instructor.post("/lms/roster").status_code == 303


def test_only_the_platform_s_own_addresses_are_fetched(lms, site):
    with Lms(site).running() as other:
        service = {"context_memberships_url": f"{other.url}/members"}
        lms.launch(TESS, changes={f"{ROSTER}claim/namesroleservice": service})
        refusal = site.client("instructor").post("/lms/roster").text
    assert ("not one of its registered addresses" in refusal, other.asked) == (True, [])
