"""Results as Jupyter shows them: a piece of a page, whose styles reach nothing outside it."""

import re
from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from drills.documents.blocks import Section
from drills.writers.markup import template
from drills.writers.style_sheet import style_sheet

BOX = ".drills-result"
_SELECTORS = re.compile(r"(?:^|(?<=[{}]))\s*([^{}@\s][^{}@]*)\{")
_WHOLE_PAGE = (":root", "html", "body")


def in_notebook(sections: Sequence[Section]) -> str:
    return template("notebook")(sections=sections, scoped_style=_scoped_style())


@cache
def _scoped_style() -> Markup:
    """The pages' style sheet, with every selector confined to the box."""

    def confined(rule: re.Match[str]) -> str:
        selectors = [each.strip() for each in re.split(r",(?![^()]*\))", rule[1])]
        return ",".join(BOX if each in _WHOLE_PAGE else f"{BOX} {each}" for each in selectors) + "{"

    return Markup(_SELECTORS.sub(confined, re.sub(r"@page[^{]*\{[^}]*\}", "", style_sheet())))
