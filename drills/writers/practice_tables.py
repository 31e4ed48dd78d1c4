"""What a practice page's script looks an answer up in. Every verdict is decided here.

The sentences in a table are HTML, escaped and with their symbols typeset.
"""

from collections.abc import Mapping, Sequence

from drills.answers import Entries, kind_of, labels_of
from drills.answers.reading import read_number
from drills.exercise import Exercise, Part
from drills.formulas.wording import SMALLEST_P
from drills.marking.diagnosis import GENERAL
from drills.marking.lookup import Lookup, lookups
from drills.marking.typed import LARGEST_P
from drills.rounding import rounded
from drills.writers.markup import Html

Table = dict[str, object]

TRIES = 2
# The ways to write a number below 1 that style has a view on: 0 or not, with a leading zero or not.
LOOKS = ("0.0", ".0", "0.5", ".5")
_html = Html().text


def is_sentence(part: Part) -> bool:
    """Whether the answer is practised as a whole, and not in a box for each number."""
    return part.kind == "apa"


def general_slips() -> Table:
    """The title and feedback of the slips that are the same for every box."""
    codes = {"coarse": "rounded_too_far", "bound": "bound_for_value"}
    return {
        name: (_html(GENERAL[code].title), _html(GENERAL[code].feedback))
        for name, code in codes.items()
    }


def script_tables(
    exercises: Sequence[Exercise], notation: tuple[str, ...] = ()
) -> list[dict[str, Table]]:
    """For each exercise, a table for each part's id."""
    return [
        {part.id: _table(part, boxes) for part in parts}
        for parts, boxes in zip(
            (exercise.parts for exercise in exercises), lookups(exercises, notation), strict=True
        )
    ]


def _table(part: Part, boxes: Mapping[str, Sequence[Lookup]]) -> Table:
    if part.rubric:
        return {"tries": 1, "written": True}
    if part.gaps:
        labelled = zip(labels_of(part), part.gaps, strict=True)
        gaps = [_gap(gap, boxes) | {"label": label.capitalize()} for label, gap in labelled]
        return {"tries": TRIES, "boxes": gaps}
    return _numbers(part, boxes[part.id]) if part.key else _options(part)


def _gap(gap: Part, boxes: Mapping[str, Sequence[Lookup]]) -> Table:
    """A number's box, or each word with its verdict."""
    if gap.key:
        return _box(gap, 0, boxes[gap.id][0])
    words = [{"text": it.text, "correct": it.correct, "why": _html(it.why)} for it in gap.options]
    return {"words": words}


def _options(part: Part) -> Table:
    """A choice between two has one try, since a second could not be wrong."""
    is_either = len(part.options) == 2 and not kind_of(part).several
    return {
        "tries": 1 if is_either else TRIES,
        "several": kind_of(part).several,
        "options": [
            {"correct": option.correct, "why": _html(option.why)} for option in part.options
        ],
    }


def _numbers(part: Part, boxes: Sequence[Lookup]) -> Table:
    return {
        "tries": TRIES,
        "sentence": _html(kind_of(part).instruction(part)) if is_sentence(part) else "",
        "boxes": [_box(part, place, box) for place, box in enumerate(boxes)],
    }


def _box(part: Part, place: int, box: Lookup) -> Table:
    """Ranges are inclusive. A typed number is moved by each power of ten in `plain`, or in
    `percent` if it has a % sign: where 44% is asked for, .44 is looked up as .44 and as 44."""
    plain = [0, 2] if part.percent else [0]
    is_share = box.form in ("coefficient", "p")
    table: Table = {
        "label": labels_of(part)[place],
        "key": box.key,
        "plain": plain,
        "percent": [0 if part.percent else -2] if is_share else plain,
        "exact": box.widened(box.key, box.key),
        "accepted": box.accepted,
        "coarse": [float(rounded(box.key, digits)) for digits in range(box.decimals)],
        "slips": [
            (*box.widened(it.low, it.high), _html(it.title), _html(it.feedback)) for it in box.slips
        ],
        "notes": _style_notes(part, place),
    }
    if box.form == "p":
        least, most = box.reach
        table["bounds"] = {"<": (least * (1 + 1e-9), SMALLEST_P), ">": (LARGEST_P, most)}
    return table


def _style_notes(part: Part, place: int) -> dict[str, list[str]]:
    """What the grader says of each look of a number in this box."""
    notes: dict[str, list[str]] = {}
    for look in LOOKS:
        entries: Entries = [None] * len(part.key)
        entries[place] = read_number(look)
        if said := kind_of(part).style_notes(part, entries):
            notes[look] = list(map(_html, said))
    return notes
