"""A set's problems as they were resolved, so that it can grow after the bank has changed.

The snapshot is part of set.json: a change here, or to the fields in schema.py, must still read it.
"""

import gzip
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from pydantic import Field

from drills.bank.checking import check_names
from drills.bank.plan_schema import Entry
from drills.bank.problems import Loaded
from drills.bank.reading import validated
from drills.bank.schema import Problem, Question, Story, Strict
from drills.errors import DrillsError


class _Resolved(Strict):
    spec: Problem
    stories: list[int] = Field(default=[])  # places in the snapshot's list
    case_stories: dict[str, list[int]] = Field(default={})
    questions: dict[str, list[Question]] = Field(default={})
    rows: dict[str, list[float]] = Field(default={})
    entry: Entry | None = None


class _Snapshot(Strict):
    problems: list[_Resolved]
    stories: list[Story] = Field(default=[])  # each once, however many problems use it


def snapshot_of(problems: Sequence[Loaded]) -> dict[str, Any]:
    """Plain JSON values, with no path of this computer."""
    stories = {id(story): story for problem in problems for story in problem.all_stories}
    places = {key: place for place, key in enumerate(stories)}

    def placed(own: Sequence[Story]) -> list[int]:
        return [places[id(story)] for story in own]

    resolved = [
        _Resolved(
            spec=_without_folders(problem.spec),
            stories=placed(problem.stories),
            case_stories={case: placed(own) for case, own in problem.case_stories.items()},
            questions=problem.questions,
            rows={name: column.tolist() for name, column in problem.rows.items()},
            entry=problem.entry and problem.entry.model_copy(update={"id": problem.spec.id}),
        )
        for problem in problems
    ]
    snapshot = _Snapshot(problems=resolved, stories=list(stories.values()))
    return snapshot.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def _without_folders(spec: Problem) -> Problem:
    if not (spec.data and spec.data.file):
        return spec
    data = spec.data.model_copy(update={"file": PurePath(spec.data.file).name})
    return spec.model_copy(update={"data": data})


def problems_in(content: dict[str, Any], path: Path) -> tuple[Loaded, ...]:
    """The problems that `snapshot_of` was given. `path` is the file that errors name."""
    snapshot = validated(_Snapshot, content, path)

    def stories(places: list[int]) -> tuple[Story, ...]:
        if not all(0 <= place < len(snapshot.stories) for place in places):
            raise DrillsError(f"{path} is damaged: a problem has lost a story.")
        return tuple(snapshot.stories[place] for place in places)

    problems = []
    for stored in snapshot.problems:
        problems.append(
            Loaded(
                stored.spec,
                path,
                stories(stored.stories),
                stored.questions,
                rows={name: np.array(column) for name, column in stored.rows.items()},
                entry=stored.entry,
                case_stories={case: stories(own) for case, own in stored.case_stories.items()},
            )
        )
        check_names(problems[-1])
    return tuple(problems)


@cache
def format_1_problems() -> dict[str, Loaded]:
    """By id, the shipped problems with the parts that they have in sets of format 1.

    Those sets kept no snapshot, so this one stands in for it.
    """
    path = Path(__file__).with_name("format-1-problems.json.gz")
    problems = problems_in(json.loads(gzip.decompress(path.read_bytes())), path)
    return {problem.spec.id: problem for problem in problems}
