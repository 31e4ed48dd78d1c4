"""Every request to an LMS: only to its own sites, and within limits of time and size."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

import requests
import urllib3
from pylti1p3.exception import LtiException, LtiServiceException
from requests.adapters import HTTPAdapter

from drills import limits
from drills.errors import DrillsError

# What the library, or a model, raises on JSON of the wrong shape.
MALFORMED = (LtiException, ValueError, LookupError, TypeError, AttributeError, AssertionError)
_ADDRESS = re.compile(r"(https?://(?:[a-z0-9._-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)(?:[/?]\S*)?")


class LmsError(DrillsError):
    """The LMS did not do what it was asked. `status` is HTTP's, if it answered."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def origin(address: str) -> str:
    """https://lms.example.edu, from https://LMS.example.edu:443/login."""
    if not (found := _ADDRESS.fullmatch(address.lower())):
        raise DrillsError(f"'{address[:80]}' is not an address such as https://lms.example.edu.")
    return found[1].removesuffix(":443" if found[1].startswith("https:") else ":80")


class _Guard(HTTPAdapter):
    def __init__(self, origins: Collection[str]) -> None:
        super().__init__()
        self.origins = origins

    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        if (site := origin(request.url or "")) not in self.origins:
            raise LmsError(f"The LMS named {site}, which is not one of its registered addresses.")
        deadline = monotonic() + limits.LMS_SECONDS
        request.headers["Accept-Encoding"] = "identity"
        options["timeout"] = limits.LMS_SECONDS
        with super().send(request, **options) as response:
            if response.is_redirect:
                raise LmsError("The LMS answered with a redirection, which is not followed.")
            response._content = _body(response, deadline)
        return response


def _body(response: requests.Response, deadline: float) -> bytes:
    body = bytearray()
    while chunk := response.raw.read1(65536):
        body += chunk
        if len(body) > limits.LMS_REPLY_BYTES:
            raise LmsError("The LMS's answer was too long.")
        if monotonic() > deadline:
            raise requests.Timeout
    return bytes(body)


def session_for(addresses: Collection[str]) -> requests.Session:
    """It reaches the sites of these addresses, and no others."""
    session, guard = requests.Session(), _Guard(set(map(origin, addresses)))
    session.headers["User-Agent"] = "drills"
    session.mount("http://", guard)
    session.mount("https://", guard)
    return session


@contextmanager
def explained() -> Iterator[None]:
    """However a request fails, it is an LmsError in plain words."""
    try:
        yield
    except LmsError:
        raise
    except LtiServiceException as error:
        status = error.response.status_code
        what = "answer could not be read" if error.response.ok else f"answer was error {status}"
        raise LmsError(f"The LMS's {what}.", status) from None
    except (requests.Timeout, urllib3.exceptions.ReadTimeoutError):
        raise LmsError("The LMS did not answer in time.") from None
    except requests.exceptions.SSLError:
        raise LmsError("The LMS's HTTPS certificate could not be verified.") from None
    except MALFORMED:
        raise LmsError("The LMS's answer could not be read.") from None
    except (requests.RequestException, urllib3.exceptions.HTTPError):
        raise LmsError("The LMS could not be reached.") from None
