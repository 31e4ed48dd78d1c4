"""The one error that users see, and the wording of messages."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class DrillsError(ValueError):
    """Bad input or an impossible request. The message names the cause in plain words."""


@contextmanager
def prefixed(where: str) -> Iterator[None]:
    """Put a place, such as 'rules.txt, line 4', before the message of an error raised inside."""
    try:
        yield
    except DrillsError as error:
        raise DrillsError(f"{where}: {error}") from None


def printable(text: str) -> str:
    """Users' text without the control characters that would steer a terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def did_you_mean(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, with a leading space."""
    nearest = get_close_matches(name[:100].lower(), list(valid), n=1, cutoff=0.5)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def check_among(names: Iterable[str], valid: Collection[str], kind: str) -> None:
    """Refuse the first name that is not valid: "there is no model 'ful'. Did you mean 'full'?"."""
    for name in names:
        if name not in valid:
            raise DrillsError(f"there is no {kind} '{name[:60]}'.{did_you_mean(name, valid)}")


def mid_sentence(label: str) -> str:
    """'Study time' as 'study time', but 'IQ score' as it is."""
    return label[:1].lower() + label[1:] if label[1:2].islower() else label


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    """Names as a sentence lists them: 'a, b and c'."""
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
