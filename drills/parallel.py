"""Independent chunks of work on several cores, with the results in order."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from drills.errors import DrillsError

Item = TypeVar("Item")
Result = TypeVar("Result")

STUDENTS_AT_ONCE = (100, 500)  # arrays need some to pay, and memory wants few
MOST_WORKERS = 8  # by default
_task: Callable[[int], Any] = int  # in a worker: does the chunk that starts at an index


def cores() -> int:
    return min(os.cpu_count() or 1, MOST_WORKERS)


def in_chunks(
    work: Callable[[Sequence[Item]], Result],
    items: Sequence[Item],
    workers: int,
    *,
    weight: int = 1,
    size: tuple[int, int] = STUDENTS_AT_ONCE,
) -> Iterator[Result]:
    """`work` on each run of the items. An item of weight 5 is as much work as five of weight 1.

    Workers are forked, which costs nothing to start. Where a process cannot safely fork (Windows,
    macOS, a program with threads), importing everything again would cost what it saves.
    """
    fewest, most = size
    length = max(min(-(-len(items) // workers), most // weight), fewest // min(weight, 4))
    starts = range(0, len(items), length)

    def task(start: int) -> Result:
        return work(items[start : start + length])

    if min(workers, len(starts)) < 2 or sys.platform != "linux" or threading.active_count() > 1:
        return map(task, starts)
    return _forked(task, starts, min(workers, len(starts)))


def _forked(task: Callable[[int], Result], starts: range, workers: int) -> Iterator[Result]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import current_process, get_context

    if current_process().daemon:  # which may have no children
        yield from map(task, starts)
        return
    pool = ProcessPoolExecutor(workers, get_context("fork"), _adopt, (task,))
    try:
        waiting = (pool.submit(_run, start) for start in starts)
        running = deque(islice(waiting, workers + 1))
        while running:
            result = running.popleft().result()
            running.extend(islice(waiting, 1))
            yield result
    except BrokenProcessPool:
        raise DrillsError(
            "A worker was stopped, perhaps for lack of memory. Try --workers 1."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _adopt(task: Callable[[int], Any]) -> None:
    global _task
    _task = task
    follow_parent()


def follow_parent() -> None:
    """In a new worker: leave Ctrl-C to the parent, and do not outlive it."""
    import signal
    from multiprocessing import parent_process

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


def _run(start: int) -> Any:
    return _task(start)
