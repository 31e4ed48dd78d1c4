import shutil
from itertools import count

import pytest

from tests.server.serving import Site, make_class


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    return make_class(tmp_path_factory.mktemp("class"))


@pytest.fixture
def seeded(monkeypatch):
    """The tutor draws the same problems in every run."""
    monkeypatch.setattr("drills.server.tutoring.practice.new_seed", count(1).__next__)


@pytest.fixture
def site(made, tmp_path):
    return Site(shutil.copytree(made, tmp_path / "term"))
