"""Keeping the LMS's gradebook up to date, in the background."""

from datetime import datetime, timedelta
from typing import NamedTuple

from drills.errors import DrillsError
from drills.server.assignments import Assignment
from drills.server.database import now
from drills.server.lti.final_scores import FinalScores, final_scores
from drills.server.lti.score_queue import ScoreQueue, wait_after
from drills.server.lti.services import Services, services
from drills.server.lti.tool import Tool
from drills.server.lti.transport import LmsError

BETWEEN_READINGS = timedelta(minutes=30)
BETWEEN_CHECKS = 300  # seconds; a growing late penalty closes a sheet with no other sign
_ABOUT_ONE_SCORE = {
    400: "They may have left the course, or not be graded in it.",
    403: "The course or the activity may be closed.",
    404: "The activity may have been deleted.",
    409: "It holds a later grade, or its clock is ahead.",
    422: "They may have left the course, or the assignment may be unpublished there.",
}


class Queued(NamedTuple):
    """A set, when its scores were last queued."""

    behind: object
    recipients: object
    final: FinalScores | None
    fault: str = ""  # why there is no `final`


class Passback:
    def __init__(self, tool: Tool) -> None:
        self.tool, self.classroom, self.queue = tool, tool.classroom, ScoreQueue(tool.database)
        self.queued: dict[str, Queued] = {}  # by set
        self.reading_fault = ""
        self._failed_readings = 0
        self._next_reading: datetime | None = None

    def round(self) -> None:
        """Learn the course's columns and students, queue what has changed, and send what is due."""
        if not self.tool.platforms.course():
            return
        if not self._next_reading or self._next_reading <= now():
            self._read_course()
        columns, subjects = self.queue.columns(), self.tool.students.subjects()
        for assignment in self.classroom.assignments.values():
            if urls := [url for url, set_id in columns.items() if set_id == assignment.id]:
                self._queue(assignment, urls, subjects)
        self._send()

    def hurry(self) -> None:
        """The next round tries everything that waits."""
        self._next_reading = None
        self.queued = {}
        self.queue.hurry()

    def _read_course(self) -> None:
        """For the activities that nobody has opened, and the students who have never launched."""
        faults = []
        with services(self.tool) as lms:
            for read in (self._read_students, self._read_columns):
                try:
                    read(lms)
                except LmsError as error:
                    faults.append(str(error))
        self.reading_fault = faults[0] if faults else ""
        self._failed_readings = self._failed_readings + 1 if faults else 0
        wait = wait_after(self._failed_readings) if faults else BETWEEN_READINGS
        self._next_reading = now() + wait

    def _read_students(self, lms: Services) -> None:
        if lms.course.members_url:
            self.tool.students.match(lms.students())

    def _read_columns(self, lms: Services) -> None:
        if lms.course.columns_url:
            known, listed = self.queue.columns(), lms.columns()
            self.queue.forget(known.keys() - listed.keys())
            for url, set_id in listed.items():
                if url not in known and set_id in self.classroom.assignments:
                    self.queue.link(url, set_id)

    def _behind(self, assignment: Assignment) -> object:
        marks = self.classroom.summaries.behind(assignment)
        return marks, assignment.published, assignment.released, now().timestamp() // BETWEEN_CHECKS

    def _queue(self, assignment: Assignment, urls: list[str], subjects: dict[str, str]) -> None:
        behind, recipients = self._behind(assignment), (urls, subjects)
        if (last := self.queued.get(assignment.id)) and last[:2] == (behind, recipients):
            return
        try:
            final = final_scores(assignment, self.classroom.summaries)
        except DrillsError as error:
            self.queued[assignment.id] = Queued(behind, recipients, None, str(error))
            return
        scores = {subjects[id]: score for id, score in final.scores.items() if id in subjects}
        for url in urls:
            self.queue.put(url, scores, final.out_of)
        self.queued[assignment.id] = Queued(behind, recipients, final)

    def _is_current(self, set_id: str) -> bool:
        """Whether nothing has changed since its scores were queued."""
        assignment, last = self.classroom.assignments.get(set_id), self.queued.get(set_id)
        return bool(assignment and last and last.final and last.behind == self._behind(assignment))

    def _send(self) -> None:
        """If the LMS is down, one request finds that out for all of them."""
        if not (due := self.queue.due()):
            return
        with services(self.tool) as lms:
            for at, cell in enumerate(due):
                if not self._is_current(cell.set_id):
                    continue
                try:
                    lms.send(cell.url, cell.subject, cell.score, cell.out_of)
                except LmsError as error:
                    if error.status not in _ABOUT_ONE_SCORE:
                        self.queue.failed(cell, str(error), untried=due[at + 1 :])
                        return
                    self.queue.failed(cell, f"{error} {_ABOUT_ONE_SCORE[error.status]}")
                else:
                    self.queue.sent(cell)
