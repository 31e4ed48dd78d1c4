"""A lab's data, saved where the student's software will look for it."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from drills import files
from drills.exercise import Exercise
from drills.writers.data_files import content_of


def with_saved_data(exercise: Exercise, folder: Path) -> Exercise:
    """Saved as lab-multiple.csv; or if another file has that name, as lab-multiple-2.csv."""
    first = Path(exercise.file_names[0])
    content = content_of(exercise, first.name)
    paths = (folder / (first.with_stem(f"{first.stem}-{n}") if n > 1 else first) for n in count(1))
    path = next(path for path in paths if not path.exists() or _holds(path, content))
    if not path.exists():
        files.write(path, content)
    return replace(exercise, files=(path.name,))


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
