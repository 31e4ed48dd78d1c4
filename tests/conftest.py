import csv
import gc
import io
import os
import shlex
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from drills.cli import main

# As the command does: both only cost time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000, 20, 100)

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command, in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DRILLS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "100")

    def run(line):
        monkeypatch.setattr("sys.argv", ["drills", *shlex.split(line)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code, out=out, err=err)

    return run


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not path:
        pytest.skip("no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def rows():
    """Reads a CSV file as dictionaries."""

    def rows(path):
        return list(csv.DictReader(io.StringIO(Path(path).read_text(encoding="utf-8-sig"))))

    return rows
