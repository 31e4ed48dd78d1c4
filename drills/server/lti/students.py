"""Which student of the roster each of the course's students is. Any doubt goes to a person."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from drills import limits
from drills.errors import DrillsError, listed
from drills.generation.enrolment import names_differ
from drills.importers.people import Identity, Students, UnmatchedError, folded, share_a_name
from drills.problem_set import Person
from drills.server.accounts import Account, Accounts
from drills.server.lti.messages import Member


class LmsStudent(NamedTuple):
    member: Member
    account: int | None
    doubt: str  # why they have no account, though they may be on the roster


def on_roster(roster: Students, member: Member) -> Person:
    """By ID number or email. Raises UnmatchedError, with whom they could be.

    Students may be able to edit all three. With s1, Ana Lee, ana@x.edu on the roster:

        s1, Ana Ruiz                 is s1
        ana@x.edu                    is s1
        s9, Ana Lee, ana@x.edu       is s1
        s1, Ed Fox                   could be s1
        s9, Ben Lee, ana@x.edu       could be s1
        Ana Lee, s1@y.com            could be s1
    """
    number, email = member.number, member.email
    try:
        person = roster.identify(Identity((number,) if number else (), email, member.name))
    except UnmatchedError as error:
        could_be = error.could_be or tuple(it.id for it in roster.named(member.name))
        raise UnmatchedError(str(error), could_be) from None
    handles = filter(None, (person.id, person.email, *person.aliases))
    has_email = folded(email) in map(folded, handles)
    is_renamed = names_differ(person, Person(number, member.name))
    if folded(number) == folded(person.id):
        is_sure = has_email or not is_renamed or share_a_name(person.name, member.name)
    elif number:
        is_sure = (has_email or roster.find(number) == person) and not is_renamed
    else:
        is_sure = has_email
    if is_sure:
        return person
    raise UnmatchedError("Too little agrees", (person.id,))


def as_person(member: Member) -> Person:
    return Person(
        member.number or member.email or f"lms-{member.subject}", member.name, member.email
    )


class LmsStudents:
    def __init__(self, accounts: Accounts) -> None:
        self.accounts, self.database = accounts, accounts.database

    def all(self) -> dict[str, LmsStudent]:
        """By the LMS's id for them."""
        return {
            subject: LmsStudent(Member.model_validate_json(member), account, doubt)
            for subject, member, account, doubt in self.database.rows("SELECT * FROM lti_students")
        }

    def subjects(self) -> dict[str, str]:
        """The LMS's id for each matched student, by their id on the roster."""
        query = "SELECT person, subject FROM lti_students JOIN accounts ON account = id"
        return dict(map(tuple, self.database.rows(query)))

    def account_of(self, member: Member) -> Account | None:
        """At a launch. Once they are matched, nothing that they edit in the LMS changes it."""
        query = "SELECT account FROM lti_students WHERE subject = ? AND account IS NOT NULL"
        if not self.database.row(query, member.subject):
            # With the others who wait, in case one of them has the same ID number.
            waiting = {id: it.member for id, it in self.all().items() if not it.account}
            self.match(list((waiting | {member.subject: member}).values()))
        row = self.database.row(query, member.subject)
        return self.accounts.by_id(row["account"]) if row else None

    def match(self, members: Sequence[Member]) -> None:
        """Match those who are not matched yet, and note the rest for the instructor."""
        with self.database.transaction():
            known, accounts = self.all(), {it.person: it for it in self.accounts.having("student")}
            roster = Students(it.as_person for it in accounts.values())
            taken = set(self.subjects())
            found: dict[Member, str] = {}
            doubtful: dict[Member, Sequence[str]] = {}
            for member in members:
                if member.subject not in known or not known[member.subject].account:
                    try:
                        found[member] = on_roster(roster, member).id
                    except UnmatchedError as error:
                        doubtful[member] = error.could_be
            claims = Counter([*taken, *found.values()])
            for member, id in found.items():
                if claims[id] == 1:
                    self._keep(member, accounts[id].id)
                else:
                    self._keep(member, None, f"Seems to be {id}, as does somebody else in the LMS.")
            for member, ids in doubtful.items():
                free = [id for id in ids if id not in claims][:5]
                self._keep(member, None, f"Could be {listed(free, 'or')}." if free else "")

    def _keep(self, member: Member, account: int | None, doubt: str = "") -> None:
        self.database.write(
            "INSERT OR REPLACE INTO lti_students VALUES (?, ?, ?, ?)",
            *(member.subject, member.model_dump_json(), account, doubt),
        )

    def enrol(self, members: Sequence[Member]) -> int:
        """As a roster would be, but for any in doubt. Returns how many are new."""
        if len(members) > limits.STUDENTS:
            raise DrillsError(
                f"The course has more than the limit of {limits.STUDENTS:,} students."
            )
        with self.database.transaction():
            self.match(members)
            known, used = self.all(), self._used_ids()
            new = [
                it for it in members if not (known[it.subject].account or known[it.subject].doubt)
            ]
            used.update(folded(as_person(it).id) for it in new)
            matched = {known[it.subject].account: it for it in members}
            new = [it for it in new if used[folded(as_person(it).id)] == 1]
            self._add(new, matched)
        return len(new)

    def _used_ids(self) -> Counter[str]:
        return Counter(folded(it.person) for it in self.accounts.having("student"))

    def _add(self, new: Sequence[Member], matched: Mapping[int | None, Member]) -> None:
        """`matched` brings the names and emails of these accounts up to date."""
        stored = [
            Person(it.person, own.name, own.email) if (own := matched.get(it.id)) else it.as_person
            for it in self.accounts.having("student")
        ]
        self.accounts.take_roster([*stored, *map(as_person, new)], "The LMS")
        ids = {it.person: it.id for it in self.accounts.having("student")}
        for member in new:
            self._keep(member, ids[as_person(member).id])

    def add(self, member: Member) -> None:
        """The instructor says that this is a new student."""
        with self.database.transaction():
            if folded(id := as_person(member).id) in self._used_ids():
                raise DrillsError(f"{id} is already on the roster. Correct the LMS's ID number.")
            self._unmatch(member, None)
            self._add([member], {})

    def assign(self, member: Member, account: Account) -> None:
        """The instructor says who this is."""
        with self.database.transaction():
            self._unmatch(member, account.id)
            self._keep(member, account.id)

    def _unmatch(self, member: Member, account_id: int | None) -> None:
        """Undo the matches that a new one replaces, and sign out whoever came in by them."""
        for old in self.all().values():
            is_replaced = (old.member.subject == member.subject) != (old.account == account_id)
            if is_replaced and old.account:
                self._keep(old.member, None, "Their match was given to somebody else.")
                self.accounts.sign_out(old.account)
