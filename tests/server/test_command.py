"""`drills serve` as a process: its links, its refusals, and what survives kill -9."""

import csv
import json
import re
import shutil
import subprocess
import sys
import threading
import urllib.request
from contextlib import contextmanager, suppress
from http.client import HTTPException

import pytest

from drills.sets import store


@contextmanager
def serving(folder):
    command = [sys.executable, "-m", "drills", "serve", str(folder), "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert any("Ctrl-C" in line for line in server.stdout), server.stderr.read()
            with (folder / "links.csv").open(encoding="utf-8-sig") as file:
                yield server, list(csv.DictReader(file))
        finally:
            server.kill()


def keep_handing_in(link, set_id, acknowledged, has_begun):
    """Until the server is gone."""
    browser = urllib.request.build_opener(
        urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({})
    )
    browser.open(link)
    sheet = link.partition("/sign-in")[0] + f"/work/{set_id}/1"
    token = re.search(r'"token": "([^"]+)"', browser.open(sheet).read().decode())[1]
    headers = {"Content-Type": "application/json", "X-CSRFToken": token}
    with suppress(OSError, HTTPException):
        for number in range(500):
            body = json.dumps({"entries": {"1b": {"boxes": [str(number)]}}}).encode()
            browser.open(urllib.request.Request(f"{sheet}/hand-in", body, headers)).read()
            acknowledged.append(number)
            if number == 10:
                has_begun.set()


def test_an_acknowledged_hand_in_survives_kill_9(made, tmp_path, run, rows):
    term, acknowledged = shutil.copytree(made, tmp_path / "term"), [[], [], []]
    set_id, has_begun = store.load(term / "week1").id, threading.Event()
    with serving(term) as (server, links):
        assert list(links[0]) == ["student", "name", "email", "link"]
        assert links[0]["link"].startswith("http://127.0.0.1:")
        assert "already being served" in run("serve term --port 0").err
        students = [
            threading.Thread(target=keep_handing_in, args=(row["link"], set_id, own, has_begun))
            for row, own in zip(links, acknowledged, strict=True)
        ]
        for student in students:
            student.start()
        assert has_begun.wait(60)
        server.kill()
        for student in students:
            student.join()
        keys = [row["link"].partition("key=")[2] for row in links]
        logged = server.stdout.read() + server.stderr.read()
        assert not any(key in logged for key in keys)
    assert run("grade term/week1 --no-feedback").status == 0
    typed = [row["typed"] for row in rows("term/week1/marked/marks.csv") if row["part"] == "slope"]
    for last, own in zip(typed, acknowledged, strict=True):
        assert int(last or -1) >= max(own, default=-1)
    with serving(term) as (_, again):
        assert [row["link"].partition("key=")[2] for row in again] == keys


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("serve term/week1", "is one set"),
        ("serve term --port 0 --url example.edu", "--url is an address"),
        ("serve other --port 0", "links.csv was not written by `drills serve`"),
        ("serve damaged --port 0", "It has not been changed"),
        ("backup term copy.zip", "has no class.sqlite"),
        ("grade term/week1 damaged/class.sqlite", "Cannot read"),
    ],
)
def test_a_refusal_names_its_cause(made, tmp_path, run, line, message):
    shutil.copytree(made, tmp_path / "term")
    for name in ("other/links.csv", "damaged/class.sqlite"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("title,link\n" * 100, encoding="utf-8")
    result = run(line)
    assert (result.status, message in result.err) == (2, True), result.err
