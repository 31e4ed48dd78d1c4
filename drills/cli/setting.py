"""The instructor's commands: generate, grade and example."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import drills
from drills.cli.banking import complete_what
from drills.cli.output import progress_bar, say, warn
from drills.errors import counted

if TYPE_CHECKING:
    from drills.api.grading import Graded

SHOWN = 10  # items to review; the report lists them all
_PLACES = {
    "html": "students/, to hand out; instructor/solutions/",
    "pdf": "students/, or instructor/print.pdf for all; instructor/key.pdf",
    "moodle": "instructor/moodle.xml",
    "canvas": "instructor/canvas.zip",
    "practice": "practice/index.html",
}


def generate(
    what: Annotated[
        list[str],
        Argument(help="Problems, topics, plans or TOML files.", autocompletion=complete_what),
    ],
    out: Annotated[Path, Option(help="The set's folder.", metavar="DIR")],
    roster: Annotated[
        Path | None, Option(help="A class list, or an LMS's export.", metavar="FILE")
    ] = None,
    variants: Annotated[
        int | None, Option(help="So many unnamed variants, in place of a roster.", metavar="N")
    ] = None,
    seed: Annotated[
        int | None, Option(help="By default random, and kept in instructor/set.json.", metavar="S")
    ] = None,
    formats: Annotated[
        list[str] | None,
        Option(
            "--format", help="html, pdf, moodle, canvas, practice; with commas.", metavar="LIST"
        ),
    ] = None,
    workers: Annotated[
        int | None, Option(help="Cores to use; by default, all.", min=1, max=64, metavar="N")
    ] = None,
) -> None:
    """Write a sheet and a worked solution for each student.

    Run it again on the same folder to add late students or formats.

    \b
    Examples:
      drills generate regression-by-hand --roster roster.csv --out hw1
      drills generate exam --variants 4 --format pdf --out exam
    """
    with progress_bar() as progress:
        made = drills.generate(
            what,
            out,
            roster=roster,
            variants=variants,
            seed=seed,
            formats=formats or (),
            workers=workers,
            progress=progress,
        )
    for note in made.notes:
        warn(note)
    new = f" ({len(made.added):,} new)" * (len(made.added) < len(made.students))
    say(f"{out} holds {counted(len(made.students), 'variant')}{new}.")
    for name in made.formats:
        say(f"  {name:9}{_PLACES[name]}")
    say(f"Keep instructor/ to yourself. To mark: drills grade {out} {out / 'answers.csv'}")


def grade(
    folder: Annotated[Path, Argument(help="The set.", metavar="DIR")],
    answers: Annotated[
        list[Path], Argument(help="Spreadsheets, exports or folders, the oldest first.")
    ],
    out: Annotated[
        Path | None, Option(help="By default, marked/ in the set.", metavar="DIR2")
    ] = None,
    feedback: Annotated[bool, Option(help="Write the feedback pages and the report.")] = True,
    gradebook: Annotated[
        Path | None,
        Option(help="Your LMS's gradebook export, to make its import file.", metavar="FILE"),
    ] = None,
    column: Annotated[
        str | None, Option(help="The gradebook column to fill.", metavar="TITLE")
    ] = None,
) -> None:
    """Mark answers, with follow-through and named slips.

    Your own marks go in instructor/overrides.csv.

    \b
    Examples:
      drills grade hw1 hw1/answers.csv
      drills grade hw1 hw1/answers.csv late.csv
      drills grade hw1 responses.xlsx --gradebook export.csv --column "Homework 1"
    """
    with progress_bar() as progress:
        graded = drills.grade(
            folder,
            answers,
            out=out,
            feedback=feedback,
            gradebook=gradebook,
            column=column,
            progress=progress,
        )
    _summarise(graded, feedback=feedback)


def _summarise(graded: "Graded", *, feedback: bool) -> None:
    scores = list(graded.scores.values())
    mean = (
        f", with a mean of {sum(scores) / len(scores):.1f} out of {graded.out_of:g}"
        if scores
        else ""
    )
    say(f"Graded {counted(len(scores), 'student')}{mean}.")
    if graded.missing:
        say(
            f"No submission from {len(graded.missing):,}: "
            f"{', '.join(graded.missing[:5])}{', …' * (len(graded.missing) > 5)}"
        )
    for slip in graded.slips[:3]:
        say(f"  {slip.students:,} × {slip.title}")
    listed = graded.review[: SHOWN if feedback else None]  # without a report, this is the only list
    if listed:
        warn(f"{len(graded.review):,} to review{', all in the report' * feedback}:")
    for notice in listed:
        warn(f"  {notice.source}{f' ({notice.student})' * bool(notice.student)}: {notice.message}")
    for note in graded.notes:
        warn(note)
    say(f"Grades: {graded.folder / 'grades.csv'}")
    if feedback:
        say(f"Report: {graded.folder / 'report.html'}")


def example(
    out: Annotated[Path, Option(help="Where to write it.", metavar="DIR")] = Path("example-class"),
) -> None:
    """Generate and grade a small simulated class.

    \b
    Example:
      drills example --out demo
    """
    from drills.api.example import example_class

    graded, student = example_class(out)
    _summarise(graded, feedback=True)
    say("The class and its answers are simulated. Open these too:")
    for label, folder in (
        ("A sheet", "students"),
        ("Its solution", "instructor/solutions"),
        ("Its feedback", "marked/feedback"),
    ):
        say(f"  {label:14}{out / folder / student}.html")
