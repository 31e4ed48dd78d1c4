"""`drills progress`: where a student stands, and every answer as CSV."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean

from drills import files
from drills.errors import DrillsError
from drills.rounding import fixed, trimmed
from drills.tutor.history import Answer
from drills.tutor.progress_store import ProgressStore, progress_file
from drills.tutor.screen import Plain
from drills.tutor.skills import Skill, advice, course, open_topics, skills
from drills.tutor.slips import commonest_slips

BAR = 10
SLIPS = 5
RECENT_GUESSES = 20


def report(csv: Path | None) -> None:
    store, screen, now = ProgressStore(progress_file()), Plain(), datetime.now(UTC)
    if csv:
        if not csv.name or csv.resolve() == progress_file().resolve():
            raise DrillsError(f"--csv needs a file of its own, such as progress.csv, not {csv}.")
        files.write(csv, files.csv_text(_rows(store.answers)))
    known = skills(store.answers, now)
    if store.answers:
        screen.write(_topics(known, now))
    else:
        screen.say("No questions answered yet.")
    if slips := commonest_slips(store.answers)[:SLIPS]:
        screen.write(["", "Your commonest slips"])
        for title, count, last in slips:
            screen.say(f"{title} (last in {last.problem})", first=f"{count:>4} × ")
    if guesses := store.guesses:
        miss = fmean(abs(each.guess - each.r) for each in guesses[-RECENT_GUESSES:])
        best = max(each.streak for each in guesses)
        screen.say()
        screen.say(f"Guessing r: best streak {best}, and lately off by {fixed(miss, 2)}.")
    screen.say()
    screen.say(advice(known))
    if csv:
        screen.say(f"Every answer is now in {csv}.")


def _topics(known: dict[str, Skill], now: datetime) -> list[str]:
    """A line for each topic that is open, and one for the rest."""
    opened = open_topics(known)
    closed = [topic for topic in course() if topic not in opened]
    width = max(len(each.title) for each in known.values())
    rows = [f"{'Topic':<{width}}  {'Mastery':<{BAR + 5}}  Answers  Review"]
    for skill in known.values():
        if skill.topic in opened or skill.answers:
            filled = round(BAR * skill.mastery)
            bar = f"{'█' * filled}{'░' * (BAR - filled)} {fixed(100 * skill.mastery, 0):>3}%"
            rows.append(f"{skill.title:<{width}}  {bar}  {skill.answers:>7}  {skill.review(now)}")
    return rows + [f"Topics that open as you master these: {len(closed)}"] * bool(closed)


def _rows(answers: Sequence[Answer]) -> list[list[str]]:
    texts = ["mode", "topic", "problem", "part", "typed", "verdict", "tries", "hints"]
    return [
        ["time", *texts, "score", "slips"],
        *(
            [
                each.at.isoformat(timespec="seconds"),
                *(str(getattr(each, name)) for name in texts),
                trimmed(each.score, 3),
                "; ".join(each.slips.values()),
            ]
            for each in answers
        ),
    ]
