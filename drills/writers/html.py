"""Each student's sheet and worked solution as a web page."""

from drills.documents import by_variant, sheets, solutions
from drills.writers import Files, Job, paths_of
from drills.writers.markup import template


def files(job: Job) -> Files:
    problem_set = job.problem_set
    for variant, (shown, worked) in by_variant(
        job.lacking("html"), problem_set.notation, sheets, solutions
    ):
        about = {
            "title": problem_set.title,
            "variant": variant,
            "anonymous": problem_set.anonymous,
            "sheets": shown,
        }
        sheet, solution = paths_of(variant, "html")
        yield solution, template("solution")(solutions=worked, **about)
        yield sheet, template("sheet")(**about)
        job.advance(1)
