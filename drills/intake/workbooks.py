"""The sheets of an xlsx, xls or ods workbook, as rows of text."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from drills import limits
from drills.errors import DrillsError

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
# A sheet is loaded as a full rectangle, at 32 bytes a cell, however few of them are filled.
MOST_CELLS = limits.TABLE_BYTES // 32

_XLSX_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,18})""")


def sheets(name: str, raw: bytes) -> dict[str, Callable[[], Iterator[list[str]]]]:
    """The rows of each visible sheet that holds something, by its title."""
    try:
        if raw.startswith(_ZIP):
            _check_size(name, zipfile.ZipFile(io.BytesIO(raw)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        loaded = [
            book.get_sheet_by_name(each.name, load_merged_cells=False)
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        ]
    except (DrillsError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise DrillsError(f"{name} has a password. Save a copy without one.") from None
    except BaseException as error:  # a panic in the Rust reader is not an Exception
        raise DrillsError(f"{name} is damaged, or is not a workbook. Save it again.") from error
    return {sheet.name: partial(_rows, sheet) for sheet in loaded if sheet.start}


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    return ([_text(cell) for cell in row] for row in sheet.iter_rows(preserve_errors=True))


def _text(cell: object) -> str:
    match cell:
        case float():
            return repr(cell).removesuffix(".0")
        case CellError():
            return cell.value
        case timedelta():
            return str(cell).rpartition(" ")[2]
    return str(cell)


def _check_size(name: str, archive: zipfile.ZipFile) -> None:
    members = archive.namelist()
    if not {"xl/workbook.xml", "content.xml"} & set(members):
        raise DrillsError(
            f"{name} is not a table. Save it as CSV, xlsx, xls or ods; unpack a zip file first."
        )
    if sum(member.file_size for member in archive.infolist()) > limits.TABLE_BYTES:
        raise DrillsError(f"{name} unpacks to more than the limit of {limits.TABLE_BYTES:,} bytes.")
    cells = 0
    for member in members:
        extent = _ods_cells if member == "content.xml" else _xlsx_cells
        cells += extent(_blocks(archive, member)) if member.endswith(".xml") else 0
        if cells > MOST_CELLS:
            raise DrillsError(
                f"{name} spans more than the limit of {MOST_CELLS:,} cells. "
                "Delete stray cells far from the table, or save it as CSV."
            )


def _blocks(archive: zipfile.ZipFile, member: str) -> Iterator[bytes]:
    """A member's XML, in blocks that do not cut a tag."""
    with archive.open(member) as file:
        rest = b""
        while block := file.read(1 << 20):
            whole, end, rest = (rest[-(1 << 20) :] + block).rpartition(b">")
            yield whole + end


def _xlsx_cells(blocks: Iterator[bytes]) -> int:
    height = width = 0
    for block in blocks:
        if found := _XLSX_CELL.findall(block):
            columns, rows = zip(*found, strict=True)
            height = max(height, *map(int, rows))
            width = max(width, *map(_column_number, set(columns)))
    return height * width


def _column_number(letters: bytes) -> int:
    return int(sum((letter - 64) * 26**at for at, letter in enumerate(letters.upper()[::-1])))


def _ods_cells(blocks: Iterator[bytes]) -> int:
    earlier = height = width = row = column = 0
    for block in blocks:
        for tag, attributes in _ODS_TAG.findall(block):
            repeat = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
            if tag == b"table":
                earlier, height, width, row = earlier + height * width, 0, 0, 0
            elif tag == b"table-row":
                row, column = row + repeat, 0
            else:
                column += repeat
                if b"value" in attributes:
                    height, width = row, max(width, column)
    return earlier + height * width
