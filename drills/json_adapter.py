"""Our dataclasses to and from JSON."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

Stored = TypeVar("Stored")

_cached: Callable[[type], TypeAdapter[Any]] = lru_cache(32)(TypeAdapter)


def adapter(kind: type[Stored]) -> TypeAdapter[Stored]:
    """Built on first use and then kept, because building one is slow."""
    return _cached(kind)
