"""The style sheet and scripts of the server's pages: those of every page, and its own."""

import hashlib
from functools import cache
from importlib.resources import files

from drills.writers.style_sheet import maths_font, style_sheet

_SHARED = ("figures.js", "practice.css", "problem.js", "storage.js", "tables.js")


@cache
def assets() -> dict[str, str]:
    """By file name."""
    shared, own = files("drills.writers") / "templates", files("drills.server") / "static"
    found = {name: (shared / name).read_text("utf-8") for name in _SHARED}
    found |= {path.name: path.read_text("utf-8") for path in own.iterdir()}
    sheets = (maths_font(), style_sheet(), (shared / "tables.css").read_text("utf-8"))
    return found | {"server.css": "\n".join([*sheets, found["server.css"]])}


@cache
def assets_version() -> str:
    """In their addresses, so that a browser may keep them for ever."""
    return hashlib.sha256("".join(assets().values()).encode()).hexdigest()[:12]
