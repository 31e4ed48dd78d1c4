"""Measure the tutor's mastery on simulated learners, who go through the real tutor.

    python scripts/learner_study.py [--learners 3] [--problems 100] [--seed 1]

A guesser must open no topic and never pass 35%. A student who knows the course must get through it
in at most 60 problems. One with a single misconception must be sent back to it. Exits with 1 if a
goal is missed.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from random import Random

from study.learners import Guesser, Knower, Mistaken, go_through

from drills.tutor.skills import course

MOST_FOR_A_GUESS = 0.35
MOST_PROBLEMS = 60
SOON = 6  # problems, within which a mistake must be asked about again
GUESSERS = (  # how they meet a number, their reply to a lesson, and the topics that they name
    ("round", "declined", ()),
    ("zero", "lesson", ()),
    ("skip", "declined", ()),
    ("skip", "declined", ("causation",)),
)
Row = tuple[str, str, bool]  # the learner, what happened, and whether the goal is met


def guessers(seeds: range, problems: int) -> Iterator[Row]:
    for numbers, reply, what in GUESSERS:
        highest, opened = 0.0, set()
        for seed in seeds:
            learner = Guesser(Random(seed), numbers, reply)
            for done in islice(go_through(learner, seed, what), problems):
                highest = max(highest, *(skill.learnt for skill in done.known.values()))
                opened |= set(done.opened) - set(what)
        yield (
            f"Guesser ({', '.join([f'numbers: {numbers}', *what])})",
            f"highest mastery {highest:.0%}; topics opened: {len(opened)}",
            highest <= MOST_FOR_A_GUESS and not opened,
        )


def knowers(seeds: range) -> Iterator[Row]:
    runs = [list(islice(go_through(Knower(), seed), 2 * MOST_PROBLEMS)) for seed in seeds]
    lengths = sorted(map(len, runs))
    is_whole = all(run[-1].mastered == course() for run in runs)
    yield (
        "Knows the course",
        f"{len(course())} topics in {lengths[0]} to {lengths[-1]} problems",
        is_whole and lengths[-1] <= MOST_PROBLEMS,
    )


def mistaken(seeds: range) -> Iterator[Row]:
    for in_concept in (False, True):
        waits, offered = [], 0
        for seed in seeds:
            learner = Mistaken(in_concept, place=Random(seed).randrange(6))
            made_at, lessons = [], []
            for number, done in enumerate(islice(go_through(learner, seed), 2 * MOST_PROBLEMS)):
                lessons += [done.exercise.topic] if made_at and done.was_offered_lesson else []
                made_at += [number] if learner.made > len(made_at) else []
                if learner.made >= learner.until:
                    break
            waits += [later - earlier for earlier, later in pairwise(made_at)]
            waits += [2 * MOST_PROBLEMS] if learner.made < learner.until else []
            offered += done.exercise.topic in lessons
        yield (
            f"One {'wrong idea' if in_concept else 'slip'}",
            f"asked again after {min(waits)} to {max(waits)} problems; "
            f"{offered} of {len(seeds)} offered its lesson again",
            max(waits) <= SOON,
        )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--learners", type=int, default=3, help="of each kind")
    parser.add_argument("--problems", type=int, default=100, help="that each guesser does")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if min(options.learners, options.problems) < 1:
        parser.error("--learners and --problems must be at least 1")

    seeds = range(options.seed, options.seed + options.learners)
    print("| Learner | Result | Goal |\n|---|---|---|")
    all_met = True
    for learner, result, is_met in chain(
        guessers(seeds, options.problems), knowers(seeds), mistaken(seeds)
    ):
        print(f"| {learner} | {result} | {'met' if is_met else 'MISSED'} |", flush=True)
        all_met &= is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
