"""Drawing an exercise whose questions the student has not had."""

from collections.abc import Sequence

from drills.bank import Loaded
from drills.exercise import Exercise
from drills.generation.exercises import draw_exercises
from drills.tutor.scoring import fingerprint

DRAWS = 30  # for a problem without data, which costs little and repeats soonest
DRAWS_WITH_DATA = 3


def fresh_exercise(
    problem: Loaded,
    name: str,
    seed: int,
    notation: tuple[str, ...] = (),
    *,
    seen: Sequence[str] = (),
    concepts_seen: Sequence[str] = (),
    concept: str = "",
) -> Exercise:
    """The first draw that holds this concept question and repeats nothing, or else the nearest.

    `name` tells this draw from the seed's others. `seen` has the fingerprints of earlier questions,
    and `concepts_seen` the ids of earlier concept questions.
    """
    had, avoided = set(seen), frozenset(concepts_seen) - {concept}

    def faults(exercise: Exercise) -> tuple[bool, int]:
        lacks_concept = bool(concept) and all(part.concept != concept for part in exercise.parts)
        return lacks_concept, sum(fingerprint(exercise, part) in had for part in exercise.parts)

    drawn: list[Exercise] = []
    for number in range(DRAWS_WITH_DATA if problem.spec.data else DRAWS):
        ticket = f"{name}.{number}" if number else name
        drawn.append(
            draw_exercises(problem, [ticket], seed, notation, seen={ticket: avoided})[0].exercise
        )
        if not any(faults(drawn[-1])):
            break
    return min(drawn, key=faults)
