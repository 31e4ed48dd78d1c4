"""SPSS and Stata files, with their labels and their codes for missing values."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from drills import limits
from drills.errors import DrillsError, listed
from drills.importers.data_choice import choose, headings_only, missing_codes
from drills.importers.data_model import DataFile, RawColumn, modelled
from drills.importers.data_series import raw_column
from drills.importers.readstat_process import Reading, read_apart
from drills.importers.table import quoted
from drills.importers.text import check_encoding

_SPSS = re.compile(rb"\$FL[23]")
_STATA = re.compile(
    rb"<stata_dta>|[h-s][\x01\x02]\x01"
)  # before Stata 13, a version and a byte order


def is_labelled(raw: bytes) -> bool:
    return bool(_SPSS.match(raw) or _STATA.match(raw))


def read_labelled(
    name: str,
    raw: bytes,
    x: Sequence[str],
    y: str | None,
    *,
    missing: Sequence[str],
    encoding: str | None,
) -> DataFile:
    """A variable can be named by its label too."""
    check_encoding(encoding)
    about = _read(name, raw, encoding=encoding, metadataonly=True, user_missing=True).about
    table = headings_only(name, [heading or "" for heading in about["column_names"]])
    labels = {column: label for column, label in about["column_names_to_labels"].items() if label}
    by_label = {label: column for column, label in labels.items() if label not in table.headings}
    choice = choose(table, [by_label.get(term, term) for term in x], y and by_label.get(y, y))
    used = [table.headings[at] for at in choice.positions]
    data = _read(name, raw, encoding=encoding, usecols=used, row_limit=limits.DATA_ROWS + 1).columns
    columns = {}
    for at, heading in zip(choice.positions, used, strict=True):
        values = [np.nan if value is None else value for value in data[heading]]
        column = raw_column(table, at, values, missing_codes(table, at, missing))
        notes = [*column.notes, *_on_missing_codes(name, heading, about)]
        column = replace(column, label=labels.get(heading, ""), notes=notes)
        columns[heading] = _with_value_labels(column, heading, about)
    return modelled(name, columns, choice.x, choice.y, ())


def _read(name: str, raw: bytes, **options: Any) -> Reading:
    program, function = ("SPSS", "read_sav") if _SPSS.match(raw) else ("Stata", "read_dta")
    reading = read_apart(function, raw, **options)
    if reading.fault:
        raise DrillsError(
            f"{name} could not be read as a file from {program}: {reading.fault[:200]}. "
            "Save it again or as CSV, or give its --encoding."
        )
    return reading


def _with_value_labels(column: RawColumn, heading: str, about: Mapping[str, Any]) -> RawColumn:
    """Numbers are groups if each has a label, unless SPSS has them down as a scale or ordinal."""
    labels = about["variable_value_labels"].get(heading, {})
    is_measured = about["variable_measure"].get(heading) in ("scale", "ordinal")
    codes = np.unique(column.values[~np.isnan(column.values)])
    if column.groups or is_measured or not all(code in labels for code in codes):
        return column
    groups = {code: labels[code] for code in codes.tolist()}
    return replace(column, groups=groups, has_codes=True)


def _on_missing_codes(name: str, heading: str, about: Mapping[str, Any]) -> list[str]:
    ranges = [
        " to ".join(dict.fromkeys(f"{end:g}" if isinstance(end, float) else end for end in ends))
        for ends in ((span["lo"], span["hi"]) for span in about["missing_ranges"].get(heading, ()))
    ]
    if not ranges:
        return []
    return [f"{name}: in column {quoted(heading)}, the file declares {listed(ranges)} as missing."]
