"""This class as an LTI tool: its addresses, its key, and what it knows of its LMS."""

import json
from functools import cached_property

from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from drills.server.classroom import Classroom
from drills.server.lti.platform_keys import PlatformKeys
from drills.server.lti.platforms import Platform, Platforms
from drills.server.lti.students import LmsStudents
from drills.server.lti.tickets import Tickets

PREFIX = "/lti"
KEY_BITS = 2048


class Tool:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom, self.database = classroom, classroom.database
        self.platforms = Platforms(self.database, classroom.url)
        self.students = LmsStudents(classroom.accounts)
        self.tickets = Tickets(self.database)
        self.platform_keys = PlatformKeys()

    def address(self, name: str) -> str:
        return f"{self.classroom.url}{PREFIX}/{name}"

    @cached_property
    def _key_pair(self) -> list[str]:
        """The private and the public key. They are made when first needed, and then kept."""
        query = "SELECT value FROM settings WHERE name = 'lti key'"
        if not self.database.row(query):
            made = json.dumps(generate_key_pair(KEY_BITS))
            self.database.write("INSERT OR IGNORE INTO settings VALUES ('lti key', ?)", made)
        return list(json.loads(self.database.rows(query)[0]["value"]))

    def public_keys(self) -> dict[str, object]:
        return {"keys": [Registration.get_jwk(self._key_pair[1])]}

    def registration(self, platform: Platform) -> Registration:
        """The platform, as the library takes it."""
        private, public = self._key_pair
        return (
            Registration()
            .set_issuer(platform.issuer)
            .set_client_id(platform.client_id)
            .set_auth_token_url(platform.token_url)
            .set_auth_audience(platform.audience)
            .set_key_set_url(platform.keys_url)
            .set_tool_private_key(private)
            .set_tool_public_key(public)
        )
