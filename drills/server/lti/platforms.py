"""The platforms that an instructor has registered, and the one course that is connected."""

from dataclasses import astuple, dataclass

import requests

from drills.errors import DrillsError
from drills.server.database import Database
from drills.server.lti.messages import Course
from drills.server.lti.transport import origin, session_for


@dataclass(frozen=True)
class Platform:
    issuer: str
    client_id: str
    deployment: str  # if it is "", connecting a course fixes it
    site: str  # where its courses are, which for Canvas is not its issuer
    login_url: str
    token_url: str
    keys_url: str
    audience: str = ""  # of a request for a token, if it is not token_url
    id: int = 0

    def session(self) -> requests.Session:
        return session_for((self.site, self.token_url, self.keys_url))


class Platforms:
    def __init__(self, database: Database, url: str) -> None:
        self.database, self.needs_https = database, url.startswith("https:")

    def all(self) -> list[Platform]:
        return [Platform(*row) for row in self.database.rows("SELECT * FROM lti_platforms")]

    def by_id(self, id: int) -> Platform | None:
        return next((it for it in self.all() if it.id == id), None)

    def asking(self, issuer: str, client_id: str) -> Platform:
        """A login may leave the client id out, which will do if its issuer has only one."""
        found = [it for it in self.all() if it.issuer == issuer and client_id in ("", it.client_id)]
        if len(found) != 1:
            raise DrillsError("This LMS is not registered with this class. Tell your instructor.")
        return found[0]

    def check_address(self, address: str) -> None:
        if not origin(address).startswith("https:") and self.needs_https:
            raise DrillsError(f"{address[:80]} must start with https://, as this class does.")

    def add(self, platform: Platform) -> None:
        """Registering it again corrects its addresses, and keeps its course."""
        for address in (platform.site, platform.login_url, platform.token_url, platform.keys_url):
            self.check_address(address)
        self.database.write(
            """INSERT INTO lti_platforms VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL)
            ON CONFLICT (issuer, client_id) DO UPDATE SET deployment = ?3, site = ?4,
            login_url = ?5, token_url = ?6, keys_url = ?7, audience = ?8""",
            *astuple(platform)[:-1],
        )

    def remove(self, platform: Platform) -> None:
        with self.database.transaction():
            if (course := self.course()) and course.platform == platform.id:
                self.disconnect()
            self.database.write("DELETE FROM lti_platforms WHERE id = ?", platform.id)

    def course(self) -> Course | None:
        row = self.database.row("SELECT value FROM settings WHERE name = 'lti course'")
        return Course.model_validate_json(row["value"]) if row else None

    def of_course(self, course: Course) -> Platform:
        if not (platform := self.by_id(course.platform)):
            raise DrillsError("That course's LMS is no longer registered.")
        return platform

    def connect(self, course: Course) -> None:
        """In place of any other."""
        with self.database.transaction():
            self.of_course(course)
            if not course.is_same(self.course()):
                self.disconnect()
            self.database.write(
                "INSERT OR REPLACE INTO settings VALUES ('lti course', ?)", course.model_dump_json()
            )

    def update(self, course: Course) -> None:
        """Its title and services. Moodle names its roster only once the course has an activity."""
        with self.database.transaction():
            if (old := self.course()) and old.is_same(course):
                self.connect(old.model_copy(update=course.model_dump(exclude_defaults=True)))

    def disconnect(self) -> None:
        """Staff stay tied to their accounts, so that one who was revoked stays out."""
        with self.database.transaction():
            self.database.write("DELETE FROM settings WHERE name = 'lti course'")
            for table in ("lti_students", "lti_columns", "lti_scores"):
                self.database.write(f"DELETE FROM {table}")
