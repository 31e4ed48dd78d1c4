"""Put `drills serve` under a class's load, on loopback: python scripts/load_test.py [--help]

Students are threads of this script, so they take some of the same cores. Memory is read from
/proc, and so is given on Linux alone.
"""

import argparse
import csv
import http.client
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import tomli_w

import drills
from drills.answers import kind_of
from drills.bank import plan_files
from drills.bank.reading import read_toml
from drills.exercise import numbered
from drills.sets import store

SAVE_EVERY, CHECK_EVERY = 5, 30  # seconds, on average, for a student at work


class Browser:
    """One person's cookies and connection. `timed` has each kind of request's seconds."""

    def __init__(self, link, timed):
        address = urlsplit(link)
        self.connection = http.client.HTTPConnection(address.netloc, timeout=60)
        self.cookie, self.token, self.timed, self.last = "", "", timed, 0
        self.ask("sign in", f"{address.path}?{address.query}")

    def ask(self, kind, path, body=None):
        if time.monotonic() - self.last > 2:  # the server drops idle connections
            self.connection.close()
        headers = {
            "Cookie": self.cookie,
            "Content-Type": "application/json",
            "X-CSRFToken": self.token,
        }
        start = time.perf_counter()
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        response = self.connection.getresponse()
        text = response.read().decode()
        self.timed.setdefault(kind, []).append(time.perf_counter() - start)
        self.last = time.monotonic()
        if response.status >= 400:
            raise RuntimeError(f"{kind}: {response.status} {text[:200]}")
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        return text


class Student(Browser):
    def __init__(self, link, timed, set_id, variant):
        super().__init__(link, timed)
        self.sheet, self.rng = f"/work/{set_id}/1", random.Random(variant.code)
        self.parts = {number: part for number, _, part in numbered(variant.exercises)}

    def open(self):
        self.token = re.search(r'"token": "([^"]+)"', self.ask("open", self.sheet))[1]

    def boxes(self, part):
        """A third of the numbers are wrong."""
        if not part.key:
            return [part.answer] if part.options else []
        return [
            f"{value * self.rng.choice([1, 1, self.rng.uniform(1.2, 3)]):.2f}" for value in part.key
        ]

    def hand_in(self):
        entries = {number: {"boxes": self.boxes(part)} for number, part in self.parts.items()}
        assert json.loads(self.ask("hand in", f"{self.sheet}/hand-in", {"entries": entries}))[
            "is_handed_in"
        ]

    def work_until(self, end):
        """Each part gets two wrong answers checked, in the order of the sheet from anywhere."""
        numbers = [number for number, part in self.parts.items() if kind_of(part).single]
        start = self.rng.randrange(len(numbers))
        numbers = numbers[start:] + numbers[:start]
        for number in (number for number in numbers for _ in range(2)):
            wrong = {"boxes": [f"{self.parts[number].key[0] * self.rng.uniform(1.2, 3):.2f}"]}
            while True:
                time.sleep(
                    min(self.rng.expovariate(1 / SAVE_EVERY), max(end - time.monotonic(), 0))
                )
                if time.monotonic() >= end:
                    return
                self.ask("save", f"{self.sheet}/entries", {"entries": {number: wrong}})
                if self.rng.random() < SAVE_EVERY / CHECK_EVERY:
                    break
            self.ask("check", f"{self.sheet}/check", {"number": number, "entry": wrong})


@contextmanager
def serving(folder):
    """Yields the process and the instructor's link."""
    command = [sys.executable, "-m", "drills", "serve", str(folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, next(line for line in server.stdout if "Your link" in line).split()[-1]
        finally:
            server.kill()


def megabytes(pid):
    """Of a process and its descendants, with shared pages counted once."""
    try:
        own = re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text("ascii"), re.M)
        children = " ".join(
            it.read_text("ascii") for it in Path(f"/proc/{pid}/task").glob("*/children")
        )
    except OSError:
        return 0
    return int(own[1] if own else 0) / 1000 + sum(map(megabytes, children.split()))


def make_class(folder, students):
    plan = read_toml(plan_files()["homework-line"]) | {"tries": 3}
    (folder / "plan.toml").write_text(tomli_w.dumps(plan), encoding="utf-8")
    roster = "student\n" + "\n".join(f"s{number}" for number in range(students))
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    drills.generate(folder / "plan.toml", folder / "term/week", roster=folder / "roster.csv")
    return folder / "term"


def together(work, students):
    with ThreadPoolExecutor(len(students)) as pool:
        list(pool.map(work, students))


def report(title, timed):
    print(title)
    for kind, seconds in timed.items():
        slow = sorted(seconds)[int(0.95 * len(seconds))]
        middle = statistics.median(seconds)
        print(
            f"  {kind:9}{len(seconds):6,} requests, median {1000 * middle:6.1f} ms, "
            f"95% within {1000 * slow:6.1f} ms"
        )
    timed.clear()


def main(size, at_work, seconds):
    timed = {}
    with tempfile.TemporaryDirectory() as temporary:
        term = make_class(Path(temporary), size + at_work)
        problem_set = store.load(term / "week")
        with (
            serving(term) as (server, own_link),
            (term / "links.csv").open(encoding="utf-8") as file,
        ):
            links = [row["link"] for row in csv.DictReader(file)]

            def arriving(number):
                student = Student(
                    links[number], timed, problem_set.id, problem_set.variants[number]
                )
                student.open()
                return student

            def comes_and_hands_in(number):
                arriving(number).hand_in()

            for number in range(50):
                comes_and_hands_in(number)
            report("One at a time", timed)

            def works(number):
                time.sleep(10 * (number - size) / at_work)
                arriving(number).work_until(end)

            end = time.monotonic() + seconds
            together(works, range(size, size + at_work))
            report(f"{at_work} students at work for {seconds} s", timed)

            def rushes(number):
                time.sleep(random.uniform(0, seconds))
                comes_and_hands_in(number)

            before, peak = megabytes(server.pid), 0
            teacher, rush = (
                Browser(own_link, {}),
                ThreadPoolExecutor(1).submit(together, rushes, range(size)),
            )
            for tick in iter(lambda: rush.done() or time.monotonic(), True):
                peak = max(peak, megabytes(server.pid))
                if tick - teacher.last > 2.5:
                    teacher.ask("watch", f"/sets/{problem_set.id}/progress")
                threading.Event().wait(0.25)
            rush.result()
            report(
                f"{size} students handing in within {seconds} s, with the instructor watching",
                timed,
            )
            teacher.ask("grades", f"/sets/{problem_set.id}/grades.csv")
            after = megabytes(server.pid)
            print(f"Memory: {before:.0f} MB before, {peak:.0f} MB at most, {after:.0f} MB after")
            together(rushes, range(size))
            print(f"After a second such rush: {megabytes(server.pid):.0f} MB")
        graded = drills.grade(term / "week", feedback=False)
        print(
            f"After kill -9, `drills grade` has {len(graded.scores):,} of {size:,} students' work"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000, help="who hand in")
    parser.add_argument("--at-work", type=int, default=300, help="others, who save and check")
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    main(options.students, options.at_work, options.seconds)
