"""Today's roster against a set's students: who is new, and whose name, email or id has changed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from drills.errors import DrillsError, listed
from drills.importers.table import words
from drills.problem_set import Person

MOST_NAMED = 10  # students in a note


@dataclass(frozen=True)
class Enrolment:
    known: dict[str, Person] = field(default_factory=dict)  # as they are now, by their stored ids
    newcomers: tuple[Person, ...] = ()
    notes: tuple[str, ...] = ()


def enrolment(stored: Sequence[Person], roster: Sequence[Person], source: str) -> Enrolment:
    """Match each row by its id; failing that, by another handle of a student with the same name.

    With s1, Ana Lee, ana@x.edu in the set and no longer on the roster:

        s1, Ana Ruiz                 is s1, with a new name
        s9, Ana Lee, ana@x.edu       is s1, with a new id
        s9, Ben Lee, ana@x.edu       is a newcomer who shares her email
    """
    by_id = {person.id.casefold(): person for person in stored}
    pairs = [(by_id.pop(row.id.casefold(), None), row) for row in roster]
    unlisted = _Unlisted(list(by_id.values()), source)
    matched = [(old or unlisted.claim(row), row) for old, row in pairs]
    known = {old.id: _updated(old, row) for old, row in matched if old}
    newcomers = tuple(row for old, row in matched if old is None)
    changes = [(old, known[old.id]) for old in stored if known.get(old.id, old) != old]
    _check_names_did_not_move(changes, source)
    notes = [*_change_notes(changes), *_newcomer_notes(newcomers, stored, known)]
    return Enrolment(known, newcomers, tuple(notes))


class _Unlisted:
    """The set's students whose ids the roster does not have. Each can be claimed once."""

    def __init__(self, people: Sequence[Person], source: str) -> None:
        self.source = source
        self.by_handle: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            for handle in _handles(person):
                self.by_handle[handle].append(person)

    def claim(self, row: Person) -> Person | None:
        sharing = {old for handle in _handles(row) for old in self.by_handle.get(handle, ())}
        possible = sorted(
            (old for old in sharing if not names_differ(old, row)), key=lambda old: old.id
        )
        if not possible:
            return None
        old = possible[0]
        is_certain = _handle(row.id) in _handles(old) or bool(old.name and row.name)
        if len(possible) > 1 or not is_certain:
            raise DrillsError(
                f"{self.source}: {row.id} has the email or login of "
                f"{listed([each.id for each in possible])}, who is in the set but not on this "
                "roster, and no name tells whether they are one student. Nothing was changed. "
                "For two students, list both. For one, keep the id that the set has."
            )
        for handle in _handles(old):
            self.by_handle[handle].remove(old)
        return old


def _handle(text: str) -> str:
    """Without the zeros that Excel drops from the start of an id."""
    return text.casefold().lstrip("0")


def _handles(person: Person) -> set[str]:
    return set(map(_handle, (person.id, person.email, *person.aliases))) - {""}


def _name(person: Person) -> frozenset[str]:
    """'Lee, Ana' and 'ana lee' are alike."""
    return frozenset(words(person.name))


def names_differ(old: Person, new: Person) -> bool:
    return bool(old.name and new.name) and _name(old) != _name(new)


def _updated(old: Person, row: Person) -> Person:
    """A blank erases nothing, and a former id stays as an alias, so its answers still match."""
    id = old.id if _handle(row.id) in _handles(old) else row.id
    former = () if id == old.id else (old.id,)
    aliases = dict.fromkeys((*old.aliases, *former, *row.aliases))
    return replace(
        old,
        id=id,
        name=row.name or old.name,
        email=row.email or old.email,
        aliases=tuple(alias for alias in aliases if alias != id),
    )


def _check_names_did_not_move(changes: Sequence[tuple[Person, Person]], source: str) -> None:
    """Row numbers as ids, or one column sorted alone, would give students each other's marks."""
    renamed = [(old, new) for old, new in changes if names_differ(old, new)]
    given_up = {_name(old): old for old, _ in renamed}
    for _, new in renamed:
        if other := given_up.get(_name(new)):
            raise DrillsError(
                f"{source} gives {new.id} the name {new.name}, which is {other.id}'s in the set. "
                "Names and ids seem to have shifted, so nothing was changed. "
                "Give each student the id that they had."
            )


def _described(person: Person) -> str:
    return f"{person.id} ({person.name})" if person.name else person.id


def _some(items: Sequence[str]) -> str:
    more = len(items) - MOST_NAMED
    return "; ".join(items[:MOST_NAMED]) + (f"; and {more:,} more" if more > 0 else "")


def _change_notes(changes: Sequence[tuple[Person, Person]]) -> list[str]:
    notes = []
    if shown := [
        f"{_described(old)} is now {_described(new)}"
        for old, new in changes
        if (old.id, old.name) != (new.id, new.name)
    ]:
        notes.append(f"Their files were rewritten, with the same questions: {_some(shown)}.")
    if emails := [f"{new.id} has {new.email}" for old, new in changes if old.email != new.email]:
        notes.append(f"New emails: {_some(emails)}.")
    return notes


def _newcomer_notes(
    newcomers: Sequence[Person], stored: Sequence[Person], known: dict[str, Person]
) -> list[str]:
    emails = {old.email.casefold(): old for old in stored if old.email}
    names = {_name(old): old for old in stored if old.name and old.id not in known}
    alike = []
    for person in newcomers:
        if old := emails.get(person.email.casefold()):
            alike.append(f"{_described(person)} has the email of {_described(old)}")
        elif old := names.get(_name(person)):
            alike.append(f"{_described(person)} has the name of {old.id}")
    return [f"Added as other students, with sheets of their own: {_some(alike)}."] if alike else []
