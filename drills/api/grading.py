"""Answers in; grades, feedback and a report out."""

from dataclasses import dataclass
from pathlib import Path

from drills import files
from drills.api.progress import Progress, silent
from drills.errors import DrillsError
from drills.intake import Notice, read_answers
from drills.sets import analysis, store
from drills.sets.grading import Script, out_of, overridden, scripts_of
from drills.sets.overrides import OVERRIDES_FILE, read_overrides
from drills.writers import results
from drills.writers.gradebook import gradebook as gradebook_file


@dataclass(frozen=True)
class Graded:
    folder: Path
    scores: dict[str, float]  # by student id, for those who have one
    out_of: float
    missing: tuple[str, ...]  # students with no submission
    review: tuple[Notice, ...]  # rows and answers that could not be read
    slips: tuple[analysis.CommonSlip, ...]  # the commonest first
    scripts: tuple[Script, ...]  # every mark
    notes: tuple[str, ...] = ()


def grade(
    folder: str | Path,
    answers: str | Path,
    *,
    out: str | Path | None = None,
    feedback: bool = True,
    gradebook: str | Path | None = None,
    column: str | None = None,
    progress: Progress = silent,
) -> Graded:
    """Mark a file or folder of answers against a set, into `out` (by default, marked/ in the set).

    `gradebook` is an LMS's gradebook export, from which a file to import is made, for `column`.
    """
    folder = Path(folder)
    target = folder / "marked" if out is None else Path(out)
    _check_target(folder, target, Path(answers))
    if column and not gradebook:
        raise DrillsError("A gradebook column needs the gradebook export too.")
    problem_set = store.load(folder)
    read = read_answers(Path(answers), problem_set)
    scripts = scripts_of(problem_set, read.submissions)
    if (folder / OVERRIDES_FILE).exists():
        people = [script.person for script in scripts]
        scripts = overridden(
            scripts,
            read_overrides(folder / OVERRIDES_FILE, people, problem_set.variants[0].exercises),
        )
    scored = [script for script in scripts if script.scored]
    if not scored and (target / "grades.csv").exists():
        raise DrillsError(f"{answers} has no answers in it, so the grades in {target} were kept.")
    scores, total = (
        [(each.person, float(each.score)) for each in scored],
        float(out_of(problem_set)),
    )
    review = (*read.review, *analysis.to_review(scripts))
    slips = analysis.common_slips(scored, problem_set.notation)
    # Whatever can be refused is made before the first file is replaced.
    book = (
        gradebook_file(Path(gradebook), scores, total, column, problem_set.title)
        if gradebook
        else None
    )
    written = dict(results.spreadsheets(problem_set, scripts)) | (
        {book.filename: book.content} if book else {}
    )
    files.write_together({target / name: content for name, content in written.items()})
    _remove_outdated(target, [each for each in scripts if not (feedback and each.scored)])
    if feedback:
        advance = progress("Writing feedback", len(scored))
        for name, content in results.feedback_pages(problem_set, scored):
            files.write(target / name, content)
            advance(1)
        files.write(target / "report.html", results.report(problem_set, scripts, slips, review))
    return Graded(
        target,
        {person.id: score for person, score in scores},
        total,
        tuple(script.person.id for script in scripts if not script.submitted),
        review,
        tuple(slips),
        tuple(scripts),
        (f"Import {target / book.filename} into {book.system}.", *book.notes) if book else (),
    )


def _check_target(folder: Path, target: Path, answers: Path) -> None:
    if target.resolve().is_relative_to((folder / "students").resolve()):
        raise DrillsError(
            "students/ is for handing out, and marks hold answers. Use another --out folder."
        )
    if answers.resolve() in [(target / name).resolve() for name in ("grades.csv", "marks.csv")]:
        raise DrillsError(
            f"Grading would write over {answers}. Copy it, or use another --out folder."
        )


def _remove_outdated(target: Path, without_feedback: list[Script]) -> None:
    """An earlier grading's pages, which would contradict these grades."""
    if (target / "feedback").is_dir():
        for name in ("report.html", *map(results.feedback_path, without_feedback)):
            (target / name).unlink(missing_ok=True)
