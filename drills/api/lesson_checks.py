"""What `bank check` asks of a topic's lesson: it draws, it is short, and it explains its terms."""

import re
from collections.abc import Iterator

from drills.bank.teaching_order import is_later, uses_in
from drills.bank.topic_lessons import lesson_files
from drills.documents.blocks import Block, Paragraph, Working
from drills.documents.topic_lessons import TopicLesson, topic_lesson
from drills.errors import DrillsError
from drills.plots import Figure

FEWEST_WORDS, MOST_WORDS = 250, 600  # at 150 to 200 words a minute, about three minutes
MOST_DRAWS = 5  # a lesson is drawn for one reader at a time, so each is slow
_BOLD = re.compile(r"\*\*(.+?)\*\*", re.DOTALL)


def lesson_faults(topic: str, variants: int = 1, seed: int = 0) -> list[str]:
    if topic not in lesson_files():
        return [f"the topic has no lesson: write problem_bank/lessons/{topic}.toml"]
    try:
        drawn = [topic_lesson(topic, seed + draw) for draw in range(min(variants, MOST_DRAWS))]
    except DrillsError as error:
        return [str(error)]
    return list(dict.fromkeys(fault for lesson in drawn for fault in _faults(lesson)))


def _faults(lesson: TopicLesson) -> Iterator[str]:
    blocks = [block for _, own in lesson.sections for block in own]
    if not any(isinstance(block, Figure) for block in blocks):
        yield "the lesson has no plot"
    if not FEWEST_WORDS <= (count := word_count(lesson)) <= MOST_WORDS:
        yield f"the lesson has {count} words, and should have {FEWEST_WORDS} to {MOST_WORDS}"
    optional = [block for _, own in lesson.optional for block in own]
    explained = _explained_before(lesson.topic)
    for text in _texts([*blocks, *optional]):
        explained |= _explained_in(text)
        for written, term in uses_in(text):
            if term.id not in explained:
                yield f"the lesson uses '{written}' before any lesson explains it, in **bold**"


def word_count(lesson: TopicLesson) -> int:
    """Without the optional sections, the tables and the formulas."""
    blocks = [block for _, own in lesson.sections for block in own]
    return sum(len(text.split()) for text in _texts(blocks))


def _texts(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block.text
        elif isinstance(block, Working):
            yield from (f"{s.name}. {s.purpose} {s.terms} {s.note}" for s in block.steps)
        elif isinstance(block, Figure):
            yield block.caption


def _explained_in(text: str) -> set[str]:
    return {use.term.id for bold in _BOLD.findall(text) for use in uses_in(bold)}


def _explained_before(topic: str) -> set[str]:
    earlier = (path for other, path in lesson_files().items() if is_later(topic, other))
    return {id for path in earlier for id in _explained_in(path.read_text(encoding="utf-8"))}
