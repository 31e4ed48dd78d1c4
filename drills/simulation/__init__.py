"""Data with a target correlation, judged on the numbers as they are printed."""

import numpy as np

from drills.simulation.design import Design, Sample, Scale, validate
from drills.simulation.lessons import LESSONS, Lesson, lesson_sample
from drills.simulation.sampling import plain_sample

__all__ = ["LESSONS", "Design", "Lesson", "Sample", "Scale", "draw"]


def draw(design: Design, rng: np.random.Generator) -> Sample:
    """One sample, or a DrillsError that says why there is none."""
    validate(design)
    return lesson_sample(design, rng) if design.lesson else plain_sample(design, rng)
