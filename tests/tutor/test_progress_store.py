import csv
import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from drills.errors import DrillsError
from drills.tutor.progress_store import ProgressStore, progress_file
from drills.tutor.report import report
from drills.tutor.starting import start

STORED = Path(__file__).parents[1] / "stored" / "progress-1.sqlite"


def test_a_file_of_version_1_opens_and_grows(play):
    store = ProgressStore(shutil.copy(STORED, progress_file()))
    assert [(each.part, each.verdict, each.score) for each in store.answers] == [
        ("r", "correct", 0.5),
        ("slope", "correct", 0.75),
        ("intercept", "wrong", 0),
    ]
    assert store.answers[0].slips == {"sign_dropped": "The minus sign dropped"}
    assert [each.guess for each in store.guesses] == [0.5]
    play("7", store=store)
    assert len(ProgressStore(progress_file()).answers) == 4


def test_a_file_of_version_1_is_not_changed_by_reading_and_loses_nothing_when_it_is(play):
    path = shutil.copy(STORED, progress_file())
    old = ProgressStore(path)
    assert path.read_bytes() == STORED.read_bytes()
    play("7", store=ProgressStore(path))
    new = ProgressStore(path)
    assert [answer for answer in new.answers if answer.typed != "7"] == old.answers
    assert new.guesses == old.guesses


def test_a_file_of_version_2_opens():
    store = ProgressStore(STORED.with_name("progress-2.sqlite"))
    assert [(offer.topic, offer.reply) for offer in store.offers] == [("causation", "example")]
    [guided] = [answer for answer in store.answers if answer.mode == "guided"]
    assert (len(store.answers), guided.score, len(guided.question)) == (4, 0, 16)


def test_progress_and_its_csv(home, capsys):
    shutil.copy(STORED, progress_file())
    report(home / "out.csv")
    said = capsys.readouterr().out
    assert "1 × The minus sign dropped" in said
    assert "drills quiz line" in said
    with (home / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["score"] for row in csv.DictReader(file)] == ["0.5", "0.75", "0"]
    with pytest.raises(DrillsError, match="a file of its own"):
        report(progress_file())


def test_progress_with_nothing_done_makes_no_file(home, capsys):
    report(None)
    assert "drills quiz" in capsys.readouterr().out
    assert not list(home.iterdir())


def test_two_quizzes_at_once_both_count(play):
    first, second = ProgressStore(progress_file()), ProgressStore(progress_file())
    for store, typed in ((first, "7"), (second, "8"), (first, "9")):
        play(typed, store=store)
    assert [each.typed for each in ProgressStore(progress_file()).answers] == ["7", "8", "9"]


def altered(statement):
    def alter(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return alter


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"my notes\n" * 40), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (altered("UPDATE answers SET at = 'soon'"), "damaged"),
        (altered("PRAGMA application_id = 7"), "damaged"),
        (altered("DROP TABLE guesses"), "no such table"),
        (altered("PRAGMA user_version = 99"), "newer version"),
    ],
)
def test_a_bad_file_is_left_alone_and_practice_goes_on(spoil, cause, hand, capsys, monkeypatch):
    path = shutil.copy(STORED, progress_file())
    spoil(path)
    before = path.read_bytes()
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{hand.r:.2f}\n"))
    start(["regression-by-hand"], "practice", None, 1, None)
    said = capsys.readouterr()
    assert cause in said.err
    assert "1 of 1 part right" in said.out
    assert "is saved" not in said.out
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_reported_once(play, home):
    (home / "file").touch()
    warnings = []
    session = play(
        "7", "8", store=ProgressStore(home / "file" / "progress.sqlite", warnings.append)
    )
    assert len(warnings) == 1
    assert session.store.answers[0].tries == 2
