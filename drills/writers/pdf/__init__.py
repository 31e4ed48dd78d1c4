"""Sheets and solutions as PDF, with one file to print and a key for marking on paper."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from drills.documents import by_variant, sheets, solutions
from drills.documents.exam_aids import Needs, needs
from drills.errors import DrillsError
from drills.exercise import Exercise
from drills.marking.lookup import lookups
from drills.plots.typst_runtime import in_order
from drills.problem_set import Variant
from drills.writers import Files, Job, for_attempt
from drills.writers.pdf import pages
from drills.writers.pdf.compiler import Binder, Compiler, Order
from drills.writers.pdf.exam import Front, front_of
from drills.writers.pdf.fonts import Heading, page_headings
from drills.writers.pdf.fonts import one_line as one_line
from drills.writers.pdf.key import Section

# What one print.pdf or key.pdf holds at most: typst needs a whole file in memory.
VOLUME_STUDENTS, VOLUME_EXERCISES = 500, 6000
AT_ONCE = 100  # students: the workers start early, and few tables of slips are held


def files(job: Job) -> Files:
    variants = job.problem_set.variants
    headings = page_headings(job.problem_set, job.warn)
    size = min(VOLUME_STUDENTS, VOLUME_EXERCISES // len(variants[0].exercises))
    for number, start in enumerate(range(0, len(variants), size), 1):
        with _temporary_folder() as folder:
            yield from _volume(job, variants[start : start + size], headings, number, Path(folder))


def _temporary_folder() -> TemporaryDirectory[str]:
    try:
        return TemporaryDirectory(prefix="drills-", ignore_cleanup_errors=True)
    except OSError as error:
        raise DrillsError(f"Cannot make a temporary folder: {error.strerror}.") from error


def _volume(
    job: Job,
    variants: Sequence[Variant],
    headings: dict[str, Heading],
    number: int,
    folder: Path,
) -> Files:
    suffix = f"-{number}" if number > 1 else ""
    print_path, key_path = (
        for_attempt(f"instructor/{name}{suffix}.pdf", job.attempt) for name in ("print", "key")
    )
    lacking = {path for each in variants for path in job.paths(each, "pdf") if not job.exists(path)}
    if not lacking and job.exists(print_path) and job.exists(key_path):
        job.advance(len(variants))
        return
    front, compiler = front_of(job), Compiler(folder)
    to_print = Binder(folder / "print", front.title, duplex=True, numbered=bool(front.time))
    to_mark = Binder(folder / "key", f"{front.title}: key", duplex=False)
    orders = _orders(job, front, variants, headings, lacking, key_path)
    held: list[tuple[str, bytes]] = []
    filled = in_order((partial(compiler.fill, each) for each in orders), job.workers)
    for path, content in chain.from_iterable(filled):
        if path == key_path:
            to_mark.add(content)
        elif path.startswith("students/"):
            to_print.add(content)
            job.advance(1)
        if path in lacking:
            yield from held
            held = [(path, content)]
    yield print_path, to_print.bound()
    yield key_path, to_mark.bound()
    yield from held  # last, so that a run cut short is never taken for a finished volume


def _no_needs(exercises: Sequence[Exercise], notation: tuple[str, ...]) -> list[Needs]:
    return [Needs((), frozenset())] * len(exercises)


def _orders(
    job: Job,
    front: Front,
    variants: Sequence[Variant],
    headings: dict[str, Heading],
    lacking: set[str],
    key_path: str,
) -> Iterator[list[Order]]:
    """What to typeset: each missing solution; every sheet, for the file to print; and the key."""
    problem_set, title = job.problem_set, front.title
    section = Section(title, {}, front.is_compact)
    makers = sheets, solutions, lookups, needs if front.has_aids else _no_needs
    documents = (
        by_variant(variants[at : at + AT_ONCE], problem_set.notation, *makers)
        for at in range(0, len(variants), AT_ONCE)
    )
    for variant, (shown, worked, boxes, needed) in chain.from_iterable(documents):
        who = headings[variant.code]
        sheet, solution = job.paths(variant, "pdf")
        made = {solution: pages.solution(front, who, shown, worked)} if solution in lacking else {}
        made[sheet] = pages.sheet(front, who, shown, worked, needed)
        yield [Order(path, "pages.typ", data, who.system) for path, data in made.items()]
        section.add(who, shown, boxes)
        if section.full or variant is variants[-1]:
            yield [Order(key_path, "key.typ", section.data(), section.system)]
            section = Section(title, section.numbers, front.is_compact)
