"""Somebody with the served tutor, who can also look over its shoulder at the key."""

from drills.server.tutoring.learners import Learner
from drills.tutor.turns import asked


class Tutored:
    def __init__(self, site, who, run):
        self.client, self.run, self.address = site.client(who), run, f"/tutor/practice/{run}"
        self.site, self.account = site, site.account(who)

    @property
    def learner(self):
        return Learner(self.site.classroom, self.account)

    @property
    def place(self):
        return self.learner.place(self.run)

    @property
    def visit(self):
        return self.place.visit

    def open(self):
        return self.client.http.get(self.address, follow_redirects=True).text

    def next(self):
        self.client.post(f"{self.address}/next", revision=self.place.revision)
        return self.open()

    def turn(self, action, *boxes, revision=None):
        body = {"action": action, "boxes": boxes, "revision": revision or self.place.revision}
        headers = {"X-CSRFToken": self.client.token}
        return self.client.http.post(f"{self.address}/turn", json=body, headers=headers).json

    def key(self):
        """The right entries for the question in hand."""
        question = asked(self.visit.prepared, self.visit.attempt).question
        part = question.part
        if part.options:
            pairs = zip(question.options, part.options, strict=True)
            return [letter for (letter, _), option in pairs if option.correct]
        if part.gaps or len(part.key) < 2:
            return [piece.answer for piece in part.pieces]
        return [f"{value:.6f}" for value in part.key]

    def finish(self):
        while not self.visit.attempt.is_over:
            reply = self.turn("answer", *self.key())
            assert not reply["said"], reply["said"]
        return reply
