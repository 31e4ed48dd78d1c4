"""A zip from which a class can be served again, made while the server runs."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from drills import files
from drills.errors import DrillsError
from drills.sets import store, written_sheet
from drills.sets.rules_file import CLASS_RULE_FILES
from drills.sets.served import CLASS_FILE


def back_up(folder: Path, target: Path) -> int:
    """Returns the number of sets. Their pages are left out: `generate` makes those again."""
    if not (folder / CLASS_FILE).is_file():
        raise DrillsError(f"{folder} has no {CLASS_FILE}. Name the folder that you serve.")
    if target.exists():
        raise DrillsError(f"{target} already exists. Choose another name.")
    sets = store.sets_in(folder)
    with TemporaryDirectory(dir=target.resolve().parent) as temporary:
        copy, draft = Path(temporary, CLASS_FILE), Path(temporary, "backup.zip")
        with closing(sqlite3.connect(folder / CLASS_FILE)) as live:
            live.execute("VACUUM INTO ?", (str(copy),))  # as it stands at one moment
        with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
            archive.write(copy, CLASS_FILE)
            for own in sets:
                with files.locked(own):
                    paths = [own / name for name in (store.SET_FILE, *CLASS_RULE_FILES)]
                    for path in filter(Path.exists, (*paths, *written_sheet.sheets_in(own))):
                        archive.write(path, path.relative_to(folder))
        draft.chmod(0o600)
        draft.replace(target)
    return len(sets)
