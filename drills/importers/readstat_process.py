"""Calls pyreadstat in a process of its own: a damaged file can crash its C library outright."""

import io
import pickle
import subprocess
import sys
from typing import Any, NamedTuple


class Reading(NamedTuple):
    columns: dict[str, list[Any]]
    about: dict[str, Any]  # pyreadstat's metadata
    fault: str


def read_apart(function: str, raw: bytes, **options: Any) -> Reading:
    """`function` is read_sav or read_dta."""
    request = pickle.dumps((function, raw, options))
    command = [sys.executable, "-P", __file__]
    done = subprocess.run(command, input=request, capture_output=True, check=False)
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return Reading({}, {}, last_line.rpartition("Error: ")[2] or "it is damaged")
    columns, about = pickle.loads(done.stdout)
    return Reading(columns, about, "")


def _answer() -> None:
    import pyreadstat

    function, raw, options = pickle.load(sys.stdin.buffer)
    columns, about = getattr(pyreadstat, function)(io.BytesIO(raw), output_format="dict", **options)
    pickle.dump((columns, vars(about)), sys.stdout.buffer)


if __name__ == "__main__":
    _answer()
