"""Finished PDFs joined into one, so that no page is laid out twice."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import typst

from drills import files
from drills.errors import DrillsError
from drills.plots import press
from drills.writers.pdf.lettering import printable

TEMPLATE = Path(__file__).with_name("binding.typ")
_PAGE_COUNT = re.compile(rb"/Type\s*/Pages\s*/Count (\d+)")


class Binder:
    """Typst reads other PDFs only from files, so the sections wait in a temporary folder."""

    def __init__(self, *, duplex: bool) -> None:
        self.duplex = duplex  # each section starts on a fresh leaf, and numbers its own pages
        self.lengths: list[int] = []
        try:
            self.folder = TemporaryDirectory(prefix="drills-", ignore_cleanup_errors=True)
        except OSError as error:
            raise DrillsError(f"Cannot make a temporary folder: {error.strerror}.") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.folder.cleanup()

    def add(self, section: bytes) -> None:
        files.write(Path(self.folder.name, f"{len(self.lengths)}.pdf"), section)
        self.lengths.append(int(_PAGE_COUNT.findall(section)[0]))

    def bound(self, title: str) -> bytes:
        main = Path(self.folder.name, TEMPLATE.name)
        files.write(main, TEMPLATE.read_bytes())
        data = {"title": printable(title), "lengths": self.lengths, "duplex": self.duplex}
        return typst.compile(
            main,
            font_paths=press.fonts(),
            sys_inputs=press.inputs(data),
            timestamp=0,
            pdf_tags=False,
        )
