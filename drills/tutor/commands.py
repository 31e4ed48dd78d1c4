"""What can be typed in place of an answer."""

import re
from typing import NamedTuple

COMMANDS = {
    "hint": "a nudge: first the idea, then the formula, then the numbers",
    "steps": "split this part into smaller questions",
    "define": "what a word or symbol means: define covariance",
    "learn": "this topic's lesson, in about three minutes",
    "calc": "work something out: calc 195/sqrt(404*178). Alone, it says more",
    "table": "critical values of t. For one row and those near it: table 12",
    "data": "the story and the data in full",
    "plot": "the plot, larger. For one of several alone: plot 2",
    "solution": "give up on this part and see it worked",
    "why": "the working of the part that you finished last",
    "skip": "move on",
    "back": "return to a part that you skipped: back, or back 2b",
    "help": "this list",
    "quit": "stop here; every answer so far counts",
}
_ALIASES = {
    **dict.fromkeys(("q", "exit", "stop", "quit()", "q()"), "quit"),
    **dict.fromkeys(("idk", "i don't know", "i dont know", "no idea", "hints"), "hint"),
    **dict.fromkeys(("t table", "t-table", "table t"), "table"),
    "?": "help",
    "step": "steps",
    "next": "skip",
    "answer": "solution",
    "lesson": "learn",
}
_WITH_ARGUMENT = {
    "calc": r"calc(?:ulate|ulator)?(?![a-z])(.*)",
    "define": r"(?:define|what is|what's|what are)\b((?: +\S+){0,6})",
    "table": r"table +(?:df *=? *)?(\d{1,6})",
    "plot": r"plot +(\d{1,2})",
    "back": r"back +\(?(\d{0,3} ?\(?[a-z]?)\)?",
    "learn": r"learn((?: +\S+){1,5})",
}


class Command(NamedTuple):
    name: str  # "" for an answer
    text: str = ""  # what follows the name; or the answer


def command_of(typed: str) -> Command:
    text = typed.strip().strip("`'\"").lstrip(":/")
    word = text.lower().rstrip(".!")
    if name := word if word in COMMANDS else _ALIASES.get(word):
        return Command(name)
    for name, pattern in _WITH_ARGUMENT.items():
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            return Command(name, match[1].strip())
    return Command("", typed.strip())
