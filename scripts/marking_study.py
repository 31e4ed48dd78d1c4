"""Measure the marking on a simulated class, beside fixed tolerances on the same answers.

    python scripts/marking_study.py [--students 2000] [--seed 1] [--details]

Each student answers two problems four times: honestly, with one slip, with one arbitrary
answer, and with a slip and then a guess. Exits with 1 if a goal is missed.
"""

import argparse
import csv
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from simulated_students import (
    Answer,
    Sheet,
    decimals_asked,
    guesser,
    honest,
    late_guesser,
    slipper,
    to_places,
)
from slip_codes import CODES

import drills

CHAIN = [
    *("ss_x", "sp", "cov", "sd_x", "r", "slope", "intercept", "predict@x0", "ss_resid", "rse"),
    *("se_slope", "t_slope", "f", "p_slope", "slope_ci_low", "pi_high@x0"),
]
TOLERANCES: dict[str, Callable[[float], float]] = {
    "±0.01": lambda key: 0.01,
    "±1%": lambda key: abs(key) / 100,
}


@dataclass(frozen=True)
class Marked:
    student: str
    problem: str
    answer: Answer
    verdict: str
    reason: str = "unknown"

    @property
    def credited(self) -> bool:
        return self.verdict in ("correct", "follow_through")

    @property
    def named(self) -> bool:
        return bool({*self.reason.split("+")} & {*CODES[self.answer.slip].split()})

    @property
    def explained(self) -> bool:
        return self.credited or self.reason != "unknown"


@dataclass(frozen=True)
class Measure:
    name: str
    roles: tuple[str, ...]
    counts: Callable[[Marked], bool]
    goal: float | None = None  # None: shown for interest
    at_least: bool = False

    def among(self, marks: list[Marked]) -> list[Marked]:
        return [mark for mark in marks if mark.answer.role in self.roles]

    def share(self, marks: list[Marked]) -> float:
        among = self.among(marks)
        return sum(map(self.counts, among)) / max(len(among), 1)

    def met(self, marks: list[Marked]) -> bool:
        share = self.share(marks)
        return self.goal is None or (share >= self.goal if self.at_least else share <= self.goal)


GUESSES = ("wild guess", "near miss")
MEASURES = [
    Measure("Honest answers refused", ("honest",), lambda m: m.verdict != "correct", 0.002),
    Measure("Slips marked correct", ("slip",), lambda m: m.verdict == "correct", 0.001),
    Measure("Slips named rightly", ("slip",), lambda m: m.named, 0.95, at_least=True),
    Measure("Arbitrary wrong answers given a cause", GUESSES, lambda m: m.explained, 0.1),
    Measure("Correctly carried answers credited", ("carried",), lambda m: m.credited, 1, True),
    Measure("Wild guesses given a cause", GUESSES[:1], lambda m: m.explained),
    Measure("Near misses given a cause", GUESSES[1:], lambda m: m.explained),
    Measure("Arbitrary wrong answers credited", GUESSES, lambda m: m.credited),
    Measure("Wild guesses credited after an earlier slip", ("late guess",), lambda m: m.credited),
    Measure(
        "Unasked slips named or credited when they show again",
        ("slip again",),
        lambda m: m.named or m.credited,
        at_least=True,
    ),
]


def chain_problem() -> str:
    head = 'id = "long-chain"\ntitle = "A long chain"\ntopic = "line"\nstories = ["hand"]\n'
    parts = (
        f'[[part]]\nid = "{step}"\nask = "{ask}"\ntext = "Find {step}."\n'
        f"decimals = {decimals_asked(step)}\n"
        for ask in CHAIN
        for step in [ask.partition("@")[0]]
    )
    return head + '[data]\nn = [7, 12]\n[pick]\nx0 = "inside"\n' + "".join(parts)


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_sheets(folder: Path) -> dict[str, Sheet]:
    """What each student is shown: the data, and what is asked."""
    sheets: dict[str, Sheet] = defaultdict(lambda: Sheet([], [], []))
    for row in read_rows(folder / "instructor" / "data.csv"):
        sheets[row["student"]].x.append(float(row["x"]))
        sheets[row["student"]].y.append(float(row["y"]))
    for row in read_rows(folder / "instructor" / "key.csv"):
        sheets[row["student"]].asks.append(row["ask"])
    return sheets


def graded(folder: Path, problem: str, papers: dict[str, list[Answer]]) -> list[Marked]:
    parts = [answer.ask.partition("@")[0] for answer in next(iter(papers.values()))]
    path = folder / "typed.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["student", *(f"{problem}.{part}" for part in parts)])
        writer.writerows([who, *(each.typed for each in paper)] for who, paper in papers.items())
    drills.grade(folder, path, feedback=False)
    rows = {(row["student"], row["part"]): row for row in read_rows(folder / "marked/marks.csv")}
    return [
        Marked(who, problem, answer, rows[who, part]["verdict"], rows[who, part]["reason"])
        for who, paper in papers.items()
        for part, answer in zip(parts, paper, strict=True)
    ]


def class_on(what: str | Path, folder: Path, students: int, seed: int) -> list[Marked]:
    """One problem, answered four times by every student."""
    problem, random, marks = Path(what).stem, Random(seed), []
    drills.generate(what, folder / problem, variants=students, seed=seed)
    sheets = read_sheets(folder / problem)
    for student in (honest, slipper, guesser, late_guesser):
        papers = {who: student(sheet, random) for who, sheet in sheets.items()}
        marks += graded(folder / problem, problem, papers)
    return marks


def study(folder: Path, students: int, seed: int) -> list[Marked]:
    chain = folder / "long-chain.toml"
    chain.write_text(chain_problem(), encoding="utf-8")
    return [
        *class_on("regression-by-hand", folder, students, seed),
        *class_on(chain, folder, students, seed + 1),
    ]


def by_tolerance(mark: Marked, width: Callable[[float], float]) -> Marked:
    answer = mark.answer
    keys = (answer.key, to_places(answer.key, decimals_asked(answer.ask)))
    close = any(abs(answer.value - key) <= width(key) + 1e-9 for key in keys)
    return Marked(mark.student, mark.problem, answer, "correct" if close else "wrong")


def table(marks: list[Marked]) -> str:
    fixed = [[by_tolerance(mark, width) for mark in marks] for width in TOLERANCES.values()]
    rows = [["Measure", "Answers", "Goal", "drills", *TOLERANCES], ["---"] * (4 + len(fixed))]
    for each in MEASURES:
        goal = "" if each.goal is None else f"{'≥' if each.at_least else '≤'} {each.goal * 100:g}%"
        shares = [f"{each.share(column):.2%}" for column in (marks, *fixed)]
        shares[0] += "" if each.met(marks) else " (missed)"
        rows.append([each.name, f"{len(each.among(marks)):,}", goal, *shares])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


GROUPS: dict[str, Callable[[Marked], list[str]]] = {
    "part": lambda m: [f"{m.problem} {m.answer.ask.partition('@')[0]}"],
    "route": lambda m: m.answer.route.split(" ← "),
    "habit": lambda m: [m.answer.habits],
    "slip": lambda m: [f"{m.answer.slip or 'none'} ({m.problem})"],
}


def details(measure: Measure, marks: list[Marked]) -> str:
    among = measure.among(marks)
    failed = [mark for mark in among if measure.counts(mark) != measure.at_least]
    lines = [f"\n## {measure.name}: {len(failed)} failures\n"]
    for title, groups in GROUPS.items():
        totals = Counter(group for mark in among for group in groups(mark))
        counts = Counter(group for mark in failed for group in groups(mark))
        worst = sorted(counts, key=lambda group: -(counts[group] ** 2) / totals[group])[:12]
        lines.append(f"- By {title}: " + "; ".join(f"{g} {counts[g]}/{totals[g]}" for g in worst))
    for mark in failed[:: len(failed) // 8 + 1]:
        answer = mark.answer
        lines.append(
            f"  - {mark.student} {answer.ask}: typed {answer.typed}, key {answer.key:.4f}, "
            f"{mark.verdict} ({mark.reason}); {answer.slip}; {answer.habits}; {answer.route}"
        )
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--details", action="store_true", help="list the failures")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        marks = study(Path(folder), options.students, options.seed)
    print(table(marks))
    if options.details:
        for problem in dict.fromkeys(mark.problem for mark in marks):
            print(f"\n## {problem}\n\n{table([m for m in marks if m.problem == problem])}")
        print(*(details(each, marks) for each in MEASURES if each.goal is not None), sep="\n")
    return 0 if all(each.met(marks) for each in MEASURES) else 1


if __name__ == "__main__":
    sys.exit(main())
