"""One exercise as a run of blocks, for an author to read."""

from drills.documents.blocks import Block, Paragraph, Working
from drills.documents.sheets import sheets
from drills.documents.solutions import solutions
from drills.exercise import Exercise
from drills.formulas.styled_text import in_plain_text


def preview(exercise: Exercise, notation: tuple[str, ...], *, worked: bool) -> list[Block]:
    exercise = in_plain_text(exercise)
    sheet, solution = sheets([exercise], notation)[0], solutions([exercise], notation)[0]
    blocks: list[Block] = [*sheet.text, *(solution.beside(sheet) if worked else sheet.exhibits)]
    for question, own in zip(sheet.questions, solution.parts, strict=True):
        blocks.append(
            Paragraph(
                f"({question.letter}) {question.part.text} {question.instruction} "
                f"[{question.points}]"
            )
        )
        if question.template:
            blocks.append(Paragraph(question.template))
        blocks += [Paragraph(f"{letter}. {text}") for letter, text in question.options]
        if worked:
            blocks += [
                *[Working(own.steps)] * bool(own.steps),
                *map(Paragraph, filter(None, [f"Answer: {own.answer}", own.explanation])),
            ]
    return blocks
