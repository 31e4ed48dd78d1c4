"""Figures as PNG, for systems that will not show SVG. Typst draws them with its own fonts."""

import json
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from itertools import chain
from typing import cast

import typst

from drills.errors import DrillsError
from drills.plots.figure import Figure
from drills.plots.vector import FONT, svg

PAGES = b"""
#set page(width: auto, height: auto, margin: 0pt)
#for each in json(bytes(sys.inputs.images)) { page(image(bytes(each), format: "svg")) }
"""
PPI = 96  # a pixel for each unit of the SVG
BATCH = 10  # pages in one compile: more is no faster, and typst caches the last several compiles
MOST_WORKERS = 8
# Typst's serif runs small: at this size it takes the room that was laid out for Arial.
BUNDLED_FONT = 'font-family="Libertinus Serif" font-size="13.5"'


def pngs(figures: Sequence[Figure]) -> list[bytes]:
    """Each figure as a PNG the size of its SVG. A label that the fonts lack is refused."""
    images = [svg(figure).replace(FONT, BUNDLED_FONT, 1) for figure in figures]
    distinct = list(dict.fromkeys(images))
    fonts = typst.Fonts(include_system_fonts=False)
    _check_glyphs(distinct, fonts)

    def draw(start: int) -> list[bytes]:
        inputs = {"images": json.dumps(distinct[start : start + BATCH])}
        pages = typst.compile(PAGES, font_paths=fonts, sys_inputs=inputs, format="png", ppi=PPI)
        return [pages] if isinstance(pages, bytes) else cast(list[bytes], pages)

    with ThreadPoolExecutor(
        min(os.cpu_count() or 1, MOST_WORKERS)
    ) as pool:  # typst releases the GIL
        pages = chain.from_iterable(pool.map(draw, range(0, len(distinct), BATCH)))
        drawn = dict(zip(distinct, pages, strict=True))
    return [drawn[image] for image in images]


def _check_glyphs(images: list[str], fonts: typst.Fonts) -> None:
    labels = {label for image in images for label in re.findall(">([^<]*)</text>", image)}
    unusual = sorted(unescape(label) for label in labels if not label.isascii())
    if not unusual or _drawable(" ".join(unusual), fonts):
        return
    label = next(label for label in unusual if not _drawable(label, fonts))
    raise DrillsError(
        f"The label '{label}' has characters that the fonts for plot images cannot draw. "
        "Write it in Latin, Greek or Cyrillic letters, or use the html format."
    )


def _drawable(text: str, fonts: typst.Fonts) -> bool:
    """A missing glyph is a silent box in a PNG, but an error in an archival PDF."""
    compiler = typst.Compiler(b"#sys.inputs.text", font_paths=fonts, sys_inputs={"text": text})
    try:
        compiler.compile(format="pdf", pdf_standards="a-2b", timestamp=0)
    except typst.TypstError:
        return False
    return True
