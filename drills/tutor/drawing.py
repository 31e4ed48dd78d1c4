"""Drawing an exercise whose questions the student has not had."""

from collections.abc import Callable, Sequence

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
    allowed: Callable[[Exercise], Exercise] = lambda exercise: exercise,
) -> Exercise:
    """The first draw that holds this concept question and repeats nothing, or else the nearest.

    `name` tells this draw from the seed's others. `seen` has the fingerprints of earlier questions,
    and `concepts_seen` the ids of earlier concept questions. `allowed` leaves out any parts that
    may not be asked, and a draw that loses fewer comes before all else.
    """
    had, avoided = set(seen), frozenset(concepts_seen) - {concept}

    def faults(whole: Exercise, exercise: Exercise) -> tuple[int, bool, int]:
        lacks_concept = bool(concept) and all(part.concept != concept for part in exercise.parts)
        repeats = sum(fingerprint(exercise, part) in had for part in exercise.parts)
        return len(whole.parts) - len(exercise.parts), lacks_concept, repeats

    drawn: dict[tuple[int, bool, int], Exercise] = {}  # the first with each number of faults
    for number in range(DRAWS_WITH_DATA if problem.spec.data else DRAWS):
        ticket = f"{name}.{number}" if number else name
        [draw] = draw_exercises(problem, [ticket], seed, notation, seen={ticket: avoided})
        exercise = allowed(draw.exercise)
        drawn.setdefault(faults(draw.exercise, exercise), exercise)
        if not any(min(drawn)):
            break
    return drawn[min(drawn)]
