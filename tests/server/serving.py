"""A small served class for tests, and a client that signs in and fills forms as a browser does."""

import csv
import io
import json
import re
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from html import unescape

from werkzeug.serving import make_server

import drills
from drills.answers import kind_of
from drills.exercise import numbered
from drills.server.app import create_app
from drills.server.classroom import Classroom
from drills.sets import store

ROSTER = "student,name,email\ns1,Student One,s1@example.edu\ns2,<b>Two</b>,\ns3,Student Three,\n"
WRITTEN = """
id = "in-words"
title = "In words"
topic = "line"
stories = ["hand"]
data = { n = 8 }

[[part]]
id = "way"
text = "Which way does the line run?"
options = [
  { text = "Up", correct = "slope > 0", why = "KEPT BACK: the slope is {slope}." },
  { text = "Down", correct = "slope < 0", why = "KEPT BACK: the slope is {slope}." },
  { text = "Flat", why = "KEPT BACK: it is not flat." },
]

[[part]]
id = "explain"
text = "Say what the slope means."
model_answer = "KEPT BACK: each {x_one} goes with {slope} {y_unit}."
rubric = [{ text = "Gives the direction", points = 1 }, { text = "Has units", points = 1 }]
"""


def make_class(folder):
    """One set, week1: regression-by-hand (1a to 1f), a choice (2a) and a written part (2b)."""
    (folder / "roster.csv").write_text(ROSTER, encoding="utf-8")
    (folder / "words.toml").write_text(WRITTEN, encoding="utf-8")
    what = ["regression-by-hand", folder / "words.toml"]
    drills.generate(what, folder / "term/week1", roster=folder / "roster.csv", seed=11)
    return folder / "term"


def from_now(**delta):
    return f"{datetime.now(UTC) + timedelta(**delta):%Y-%m-%d %H:%M}"


class Site:
    def __init__(self, folder, url="http://localhost"):
        self.classroom = Classroom(folder, url, run=lambda job: job())
        self.classroom.refresh()
        self.app, self.week = create_app(self.classroom), folder / "week1"
        self.id = next(iter(self.classroom.assignments), None)

    @property
    def assignment(self):
        return self.classroom.assignments[self.id]

    def account(self, who):
        accounts = self.classroom.accounts
        if who == "instructor":
            return accounts.owner()
        if who == "assistant" and not accounts.having("assistant"):
            accounts.add_staff("assistant", "assistant")
        everyone = accounts.having("student") + accounts.having("assistant")
        return next(account for account in everyone if account.person == who)

    def link(self, who):
        return self.classroom.accounts.link(self.account(who))

    def client(self, who=None):
        return Client(self, who and self.link(who))

    def rules(self, *lines):
        text = "\n".join(["time zone: UTC", *lines])
        (self.week / "instructor/rules.txt").write_text(text, encoding="utf-8")

    def variant(self, student):
        return next(it for it in store.load(self.week).variants if it.person.id == student)

    def key(self, student):
        """The right entry of each part that has one, by number, from the set itself."""
        parts = numbered(self.variant(student).exercises)
        return {
            number: part.answer
            for number, _, part in parts
            if not kind_of(part).labels(part)[1:] and not part.rubric
        }

    def turn_back(self, **delta):
        """As if all the work so far had been done this much earlier."""
        database = self.classroom.database
        for table, column in (("entries", "saved_at"), ("entries", "typed_at"), ("hand_ins", "at")):
            for (at,) in database.rows(f"SELECT DISTINCT {column} FROM {table}"):
                earlier = datetime.fromisoformat(at) - timedelta(**delta)
                query = f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
                database.write(query, earlier.isoformat(timespec="microseconds"), at)

    @contextmanager
    def running(self):
        """On loopback, for a browser. Yields the address."""
        server = make_server("127.0.0.1", 0, self.app, threaded=True)
        before = self.classroom.url
        self.classroom.url = self.classroom.accounts.url = f"http://127.0.0.1:{server.port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield self.classroom.url
        finally:
            server.shutdown()
            self.classroom.url = self.classroom.accounts.url = before


class Client:
    def __init__(self, site, link):
        self.site, self.http = site, site.app.test_client()
        self.sheet = f"/work/{site.id}/1"
        home = self.http.get(link or "/", follow_redirects=True).text
        found = re.search(r'name="csrf_token" value="([^"]+)"', home)
        self.token = found[1] if found else ""

    def get(self, path):
        return self.http.get(path)

    def text(self, path):
        """What a reader sees."""
        response = self.get(path)
        assert response.status_code == 200, response.text
        page = re.sub(r"<(script|style).*?</\1>", "", response.text, flags=re.DOTALL)
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", page)).split())

    def table(self, path):
        return list(csv.DictReader(io.StringIO(self.get(path).text.lstrip("\ufeff"))))

    def post(self, path, fields=(), **more):
        return self.http.post(path, data={"csrf_token": self.token, **dict(fields), **more})

    def send(self, action, body):
        headers = {"X-CSRFToken": self.token}
        return self.http.post(f"{self.sheet}/{action}", json=body, headers=headers)

    def save(self, answers, action="entries", age=0):
        entries = {number: {"boxes": [text], "age": age} for number, text in answers.items()}
        return self.send(action, {"entries": entries})

    def hand_in(self, answers):
        return self.save(answers, "hand-in")

    def check(self, number, text):
        return self.send("check", {"number": number, "entry": {"boxes": [text]}}).json

    def state(self):
        page = self.get(self.sheet).text
        return json.loads(re.search(r'id="work">(.*?)</script>', page)[1])["state"]
