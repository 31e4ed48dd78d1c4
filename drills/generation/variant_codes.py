"""Variant codes. The last symbol is a check: no single typo or swap gives another valid code."""

from collections.abc import Container, Iterable
from itertools import count

from drills.generation.seeds import digest
from drills.problem_set import SYMBOLS

LENGTH = 5  # before the check, which needs the number of symbols to be a prime


def new_codes(seed: int, owners: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A code for each owner, all different and none of them taken."""
    used, codes = set(taken), []
    for owner in owners:
        codes.append(new_code(seed, owner, used))
        used.add(codes[-1])
    return codes


def new_code(seed: int, owner: str, taken: Container[str]) -> str:
    for attempt in count():
        values = [byte % len(SYMBOLS) for byte in digest("code", seed, owner, attempt)[:LENGTH]]
        check = -sum(weight * value for weight, value in enumerate(values, 2)) % len(SYMBOLS)
        if (code := "V" + "".join(SYMBOLS[each] for each in [*values, check])) not in taken:
            break
    return code
