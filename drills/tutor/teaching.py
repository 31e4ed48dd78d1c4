"""When a lesson is offered, and how help fades: a worked example, a guided problem, one alone."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from drills.tutor.evidence import WENT_BADLY
from drills.tutor.history import Answer, History, Reply, visits_in
from drills.tutor.slips import commonest_slips

# "example" is a worked example, and then the same problem guided, on other numbers.
Support = Literal["example", "guided", "alone"]
Occasion = Literal["new", "misses"]

OFFERS: dict[Occasion, str] = {
    "new": "A new topic: {title}. How would you like to start?",
    "misses": "“{title}” has been hard going, as it is for many. What would help?",
}
REPLIES: dict[Reply, str] = {
    "lesson": "The lesson (about three minutes), then a worked example",
    "example": "Only the worked example",
    "declined": "Go straight to the problems",
}
MISSES, AMONG = 3, 6  # so many misses among a topic's latest parts bring an offer
SAME_SLIP = 2  # as does one slip, made so many times
MOST_GUIDED = 2  # problems in a row


def occasion_for_lesson(history: History, topic: str) -> Occasion | None:
    """Before a topic's first problem, and after repeated misses since the last offer."""
    offers = [offer for offer in history.offers if offer.topic == topic]
    answers = _since_last_offer(history, topic)
    if not offers and not answers:
        return "new"
    if len(offers) > 1 and len(answers) < AMONG:  # two offers are enough for a while
        return None
    is_habit = any(slip.times >= SAME_SLIP for slip in commonest_slips(answers))
    misses = sum(answer.is_miss for answer in answers[-AMONG:])
    is_recent = any(answer.is_miss for answer in visits_in(answers)[-1]) if answers else False
    return "misses" if is_recent and (misses >= MISSES or is_habit) else None


def support(history: History, topic: str) -> Support:
    """An example follows an offer that was taken. A problem that went badly brings guidance."""
    offers = [offer for offer in history.offers if offer.topic == topic]
    visits = visits_in(_since_last_offer(history, topic))
    if not visits:
        return "example" if offers and offers[-1].reply != "declined" else "alone"
    has_gone_badly = fmean(answer.is_right for answer in visits[-1]) < WENT_BADLY
    guided = sum(visit[0].mode == "guided" for visit in visits[-MOST_GUIDED:])
    return "guided" if has_gone_badly and guided < MOST_GUIDED else "alone"


def _since_last_offer(history: History, topic: str) -> Sequence[Answer]:
    """The topic's answers, without those of a problem that was already under way at the offer."""
    last = max((offer.at for offer in history.offers if offer.topic == topic), default=None)
    visits = visits_in([answer for answer in history.answers if answer.topic == topic])
    return [answer for visit in visits if not last or visit[0].at >= last for answer in visit]
