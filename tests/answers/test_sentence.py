"""A sentence with gaps, as people type it."""

import pytest

from drills.answers import SENTENCE, Unreadable
from drills.exercise import Option, Part


def sentence(text, *gaps):
    """A gap is its words with slashes between, or None for a number."""
    parts = tuple(
        Part("g", "word", "", "", options=tuple(Option(it, False, "") for it in words.split("/")))
        if words
        else Part("g", "number", "", "", ("slope",), (1.0,))
        for words in gaps
    )
    return Part("s", "sentence", "", "", sentence=tuple(text.split("_")), gaps=parts)


SLOPE = sentence(
    "For each extra _ of _, predicted score _ by _ points.",
    "hour/point", "study time/score", "rises/falls/does not change", None,
)  # fmt: skip
INTERVAL = sentence("We are 95% sure that it is between _ and _.", None, None)
TEST = sentence("With p _ .05, we _ it.", "</>", "reject/do not reject")
FILLED = ["hour", "study time", "falls", "2.53"]


@pytest.mark.parametrize(
    ("part", "typed", "entries"),
    [
        (SLOPE, "hour; study time; falls; 2.53", FILLED),
        (SLOPE, "hour, study time, falls, 2.53", FILLED),
        (SLOPE, "HOUR Study  Time FALLS 2.53", FILLED),
        (SLOPE, "hour / study time / falls / 2.53", FILLED),
        (SLOPE, "hour - study time - falls - 2.53", FILLED),
        (SLOPE, "hour\nstudy time\nfalls\n2.53\n", FILLED),
        (SLOPE, "[hour] [study time] [falls] [2.53]", FILLED),
        (SLOPE, "For each extra hour of study time, predicted score falls by 2.53 points.", FILLED),
        (SLOPE, "each hour of study time: score falls by 2.53", FILLED),
        (SLOPE, "hour, study time, falls, 2,53", [*FILLED[:3], "2,53"]),
        (SLOPE, "hour score score rises −2.5", ["hour", "score", "rises", "-2.5"]),
        (SLOPE, "point, score, does not change, 0", ["point", "score", "does not change", "0"]),
        (SLOPE, "hour; ?; falls; ?", ["hour", "", "falls", ""]),
        (SLOPE, "hour, ?, falls, ?", ["hour", "", "falls", ""]),
        (SLOPE, "A; a; B; 2.53", FILLED),
        (SLOPE, "A; study time; ?; 2.53", ["hour", "study time", "", "2.53"]),
        (sentence("The _ is _.", "slope/intercept", "b/a"), "b; a", ["intercept", "a"]),
        (SLOPE, "hour;;;5/2", ["hour", "", "", "5/2"]),
        (SLOPE, " - ", ["", "", "", ""]),
        (INTERVAL, "1.2,3.4", ["1.2", "3.4"]),
        (INTERVAL, "1,2.5", ["1", "2.5"]),
        (INTERVAL, "-1.2-3.4", ["-1.2", "3.4"]),
        (INTERVAL, "We are 95% sure that it is between -.5 and 1,234.5.", ["-.5", "1,234.5"]),
        (TEST, "With p < .05, we do not reject it.", ["<", "do not reject"]),
        (sentence("So t = _, p = _.", None, None), "so t = 9, p < .001", ["9", "<.001"]),
        (TEST, ">, reject", [">", "reject"]),
    ],
)
def test_entries(part, typed, entries):
    assert SENTENCE.entries(part, typed) == entries


@pytest.mark.parametrize(
    ("part", "typed", "cause"),
    [
        (SLOPE, "hour; study time; sinks; 2.53", "Gap 3 cannot be read.*rises / falls"),
        (SLOPE, "hour; study time; falls; lots", "Gap 4 cannot be read"),
        (SLOPE, "hour study time rises or falls 2.53", "Nothing fits gap 4"),
        (SLOPE, "hour study time never falls 2.53", "Nothing fits gap 3"),
        (SLOPE, "falls, 2.53", "Nothing fits gap 1"),
        (SLOPE, "hour study time falls 2.53 2.54", "more here than the gaps take"),
        (sentence("From 1 to _ in 2 steps", None), "1 2", "more than one way"),
        (SLOPE, "hour " * 5000, "longer than"),
    ],
)
def test_what_is_unclear_is_unreadable(part, typed, cause):
    with pytest.raises(Unreadable, match=cause):
        SENTENCE.entries(part, typed)
