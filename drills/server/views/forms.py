"""Reading what a page sent, and answering it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from flask import Response, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import escape
from pydantic import BaseModel, ValidationError

from drills import limits
from drills.errors import DrillsError, printable
from drills.server import headers

Model = TypeVar("Model", bound=BaseModel)


def text(name: str, *, needed: str = "") -> str:
    """A field of a form, on one line. `needed` is what to say if it is empty."""
    value = " ".join(printable(request.form.get(name, "")).split())
    if len(value) > limits.SERVED_TEXT_CHARACTERS:
        raise DrillsError(f"Keep it to {limits.SERVED_TEXT_CHARACTERS:,} characters.")
    if needed and not value:
        raise DrillsError(needed)
    return value


def moment(name: str) -> str:
    """A date-and-time field, as the rules file has it."""
    return text(name).replace("T", " ")


def sent(model: type[Model]) -> Model:
    """A script's JSON."""
    try:
        return model.model_validate_json(request.get_data())
    except ValidationError as error:
        is_long = any(fault["type"] == "string_too_long" for fault in error.errors())
        why = "That answer is too long to save." if is_long else "That could not be read."
        raise DrillsError(why) from None


@contextmanager
def uploaded(name: str) -> Iterator[Path]:
    """A file for the importers to read. An error names it as the instructor knows it."""
    file = request.files.get(name)
    if not (file and file.filename):
        raise DrillsError("Choose a file first.")
    with TemporaryDirectory() as temporary:
        safe = re.sub(r"[^\w .-]", "_", file.filename)[-60:].strip(" .")
        path = Path(temporary, safe or "upload")
        file.save(path)
        try:
            yield path
        except DrillsError as error:
            raise DrillsError(str(error).replace(str(path), path.name)) from None


def done(message: str, endpoint: str, **values: str | int) -> ResponseReturnValue:
    flash(message[:1000])  # it travels in a cookie
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def document(page: str, back: str) -> Response:
    """A page that is also written as a file, and so has no menu, with a link to go back by."""
    way_back = f'<body>\n<nav><a href="{escape(back)}">← Back</a></nav>'
    return headers.document(page.replace("<body>", way_back, 1))


def download(name: str, content: str | bytes) -> Response:
    response = Response(content, mimetype="text/csv" if name.endswith(".csv") else None)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
