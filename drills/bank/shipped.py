"""The bank that ships with drills. Files are read when they are first needed."""

import re
from functools import cache
from pathlib import Path

import problem_bank
from drills.bank.reading import read_toml, validated
from drills.bank.schema import Question, Questions, Story

ROOT = Path(problem_bank.__file__).parent

# In teaching order, each with what it builds on.
TOPICS: dict[str, tuple[str, tuple[str, ...]]] = {
    "describing": ("Means, spread and products", ()),
    "plots": ("Reading plots", ()),
    "pearson": ("Pearson's r", ("describing",)),
    "slope-intercept": ("Slope and intercept", ("pearson",)),
    "line": ("The line, predictions and residuals", ("slope-intercept",)),
    "causation": ("Correlation and causation", ("pearson",)),
    "assumptions": ("Assumptions", ("pearson", "plots")),
    "threats": ("What distorts r", ("pearson", "plots")),
    "standardized": ("Standardized regression", ("slope-intercept",)),
    "fit": ("R² and fit", ("line",)),
    "partition": ("Sums of squares and F", ("fit",)),
    "standard-errors": ("Standard errors and intervals", ("partition",)),
    "tests": ("Tests", ("pearson", "slope-intercept")),
    "reporting": ("Reading output and reporting", ("tests",)),
    "ranks": ("Rank correlations", ("pearson",)),
    "categories": ("Binary and ordinal variables", ("pearson",)),
    "power": ("Power and sample size", ("tests", "fit")),
    "multiple": ("Several predictors", ("standardized", "partition")),
    "hypotheses": ("Hypotheses and one-sided tests", ("tests",)),
    "dummy-coding": ("Groups as predictors", ("multiple", "tests")),
    "interactions": ("Interactions and centring", ("dummy-coding",)),
    "curves": ("Quadratic and log models", ("multiple", "assumptions")),
    "hierarchical": ("Adding predictors in steps", ("multiple", "tests")),
    "diagnostics": ("Leverage, influence and residuals", ("standard-errors", "assumptions")),
    "labs": ("Software labs", ("reporting", "multiple")),
}


@cache
def problem_files() -> dict[str, Path]:
    """By id, in the order of the topics. A file's folder is its topic."""
    return {
        path.stem: path
        for topic in TOPICS
        for path in sorted((ROOT / "problems" / topic).glob("*.toml"))
    }


@cache
def plan_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((ROOT / "plans").glob("*.toml"))}


@cache
def stories() -> dict[str, Story]:
    return {
        id: validated(Story, content, path)
        for path in sorted((ROOT / "stories").glob("*.toml"))
        for id, content in read_toml(path).items()
    }


@cache
def questions(topic: str) -> list[Question]:
    path = ROOT / "concepts" / f"{topic}.toml"
    return validated(Questions, read_toml(path), path).question if path.exists() else []


def starter(name: str) -> str:
    """A commented problem, with an id made from this name."""
    id = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60] or "my-problem"
    return (ROOT / "starter.toml").read_text(encoding="utf-8").replace('"my-problem"', f'"{id}"')
