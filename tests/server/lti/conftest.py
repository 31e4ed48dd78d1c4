from functools import cache

import pytest

from drills.server.lti import tool
from tests.server.lti import connecting
from tests.server.lti.stand_in_lms import Lms

_one_key_pair = cache(tool.generate_key_pair)  # each takes a while to make


@pytest.fixture
def unregistered(site, monkeypatch):
    monkeypatch.setattr(tool, "generate_key_pair", _one_key_pair)
    with Lms(site).running() as lms:
        yield lms


@pytest.fixture
def lms(unregistered, site):
    """The stand-in, registered, with its course 101 connected."""
    instructor = site.client("instructor")
    connecting.open_invitation(unregistered, connecting.invitation(unregistered, instructor))
    connecting.connect(unregistered, instructor)
    return unregistered
