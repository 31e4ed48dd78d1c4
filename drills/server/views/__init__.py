"""The routes: a module for each audience and subject."""

from drills.server.views import (
    marks,
    more_sheets,
    new_set,
    people,
    public,
    sets,
    students,
    term,
    tutor,
    written,
)

_FOR_STAFF = (people, new_set, sets, more_sheets, term, marks, written)
ALL = tuple(module.views for module in (public, students, tutor, *_FOR_STAFF))
