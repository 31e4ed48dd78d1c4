"""Practice pages beside graded sheets: what they must leave out, and what they may keep."""

import html
from pathlib import Path

import pytest

import drills
from drills.sets import store

SECRET = "It could have either sign"
OPTIONS = f"""options = [
  {{ text = "{SECRET}", correct = true, why = "The interval is too wide to tell." }},
  {{ text = "It is near {{r}} for {{x}}", why = "No." }} ]"""
SIGN = """options = [
  { text = "Up", correct = "r > 0", why = "r > 0." },
  { text = "Down", correct = "r < 0", why = "r < 0." } ]"""


def problem(id, *parts, data="n = 8"):
    head = f'id = "{id}"\ntitle = "T"\ntopic = "line"\nstories = ["hand"]\ndata = {{ {data} }}\n'
    body = "".join(f"[[part]]\nid = 'p{at}'\n{part}\n" for at, part in enumerate(parts))
    Path(f"{id}.toml").write_text(head + body, encoding="utf-8")
    return f"{id}.toml"


def pages(folder):
    found = sorted(Path(folder, "practice").glob("[0-9]*.html"))
    return [html.unescape(path.read_text(encoding="utf-8")) for path in found]


@pytest.mark.parametrize(
    ("part", "is_kept"),
    [
        ("ask = 'r'\ntext = 'Find r.'", True),
        ("ask = 'slope'\nkind = 'choice'\ntext = 'Which is the slope?'", True),
        (f"text = 'Which way?'\n{SIGN}", True),
        ("ask = 'df_resid'\ntext = 'Find df.'", False),
        (f"text = 'With r = {{r}} for {{y}}, what of ρ?'\n{OPTIONS}", False),
        (f"ask = 'r'\ntext = 'Find r.'\nexplanation = 'As for ρ, {SECRET.lower()}.'", False),
        ("ask = 'r'\ntext = 'Find r.'\nhint = 'The interval is too wide to tell.'", False),
    ],
)
def test_a_part_is_left_out_when_it_tells_a_graded_answer(run, part, is_kept):
    graded, other = problem("one", f"text = 'And ρ?'\n{OPTIONS}"), problem("two", part)
    drills.generate([graded, other], "set", variants=5, seed=1, formats="html,practice")
    first, second = pages("set")
    assert SECRET not in first + second
    assert second.count('data-part="p0"') == (20 if is_kept else 0)


def test_a_concept_question_that_is_graded_in_another_problem_is_left_out(run):
    one, two = (problem(id, "concept = 'tests'\nlevel = 2") for id in ("one", "two"))
    drills.generate([one, two], "set", variants=2, seed=1, formats="html,practice")
    shown = " ".join(pages("set"))
    asked = {each.parts[0].text for v in store.load(Path("set")).variants for each in v.exercises}
    assert 'data-part="p0"' in shown
    assert [text for text in asked if text in shown] == []


def test_a_part_is_kept_if_the_data_decides_it_but_not_if_its_wording_does(run):
    done = run("generate small-samples --variants 2 --seed 1 --format html,practice --out set")
    assert "leaves out repeat," in done.err
    assert 'data-part="conclude"' in pages("set")[0]
    assert "The samples of 200" not in pages("set")[0]


def test_nothing_is_left_out_of_a_set_that_is_only_for_practice(run):
    done = run("generate small-samples --format practice --out set")
    assert (done.err, pages("set")[0].count('data-part="conclude"')) == ("", 20)
