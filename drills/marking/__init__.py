"""Marking as a good teaching assistant does: by redoing the work the student's way."""

from drills.marking.feedback import CREDITED, Cause, Mark, Verdict
from drills.marking.problem_marker import mark

__all__ = ["CREDITED", "Cause", "Mark", "Verdict", "mark"]
