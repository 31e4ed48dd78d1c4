"""Data without a lesson: mvrnorm."""

import numpy as np

from drills.simulation.design import Design, Sample
from drills.simulation.exact import exact_sample
from drills.simulation.population import random_sample


def plain_sample(design: Design, rng: np.random.Generator) -> Sample:
    return (exact_sample if design.empirical else random_sample)(design, rng)
