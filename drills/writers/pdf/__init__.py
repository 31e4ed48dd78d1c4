"""Sheets and solutions as PDF, with one file to print and a key for marking on paper."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import typst

from drills.documents import by_variant, sheets, solutions
from drills.errors import DrillsError
from drills.exercise import Variant
from drills.marking.boxes import boxes_of
from drills.plots import press
from drills.writers import Files, Job, paths_of
from drills.writers.pdf import key, pages
from drills.writers.pdf.binding import Binder
from drills.writers.pdf.lettering import Lettering, lettering

VOLUME = 2000  # exercises in one print.pdf or key.pdf
KEY_SECTION = 200  # parts laid out at once: typst's memory grows with a document's length
HERE = Path(__file__).parent

Piece = tuple[str, bytes]  # a path in the set's folder, and a PDF or a section of one


def files(job: Job) -> Files:
    variants = job.problem_set.variants
    letterings = lettering(job.problem_set, job.warn)
    size = max(VOLUME // len(variants[0].exercises), 1)
    for number, start in enumerate(range(0, len(variants), size), 1):
        yield from _volume(job, variants[start : start + size], letterings, number)


def _volume(
    job: Job, variants: Sequence[Variant], letterings: dict[str, Lettering], number: int
) -> Files:
    suffix = f"-{number}" if number > 1 else ""
    print_path, key_path = f"instructor/print{suffix}.pdf", f"instructor/key{suffix}.pdf"
    own = [paths_of(variant, "pdf") for variant in variants]
    lacking = {path for paths in own for path in paths if not job.exists(path)}
    if not lacking and job.exists(print_path) and job.exists(key_path):
        job.advance(len(variants))
        return
    sheet_paths = {sheet for sheet, _ in own}
    held: list[Piece] = []
    with Binder(duplex=True) as to_print, Binder(duplex=False) as to_mark:
        tasks = _tasks(job, variants, letterings, lacking, key_path)
        for path, content in press.in_order(tasks, job.workers):
            if path == key_path:
                to_mark.add(content)
            elif path in sheet_paths:
                to_print.add(content)
                job.advance(1)
            if path in lacking:
                yield from held
                held = [(path, content)]
        title = job.problem_set.title
        binding = [partial(to_print.bound, title), partial(to_mark.bound, f"{title}: key")]
        yield from zip((print_path, key_path), press.in_order(binding, job.workers), strict=True)
    yield from held  # last, so that a run cut short is never taken for a finished volume


def _tasks(
    job: Job,
    variants: Sequence[Variant],
    letterings: dict[str, Lettering],
    lacking: set[str],
    key_path: str,
) -> Iterator[Callable[[], Piece]]:
    """Every sheet, since the file to print needs it; each missing solution; and the key."""
    title, notation = job.problem_set.title, job.problem_set.notation
    entries: list[object] = []
    system, parts = False, 0
    for variant, (shown, worked, boxes) in by_variant(
        variants, notation, sheets, solutions, boxes_of
    ):
        who = letterings[variant.code]
        sheet, solution = paths_of(variant, "pdf")
        if solution in lacking:
            data = pages.solution(title, who, shown, worked)
            yield partial(_piece, solution, "pages.typ", data, who.system)
        yield partial(
            _piece, sheet, "pages.typ", pages.sheet(title, who, shown, worked), who.system
        )
        entries.append(key.entry(who, shown, boxes))
        system, parts = system or who.system, parts + sum(len(each.questions) for each in shown)
        if parts >= KEY_SECTION or variant is variants[-1]:
            yield partial(_piece, key_path, "key.typ", key.section(title, entries), system)
            entries, system, parts = [], False, 0


def _piece(path: str, template: str, data: object, system: bool) -> Piece:
    try:
        return path, press.pdf(HERE / template, data, system)
    except typst.TypstError as error:
        raise DrillsError(f"Cannot typeset {path}: {error.message}.") from error
