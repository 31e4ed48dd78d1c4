"""The public keys of each platform, kept so that a launch seldom waits for them."""

import threading
from time import monotonic
from typing import NamedTuple

from pylti1p3.registration import TKeySet

from drills.server.lti.platforms import Platform
from drills.server.lti.transport import LmsError, explained

KEPT = 3600  # seconds
BETWEEN_FETCHES = 30  # seconds, since anybody can send a launch that names an unknown key


class _Fetched(NamedTuple):
    at: float
    keys: TKeySet
    fault: str = ""


class PlatformKeys:
    def __init__(self) -> None:
        self._fetched: dict[Platform, _Fetched] = {}
        self._fetching = threading.Lock()

    def including(self, platform: Platform, key_id: str | None) -> TKeySet:
        """They are fetched again if that key is not among them, as when it is new."""
        if known := self._usable(platform, key_id):
            found = known
        else:
            with self._fetching:
                found = self._usable(platform, key_id) or self._fetch(platform)
                self._fetched[platform] = found
        if found.fault and not _has(found, key_id):
            raise LmsError(f"The LMS's keys could not be fetched. {found.fault} Try again soon.")
        return found.keys

    def _usable(self, platform: Platform, key_id: str | None) -> _Fetched | None:
        if not (last := self._fetched.get(platform)):
            return None
        lasts = KEPT if _has(last, key_id) and not last.fault else BETWEEN_FETCHES
        return last if monotonic() - last.at < lasts else None

    def _fetch(self, platform: Platform) -> _Fetched:
        """If that fails, the keys that it had still stand."""
        try:
            with explained(), platform.session() as session:
                response = session.get(platform.keys_url)
                keys = [key for key in response.json()["keys"] if key.get("kid")]
            return _Fetched(monotonic(), {"keys": keys})
        except LmsError as error:
            last = self._fetched.get(platform)
            return _Fetched(monotonic(), last.keys if last else {"keys": []}, str(error))


def _has(fetched: _Fetched, key_id: str | None) -> bool:
    return any(key["kid"] == key_id for key in fetched.keys["keys"])
