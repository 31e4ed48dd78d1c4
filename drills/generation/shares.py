"""Sharing out cases, stories and concept questions among the problems of one student's sheet.

This is settled before any data is drawn. So redraws favour no case, and nothing comes twice.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from numpy.random import Generator

from drills.bank import TOPICS, Loaded
from drills.bank.schema import PartSpec, Question, Story
from drills.errors import DrillsError
from drills.generation.seeds import digest, generator


@dataclass(frozen=True, slots=True)
class Share:
    """What one problem of a sheet has to itself."""

    problem: Loaded  # as the student's case makes it
    stories: Sequence[Story]
    questions: dict[str, Question]  # by part


def shared_out(
    problems: Sequence[Loaded],
    students: Sequence[str],
    seed: int,
    seen: Mapping[str, frozenset[str]],
) -> list[dict[str, Share]]:
    """For each problem, each student's share."""
    sheets = {who: _sheet(problems, seed, who, seen.get(who, frozenset())) for who in students}
    return [{who: own[place] for who, own in sheets.items()} for place in range(len(problems))]


def _sheet(
    problems: Sequence[Loaded], seed: int, student: str, seen: frozenset[str]
) -> list[Share]:
    cases = [_case(problem, seed, student) for problem in problems]
    if len(cases) == 1 and not cases[0].questions:
        return [Share(cases[0], cases[0].stories, {})]
    rng = generator(seed, student, "sheet", problems[0].spec.id)
    stories, questions = _stories(cases, rng), _questions(cases, seen, rng)
    return list(map(Share, cases, stories, questions))


def _case(problem: Loaded, seed: int, student: str) -> Loaded:
    number = int.from_bytes(digest(seed, student, problem.spec.id, "case")[:8])
    return problem.cases[number % len(problem.cases)]


def _stories(problems: Sequence[Loaded], rng: Generator) -> list[Sequence[Story]]:
    """One story each, and then each spare story to some problem that can use it.

    A problem that is left without one, on a sheet with too many alike, may use any of its own.
    """
    usable = [
        [problem.stories[place] for place in rng.permutation(len(problem.stories)).tolist()]
        for problem in problems
    ]
    owners: dict[str, int] = {}  # by a story's text
    for place, problem in enumerate(problems):
        is_short = problem.stories and not _find_story(place, usable, owners, tried=set())
        if is_short and problem.entry and problem.entry.field:
            raise DrillsError(
                f"{problem.entry.field} has too few stories for a sheet of these problems. Give "
                f"{problem.spec.id} another `field` in the plan."
            )
    for turn in range(max(map(len, usable))):
        for place, stories in enumerate(usable):
            if turn < len(stories):
                owners.setdefault(stories[turn].text, place)
    return [
        [story for story in stories if owners[story.text] == place] or stories
        for place, stories in enumerate(usable)
    ]


def _find_story(
    place: int, usable: Sequence[Sequence[Story]], owners: dict[str, int], tried: set[str]
) -> bool:
    """Give a problem a free story, or one whose owner can find another: a bipartite matching."""
    for story in sorted(usable[place], key=lambda story: story.text in owners):
        if story.text not in tried:
            tried.add(story.text)
            if story.text not in owners or _find_story(owners[story.text], usable, owners, tried):
                owners[story.text] = place
                return True
    return False


def _questions(
    problems: Sequence[Loaded], seen: frozenset[str], rng: Generator
) -> list[dict[str, Question]]:
    """For each concept part, a question that the sheet does not ask elsewhere, at its level."""
    on_sheet = {id for problem in problems for part in problem.spec.part for id in part.covers}
    found = []
    for problem in problems:
        own: dict[str, Question] = {}
        for number, part in enumerate(part for part in problem.spec.part if part.concept):
            pool = _pool(problem, part)
            level = _level(part, pool, number)
            pool = [question for question in pool if question not in own.values()]
            if not pool:
                raise problem.fault(
                    f"part '{part.id}'", "its concept questions have all been used by other parts."
                )
            unfit = [
                (each.id in on_sheet, abs(each.level - (level or each.level)), each.id in seen)
                for each in pool
            ]
            best = [each for each, how in zip(pool, unfit, strict=True) if how == min(unfit)]
            own[part.id] = best[rng.integers(len(best))]
            on_sheet.add(own[part.id].id)
        found.append(own)
    return found


def _pool(problem: Loaded, part: PartSpec) -> list[Question]:
    """Questions that need software are left out, unless the plan or the part asks for them."""
    with_software = problem.entry and problem.entry.software
    return [
        question
        for question in problem.questions[part.id]
        if with_software or not question.software or question.id in part.concept
    ]


def _level(part: PartSpec, pool: Sequence[Question], number: int) -> int | None:
    """The part's own. Otherwise a problem's parts take a topic's levels in turn, easiest first."""
    if part.level or TOPICS.keys().isdisjoint(part.concept) or not pool:
        return part.level
    levels = sorted({question.level for question in pool})
    return levels[number % len(levels)]
