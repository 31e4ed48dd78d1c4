"""Moodle XML: a category for each problem, and in it a cloze question for each variant."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil, lcm
from xml.etree.ElementTree import Element

from markupsafe import escape

from drills.documents import Question, Sheet
from drills.marking.feedback import exactly
from drills.marking.lookup import Lookup
from drills.rounding import fixed, trimmed
from drills.writers import FORMATS, Files, Job
from drills.writers.lms import (
    DECLARATION,
    Pool,
    add,
    advance,
    for_boxes,
    inert,
    serialized,
    without_symbols,
)

MOST_VARIANTS = 1000  # of a problem; Moodle draws at random, so students may share one
MOST_WEIGHT = 10_000  # of a question's gaps together; Moodle's column for it has five digits
LARGE_FILE = 20_000_000  # bytes
ADVICE = "Type one plain number in each box, such as -1.25."
FOR_THE_MARKER = (
    "<p>The rubric, and a model answer with this student's numbers, are in the general feedback "
    "of the question before. Or download the responses, and mark them with drills grade.</p>"
)


def files(job: Job) -> Files:
    problem_set = job.problem_set
    first = problem_set.variants[0]
    # The code keeps two sets of the same title from mixing in one pool.
    folder = f"$course$/top/{_path_name('drills:', problem_set.title, first.code)}"
    pieces = [DECLARATION + b"<quiz>"]
    for problem, model in enumerate(first.exercises):
        pool = Pool(job, problem, MOST_VARIANTS, "@@PLUGINFILE@@", solution_plots=True)
        category = _category(folder, f"{pool.number}.", model.title, pool.points)
        pieces += map(serialized, [category, *_questions(pool, _weights(pool, job))])
        for question in pool.essays:
            number, points = f"{pool.number}{question.letter}.", question.part.points
            category = _category(folder, number, model.title, points)
            pieces += map(serialized, [category, _essay(pool, question)])
        advance(job, problem)
    content = b"\n".join([*pieces, b"</quiz>\n"])
    if len(problem_set.variants) > MOST_VARIANTS:
        job.warn(f"moodle.xml holds the first {MOST_VARIANTS:,} variants of each problem.")
    if len(content) > LARGE_FILE:
        job.warn(
            f"moodle.xml is {len(content) / 1e6:.0f} MB. If your site refuses so large a file, "
            "make a set with fewer variants: students can share them."
        )
    yield FORMATS["moodle"].pattern, content


def _category(folder: str, number: str, title: str, points: float) -> Element:
    category = Element("question", type="category")
    name = _path_name(number, title, f"points: {trimmed(points, 2)}")
    add(category, "category/text", f"{folder}/{name}")
    return category


def _path_name(before: str, title: str, after: str) -> str:
    return f"{before} {_untagged(title[:150])} ({after})".replace("/", "//")


def _untagged(text: str) -> str:
    """Moodle strips tags from names and exports, and takes '<' for one unless a space follows."""
    return re.sub("<(?! )", "< ", text)


def _weights(pool: Pool, job: Job) -> list[int]:
    """Whole numbers in the ratio of the gaps' points."""
    points = pool.gap_points
    shares = [exactly(each / max(points)) for each in points]
    scale = lcm(*(each.denominator for each in shares))
    weights = [int(each * scale) for each in shares]
    if all(weights) and sum(weights) <= MOST_WEIGHT:
        return weights
    problem = pool.model.problem
    job.warn(f"Moodle weights gaps by whole numbers, so the points of {problem} are rounded.")
    return [ceil(MOST_WEIGHT * each / sum(points)) for each in points]


def _questions(pool: Pool, weights: Sequence[int]) -> list[Element]:
    questions, fields = [], []
    for code, sheet, solution, boxes in pool:
        question = Element("question", type="essay" if pool.is_essay else "cloze")
        add(question, "name/text", f"{pool.model.problem} {code}")
        gaps = [
            f"{{{weight}:{gap}}}" for weight, gap in zip(weights, _gaps(sheet, boxes), strict=True)
        ]
        asked = list(map(for_boxes, sheet.questions))
        for name, html, exhibits in (
            ("questiontext", pool.question(code, sheet, gaps, ADVICE, asked), sheet.exhibits),
            ("generalfeedback", pool.solution(sheet, solution), solution.exhibits),
        ):
            field = add(question, name, format="html")
            add(field, "text", html)
            fields.append((field, exhibits))
        add(question, "idnumber", code)
        if pool.is_essay:
            _as_essay(question, pool.points, pool.solution(sheet, replace(solution, exhibits=())))
        questions.append(question)
    for field, exhibits in fields:  # each carries the files of its own figures and data
        for name, content in pool.files(exhibits).items():
            add(field, "file", b64encode(content).decode(), name=name, path="/", encoding="base64")
    return questions


def _essay(pool: Pool, asked: Question) -> Element:
    question = Element("question", type="essay")
    add(question, "name/text", f"{pool.model.problem} {asked.part.id}")
    add(add(question, "questiontext", format="html"), "text", pool.essay(asked))
    _as_essay(question, asked.part.points, FOR_THE_MARKER)
    return question


def _as_essay(question: Element, points: float, for_the_marker: str) -> None:
    for name, value in {
        "defaultgrade": trimmed(points, 4),
        "responseformat": "plain",
        "responserequired": "1",
        "responsefieldlines": "10",
        "attachments": "0",
    }.items():
        add(question, name, value)
    add(add(question, "graderinfo", format="html"), "text", for_the_marker)


def _gaps(sheet: Sheet, boxes: dict[str, list[Lookup]]) -> Iterator[str]:
    for question in sheet.questions:
        for piece in question.pieces:
            if piece.options:
                yield _words(piece) if question.gaps else _choices(piece)
            yield from map(_numerical, boxes.get(piece.part.id, ()))


def _words(gap: Question) -> str:
    """A drop-down, which shows no markup. The export gives the word that was chosen."""
    answers = (
        f"{'=' if option.correct else '%0%'}{_in_gap(escape(_exportable(option.text)))}"
        f"#{_quoted(option.why)}"
        for option in gap.part.options
    )
    return f"MULTICHOICE:{'~'.join(answers)}"


def _numerical(box: Lookup) -> str:
    """The first match wins, and Moodle shows the first of all as the right answer."""

    def span(low: float, high: float) -> str:
        return f"{(low + high) / 2:z.14g}:{(high - low) / 2:.10g}"

    answers = [
        f"={fixed(box.key, box.decimals)}:0",
        *(f"={span(*each)}" for each in box.accepted),
        *(f"%0%{span(*box.widened(it.low, it.high))}#{_quoted(it.feedback)}" for it in box.slips),
    ]
    return f"NUMERICAL:{'~'.join(answers)}"


def _choices(question: Question) -> str:
    """Wrong ticks together cancel the right ones, as in the grader."""
    options, several = question.part.options, question.kind.several
    loss = ceil(1e7 / sum(not each.correct for each in options)) / 1e5
    wrong = f"%-{trimmed(loss)}%" if several else "%0%"
    answers = (
        f"{'=' if option.correct else wrong}({letter}) {_quoted(_exportable(text))}"
        f"#{_quoted(option.why)}"
        for (letter, text), option in zip(question.options, options, strict=True)
    )
    return f"{'MULTIRESPONSE' if several else 'MULTICHOICE_V'}:{'~'.join(answers)}"


def _exportable(text: str) -> str:
    """The response export repeats an option, which must not read as the start of another entry."""
    return re.sub(r";(?=\s+(\([A-Z]\)|part\s+\d))", ";\N{WORD JOINER}", _untagged(text))


@lru_cache(maxsize=4096)  # many slips get the same words in every variant
def _quoted(text: str) -> str:
    return _in_gap(inert(str(without_symbols(text))))


def _in_gap(html: str) -> str:
    """Moodle decodes the entities within a gap once."""
    html = str(html).replace("~", "&#126;").replace("&", "&amp;")
    return html.replace("}", r"\}").replace("#", r"\#")
