"""Game time. A moment is signed seconds from the start of AD 1; a duration is seconds."""

import re
from datetime import date

from rules.errors import RuleError

MINUTE, HOUR, DAY = 60, 3_600, 86_400
YEAR = 365 * DAY
UNITS = {"y": YEAR, "d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
FURTHEST_YEAR = 99_999

# The calendar repeats every 400 years, which lets `date` reach years it cannot hold.
_CYCLE_DAYS = 146_097
_MOMENT = re.compile(
    r"(\d{1,5})[/-](\d\d?)[/-](\d\d?)( bce?)?(?: (\d\d?):(\d\d)(?::(\d\d))?)?( bce?)?"
)
_AMOUNT = re.compile(
    r"(\d{1,12}) ?(y(?:ears?|rs?)?|d(?:ays?)?|h(?:ours?|rs?)?"
    r"|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)[ /,]*"
)


def moment_of(year: int, month: int, day: int, seconds: int = 0) -> int:
    """Year 0 is 1 BC, year −1 is 2 BC."""
    cycles, year_in_cycle = divmod(year - 1, 400)
    days = date(year_in_cycle + 1, month, day).toordinal() - 1
    return (cycles * _CYCLE_DAYS + days) * DAY + seconds


def looks_like_moment(text: str) -> bool:
    return re.match(r"\s*\d+[/-]\d", text) is not None


def read_moment(text: str, time_of_day: int = 12 * HOUR) -> int:
    """Read `1999/03/10 12:00` or `44/03/15 BC`. `time_of_day` stands in if none is written."""
    if not (found := _MOMENT.fullmatch(" ".join(text.lower().split()))):
        raise RuleError("Write a date as year/month/day, such as 1999/03/10 or 1999/03/10 14:30.")
    year, month, day, hour, minute, second = (int(found[i] or 0) for i in (1, 2, 3, 5, 6, 7))
    if not year:
        raise RuleError("There is no year 0: 1 BC is followed by AD 1.")
    if hour > 23 or minute > 59 or second > 59:
        raise RuleError("A time of day runs from 00:00:00 to 23:59:59.")
    seconds = hour * HOUR + minute * MINUTE + second if found[5] else time_of_day
    try:
        return moment_of(1 - year if found[4] or found[8] else year, month, day, seconds)
    except ValueError:
        raise RuleError(f"The calendar has no {year}/{month:02}/{day:02}.") from None


def write_moment(moment: int) -> str:
    days, seconds = divmod(moment, DAY)
    cycles, day_in_cycle = divmod(days, _CYCLE_DAYS)
    day = date.fromordinal(day_in_cycle + 1)
    year = day.year + 400 * cycles
    clock = f"{seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"
    clock += f":{seconds % MINUTE:02}" if seconds % MINUTE else ""
    if year < 1:
        return f"{1 - year}/{day:%m/%d} {clock} BC"
    return f"{year}/{day:%m/%d} {clock}"


def read_duration(text: str) -> int:
    """Read `12d`, `1h 30m` or the book's `267D/21h/52m`."""
    text = " ".join(text.lower().split())
    if text == "0":
        return 0
    if not text or _AMOUNT.sub("", text):
        raise RuleError("Write a length of time with y, d, h, m or s, such as 12d or 1h 30m.")
    seconds = sum(int(amount) * UNITS[unit[0]] for amount, unit in _AMOUNT.findall(text))
    if seconds > FURTHEST_YEAR * YEAR:
        raise RuleError(f"A length of time can be at most {FURTHEST_YEAR:,} years.")
    return seconds


def write_duration(seconds: int, largest: str = "d") -> str:
    parts = []
    for unit, size in UNITS.items():
        if size <= UNITS[largest]:
            amount, seconds = divmod(seconds, size)
            parts += [f"{amount}{unit}"] if amount else []
    return " ".join(parts) or "0s"
