"""The values in rules.txt, as people write them. A DrillsError says how to write one."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from fractions import Fraction
from typing import TypeVar
from zoneinfo import ZoneInfo, available_timezones

from drills import limits
from drills.errors import DrillsError, did_you_mean, listed
from drills.importers.table import quoted
from drills.sets.rules import Penalty, Period

Word = TypeVar("Word", bound=str)

_MOMENT = re.compile(
    r"(?P<year>[12]\d{3})-(?P<month>\d\d?)-(?P<day>\d\d?)"
    r"(?:(?:t|,? (?:at )?)(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?::\d\d)?|(?= ?[ap]m))"
    r" ?(?P<half>[ap]m)? ?(?P<offset>z|[-+]\d\d:?\d\d)?)?"
)
_PERCENT = r"(\d{1,3}(?:[.,]\d{1,4})?) ?%"
_PENALTY = re.compile(
    rf"{_PERCENT}(?: ?(?:an?|per|each|/) ?(day|hour))?(?:,? (?:at most|up to) {_PERCENT})?"
)
_PERIODS: dict[str, Period] = {"day": "day", "hour": "hour"}


def time_zone(text: str) -> tzinfo:
    """By its place, such as America/New_York. EST would be an hour out for half of the year."""
    zones = {name.lower(): name for name in available_timezones() if "/" in name or name == "UTC"}
    if (name := text.lower().replace(" ", "_")) in zones:
        return ZoneInfo(zones[name])
    by_city = [zones[key] for key in sorted(zones) if key.endswith(f"/{name}")]
    hint = f" Did you mean '{by_city[0]}'?" if by_city else did_you_mean(name, zones.values())
    raise DrillsError(
        f"{quoted(text)} is not a time zone. Name a place, as in America/New_York, "
        f"Europe/London or Asia/Kolkata.{hint if by_city or '/' in name else ''}"
    )


def moment(text: str, zone: tzinfo) -> datetime:
    """'2027-03-05 17:00' on the class's clocks. A date alone is 23:59 on that day, and a time
    that the clocks show twice is the later one."""
    if not (found := _MOMENT.fullmatch(text.lower())):
        raise DrillsError(f"{quoted(text)} is not a date and time. Write it as 2027-03-05 17:00.")
    hour, minute = (int(found["hour"]), int(found["minute"] or 0)) if found["hour"] else (23, 59)
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"] == "pm" else 0)
    try:
        shown = datetime(int(found["year"]), int(found["month"]), int(found["day"]), hour, minute)
        if found["offset"]:
            stated = datetime.fromisoformat(shown.isoformat() + found["offset"].upper())
            return stated.astimezone(zone)
    except ValueError as error:
        raise DrillsError(f"{quoted(text)} is not a real date and time: {error}.") from None
    local = shown.replace(tzinfo=zone, fold=1)
    if local.astimezone(UTC).astimezone(zone).replace(tzinfo=None) != shown:
        raise DrillsError(f"There is no {quoted(text)} in {zone}: the clocks go forward then.")
    return local


def penalty(text: str) -> Penalty:
    """'20%', '10% a day', '2% an hour, at most 50%' or 'none'."""
    if text.lower() in ("none", "0"):
        return Penalty()
    if not (found := _PENALTY.fullmatch(text.lower())):
        raise DrillsError(
            f"{quoted(text)} is not a penalty. Write it as 20%, as 10% a day, or as 2% an hour, "
            "at most 50%."
        )
    share, most = (Fraction(each.replace(",", ".")) / 100 for each in (found[1], found[3] or "100"))
    if max(share, most) > 1:
        raise DrillsError(f"{quoted(text)} would take off more than 100%.")
    return Penalty(share, _PERIODS.get(found[2]), most)


def duration(text: str) -> timedelta:
    """'15 minutes' or '2 hours'."""
    if not (found := re.fullmatch(r"(\d{1,4}) ?(min|minute|hour)s?", text.lower())):
        raise DrillsError(f"{quoted(text)} is not a length of time. Write it as 15 minutes.")
    return int(found[1]) * (timedelta(hours=1) if found[2] == "hour" else timedelta(minutes=1))


def one_of(text: str, words: Sequence[Word]) -> Word:
    for word in words:
        if text.lower() == word:
            return word
    raise DrillsError(f"{quoted(text)} should be {listed(words, 'or')}.")


def tries(text: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,4}", text) and 1 <= int(text) <= limits.TRIES):
        raise DrillsError(f"tries is a whole number from 1 to {limits.TRIES}, not {quoted(text)}.")
    return int(text)
