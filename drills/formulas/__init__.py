"""The formula graph, and what reads it: values, steps and typeset maths."""

from drills.formulas.facts import Facts

__all__ = ["Facts"]
