"""What a browser may do with our pages."""

import hashlib
import re
from base64 import b64encode

from flask import Response

# Formulas and bars are sized by style attributes, which can load nothing under this policy.
_SHARED = (
    "default-src 'none'; img-src 'self' data:; font-src 'self' data:; base-uri 'none'; "
    "style-src-attr 'unsafe-inline'"
)
_OWN_FILES = f"{_SHARED}; script-src 'self'; style-src 'self'"
_POLICY = f"{_OWN_FILES}; connect-src 'self'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def with_headers(response: Response) -> Response:
    """Those that the view has not set itself."""
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def framed(page: str, *, posts_to: str) -> Response:
    """A page that an LMS may show in a frame, and whose forms go only to that site."""
    policy = f"{_OWN_FILES}; form-action {posts_to}"
    return Response(page, headers={"Content-Security-Policy": policy})


def document(page: str) -> Response:
    """A page that also stands alone as a file, such as feedback, and so holds its own scripts.

    It runs in a sandbox, where they can reach neither the session nor the network.
    """

    def hashes(tag: str) -> str:
        texts = re.findall(rf"<{tag}>(.*?)</{tag}>", page, flags=re.DOTALL)
        digests = {b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in texts}
        return " ".join(f"'sha256-{digest}'" for digest in sorted(digests)) or "'none'"

    policy = (
        f"{_SHARED}; script-src {hashes('script')}; style-src {hashes('style')}; "
        "form-action 'none'; frame-ancestors 'none'; "
        "sandbox allow-scripts allow-modals allow-downloads"
    )
    return Response(page, headers={"Content-Security-Policy": policy})
