"""How Moodle and Canvas would mark answers at the edges of what they credit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring, parse
from zipfile import ZipFile

from study.sheets import COUNTS, Box, Part, Sheet

GAP = re.compile(r"\{\d*:NUMERICAL:(.*?)(?<!\\)\}", re.DOTALL)
RANGE = re.compile(r"(?:^|~)(=|%-?[\d.]+%)([^:#~]+):([^#~]+)")
COARSER = re.compile(r"Round \((\w)\) to (\d+) decimal")
NUMBER = re.compile(r"-?\d+(\.\d+)?")


@dataclass(frozen=True)
class Range:
    middle: float
    tolerance: float
    is_credited: bool


@dataclass(frozen=True)
class Probe:
    """An answer with one box near an edge and any others right, and whether each LMS credits it."""

    sheet: Sheet
    part: Part
    typed: str
    credited: dict[str, bool]


def probes(folder: Path, sheets: list[Sheet]) -> Iterator[Probe]:
    questions = parse(folder / "instructor" / "moodle.xml").findall("question[@type='cloze']")
    texts = {q.findtext("idnumber"): q.findtext("questiontext/text", "") for q in questions}
    items = _canvas_items(folder / "instructor" / "canvas.zip")
    for sheet in sheets:
        boxes = [(part, box) for part in sheet.parts for box in part.boxes]
        gaps, blanks = _gaps(sheet, texts[sheet.code]), _blanks(sheet, items[sheet.code])
        for (part, box), gap in zip(boxes, gaps, strict=True):
            blank = blanks.get((part.id, box))
            for entry in _near_edges(box, gap, blank or set()):
                credited = {"Moodle": _moodle_credits(gap, float(entry))}
                if blank and len(entry.partition(".")[2]) == box.decimals:
                    credited["Canvas"] = entry in blank  # which says to round exactly as asked
                entries = [entry if other is box else _key(other) for other in part.boxes]
                yield Probe(sheet, part, part.typed(entries), credited)


def _key(box: Box) -> str:
    return f"{box.as_asked(box.key):z.{box.decimals}f}"


def _gaps(sheet: Sheet, text: str) -> list[list[Range]]:
    """The ranges of each box."""
    return [
        [
            Range(float(middle), float(tolerance), share in ("=", "%100%"))
            for share, middle, tolerance in RANGE.findall(gap)
        ]
        for gap in GAP.findall(text)
    ]


def _moodle_credits(gap: list[Range], value: float) -> bool:
    """The first range that holds the value decides."""
    holding = (span for span in gap if abs(value - span.middle) <= span.tolerance + 1e-12)
    return next((span.is_credited for span in holding), False)


def _canvas_items(path: Path) -> dict[str, Element]:
    with ZipFile(path) as archive:
        quiz = fromstring(archive.read("imsmanifest.xml")).findall(".//{*}file")[0].attrib["href"]
        items = fromstring(archive.read(quiz)).findall(".//{*}item")
    return {item.attrib["title"].split()[-1]: item for item in items}


def _blanks(sheet: Sheet, item: Element) -> dict[tuple[str, Box], set[str]]:
    """The accepted spellings of each box, unless Canvas asks for it to other decimals."""
    responses = iter(item.findall(".//{*}response_lid"))
    text = item.findtext("{*}presentation/{*}material/{*}mattext", "")
    asked = {ord(letter) - ord("a"): int(decimals) for letter, decimals in COARSER.findall(text)}
    parts, blanks = {part.place: part for part in sheet.parts}, {}
    for place in sorted([*parts, *sheet.choices]):
        if place in sheet.choices:
            for _ in range(sheet.choices[place]):
                next(responses)
            continue
        part = parts[place]
        own = [next(responses) for _ in part.words or part.boxes]
        numeric = [blank for blank, word in zip_longest(own, part.words) if not word]
        for box, blank in zip(part.boxes, numeric, strict=True):
            labels = blank.findall("{*}render_choice//{*}mattext")
            if asked.get(place, box.decimals) == box.decimals:
                blanks[part.id, box] = {label.text or "" for label in labels}
    return blanks


def _near_edges(box: Box, gap: list[Range], blank: set[str]) -> list[str]:
    """The key, each end of what either system credits, and the values on both sides of it."""
    scale = 10**box.decimals
    edges = {round(box.as_asked(box.key) * scale)}
    for span in gap:
        if span.is_credited:
            reach = max(span.tolerance * scale - 0.5, 0)
            edges |= {round(span.middle * scale + side * reach) for side in (-1, 1)}
    listed = {round(float(text) * scale) for text in blank if NUMBER.fullmatch(text)}
    edges |= {unit for unit in listed if not {unit - 1, unit + 1} <= listed}
    units = sorted({edge + side for edge in edges for side in (-1, 0, 1)})
    entries = [f"{unit / scale:z.{box.decimals}f}" for unit in units if unit >= 0 or not box.is_p]
    if not box.is_p and box.step.name not in COUNTS:  # and with one digit more than was asked
        finer = [edge + side for edge in sorted(edges) for side in (-0.6, -0.4, 0.4, 0.6)]
        entries += [f"{unit / scale:z.{box.decimals + 1}f}" for unit in finer]
    return list(dict.fromkeys(entries))
