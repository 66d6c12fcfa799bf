"""Game time. A moment is signed seconds from the start of AD 1; a duration is seconds."""

import re
from datetime import date

from rules.core.errors import RuleError

MINUTE, HOUR, DAY = 60, 3_600, 86_400
YEAR = 365 * DAY
UNITS = {"y": YEAR, "d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
FURTHEST_YEAR = 99_999

# The calendar repeats every 400 years, which lets `date` reach years it cannot hold.
_CYCLE_DAYS = 146_097
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_CLOCK = re.compile(r"(?:\bat |t|\b)(\d\d?)(?::(\d\d)(?::(\d\d))? ?([ap]m)?| ?([ap]m))\b", re.ASCII)
_ERA = re.compile(r"(?<![a-z])(bce?|ad|ce)\b")
_AMOUNT = re.compile(
    r"(\d{1,12}) ?(y(?:ears?|rs?)?|w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?"
    r"|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)(?![a-z])[ /,]*(?:and )?",
    re.ASCII,
)
# Between years and days, the book's m is for months.
_MONTHS_MEANT = re.compile(r"\d ?mo|\d ?m[ /,]*\d+ ?d")


def moment_of(year: int, month: int, day: int, seconds: int = 0) -> int:
    """Year 0 is 1 BC, year −1 is 2 BC."""
    cycles, year_in_cycle = divmod(year - 1, 400)
    days = date(year_in_cycle + 1, month, day).toordinal() - 1
    return (cycles * _CYCLE_DAYS + days) * DAY + seconds


def _tidy(text: str) -> str:
    """Lower case, without the commas of 18,000 or the last word of `3 days ago`."""
    text = re.sub(r"(?<!\d\d\d)(?<=\d),(?=\d{3}\b)", "", " ".join(text.lower().split()))
    return re.sub(r" (ago|later|back)$", "", text)


def looks_like_moment(text: str) -> bool:
    """Whether it is meant as a date and not as a length of time."""
    text = _tidy(text)
    is_length = (
        not _AMOUNT.sub("", text).strip("0123456789.") and _AMOUNT.search(text)
    ) or _MONTHS_MEANT.search(text)
    return not is_length and not re.fullmatch(r"\d{1,3}|[^\d]*", text)


def read_moment(text: str, time_of_day: int = 12 * HOUR) -> int:
    """Read `1999/03/10 12:00`, `10 March 1999` or `44 BC`. `time_of_day` fills in for none."""
    text = _tidy(text).replace(".m.", "m").replace("b.c.", "bc")
    if clock := _CLOCK.search(text):
        text, time_of_day = text.replace(clock[0], " "), _seconds_into_day(clock)
    era = _ERA.search(text)
    year, month, day = _read_date(_ERA.sub(" ", text), has_era=bool(era))
    if not year:
        raise RuleError("There is no year 0: 1 BC is followed by AD 1.")
    try:
        return moment_of(1 - year if era and era[1][0] == "b" else year, month, day, time_of_day)
    except ValueError:
        raise RuleError(f"The calendar has no {year}/{month:02}/{day:02}.") from None


def _seconds_into_day(clock: re.Match[str]) -> int:
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
    half = clock[4] or clock[5]
    if hour > (12 if half else 23) or minute > 59 or second > 59:
        raise RuleError("A time of day runs from 00:00:00 to 23:59:59.")
    hour = hour % 12 + 12 * (half == "pm") if half else hour
    return hour * HOUR + minute * MINUTE + second


def _read_date(text: str, has_era: bool) -> tuple[int, int, int]:
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b|[/,.-]", " ", text).split()
    numbers = [word for word in words if re.fullmatch(r"[0-9]{1,5}", word)]
    named = [at for w in words for at, name in enumerate(MONTHS, 1) if w[2:] and name.startswith(w)]
    shape = len(numbers), len(named)
    if sum(shape) != len(words) or shape not in ((3, 0), (1, 0), (2, 1), (1, 1)):
        raise RuleError("Write a date such as 1999/03/10 14:30, 10 March 1999 or 44 BC.")
    year_first = len(numbers[0]) > 2 or (shape == (3, 0) and len(numbers[-1]) <= 2)
    year = numbers.pop(0 if year_first else -1)
    if len(year) <= 2 and not has_era:
        raise RuleError(f"Which year is {year}? Write it in full, or with AD or BC.")
    month, day = (*named, *map(int, numbers), 1, 1)[:2]
    if len(numbers) == 2 and not year_first:
        if month != day and 0 < min(month, day) <= max(month, day) <= 12:
            one, other = f"{month} {MONTHS[day - 1]}", f"{day} {MONTHS[month - 1]}"
            raise RuleError(f"Is that {one.title()} or {other.title()}? Write the month's name.")
        month, day = sorted((month, day))
    return int(year), month, day


def write_moment(moment: int) -> str:
    days, seconds = divmod(moment, DAY)
    cycles, day_in_cycle = divmod(days, _CYCLE_DAYS)
    day = date.fromordinal(day_in_cycle + 1)
    year = day.year + 400 * cycles
    clock = f"{seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"
    clock += f":{seconds % MINUTE:02}" if seconds % MINUTE else ""
    if year < 1:
        return f"{1 - year}/{day:%m/%d} {clock} BC"
    return f"{year}/{day:%m/%d} {clock}{' AD' if year < 100 else ''}"


def read_duration(text: str) -> int:
    """Read `12d`, `1h 30m` or the book's `267D/21h/52m`."""
    text = _tidy(text)
    if text == "0":
        return 0
    if _MONTHS_MEANT.search(text):
        raise RuleError("How many days is that? Months differ in length, and m is for minutes.")
    if text.isdecimal():
        raise RuleError(f"{text[:20]} of what? Add y, d, h, m or s, as in {text[:20]}d.")
    if not text or _AMOUNT.sub("", text):
        raise RuleError("Write a length of time in whole y, d, h, m or s, such as 12d or 1h 30m.")
    sizes = UNITS | {"w": 7 * DAY}
    seconds = sum(int(amount) * sizes[unit[0]] for amount, unit in _AMOUNT.findall(text))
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
