"""A Canvas quiz in QTI 1.2: a pick-one group for each problem, a multi-blank question a variant.

No other question type keeps several numbers on one data set. Canvas matches its blanks as text, so
every accepted value is listed.
"""

import hashlib
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from math import isclose
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from drills.answers.written import in_a_quiz
from drills.documents import Block, Code, Paragraph, Question, Sheet, Solution
from drills.errors import DrillsError, listed
from drills.formulas.wording import SMALLEST_P
from drills.marking.lookup import Lookup
from drills.problem_set import ProblemSet
from drills.rounding import fixed, rounded, signed, trimmed
from drills.writers import FORMATS, Files, Job
from drills.writers.lms import (
    DECLARATION,
    Pool,
    add,
    advance,
    for_boxes,
    points_of,
    serialized,
)

MOST_QUESTIONS = 100  # above this Canvas turns off the statistics page, which has the responses
MOST_TEXT = 16_384 - 1000  # characters, less room for Canvas's own links to the images
MOST_FEEDBACK = 5120 - 120
WIDE = 250  # values in a blank; a wider range is asked to fewer decimals
MOST_VALUES = 5000  # of whole numbers
ADVICE = "Round exactly as each part asks, and type one plain number in each box, such as -1.25."

# Caveats for the instructor
AS_TEXT = (
    "Canvas matches answers as text, so it may refuse a right one that is not typed as asked. "
    "`drills grade` on its Student Analysis credits those, and follow-through."
)
EQUAL_WEIGHTS = (
    "Canvas weights every blank alike, unlike the points of {}. `drills grade` keeps them."
)
FEWER_DECIMALS = "Where the honest range is too wide to list, Canvas asks for fewer decimals: {}."
SHORTENED = "The worked solution of {} is shortened to fit Canvas's feedback."


def files(job: Job) -> Files:
    problem_set = job.problem_set
    models, ident = problem_set.variants[0].exercises, _ident(problem_set)
    essays = sum(len(in_a_quiz(model)[1]) for model in models)
    size = max((MOST_QUESTIONS - essays) // len(models), 1)
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    quiz = add(root, "assessment", ident=ident, title=problem_set.title[:250])
    groups = add(quiz, "section", ident="root_section")
    images: dict[str, bytes] = {}
    caveats: dict[str, dict[str, None]] = {}  # what each applies to, in order
    for problem in range(len(models)):
        # Images become course files, which students can browse, so none may show a solution.
        pool = Pool(job, problem, size, f"%24IMS-CC-FILEBASE%24/{ident}", solution_plots=False)
        for caveat, where in _group(groups, pool, f"{ident}_{pool.number}"):
            caveats.setdefault(caveat, {})[where] = None
        for question in pool.essays:
            name = f"{pool.number}{question.letter}"
            item = add(groups, "item", ident=f"{ident}_{name}", title=f"{name}. Written answer")
            _item(item, trimmed(question.part.points, 4), pool.essay(question), {}, "")
        drawn = pool.files([each for sheet in pool.sheets for each in sheet.exhibits])
        images |= {f"{ident}/{name}": content for name, content in drawn.items()}
        advance(job, problem)
    documents = {
        "imsmanifest.xml": _manifest(ident, list(images)),
        f"{ident}/{ident}.xml": root,
        f"{ident}/assessment_meta.xml": _settings(problem_set, ident),
    }
    contents = {path: DECLARATION + serialized(each) for path, each in documents.items()}
    if len(problem_set.variants) > size or len(models) > MOST_QUESTIONS:
        job.warn(
            f"Canvas turns off a quiz's statistics above {MOST_QUESTIONS} questions, so canvas.zip "
            f"has {size} variant{'s' * (size > 1)} of each problem, which students will share."
        )
    for caveat, places in caveats.items():
        job.warn(caveat.format(listed(places)))
    job.warn(AS_TEXT)
    yield FORMATS["canvas"].pattern, _zipped(contents | images)


def _ident(problem_set: ProblemSet) -> str:
    """Another set's must differ, or importing it would overwrite this one's questions."""
    first = problem_set.variants[0]
    about = repr((problem_set.seed, problem_set.title, first.code, first.exercises))
    return f"drills{hashlib.sha256(about.encode()).hexdigest()[:20]}"


def _group(parent: Element, pool: Pool, ident: str) -> Iterator[tuple[str, str]]:
    """Add a problem's questions. Yields each caveat, and the problem or part it applies to."""
    problem, points = pool.model.problem, trimmed(pool.points, 4)
    group = add(parent, "section", ident=ident, title=f"{pool.number}. {pool.model.title[:200]}")
    selection = add(group, "selection_ordering/selection")
    add(selection, "selection_number", "1")
    add(selection, "selection_extension/points_per_item", points)
    if pool.gap_points and not isclose(min(pool.gap_points), max(pool.gap_points)):
        yield EQUAL_WEIGHTS, problem
    for code, sheet, solution, boxes in pool:
        asked, accepted = [], []
        for question in sheet.questions:
            part = question.part
            fitted, spellings = _part_blanks(question, boxes, f"{problem}.{part.id}")
            if fitted.part != part:
                yield FEWER_DECIMALS, f"{problem}.{part.id}"
            asked.append(fitted)
            accepted += spellings
        blanks = {f"{code}_{pool.number}_{at}": each for at, each in enumerate(accepted, 1)}
        gaps = [f"[{name}]" for name in blanks]
        text = pool.question(code, sheet, gaps, ADVICE, asked, lists_options=True)
        if len(text) > MOST_TEXT:
            raise DrillsError(
                f"Canvas cannot take {problem}: with its tables the question has {len(text):,} "
                f"characters, and the limit is {MOST_TEXT:,}. Use fewer rows, or another format."
            )
        for cuts, feedback in enumerate(_solutions(pool, sheet, solution)):
            if len(feedback) <= MOST_FEEDBACK:
                if cuts:
                    yield SHORTENED, problem
                break
        item = add(group, "item", ident=f"{ident}_{code}", title=f"{problem} {code}")
        _item(item, points, text, blanks, feedback)


def _part_blanks(
    question: Question, boxes: Mapping[str, list[Lookup]], name: str
) -> tuple[Question, list[list[str]]]:
    """A part as Canvas can ask it, and the accepted spellings of each of its blanks."""
    part, label = question.part, f"({question.letter})"
    if part.rubric:
        return question, []
    if not part.gaps:
        return _blanks(question, boxes.get(part.id, []), name, label)
    gaps, accepted, roundings = [], [], []
    for gap, number in zip(question.gaps, question.labels, strict=True):
        fitted, spellings = gap, [_words(gap.part.answer)]
        if gap.part.key:
            fitted, spellings = _blanks(gap, boxes[gap.part.id], name, f"{label} {number}")
        if fitted.part != gap.part:
            roundings.append(fitted.instruction)
        gaps.append(fitted.part)
        accepted += spellings
    question = for_boxes(replace(question, part=replace(part, gaps=tuple(gaps))))
    how = " ".join(["Type words just as they are listed.", question.instruction, *roundings])
    return replace(question, instruction=how), accepted


def _words(right: str) -> list[str]:
    """Also as a keyboard or a phone types them."""
    keyed = right.replace("’", "'").replace("−", "-")
    return list(dict.fromkeys([right, keyed, keyed.replace("'", "’")]))


def _blanks(
    question: Question, boxes: Sequence[Lookup], name: str, label: str
) -> tuple[Question, list[list[str]]]:
    part = question.part
    if part.options:
        how = "Type the letters of all that apply, in alphabetical order."
        how = how if question.kind.several else "Type the letter of one."
        return replace(question, instruction=how), [_letters(part.answer.split(", "))]
    # Of an APA result, only the statistic takes the part's decimals.
    own = boxes[:1] if question.kind.ends_in_p else boxes
    values = max(sum(high - low for low, high in box.correct) * 10**box.decimals for box in own)
    fewer = 0
    while values > WIDE and fewer < own[0].decimals and own[0].form != "p":
        values, fewer = values / 10, fewer + 1
    if values > MOST_VALUES:
        raise DrillsError(
            f"Canvas cannot take {name}: it needs a list of every accepted answer, and the range "
            f"holds {values:,.0f}. Set a tolerance in a plan, use larger units, or another format."
        )
    question = for_boxes(question)
    if fewer:
        decimals = own[0].decimals - fewer
        question = for_boxes(replace(question, part=replace(part, decimals=decimals)))
        # drills.importers.canvas reads these words, and marks at the same precision.
        words = f"Round {label} to {decimals} decimal{'s' * (decimals != 1)}."
        rest = (
            question.instruction
            if question.kind.ends_in_p or part.percent or part.working_decimals
            else ""
        )
        question = replace(question, instruction=f"{words} {rest}".strip())
    return question, [
        _numbers(box, box.decimals - fewer * (at < len(own)), part.percent)
        for at, box in enumerate(boxes)
    ]


def _letters(right: Sequence[str]) -> list[str]:
    """Canvas ignores case."""
    if len(right) == 1:
        return [form.format(*right) for form in ("{}", "({})", "{})", "{}.")]
    orders = list(permutations(right)) if len(right) <= 3 else [tuple(right)]
    gaps = (", ", ",", " ", "; ", " and ")
    return [*(gap.join(order) for order in orders for gap in gaps), "".join(right)]


def _numbers(box: Lookup, decimals: int, percent: bool) -> list[str]:
    """The key first, also with more digits or in other styles, then the whole honest range."""
    key, scale = fixed(box.key, decimals), 10**decimals
    values = [key, *(fixed(box.key, more) for more in range(decimals + 1, box.decimals + 3))]
    # A value that rounds to an end of the range may, with fewer decimals, round beyond it.
    play = 0.4999 * 10.0**-box.decimals
    for low, high in box.correct:
        first, last = (int(rounded(end * scale, 0)) for end in (low - play, high + play))
        values += [fixed(each / scale, decimals) for each in range(first, last + 1)]
    spelt = [each for value in values for each in _spellings(value)]
    spelt += [signed(key), key.replace(".", ","), f"{float(key):,.{decimals}f}"]
    if percent:
        spelt += [f"{each}%" for each in spelt]
    if box.form == "p" and box.reach[0] < SMALLEST_P:
        spelt += [f"{less}{zero}.001" for less in ("<", "< ", "p<", "p < ") for zero in ("", "0")]
    return list(dict.fromkeys(spelt))


def _spellings(value: str) -> list[str]:
    """0.50 is also .50, 0.5 and .5."""
    forms = [value]
    while "." in value and value.endswith("0"):
        forms.append(value := value[:-1].removesuffix("."))
    return forms + [each.replace("0.", ".", 1) for each in forms if each.lstrip("-")[:2] == "0."]


def _solutions(pool: Pool, sheet: Sheet, solution: Solution) -> Iterator[str]:
    """The worked solution, ever shorter."""
    yield pool.solution(sheet, solution)
    bare = [
        replace(part, steps=tuple(replace(it, purpose="", table=None) for it in part.steps))
        for part in solution.parts
    ]
    results = [
        replace(part, steps=tuple(replace(it, note="", formula=None) for it in part.steps))
        for part in bare
    ]
    answers = [replace(part, steps=(), explanation="") for part in bare]
    if sheet.exercise.is_lab:  # its R code, and then its menus, matter more than its steps
        words = [block for block in solution.exhibits if isinstance(block, Paragraph)]
        code = next(block for block in solution.exhibits if isinstance(block, Code))
        in_r: tuple[Block, ...] = (words[0], code)
        for exhibits in (solution.exhibits, (*in_r, *words[2:]), in_r):
            yield pool.solution(sheet, Solution(tuple(answers), exhibits))
    for parts in (bare, results, answers):
        yield pool.solution(sheet, Solution(tuple(parts), ()))
    yield "<p>Ask your instructor for the worked solution.</p>"


def _item(
    item: Element, points: str, text: str, blanks: Mapping[str, list[str]], feedback: str
) -> None:
    """Without blanks, it is an essay."""
    metadata = add(item, "itemmetadata/qtimetadata")
    for label, entry in (
        ("question_type", "fill_in_multiple_blanks_question" if blanks else "essay_question"),
        ("points_possible", points),
    ):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    presentation = add(item, "presentation")
    add(presentation, "material/mattext", text, texttype="text/html")
    marking = add(item, "resprocessing")
    add(
        marking, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal"
    )
    always = add(marking, "respcondition", **{"continue": "Yes"})
    add(always, "conditionvar/other")
    add(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    if not blanks:
        response = add(presentation, "response_str", ident="response1", rcardinality="Single")
        add(response, "render_fib/response_label", ident="answer1", rshuffle="No")
    for name, spellings in blanks.items():
        response = add(presentation, "response_lid", ident=f"response_{name}")
        add(response, "material/mattext", name)
        choices = add(response, "render_choice")
        for at, spelling in enumerate(spellings):
            choice = add(choices, "response_label", ident=f"{name}_{at}")
            add(choice, "material/mattext", spelling, texttype="text/plain")
        # As in Canvas's own exports: the condition names one label, and every label is right.
        condition = add(marking, "respcondition")
        add(condition, "conditionvar/varequal", f"{name}_0", respident=f"response_{name}")
        add(condition, "setvar", fixed(100 / len(blanks), 2), varname="SCORE", action="Add")
    general = add(item, "itemfeedback", ident="general_fb")
    add(general, "flow_mat/material/mattext", feedback, texttype="text/html")


def _settings(problem_set: ProblemSet, ident: str) -> Element:
    quiz = Element("quiz", identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    points = sum(map(points_of, problem_set.variants[0].exercises))
    for name, value in {
        "title": problem_set.title[:250],
        "shuffle_answers": "false",
        "quiz_type": "assignment",
        "points_possible": trimmed(points, 4),
        "allowed_attempts": "1",
        "hide_results": "always",  # students share variants, so solutions wait for the instructor
        "available": "false",
    }.items():
        add(quiz, name, value)
    return quiz


def _manifest(ident: str, images: Sequence[str]) -> Element:
    manifest = Element(
        "manifest",
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    quiz = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    add(quiz, "file", href=f"{ident}/{ident}.xml")
    add(quiz, "dependency", identifierref=f"{ident}_meta")
    settings = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    for name, kind, path in [
        ("meta", settings, f"{ident}/assessment_meta.xml"),
        *((f"image{at}", "webcontent", path) for at, path in enumerate(images)),
    ]:
        resource = add(resources, "resource", identifier=f"{ident}_{name}", type=kind, href=path)
        add(resource, "file", href=path)
    return manifest


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    """With no date and one system's mark, so that the bytes are stable."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, content in contents.items():
            entry = ZipInfo(path)
            entry.create_system = 3
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
