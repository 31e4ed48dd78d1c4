"""`drills quiz --web`, with a test client in place of the listening and the browser."""

import queue
import re
from types import SimpleNamespace

import pytest

from tests.server.serving import Client


@pytest.fixture
def web(run, monkeypatch):
    """Runs the command, and signs in by the link that it opens."""

    def web(arguments=""):
        opened, served = queue.Queue(), []
        monkeypatch.setattr("webbrowser.open", opened.put)
        monkeypatch.setattr("drills.server.running.answer_requests", lambda *it: served.extend(it))
        said, link = run(f"quiz --web {arguments}"), opened.get(timeout=30)
        assert link in said.out
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/sign-in\?key=[\w-]{43}", link)
        return Client(SimpleNamespace(app=served[0], id=None), link[link.index("/sign-in") :])

    return web


def test_it_shares_the_terminal_s_progress_and_takes_up_where_it_was(web, run, rows):
    client = web("mean-and-sd regression-by-hand")
    address = client.get("/tutor/start").location
    token = re.search(r'data-token="([^"]+)"', client.get(address).text)[1]
    turn = {"action": "answer", "boxes": ["-777"], "revision": 1}
    client.http.post(f"{address}/turn", json=turn, headers={"X-CSRFToken": token})
    run("progress --csv all.csv")
    assert [(it["problem"], it["typed"].lstrip("'")) for it in rows("all.csv")] == [
        ("mean-and-sd", "-777")
    ]
    assert "Your answer: -777" in web("mean-and-sd regression-by-hand").text(address)


def test_it_has_no_class_and_is_private(web):
    client = web()
    assert not re.search("Assignments|Sign out", client.text("/tutor/"))
    assert {client.get(it).status_code for it in ("/work/", "/sets/", "/people/")} == {404}
    assert client.site.app.test_client().get("/tutor/").status_code == 401


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--web pearsen", "Did you mean"),
        ("--web --mode exam", "for the terminal"),
        ("--port 8123", "goes with --web"),
        ("--web", "is damaged"),
    ],
)
def test_refusals(run, tmp_path, arguments, said):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/progress.sqlite").write_text("not a database")
    refused = run(f"quiz {arguments}")
    assert refused.status != 0
    assert said in refused.err
