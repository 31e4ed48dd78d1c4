"""Runs each lab's printed R code in R, on the student's own file, and compares what R prints.

    python scripts/check_labs.py [WHAT...] [--variants N] [--seed S]

It fails unless R's output is the solution's, and R gives every number of the key. Needs Rscript.
"""

import argparse
import html
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from difflib import unified_diff
from pathlib import Path
from tempfile import TemporaryDirectory

import drills
from drills.exercise import LETTERS, Exercise
from drills.sets import store

SEPARATOR = "#=#"
_NUMBER = re.compile(r"\[1\] ([-+.\de]+)")


def check(what: Sequence[str], variants: int, seed: int) -> tuple[int, list[str]]:
    """How many labs were run, and their faults."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        drills.generate(what, folder, variants=variants, seed=seed, workers=1)
        labs = [
            (variant.code, exercise, blocks)
            for variant in store.load(folder).variants
            for exercise, blocks in zip(
                variant.exercises,
                _code_blocks(folder / f"instructor/solutions/{variant.code}.html"),
                strict=True,
            )
            if exercise.is_lab
        ]
        outputs = _run([blocks[0] for *_, blocks in labs], folder / "students")
    return len(labs), [
        f"{exercise.problem}, variant {code}: {fault}"
        for (code, exercise, blocks), output in zip(labs, outputs, strict=True)
        for fault in (*_output_faults(blocks, output), *_key_faults(exercise, output))
    ]


def _code_blocks(page: Path) -> Iterator[list[str]]:
    """For each problem of a solution page: its R code, and then the outputs."""
    for section in page.read_text(encoding="utf-8").split('<section class="card">')[1:]:
        own = section.partition("In R, with the file")[2]
        yield [html.unescape(text) for text in re.findall("<pre>(.*?)</pre>", own, re.DOTALL)]


def _run(scripts: Sequence[str], folder: Path) -> list[list[tuple[str, str]]]:
    """Each script's commands, with what R prints for them. No script sees another's objects."""
    commands = [["rm(list = ls())", *re.split(r"\n(?! )", script)] for script in scripts]
    lines = [command for own in commands for command in own]
    (folder / "all.R").write_text(
        "".join(f'{line}\ncat("{SEPARATOR}")\n' for line in lines), encoding="utf-8"
    )
    run = subprocess.run(
        ["Rscript", "--vanilla", "all.R"],
        cwd=folder,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
    )
    if run.returncode:
        sys.exit(f"R stopped at {lines[run.stdout.count(SEPARATOR)]}\n{run.stderr}")
    printed = iter(run.stdout.split(SEPARATOR))
    return [[(command, next(printed)) for command in own] for own in commands]


def _tidy(text: str) -> list[str]:
    return [line.rstrip() for line in text.expandtabs().strip("\n").splitlines()]


def _output_faults(blocks: Sequence[str], output: Sequence[tuple[str, str]]) -> Iterator[str]:
    shown = [
        re.sub(r"  # \(.\)$", "", line)
        for block in blocks[1:]
        for line in _tidy(block)
        if not line.startswith("> ")
    ]
    real = [line for _, text in output for line in _tidy(text)]
    if shown != real:
        yield "\n".join(["", *unified_diff(shown, real, "solution", "R", n=1, lineterm="")])


def _key_faults(exercise: Exercise, output: Sequence[tuple[str, str]]) -> Iterator[str]:
    for letter, part in zip(LETTERS.lower(), exercise.parts, strict=False):
        numbers = [
            float(number)
            for line, text in output
            if line.endswith(f"# ({letter})")
            for number in _NUMBER.findall(text)
        ]
        for piece in part.pieces:
            half = 0.5001 * 10.0 ** -((piece.decimals or 0) + 2 * piece.percent)
            for key in piece.key:
                if not any(abs(number - key) <= half for number in numbers):
                    yield f"part {part.id} has the key {key}, and R gives {numbers}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", nargs="*", default=["labs"])
    parser.add_argument("--variants", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    count, faults = check(options.what, options.variants, options.seed)
    print(*faults, f"Ran {count} labs in R: {len(faults)} faults.", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
