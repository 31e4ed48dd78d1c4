"""One student's feedback and solution: the pages that `grade` and `generate` write as files."""

from collections.abc import Sequence

from flask import url_for

from drills.errors import DrillsError
from drills.server import sheets
from drills.server.assignments import Sheet
from drills.server.summaries import marked_alone
from drills.writers.feedback import feedback_pages
from drills.writers.html import solution_page
from drills.writers.results import has_page


def feedback(own: Sequence[Sheet]) -> str:
    marked = marked_alone(own)
    script = marked.script_of(own[0].sitting.student)
    if not has_page(script):
        raise DrillsError("Nothing was handed in, so there is no feedback.")
    [(_, page)] = feedback_pages(marked, [script], tutor=f"{url_for('tutor.home')}practice/")
    return str(page)


def solution(sheet: Sheet) -> str:
    variant = sheets.variant_of(sheet.assignment.database, *sheet.key)
    return solution_page(sheet.title, variant, sheet.assignment.outline.notation)
