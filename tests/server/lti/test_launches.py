"""Registering the stand-in LMS, and who gets in from it."""

import re
from datetime import timedelta
from functools import partial

import jwt
import pytest

from drills import limits
from drills.server import rates
from drills.server.lti import platform_keys, tickets
from drills.server.lti.messages import role_of
from tests.server.lti.connecting import connect, invitation, open_invitation
from tests.server.lti.stand_in_lms import (
    ASSISTANT,
    CLAIM,
    DEEP,
    LEARNER,
    ONE,
    TEACHER,
    TESS,
    VOCABULARY,
    Lms,
    member,
)
from tests.server.serving import Site, from_now


def is_signed_in(http):
    return http.get("/").status_code != 401


def test_a_registration_address_works_once_and_for_the_lms_named(unregistered, site, monkeypatch):
    lms, instructor = unregistered, site.client("instructor")
    assert open_invitation(lms, "/lti/register?key=guess").status_code == 410
    with Lms(site).running() as other:
        assert "That address was for" in open_invitation(other, invitation(lms, instructor)).text
    withdrawn = invitation(lms, instructor)
    instructor.post("/lms/invitations/withdraw", key=withdrawn.partition("=")[2])
    assert open_invitation(lms, withdrawn).status_code == 410
    assert lms.asked == other.asked == []

    address = invitation(lms, instructor)
    assert "Paste this address" in site.client().get(address).text  # which does not use it up
    assert [open_invitation(lms, address).status_code for _ in range(2)] == [200, 410]
    assert lms.registration["jwks_uri"] == "http://localhost/lti/keys"
    assert f"{lms.url} client 7" in instructor.text("/lms/")

    address, later = invitation(lms, instructor), tickets.now() + timedelta(days=7)
    monkeypatch.setattr(tickets, "now", lambda: later)
    assert open_invitation(lms, address).status_code == 410


def test_a_refused_registration_registers_nothing(unregistered, site):
    instructor, unregistered.faults = site.client("instructor"), {"register": 401}
    assert "error 401" in open_invitation(unregistered, invitation(unregistered, instructor)).text
    assert "not registered" in site.client().get(f"/lti/login?iss={unregistered.url}").text


def test_registering_by_hand_and_removing(unregistered, site):
    lms, instructor = unregistered, site.client("instructor")
    fields = {"site": lms.url, "issuer": lms.url, "client_id": "client"}
    fields |= {f"{it}_url": f"{lms.url}/{it}" for it in ("login", "token", "keys")}
    for bad in ("file:///keys", "lms.example.edu", "http://a@localhost/", "http://localhost\\@a"):
        assert "not an address" in instructor.post("/lms/platforms", fields, keys_url=bad).text
    instructor.post("/lms/platforms", fields)
    connect(lms, instructor)
    assert lms.launch(ONE)[0].status_code == 303
    assert lms.launch(ONE, changes={f"{CLAIM}deployment_id": "8"})[0].status_code == 403
    http = site.app.test_client()
    begun = lms.signed(lms.log_in(http), lms.claims(ONE))
    instructor.post("/lms/platforms/remove", id=1)
    assert http.post("/lti/launch", data=begun).status_code == 400
    assert "First register" in instructor.text("/lms/")


def test_the_tool_keeps_its_key_and_publishes_only_the_public_half(site):
    [key], [again] = (it.client().get("/lti/keys").json["keys"] for it in (site, restart(site)))
    assert (key, set(key)) == (again, {"kty", "kid", "n", "e", "alg", "use"})


def restart(site, url="http://localhost"):
    return Site(site.classroom.folder, url)


def test_over_https_the_lms_must_be_too_and_the_cookie_crosses_sites(lms, site):
    secure = restart(site, "https://localhost")
    login = secure.client().get(f"/lti/login?iss={lms.url}&in_window=1")
    assert {"Secure", "HttpOnly", "SameSite=None"} <= set(login.headers["Set-Cookie"].split("; "))
    assert (
        "must start with" in secure.client("instructor").post("/lms/invitations", site=lms.url).text
    )


FORGERIES = [
    ({"iss": "http://localhost:1"}, "issuer"),
    ({"aud": "another"}, "client id"),
    ({"aud": ["client", "another"]}, "client id"),
    ({"azp": "another"}, "authorised party"),
    ({f"{CLAIM}deployment_id": "8"}, "deployment id"),
    ({"nonce": "another"}, "nonce"),
    ({"exp": 1}, "expired"),
    ({"exp": None}, "exp"),
    ({"sub": None}, "user"),
    ({f"{CLAIM}version": "1.1"}, "version"),
    ({f"{CLAIM}message_type": "Other"}, "message type"),
    ({f"{CLAIM}roles": 5}, "malformed"),
]


def test_a_launch_that_is_not_in_order_signs_nobody_in(lms, site):
    for changes, why in FORGERIES:
        response, http = lms.launch(ONE, changes=changes)
        assert (response.status_code, is_signed_in(http)) == (400, False), changes
        assert re.search(f"could not be verified.*{why}", response.text), changes
    for forged in (
        lambda asked: lms.signed(asked, lms.claims(ONE), key="another")["id_token"],
        lambda asked: jwt.encode(lms.claims(ONE) | asked, None, "none", {"kid": "first"}),
        lambda asked: jwt.encode(lms.claims(ONE) | asked, "x" * 32, "HS256", {"kid": "first"}),
        lambda _: "W10.W10.W10",
        lambda _: "",
    ):
        asked = lms.log_in(http)
        response = http.post("/lti/launch", data={**asked, "id_token": forged(asked)})
        assert (response.status_code, is_signed_in(http)) == (400, False)


def test_a_launch_is_good_once_in_one_browser_and_not_for_long(lms, site, monkeypatch):
    http = site.app.test_client()
    stolen, used, kept, old = (lms.signed(lms.log_in(http), lms.claims(ONE)) for _ in range(4))
    assert "another browser" in site.app.test_client().post("/lti/launch", data=stolen).text
    assert [http.post("/lti/launch", data=used).status_code for _ in range(2)] == [303, 400]
    under_new_state = used | {"state": lms.log_in(http)["state"]}
    assert "nonce" in http.post("/lti/launch", data=under_new_state).text
    http.application = restart(site).app
    assert [http.post("/lti/launch", data=it).status_code for it in (used, kept)] == [400, 303]
    later = tickets.now() + timedelta(minutes=5)
    monkeypatch.setattr(tickets, "now", lambda: later)
    assert "has expired" in http.post("/lti/launch", data=old).text


def test_launches_from_one_address_have_an_allowance_of_their_own(lms, site, monkeypatch):
    monkeypatch.setattr(limits, "SERVED_REQUESTS_A_MINUTE", 1)
    monkeypatch.setattr(limits, "LTI_REQUESTS_A_MINUTE", 5)
    monkeypatch.setattr(rates, "monotonic", partial(float, rates.monotonic() + 61))  # a new minute
    assert [lms.launch(ONE)[0].status_code for _ in range(3)] == [303, 303, 429]


def test_keys_are_fetched_once_and_again_when_they_change(lms, monkeypatch):
    lms.key_id = "another"
    assert (lms.launch(ONE)[0].status_code, lms.asked.count("/keys")) == (400, 1)
    monkeypatch.setattr(platform_keys, "BETWEEN_FETCHES", 0)
    lms.faults = {"keys": 503}
    assert "keys could not be fetched" in lms.launch(ONE)[0].text
    lms.faults = {}
    assert [lms.launch(ONE)[0].status_code for _ in range(2)] == [303, 303]
    assert lms.asked.count("/keys") == 3


def test_another_course_gets_nothing_until_an_instructor_connects_it_instead(lms, site):
    for who in (ONE, TESS):
        for choosing in (False, True):
            response, http = lms.launch(who, course="102", choosing=choosing)
            assert (response.status_code, is_signed_in(http)) == (403, False)
            assert site.assignment.title not in response.text
    assert http.get(re.search(r"/lms/course[^\"]+", response.text)[0]).status_code == 401
    instructor = site.client("instructor")
    key = connect(lms, instructor, course="102")
    assert [lms.launch(ONE, course=it)[0].status_code for it in ("101", "102")] == [403, 303]
    instructor.post("/lms/course/disconnect")
    assert instructor.post("/lms/course", key=key).status_code == 400
    assert lms.launch(ONE, course="102")[0].status_code == 403


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([LEARNER], "student"),
        (["Instructor"], "instructor"),
        ([TEACHER, ASSISTANT], "assistant"),
        ([TEACHER, LEARNER], "student"),
        ([f"{VOCABULARY}institution/person#Instructor", LEARNER], "student"),
        ([f"{VOCABULARY}institution/person#Instructor"], None),
        ([f"{VOCABULARY}system/person#Administrator"], None),
        ([f"{VOCABULARY}membership#Mentor"], None),
        ([], None),
    ],
)
def test_roles(roles, role):
    assert role_of(roles) == role


def test_where_a_launch_lands(lms, site):
    def landing(who, set_id=site.id):
        response, http = lms.launch(who, set_id=set_id)
        return http.get(response.location, follow_redirects=True).request.path

    helper = member("a1", name="Al", roles=[TEACHER, ASSISTANT])
    assert [landing(it) for it in (ONE, TESS, helper)] == [
        f"/work/{site.id}/1",
        f"/sets/{site.id}/",
        "/written/",
    ]
    assert [landing(ONE, it) for it in ("", "gone")] == ["/work/"] * 2
    site.rules(f"due: {from_now(hours=-1)}")
    assert landing(ONE) == f"/work/{site.id}/1/marks"
    site.assignment.publish(False)
    assert landing(ONE) == "/work/"
    assert lms.launch(member("p1", "s2", roles=["Mentor"]))[0].status_code == 403


def test_staff_have_accounts_of_their_own_and_the_revoked_stay_out(lms, site):
    accounts = site.classroom.accounts
    for who in (TESS, TESS, member("t2", name="Instructor", roles=[TEACHER]), ONE):
        assert lms.launch(who)[0].status_code == 303
    _, tess, _ = staff = accounts.having("instructor")
    assert [it.person for it in staff] == ["Instructor", "Tess Teacher", "Instructor (2)"]
    for account in (tess, site.account("s1"), site.account("assistant")):
        accounts.revoke(account, renew=False)
    renamed, demoted = TESS | {"name": "T"}, TESS | {"roles": [ASSISTANT]}
    for who in (ONE, renamed, demoted, member("a1", name="Assistant", roles=[ASSISTANT])):
        response, http = lms.launch(who)
        assert ("revoked" in response.text, is_signed_in(http)) == (True, False)


def test_deep_linking_offers_a_column_out_of_the_points_that_count(lms, site):
    site.client("instructor").post(f"/sets/{site.id}/parts", part="2b", points="void")
    response, http = lms.launch(TESS, choosing=True)
    answers = re.findall(r'name="JWT" value="([^"]+)"', response.text)
    one, whole = (lms.from_tool(it, lms.url) for it in answers)
    [item] = one[f"{DEEP}content_items"]
    assert (item["lineItem"]["scoreMaximum"], item["lineItem"]["resourceId"]) == (7, site.id)
    assert (item["custom"], one[f"{DEEP}data"]) == ({"drills_set": site.id}, "opaque")
    assert "lineItem" not in whole[f"{DEEP}content_items"][0]
    assert not is_signed_in(http)
    assert lms.launch(ONE, choosing=True)[0].status_code == 403
