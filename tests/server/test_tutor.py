"""The tutor in a class: its turns, what it keeps, and what it keeps back."""

import re

import pytest

import drills
from drills.bank import assignment
from drills.documents.topic_lessons import topic_lesson
from drills.generation.exercises import draw_exercises
from drills.server.tutoring.lessons import SEEDS, lesson_for
from drills.sets import store
from drills.tutor import turns
from tests.server.serving import Site
from tests.server.tutored import Tutored


def started(site, run):
    tutored = Tutored(site, "s1", run)
    tutored.open()
    return tutored


def set_for_all(site, *what):
    """Returns s1's exercises."""
    folder = site.week.with_name("week2")
    drills.generate(what, folder, roster=site.classroom.accounts.students(), seed=5)
    site.classroom.refresh()
    return store.load(folder).variants[0].exercises


def release(site):
    for served in site.classroom.assignments.values():
        served.release(1)


def test_help_fades_and_mastery_grows_for_one_student_alone(site, seeded):
    tutored = Tutored(site, "s1", "pearson")
    assert "A new topic" in tutored.open()
    for _ in range(2):  # a double tap
        tutored.client.post(f"{tutored.address}/offer", reply="example")
    assert "Just read this one" in tutored.open()
    assert "This one we do together" in tutored.open()
    assert re.search(r"</span> [1-9]\d?%", tutored.finish()["html"])
    assert "Now try one on your own" in tutored.next()
    assert [offer.reply for offer in tutored.learner.history().offers] == ["example"]
    assert re.search(r"Pearson's r [1-9]\d?%", tutored.client.text("/tutor/"))
    assert "%" not in site.client("s2").text("/tutor/")


def test_a_key_is_sent_only_once_it_is_shown(site, seeded):
    tutored = started(site, "regression-by-hand")
    first, *_, last = tutored.visit.exercise.parts
    digits = re.compile(rf"[ >−]{re.escape(first.answer.lstrip('-'))}\b")
    replies = [tutored.turn(*it)["html"] for it in (["hint"], ["hint"], ["answer", "7"])]
    assert not any(map(digits.search, replies))
    assert last.text not in tutored.open()
    assert tutored.client.get(f"{tutored.address}/solution").status_code == 303
    assert digits.search(tutored.turn("answer", "8")["html"])


def test_a_turn_is_taken_once_and_outlasts_the_server(site, seeded):
    tutored = started(site, "regression-by-hand")
    revision = tutored.place.revision
    replies = [tutored.turn("answer", typed, revision=revision) for typed in ("7", "8")]
    assert [reply["is_stale"] for reply in replies] == [False, True]
    assert "already tried" in tutored.turn("answer", "7")["said"]
    tutored.client.post(f"{tutored.address}/next", revision=revision)  # from an old tab
    again = Tutored(Site(site.classroom.folder), "s1", "regression-by-hand")
    assert "Your answer:</b> 7" in again.open()
    assert [(it.typed, it.tries) for it in again.learner.history().answers] == [("7", 1)]


def test_a_turn_is_worked_out_unlocked_and_gives_way_to_one_that_came_first(site, monkeypatch):
    tutored, advance = started(site, "regression-by-hand"), turns.advance

    def overtaken(*given):
        assert not site.classroom.database.connection.in_transaction
        tutored.learner.move_on(tutored.run, tutored.place)
        return advance(*given)

    monkeypatch.setattr(turns, "advance", overtaken)
    assert tutored.turn("answer", "7")["is_stale"]
    assert tutored.learner.history().answers == []


@pytest.mark.parametrize(
    ("problem", "on_page", "in_reply"),
    [
        ("the-line-in-words", "Part 1 of", "Well done"),
        ("pearson-concepts", 'type="radio"', "Well done"),
        ("write-the-results", "Part 1 of", "Tick what your answer does"),
        ("lab-multiple", 'download="lab-multiple.csv" href="data:text/csv', "Right"),
    ],
)
def test_each_kind_of_answer(site, seeded, problem, on_page, in_reply):
    tutored = Tutored(site, "assistant", problem)
    assert on_page in tutored.open()
    assert in_reply in tutored.finish()["html"]
    assert {answer.verdict for answer in tutored.learner.history().answers} == {"correct"}
    assert "Answer:" in tutored.client.text(f"{tutored.address}/solution")


@pytest.mark.parametrize(
    ("turn", "said"),
    [
        (["answer"], "did not count"),
        (["answer", "<script>", "more", "boxes"], "did not count"),
        (["answer", "1" * 20_000], "too long"),
        (["calc", "tcrit(12)"], "= 2.178813"),
        (["calc", "slope"], "slope"),
        (["why"], "Finish a part first"),
        (["reveal"], "could not be read"),
    ],
)
def test_what_is_said_in_passing_costs_nothing(site, seeded, turn, said):
    tutored = started(site, "mean-and-sd")
    reply = tutored.turn(*turn)
    assert said in reply.get("said", reply.get("error"))
    assert (tutored.visit.lines, tutored.learner.history().answers) == ((), [])


def test_an_address_names_no_file_and_no_seed(site):
    one, other = site.client("s1"), site.client("s2")
    for name in ("words.toml", "homework-line", "nothing"):
        assert one.get(f"/tutor/practice/{name}").status_code == 404
    for client in (one, other):
        client.get("/tutor/practice/regression-by-hand?seed=11")
    data = [Tutored(site, who, "regression-by-hand").visit.exercise.data for who in ("s1", "s2")]
    assert data[0] != data[1]
    assert site.variant("s1").exercises[0].data not in data


def test_a_graded_concept_question_waits_for_its_release(site, seeded):
    [graded] = set_for_all(site, "pearson-concepts")
    tutored, asked = Tutored(site, "s1", "pearson-concepts"), set()
    for _ in range(8):
        tutored.next()
        asked |= {part.concept for part in tutored.visit.exercise.parts}
    assert asked
    assert asked.isdisjoint(part.concept for part in graded.parts)
    assert tutored.learner.unreleased.allowed(graded).parts == ()
    release(site)
    assert tutored.learner.unreleased.allows(graded)


FIXED = """
id = "fixed"
title = "Fixed"
topic = "pearson"
text = "A question with one answer."

[[part]]
id = "only"
concept = {concepts}
"""


def test_a_problem_in_hand_is_taken_back_once_it_is_set(site, seeded, tmp_path):
    tutored = started(site, "pearson-concepts")
    first = tutored.visit
    problem = tmp_path / "fixed.toml"
    problem.write_text(FIXED.format(concepts=[first.exercise.parts[0].concept]), encoding="utf-8")
    set_for_all(site, problem)
    assert tutored.turn("solution") == {"visit": None}
    tutored.open()
    assert tutored.visit.id != first.id


def test_a_concept_question_that_a_graded_part_covers_is_kept_back(site, tmp_path):
    problem = tmp_path / "fixed.toml"
    problem.write_text(FIXED.format(concepts=["raising-power"]), encoding="utf-8")
    [drawn] = draw_exercises(assignment([problem]).problems[0], ["anybody"], 1)
    tutored = Tutored(site, "s1", "power")
    assert tutored.learner.unreleased.allows(drawn.exercise)
    set_for_all(site, "sample-size-from-v")
    assert not tutored.learner.unreleased.allows(drawn.exercise)


def test_a_lesson_does_not_work_a_graded_number(site, tmp_path):
    """Its example is the sample size for one of four correlations."""
    r = topic_lesson("power", SEEDS[0]).exercises[1].picks["r"]
    problem = tmp_path / "size.toml"
    problem.write_text(
        f"""id = "size"\ntitle = "Size"\ntopic = "power"\ntext = "Plan for r = {{r:2}}."
        pick = {{ target_power = 0.8, predictors = 1, r = {r} }}
        part = [{{ id = "n", ask = "n_needed", text = "How many?" }}]""",
        encoding="utf-8",
    )
    [graded] = set_for_all(site, problem)
    worked = f"With {graded.parts[0].answer} people"
    assert worked in site.client("assistant").text("/tutor/lessons/power")
    assert worked not in site.client("s1").text("/tutor/lessons/power")
    assert lesson_for("power", Tutored(site, "s1", "power").learner.unreleased, ()).exercises


def test_marks_and_feedback_lead_to_the_tutor(site):
    student = site.client("s1")
    student.hand_in({"1a": "7"})
    release(site)
    for page in ("marks", "feedback"):
        text = student.get(f"{student.sheet}/{page}").text
        assert 'href="/tutor/practice/regression-by-hand"' in text
        assert "drills quiz" not in text
