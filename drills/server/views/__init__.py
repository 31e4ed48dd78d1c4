"""The routes: a module for each audience and subject."""

from drills.server.views import marks, new_set, people, public, sets, students, tutor, written

ALL = tuple(
    module.views for module in (public, students, tutor, people, new_set, sets, marks, written)
)
