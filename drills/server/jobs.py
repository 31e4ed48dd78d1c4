"""Long work in a process of its own, so that pages stay quick and its memory is given back."""

import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import Protocol, TypeVar

from drills.errors import DrillsError
from drills.parallel import follow_parent

Result = TypeVar("Result")

_one_at_a_time = threading.Lock()


class Runner(Protocol):
    def __call__(self, job: Callable[[], Result], /) -> Result: ...


def in_process(job: Callable[[], Result]) -> Result:
    """Wait for the job, which must pickle. It is spawned, since threads must never meet a fork."""
    with _one_at_a_time, ProcessPoolExecutor(1, get_context("spawn"), follow_parent) as pool:
        try:
            return pool.submit(job).result()
        except BrokenProcessPool:
            raise DrillsError("That work was stopped, perhaps for lack of memory.") from None
