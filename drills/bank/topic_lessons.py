"""The lesson that teaches each topic: problem_bank/lessons/<topic>.toml.

Not to be confused with `[data] lesson`, which names a pattern of simulated data.
"""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from drills.bank import shipped
from drills.bank.checking import check_names
from drills.bank.problems import Loaded, resolved
from drills.bank.reading import read_toml, validated
from drills.bank.schema import Story, Strict, Text
from drills.errors import prefixed


class LessonSpec(Strict):
    idea: Text
    trap: Text
    derivation: Text = ""  # opens the optional derivation of least squares from the example's data
    story: dict[str, Any] | None = None  # of the picture and the example, unless they name theirs
    picture: dict[str, Any]  # a problem without parts
    example: dict[str, Any]  # a problem


@dataclass(frozen=True)
class LessonSource:
    spec: LessonSpec
    picture: Loaded
    example: Loaded


def lesson_files() -> dict[str, Path]:
    """By topic, in teaching order."""
    paths = {topic: shipped.ROOT / "lessons" / f"{topic}.toml" for topic in shipped.TOPICS}
    return {topic: path for topic, path in paths.items() if path.is_file()}


@cache
def lesson_source(topic: str) -> LessonSource:
    path = shipped.ROOT / "lessons" / f"{topic}.toml"
    spec = validated(LessonSpec, read_toml(path), path)

    def problem(name: str, fields: dict[str, Any]) -> Loaded:
        content = {"id": f"{topic}-{name}", "title": name, "topic": topic, **fields}
        if "data" in fields and fields.keys().isdisjoint(("story", "stories")):
            content["story"] = spec.story
        with prefixed(f"The lesson's {name}"):
            loaded = resolved(content, path)
            check_names(loaded)
        return loaded

    # Only a problem can be drawn, and a problem needs a part. This one is never shown.
    unshown = {"id": "size", "ask": "n", "text": "n"}
    picture = problem("picture", {**spec.picture, "part": [unshown]})
    return LessonSource(
        spec,
        picture=replace(picture, stories=tuple(map(_finer, picture.stories))),
        example=problem("example", spec.example),
    )


def _finer(story: Story) -> Story:
    """With another decimal in each score, so that a picture's dots seldom coincide."""
    finer = {
        name: measure.model_copy(update={"decimals": measure.decimals + 1})
        for name, measure in (("x", story.x), ("y", story.y))
        if not measure.levels
    }
    return story.model_copy(update=finer)
