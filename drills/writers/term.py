"""A term's files: the table of scores, each student's summary, and the report."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from drills.errors import DrillsError
from drills.files import csv_text, file_stem
from drills.rounding import trimmed
from drills.sets import record, term_analysis
from drills.sets.term import Result, Term
from drills.sets.term_analysis import Behind, Topic
from drills.writers import Files
from drills.writers.markup import template
from drills.writers.results import feedback_path

_SUMMARY_COLUMNS = ("student", "name", "email", "total", "out_of", "percent")
# What shows a file to be one of ours, in any separator that a spreadsheet has saved it with.
_SIGNS = {
    "class.csv": r"\Astudent[,;]name[,;].*[,;]total\s*$",
    "class-summary.csv": r"\A" + "[,;]".join(_SUMMARY_COLUMNS),
    "class.html": r": the term so far</title>",
}


def check_place(folder: Path) -> None:
    """A roster is often called class.csv too."""
    for name, sign in _SIGNS.items():
        if (path := folder / name).exists():
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            if not re.search(sign, text, re.MULTILINE):
                raise DrillsError(
                    f"{path} was not written by `drills class`, which would write over it. "
                    "Rename or move it."
                )


def files(term: Term, behind: Sequence[Behind]) -> Files:
    yield "class.csv", scores(term)
    yield "class-summary.csv", csv_text(_summary(term, term_analysis.topics(term)))
    yield "class.html", report(term, behind, _link)


def report(term: Term, behind: Sequence[Behind], link: Callable[..., str]) -> str:
    """`link` is as `_link`."""
    return template("class")(
        title=term.title,
        term=term,
        behind=behind,
        topics=term_analysis.topics(term),
        slips=term_analysis.persistent_slips(term),
        slip_titles=term_analysis.slip_titles(term),
        medians=term_analysis.medians(term),
        low=term_analysis.LOW,
        drop=term_analysis.DROP,
        anchor=file_stem,
        link=link,
    )


def scores(term: Term) -> str:
    return csv_text(_scores(term))


def _cell(value: float | None, decimals: int = 4) -> str:
    return "" if value is None else trimmed(value, decimals)


def _scores(term: Term) -> Iterator[Sequence[str]]:
    names = [each.name for each in term.sets]
    headings = [f"{it} (set)" if it.lower() in ("student", "name", "total") else it for it in names]
    yield "student", "name", *headings, "total"
    for student in term.students:
        own = (student.scores.get(name) for name in names)
        yield student.person.id, student.person.name, *map(_cell, (*own, student.total))


def _summary(term: Term, topics: Sequence[Topic]) -> Iterator[Sequence[str]]:
    yield *_SUMMARY_COLUMNS, *(topic.id for topic in topics)
    for student in term.students:
        person, total = student.person, student.total
        totals = ["", "", ""]
        if total is not None:
            totals = [_cell(total), _cell(student.out_of), _cell(student.percent, 2)]
        shares = (student.mastery.get(topic.id) for topic in topics)
        mastery = ("" if share is None else _cell(100 * share, 1) for share in shares)
        yield person.id, person.name, person.email, *totals, *mastery


def _link(folder: Path, result: Result | None = None) -> str:
    """To a set's report, or to a student's feedback in it. Empty if there is no such page."""
    page = feedback_path(result.entry.person) if result else "report.html"
    within = f"{record.MARKED}/{page}"
    return quote(f"{folder.name}/{within}") if (folder / within).exists() else ""
