"""Problems and plans: TOML files, validated and loaded. Nothing in them is ever run."""

from drills.bank.assignment import Assignment, assignment, shipped_problem
from drills.bank.problems import Loaded
from drills.bank.shipped import TOPICS, plan_files, problem_files

__all__ = [
    "TOPICS",
    "Assignment",
    "Loaded",
    "assignment",
    "plan_files",
    "problem_files",
    "shipped_problem",
]
