"""How many requests each asker may make in a minute.

Flask-Limiter's store starts a thread to sweep every asker at almost each request, which took a
third of the time of a save.
"""

import threading
from collections import Counter
from time import monotonic

from flask import abort, g, request

from drills import limits
from drills.server import access


class Rates:
    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()
        self._since, self._counting = monotonic(), threading.Lock()

    def spend(self) -> None:
        """Refuses the request if its asker has had their allowance."""
        asker, allowance = _asker()
        with self._counting:
            if monotonic() - self._since > 60:
                self._spent, self._since = Counter(), monotonic()
            self._spent[asker] += access.cost_of_request()
            if self._spent[asker] > allowance:
                abort(429)


def _asker() -> tuple[str, int]:
    """Whose allowance a request spends, and how large it is.

    A whole campus may share one address, so a good link is never counted with the strangers.
    Until a launch from an LMS is done, a student is a stranger who needs the pages' style too.
    """
    if not g.account and (request.blueprint == "lti" or request.endpoint == "public.asset"):
        return f"launches from {request.remote_addr}", limits.LTI_REQUESTS_A_MINUTE
    key = request.args.get("key") if request.endpoint == "public.sign_in" else None
    account = g.account or (access.classroom().accounts.by_key(key) if key else None)
    asker = f"account {account.id}" if account else f"address {request.remote_addr}"
    return asker, limits.SERVED_REQUESTS_A_MINUTE
