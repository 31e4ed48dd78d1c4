"""A program's column: a list, an array, or a pandas or polars series. Neither is imported."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from drills import limits
from drills.errors import DrillsError
from drills.importers.columns import NumberColumn
from drills.importers.data_model import RawColumn
from drills.importers.grids import CHUNK
from drills.importers.table import Table, quoted

_ORDERED_TYPES = ("CategoricalDtype", "Enum")  # pandas's and polars's, which list their levels
_MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")


def raw_column(table: Table, at: int, series: Any, missing: Sequence[str] = ()) -> RawColumn:
    """Numbers stay as they are. Anything else is read as a file's cells would be."""
    where = f"{table.name}: column {quoted(table.headings[at])}"
    try:
        array = np.asanyarray(series)
    except ValueError:  # lists of different lengths
        array = np.empty((0, 0))
    if array.ndim != 1 or array.dtype.kind in "mMc":
        raise DrillsError(f"{where} must be a list of numbers, or of the names of groups.")
    if len(array) > limits.DATA_ROWS:
        raise DrillsError(f"{table.name} has more than the limit of {limits.DATA_ROWS:,} rows.")
    if type(getattr(series, "dtype", None)).__name__ in _ORDERED_TYPES:
        return _categorical(series)
    column = NumberColumn(table, at, missing, most_groups=limits.VARIABLES + 1)
    if array.dtype.kind in "fiu":
        # Through text, so that a float32's 0.1 is 0.1.
        numbers = array.astype(str) if array.dtype.name in ("float32", "float16") else array
        column.extend_numbers(np.ma.filled(numbers.astype(float), np.nan))
    else:
        cells = [_cell(value) for value in (series if isinstance(series, list) else array.tolist())]
        for start in range(0, len(cells), CHUNK):
            column.extend(cells[start : start + CHUNK], range(start + 1, start + CHUNK + 1))
    return column.raw({"."})


def _cell(value: object) -> str:
    if type(value).__name__ in _MISSING_TYPES:
        return ""
    return str(value).upper() if isinstance(value, bool | np.bool_) else str(value)


def _categorical(series: Any) -> RawColumn:
    """The levels keep their declared order, as an R factor's do."""
    levels = list(series.dtype.categories)
    is_numeric = all(isinstance(level, int | float) for level in levels)
    codes = {level: float(place) for place, level in enumerate(levels)}
    if is_numeric and levels == sorted(levels):
        codes = {level: float(level) for level in levels}
    values = np.array([codes.get(value, np.nan) for value in series.to_list()])
    groups = {code: _cell(level) for level, code in codes.items()}
    return RawColumn(values, groups, has_codes=is_numeric)
