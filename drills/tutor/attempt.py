"""A student's progress through one problem, as plain data. `turns.advance` moves it on."""

from dataclasses import dataclass, field, replace
from typing import Literal

from drills.documents import Block
from drills.json_adapter import adapter
from drills.marking import CREDITED, Verdict

Action = Literal["answer", "hint", "steps", "solution", "why", "skip", "open", "calc"]
# "" while a part is open. "answered" is a last try that was not right, or whose mark is kept back.
Outcome = Literal["", "right", "answered", "given_up", "skipped"]
Tone = Literal["right", "wrong", "hint", "note", "working"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are the tutor's. Graded work might be Rules(tries=3, help=False)."""

    tries: int = 2
    help: bool = True  # hints, steps and solutions; without it, no key is ever shown
    marks: bool = True  # each try is told whether it is right, and its slip is named
    guided: bool = False  # a part's first steps are worked, and the rest asked with their formulas


PRACTICE = Rules()
GUIDED = Rules(guided=True)
EXAM = Rules(tries=1, help=False, marks=False)


@dataclass(frozen=True, slots=True)
class Event:
    """What the student did: Event("answer", "-0.82"), Event("hint"), Event("open", part="r")."""

    action: Action
    text: str = ""  # an answer, or what to calculate
    part: str = ""  # the id of the part, if it is not the one in hand


@dataclass(frozen=True, slots=True)
class Message:
    """Something to show: a sentence, and any blocks under it."""

    tone: Tone
    text: str = ""
    blocks: tuple[Block, ...] = ()
    leads_in: bool = False  # it is about the question that comes next, and not the last


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """On one part, or on one of its smaller steps."""

    tries: tuple[str, ...] = ()  # those that could be read
    verdict: Verdict = "blank"  # of the last try
    credit: float = 0
    slips: dict[str, str] = field(default_factory=dict)  # of any try or step: titles by code
    given_back: int = 0  # tries, because the answer that they followed from was replaced
    hints: int = 0
    stepped: bool = False  # it was split into smaller steps, or guided
    narrowed: bool = False  # an option was ruled out
    outcome: Outcome = ""

    @property
    def is_right(self) -> bool:
        return self.verdict in CREDITED

    @property
    def counts(self) -> bool:
        """A part that was skipped without a try does not."""
        return bool(self.tries) or self.outcome == "given_up"


@dataclass(frozen=True, slots=True, kw_only=True)
class Steps:
    """The smaller steps that the part in hand was split into."""

    ids: tuple[str, ...]  # of their quantities
    at: int = 0
    work: Work = field(default_factory=Work)


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """A quantity that the student has reached or been shown. A column has no text or value."""

    id: str
    scope: str
    part: int  # the place of the part in which it was reached
    symbol: str = ""  # "b₁"
    text: str = ""  # "−2.53"
    value: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    """It holds no key that the student has not been shown, but does hold marks kept back."""

    rules: Rules
    parts: tuple[Work, ...]
    at: int = 0  # the place of the part in hand; past the last, once none is open
    steps: Steps | None = None
    results: tuple[Result, ...] = ()
    ans: float | None = None  # the calculator's last value
    finished_last: int | None = None  # the place of the part that `why` explains

    @property
    def is_over(self) -> bool:
        return self.at == len(self.parts)

    @property
    def work(self) -> Work:
        """On the step in hand, or else on the part in hand."""
        return self.steps.work if self.steps else self.parts[self.at]

    def with_work(self, work: Work) -> "Attempt":
        if self.steps:
            return replace(self, steps=replace(self.steps, work=work))
        return self.with_part(self.at, work)

    def with_part(self, place: int, work: Work) -> "Attempt":
        return replace(self, parts=(*self.parts[:place], work, *self.parts[place + 1 :]))

    def to_json(self) -> str:
        return adapter(Attempt).dump_json(self).decode()

    @staticmethod
    def from_json(text: str) -> "Attempt":
        return adapter(Attempt).validate_json(text)


@dataclass(frozen=True, slots=True)
class Turn:
    """The state after an event, and what to show for it."""

    attempt: Attempt
    messages: tuple[Message, ...] = ()
