"""An exercise's results as R or SPSS prints them."""

from collections import defaultdict
from collections.abc import Mapping

from drills.documents.blocks import Block, Code
from drills.software import GAP, R_TEXT, SPSS_TABLES, Figures, Names
from drills.software.r_text import USUAL_WIDTH

NARROW_WIDTH = 42  # of R's console, to fit a phone


def software_blocks(output: str, figures: Figures, names: Names) -> list[Block]:
    """`output` is a name such as 'r-output'. A figure that is not there is a gap."""
    figures = defaultdict(lambda: GAP, figures)
    if output in SPSS_TABLES:
        return list(SPSS_TABLES[output](figures, names))
    usual, narrow = (R_TEXT[output](figures, names, width) for width in (USUAL_WIDTH, NARROW_WIDTH))
    return [Code(usual.expandtabs(), narrow)]


def with_gaps(printed: Figures, given: Mapping[str, str]) -> Figures:
    """Without the figures that a question could ask for, unless they are given."""
    shown = {id: text for id, text in printed.items() if id in given or ":" in id}
    return {**given, **shown}


def r_name(label: str) -> str:
    """'Study time (hours)' as 'study_time'."""
    return "_".join(label.partition(" (")[0].lower().replace("-", " ").split())
