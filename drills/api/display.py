"""How results show themselves at a prompt."""

from dataclasses import fields
from reprlib import Repr
from typing import Any


class _Brief(Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 2
        self.maxlist = self.maxtuple = self.maxdict = 4
        self.maxstring = self.maxother = 60

    def repr_float(self, value: float, level: int) -> str:
        return f"{value:.6g}"


brief = _Brief().repr


def short_repr(result: Any) -> str:
    """A dataclass's fields that hold something, with the first few items of each."""
    shown = [
        f"{field.name}={brief(value)}"
        for field in fields(result)
        if field.repr and (value := getattr(result, field.name))
    ]
    return f"{type(result).__name__}({', '.join(shown)})"
