"""No story or question twice on a sheet; a plan's field; and the measures of `bank check`."""

from collections import Counter

import pytest

from drills.bank import assignment, plan_files, shipped, shipped_problem
from drills.errors import DrillsError
from drills.exercise import Option, Part
from drills.generation import giveaways
from drills.generation.exercises import draw_exercises, draw_sheets
from drills.generation.giveaways import Asked
from drills.generation.shares import shared_out

STUDENTS = [str(number) for number in range(12)]
SHARED = {story.text for story in shipped.stories().values()}


def planned(tmp_path, text):
    (tmp_path / "plan.toml").write_text(text, encoding="utf-8")
    return assignment([tmp_path / "plan.toml"]).problems


def sheets_of(problems):
    shares = shared_out(problems, STUDENTS, 1, {})
    return [[own[student] for own in shares] for student in STUDENTS]


@pytest.mark.parametrize("field", ["", 'field = "Psychology"\n'])
@pytest.mark.parametrize("plan", plan_files())
def test_a_shipped_plan_has_nothing_twice(tmp_path, plan, field):
    problems = planned(tmp_path, field + plan_files()[plan].read_text(encoding="utf-8"))
    covered = {id for problem in problems for part in problem.spec.part for id in part.covers}
    for sheet in sheets_of(problems):
        stories = [story for share in sheet for story in share.stories]
        questions = [question for share in sheet for question in share.questions.values()]
        assert max(Counter(story.text for story in stories).values()) == 1
        ids = [question.id for question in questions]
        assert len({*ids} - covered) == len(ids)
        assert not any(question.software for question in questions)
        shared = [story for story in stories if story.text in SHARED]
        assert not field or {story.field for story in shared} <= {"psychology"}


def test_drawn_sheets_keep_to_their_shares(tmp_path):
    problems = planned(tmp_path, 'problem = ["mean-and-sd", "r-from-sums", "line-from-summary"]')
    for sheet in zip(*draw_sheets(problems, STUDENTS, 1), strict=True):
        assert len({drawn.exercise.variables["y"].label for drawn in sheet}) == 3


def test_everyone_draws_at_the_same_levels_and_software_is_asked_for(tmp_path):
    (tmp_path / "ideas.toml").write_text(
        'id = "ideas"\ntitle = "Ideas"\ntopic = "categories"\n'
        + "".join(f'[[part]]\nid = "{id}"\nconcept = "categories"\n' for id in "abc"),
        encoding="utf-8",
    )
    for setting, has_software in (("", False), ("software = true\n", True)):
        sheets = sheets_of(planned(tmp_path, setting + 'problem = ["ideas.toml"]'))
        drawn = [list(share.questions.values()) for [share] in sheets]
        assert {tuple(question.level for question in own) for own in drawn} == {(1, 2, 3)}
        assert any(question.software for own in drawn for question in own) == has_software


def test_an_unknown_field_is_named(tmp_path):
    with pytest.raises(DrillsError, match="The fields are business"):
        planned(tmp_path, 'field = "law"\nproblem = ["mean-and-sd"]')


def choice(right, texts=("no", "maybe", "certainly")):
    options = tuple(Option(text, at == right, "", id=str(at)) for at, text in enumerate(texts))
    return Part("p", "choice", "", "", options=options)


@pytest.mark.parametrize(
    ("rights", "commonest", "message", "shortest"),
    [
        ([0] * 12, 1, 2 / 3, 2 / 3),
        ([0, 0, 1, 1] * 3, 1 / 2, 1 / 6, 1 / 6),
        ([0, 0, 1, 1, 2, 2] * 2, 1 / 3, 0, 0),
    ],
)
def test_the_measures_of_copying_and_guessing(rights, commonest, message, shortest):
    question = Asked("", list(map(choice, rights)))
    gains = giveaways.rule_gains([question])["the shortest option"]
    assert giveaways.commonest_share(question) == pytest.approx(commonest)
    assert giveaways.message_share([question]) == pytest.approx(message)
    assert sum(gains) / len(gains) == pytest.approx(shortest)


def test_a_key_among_slips_is_the_lowest_or_highest_number_half_the_time():
    ranks = Counter()
    for drawn in draw_exercises(shipped_problem("pick-the-slope"), list(map(str, range(200))), 1):
        [part] = [it for it in drawn.exercise.parts if "key" in [own.id for own in it.options]]
        in_order = sorted(part.options, key=lambda option: float(option.text.replace("−", "-")))
        ranks[[option.correct for option in in_order].index(True)] += 1
    assert all(30 < ranks[rank] < 70 for rank in range(4))
