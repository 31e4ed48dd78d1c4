"""The lesson that teaches each topic: problem_bank/lessons/<topic>.toml.

Not to be confused with `[data] lesson`, which names a pattern of simulated data.
"""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field

from drills.bank import shipped
from drills.bank.checking import check_names
from drills.bank.problems import Loaded, resolved
from drills.bank.reading import read_toml, validated
from drills.bank.schema import Measure, Names, Story, Strict, Text
from drills.errors import prefixed


class Illustration(Strict):
    """A picture or a worked example. Its other fields are those of a problem."""

    model_config = ConfigDict(extra="allow")

    known: Names = Field(
        default_factory=list
    )  # quantities that its text states, so that they get no steps
    part: list[dict[str, Any]] = Field(default_factory=list)
    conclusion: Text = ""


class LessonSpec(Strict):
    idea: Text
    trap: Text
    derivation: Text = ""  # opens the optional derivation of least squares from the example's data
    story: dict[str, Any] | None = None  # of the picture and the example, unless they have theirs
    picture: Illustration
    example: Illustration


@dataclass(frozen=True)
class LessonSource:
    """Each problem has a part for each known quantity, then its own, then one that concludes."""

    spec: LessonSpec
    picture: Loaded
    example: Loaded


def lesson_files() -> dict[str, Path]:
    """By topic, in teaching order."""
    return {topic: _path(topic) for topic in shipped.TOPICS if _path(topic).is_file()}


def _path(topic: str) -> Path:
    return shipped.ROOT / "lessons" / f"{topic}.toml"


@cache
def lesson_source(topic: str) -> LessonSource:
    spec = validated(LessonSpec, read_toml(_path(topic)), _path(topic))
    with prefixed("In the lesson's picture"):
        picture = _as_problem(spec.picture, topic, spec.story)
    with prefixed("In the lesson's example"):
        example = _as_problem(spec.example, topic, spec.story)
    return LessonSource(
        spec, replace(picture, stories=tuple(map(_finer, picture.stories))), example
    )


def _as_problem(illustration: Illustration, topic: str, story: dict[str, Any] | None) -> Loaded:
    """As a problem, it is drawn, solved and worded like any other."""
    content = {
        "id": f"{topic}-lesson",
        "title": "",
        "topic": topic,
        **(illustration.model_extra or {}),
    }
    content["by_hand"] = False  # nobody is marked, so no redraw need allow for rounding
    if "data" in content and content.keys().isdisjoint(("story", "stories")):
        content["story"] = story
    known = [
        {"id": f"known_{place}", "ask": id, "text": "-"}
        for place, id in enumerate(illustration.known)
    ]
    concluding = {
        "id": "conclusion",
        "text": "-",
        "options": [{"text": "yes", "why": "-", "correct": True}, {"text": "no", "why": "-"}],
        "explanation": illustration.conclusion,
    }
    problem = resolved({**content, "part": [*known, *illustration.part, concluding]}, _path(topic))
    check_names(problem)
    return problem


def _finer(story: Story) -> Story:
    """With another decimal in each score, so that a picture's dots seldom coincide."""

    def finer(measure: Measure) -> Measure:
        decimals = measure.decimals if measure.levels else measure.decimals + 1
        return measure.model_copy(update={"decimals": decimals})

    named = {id: finer(measure) for id, measure in story.variables.items()}
    return story.model_copy(update={"x": finer(story.x), "y": finer(story.y), "variables": named})
