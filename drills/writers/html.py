"""Each student's sheet and worked solution as a web page, and one handout for the class."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from drills import limits
from drills.answers import page_rules
from drills.documents import Sheet, by_variant, sheets, solutions
from drills.documents.hand_in import hand_in_name, hand_in_text
from drills.parallel import in_chunks
from drills.problem_set import Variant
from drills.writers import Files, Job, handout
from drills.writers.markup import template

LARGE_HANDOUT = 20_000_000  # bytes: many an LMS takes no more, and a phone is slow to load it


class Pages(NamedTuple):
    """Of some students."""

    files: list[tuple[str, bytes]]
    locked: list[handout.LockedSheet]


def files(job: Job) -> Files:
    variants, locked = job.problem_set.variants, []
    for pages in in_chunks(
        _Writer(job).pages,
        variants,
        job.workers,
        weight=len(variants[0].exercises),
        size=(100, 250),
    ):
        yield from (file for file in pages.files if not job.exists(file[0]))
        job.advance(len(pages.files) // 2)
        locked += pages.locked
    if locked:
        yield job.handout, _handout(job, locked)
    else:
        job.warn(
            f"{job.handout} was not written: it holds at most {limits.HANDOUT_STUDENTS:,} "
            "students. Make a set for each section, or hand out the single sheets."
        )


class _Writer:
    def __init__(self, job: Job) -> None:
        self.job, self.problem_set = job, job.problem_set
        self.lacking = {variant.code for variant in job.lacking("html")}
        self.has_handout = len(job.problem_set.variants) <= limits.HANDOUT_STUDENTS
        self.title, self.anonymous = _title(job), job.problem_set.anonymous
        self.frame = template("sheet")(title=self.title, rules=page_rules()).split("<main></main>")

    def pages(self, variants: Sequence[Variant]) -> Pages:
        """Everyone's sheet goes in the handout, but only new students get files of their own."""
        notation, pages = self.problem_set.notation, Pages([], [])
        new = [variant for variant in variants if variant.code in self.lacking]
        worked = by_variant(new, notation, solutions)
        for variant, (shown,) in by_variant(variants, notation, sheets):
            body = self._body(variant, shown)
            if self.has_handout:
                pages.locked.append(handout.locked_sheet(body))
            if variant.code in self.lacking:
                _, (steps,) = next(worked)
                solution = template("solution")(solutions=steps, **self._about(variant, shown))
                texts = f"<main>{body}</main>".join(self.frame).encode(), solution.encode()
                pages.files.extend(zip(self.job.paths(variant, "html"), texts, strict=True))
        return pages

    def _body(self, variant: Variant, shown: list[Sheet]) -> str:
        return template("sheet-body")(
            instructions=self.problem_set.instructions,
            hand_in=hand_in_text(self.problem_set, variant, {}),
            file_name=hand_in_name(self.problem_set, variant),
            work=f"drills {self.problem_set.id} {variant.code}",
            **self._about(variant, shown),
        )

    def _about(self, variant: Variant, shown: list[Sheet]) -> dict[str, object]:
        return {
            "title": self.title,
            "anonymous": self.anonymous,
            "variant": variant,
            "sheets": shown,
        }


def _title(job: Job) -> str:
    return job.problem_set.title + (" (second attempt)" if job.attempt > 1 else "")


def _handout(job: Job, locked: list[handout.LockedSheet]) -> str:
    salt = handout.salt_of(job.problem_set, locked)
    page = template("handout")(
        title=_title(job),
        rules=page_rules(),
        id_name=_id_name(job),
        lock={"salt": salt, "rounds": handout.ROUNDS, "tag": handout.TAG_BYTES},
        entries=Markup("\n".join(handout.entries(job.problem_set, locked, salt))),
    )
    if len(page) > LARGE_HANDOUT:
        job.warn(
            f"{job.handout} is {len(page) / 1e6:.0f} MB, which is slow on a phone and may be more "
            "than your LMS takes. A set for each section makes smaller files."
        )
    return page


def _id_name(job: Job) -> str:
    """What the roster's ids are, in the words with which to ask for one."""
    people = [variant.person for variant in job.problem_set.variants]
    if job.problem_set.anonymous:
        return "variant code"
    if all("@" in person.id for person in people):
        return "email address"
    return "full name" if all(person.id == person.name for person in people) else "student id"


def solution_page(title: str, variant: Variant, notation: tuple[str, ...]) -> str:
    """One student's, made when it is asked for."""
    shown, worked = sheets(variant.exercises, notation), solutions(variant.exercises, notation)
    return template("solution")(
        title=title, anonymous=False, variant=variant, sheets=shown, solutions=worked
    )
