"""How a long job tells its caller how far it is."""

from collections.abc import Callable

Advance = Callable[[int], None]
Progress = Callable[[str, int], Advance]  # starts a stage, given its name and size


def silent(stage: str, total: int) -> Advance:
    return lambda done: None
