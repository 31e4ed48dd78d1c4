"""`drills quiz --web`: the tutor by itself, for one person on their own computer."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from flask import Flask

from drills.problem_set import Person
from drills.server.app import guarded_app
from drills.server.classroom import Classroom
from drills.server.views import public, tutor
from drills.tutor.progress_store import ProgressStore
from drills.tutor.sitting import Sitting

FOLDER = "web"  # beside the progress file: the link's key, and the problems that are in hand


def tutor_alone(progress_file: Path, what: Sequence[str], url: str) -> tuple[Flask, str]:
    """The application and its private link. A bad name or a damaged file is refused at once."""
    named = Sitting(what, seed=0).named
    ProgressStore(progress_file)
    folder = progress_file.with_name(FOLDER)
    folder.mkdir(parents=True, exist_ok=True)
    classroom = Classroom(folder, url)
    classroom.accounts.enrol([Person("you")])
    [account] = classroom.accounts.having("student")
    app = guarded_app(classroom, (public.views, tutor.views))
    # A problem in hand is taken up again only if the same problems are named, unedited.
    digest = hashlib.sha256(repr((list(what), named and named.fingerprints)).encode()).hexdigest()
    chosen = {f"chosen-{digest[:8]}": tuple(what)} if what else {}
    app.config.update(PROGRESS_FILE=progress_file, CHOSEN=chosen, HOME="tutor.start")
    return app, classroom.accounts.link(account)
