"""Practice sets, fair marking and a tutor for correlation and regression.

The functions load when they are first used, so that `drills --help` need not wait for sympy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from drills.errors import DrillsError

if TYPE_CHECKING:
    from drills.api.checking import check
    from drills.api.generating import generate
    from drills.api.grading import grade
    from drills.api.simulating import simulate
    from drills.api.solving import solve
    from drills.api.term import join_class

__all__ = ["DrillsError", "check", "generate", "grade", "join_class", "simulate", "solve"]

_MODULES = {
    "check": "checking",
    "generate": "generating",
    "grade": "grading",
    "join_class": "term",
    "simulate": "simulating",
    "solve": "solving",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'drills' has no attribute '{name}'")
    return getattr(import_module(f"drills.api.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
