"""The account of an instructor or assistant who comes from the LMS."""

from itertools import count

from drills.server.accounts import Account, Accounts, Role
from drills.server.lti.messages import Member


def staff_account(accounts: Accounts, issuer: str, member: Member, role: Role) -> Account:
    """Their own, which their first launch in this role makes.

    A name proves nothing, so it never opens an account that is already here. But it is enough
    to keep out one who was revoked.
    """
    database, name = accounts.database, member.name or member.label
    with database.transaction():
        query = "SELECT account FROM lti_staff WHERE issuer = ? AND subject = ?"
        ids = [id for (id,) in database.rows(query, issuer, member.subject)]
        staff = accounts.having("instructor") + accounts.having("assistant")
        own = [it for it in staff if it.id in ids]
        namesakes = [] if own else [it for it in staff if it.person.casefold() == name.casefold()]
        revoked = [it for it in own + namesakes if not it.key]
        if found := revoked or [it for it in own if it.role == role]:
            return found[0]
        names = (name if n == 1 else f"{name} ({n})" for n in count(1))
        free = next(it for it in names if it not in [account.person for account in staff])
        accounts.add_staff(role, free)
        made = accounts.having(role)[-1]
        database.write("INSERT INTO lti_staff VALUES (?, ?, ?)", issuer, member.subject, made.id)
        return made
