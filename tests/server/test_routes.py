"""Every route, as each role and as a stranger; and the guards that every request passes."""

import re
import shutil

import pytest

from drills import limits
from drills.server.lti.extension import passback
from drills.server.lti.platforms import Platform
from tests.server.serving import Site

ANYBODY = {"stranger", "student", "assistant", "instructor"}
STUDENT, STAFF, INSTRUCTOR = {"student"}, {"assistant", "instructor"}, {"instructor"}
SHEET, SET, ONE = "/work/SET/1", "/sets/SET", "/sets/SET/sheets/CODE"
SIGNED_IN, RUN = STUDENT | STAFF, "/tutor/practice/course"

# A new route fails `test_the_table_is_whole` until it has a row here.
ROUTES = [
    ("GET /", SIGNED_IN),
    ("GET /sign-in", ANYBODY),
    ("GET /bad-link", ANYBODY),
    ("GET /assets/1/server.css", ANYBODY),
    ("POST /sign-out", ANYBODY),
    ("GET /lti/keys", ANYBODY),
    ("GET /lti/register", ANYBODY),
    ("GET /lti/login?iss=lms", ANYBODY),
    ("POST /lti/login", ANYBODY),
    ("POST /lti/launch", ANYBODY),
    ("GET /work/", STUDENT),
    (f"GET {SHEET}", STUDENT),
    (f"POST {SHEET}/entries", STUDENT),
    (f"POST {SHEET}/check", STUDENT),
    (f"POST {SHEET}/hand-in", STUDENT),
    (f"GET {SHEET}/marks", STUDENT),
    (f"POST {SHEET}/queries", STUDENT),
    (f"GET {SHEET}/feedback", STUDENT),
    (f"GET {SHEET}/solution", STUDENT),
    ("GET /tutor/", SIGNED_IN),
    ("GET /tutor/start", SIGNED_IN),
    ("GET /tutor/glossary", SIGNED_IN),
    ("GET /tutor/t-table", SIGNED_IN),
    ("GET /tutor/lessons/pearson", SIGNED_IN),
    ("POST /tutor/lessons/pearson", SIGNED_IN),
    (f"GET {RUN}", SIGNED_IN),
    (f"POST {RUN}/offer", SIGNED_IN),
    (f"GET {RUN}/example", SIGNED_IN),
    (f"POST {RUN}/turn", SIGNED_IN),
    (f"GET {RUN}/solution", SIGNED_IN),
    (f"POST {RUN}/next", SIGNED_IN),
    ("GET /written/", STAFF),
    ("GET /written/SET/", STAFF),
    ("GET /written/SET/ANSWER", STAFF),
    ("POST /written/SET/ANSWER", STAFF),
    ("GET /people/", INSTRUCTOR),
    ("GET /people/links.csv", INSTRUCTOR),
    ("POST /people/roster", INSTRUCTOR),
    ("POST /people/staff", INSTRUCTOR),
    ("POST /people/3/link", INSTRUCTOR),
    ("GET /lms/", INSTRUCTOR),
    ("POST /lms/invitations", INSTRUCTOR),
    ("POST /lms/invitations/withdraw", INSTRUCTOR),
    ("POST /lms/platforms", INSTRUCTOR),
    ("POST /lms/platforms/remove", INSTRUCTOR),
    ("GET /lms/course", INSTRUCTOR),
    ("POST /lms/course", INSTRUCTOR),
    ("POST /lms/course/disconnect", INSTRUCTOR),
    ("POST /lms/roster", INSTRUCTOR),
    ("POST /lms/matches", INSTRUCTOR),
    ("POST /lms/scores", INSTRUCTOR),
    ("GET /new/", INSTRUCTOR),
    ("POST /new/", INSTRUCTOR),
    ("GET /new/preview/mean-and-sd", INSTRUCTOR),
    ("GET /sets/", INSTRUCTOR),
    ("GET /sets/class.csv", INSTRUCTOR),
    ("GET /sets/class.html", INSTRUCTOR),
    (f"GET {SET}/", INSTRUCTOR),
    (f"GET {SET}/progress", INSTRUCTOR),
    (f"GET {SET}/report.html", INSTRUCTOR),
    (f"GET {SET}/grades.csv", INSTRUCTOR),
    (f"GET {SET}/feedback/s1.html", INSTRUCTOR),
    (f"POST {SET}/gradebook", INSTRUCTOR),
    (f"POST {SET}/students", INSTRUCTOR),
    (f"POST {SET}/second-attempt", INSTRUCTOR),
    (f"POST {SET}/delete", INSTRUCTOR),
    (f"POST {SET}/parts", INSTRUCTOR),
    (f"POST {SET}/rules", INSTRUCTOR),
    (f"GET {ONE}", INSTRUCTOR),
    (f"GET {ONE}/sheet", INSTRUCTOR),
    (f"GET {ONE}/solution", INSTRUCTOR),
    (f"POST {ONE}/marks", INSTRUCTOR),
    (f"POST {ONE}/extension", INSTRUCTOR),
    (f"POST {ONE}/excused", INSTRUCTOR),
    (f"POST {ONE}/queries/1", INSTRUCTOR),
    (f"POST {SET}/release", INSTRUCTOR),
    (f"POST {SET}/publish", INSTRUCTOR),
]


@pytest.fixture(scope="module")
def served(made, tmp_path_factory):
    """With work handed in, so that every page has something to show."""
    site = Site(shutil.copytree(made, tmp_path_factory.mktemp("routes") / "term"))
    site.client("s1").hand_in({"1a": "0.5", "2b": "It rises."})
    [answer] = site.classroom.summaries.current(site.assignment).written
    passback(site.app).tool.platforms.add(Platform("lms", "1", "1", *["http://127.0.0.1"] * 4))
    site.names = {"SET": site.id, "CODE": site.variant("s1").code, "ANSWER": answer.id}
    return site


def address(site, route):
    method, path = route.split()
    return method, re.sub("SET|CODE|ANSWER", lambda name: site.names[name[0]], path)


def test_the_table_is_whole(served):
    adapter = served.app.url_map.bind("localhost")
    tried = {
        adapter.match(path.partition("?")[0], method)[0]
        for method, path in (address(served, it) for it, _ in ROUTES)
    }
    assert tried == {rule.endpoint for rule in served.app.url_map.iter_rules()}


@pytest.mark.parametrize(("route", "allowed"), ROUTES)
def test_each_route_is_for_its_roles_alone(served, route, allowed):
    method, path = address(served, route)
    served.assignment.publish(True), served.assignment.release(1)
    for role in sorted(ANYBODY):
        client = served.client({"stranger": None, "student": "s1"}.get(role, role))
        if method == "POST":
            assert client.http.post(path).status_code in (400, 401, 403)  # with no CSRF token
        response = client.post(path) if method == "POST" else client.get(path)
        if role not in allowed:
            assert response.status_code == (401 if role == "stranger" else 403)
        elif method == "GET":
            assert response.status_code in (200, 303, 410), response.text
        else:  # an empty form may be refused, but not for who sent it
            assert response.status_code in (303, 400), response.text
            assert role == "stranger" or "out of date" not in response.text
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert not re.search(r"script-src[^;]*(unsafe|\*)", policy)


def test_a_student_sees_only_their_own_sheet_and_only_once_it_is_published(site):
    site.client("s1").hand_in({"1a": "0.4242"})
    other = site.client("s2")
    page = other.get(other.sheet).text
    assert ("0.4242" in page, site.variant("s1").code in page, "Student One" in page) == (
        False,
    ) * 3
    assert "&lt;b&gt;Two" in page
    assert other.get(f"/work/{site.id}/2").status_code == 404
    site.assignment.publish(False)
    assert [other.get(other.sheet).status_code, other.save({"1a": "1"}).status_code] == [404, 404]


def test_a_link_leaves_the_address_and_its_cookie_is_guarded(made, tmp_path):
    site = Site(shutil.copytree(made, tmp_path / "term"), "https://localhost")
    response = site.app.test_client().get(site.link("s1"))
    assert (response.status_code, response.location) == (303, "/work/")
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(response.headers["Set-Cookie"].split("; "))
    assert len(site.account("s1").key) >= 43  # 256 bits


def test_one_asker_s_flood_shuts_out_nobody_else(site, monkeypatch):
    monkeypatch.setattr(limits, "SERVED_REQUESTS_A_MINUTE", 5)
    stranger, student = site.client(), site.client("s1")
    for client in (stranger, student):
        assert [client.get("/work/").status_code for _ in range(6)][-1] == 429
    assert site.client("s2").get("/work/").status_code == 200
