"""Random numbers that depend on nothing but what they are about."""

import hashlib
import json

import numpy as np
from numpy.random import Generator


def digest(*about: object) -> bytes:
    return hashlib.sha256(json.dumps(about).encode()).digest()


def generator(*about: object) -> Generator:
    return np.random.default_rng(int.from_bytes(digest(*about)[:16]))
