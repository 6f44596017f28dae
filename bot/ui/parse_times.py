"""Read a time to come from words such as `friday 19:00`, `8 jan 7pm` or `in 30 min`."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from bot.base.language import LANGUAGES, _
from bot.base.time import DAY, HOUR, MINUTE
from bot.chat.screen import Refusal
from bot.ui.zones import local, zone_in

_WAIT = re.compile(
    r"\bin\s+(?:([0-9]{1,4})\s*|an?\s+|(?=hour))(m|mins?|minutes?|(h|hours?)|d|days?)\b"
    r"(?(3)(?:\s*([0-9]{1,2})\s*(?:m|mins?|minutes?)\b)?)"
)
_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY}
_NOT_AFTER, _NOT_BEFORE = r"(?<![0-9:./+−-])", r"(?![0-9:/-]|\.[0-9])"
_TIMES = (
    re.compile(rf"{_NOT_AFTER}([0-9]{{1,2}})(?:[:.]([0-9]{{2}}))?\s*(?:hours\s+)?([ap])m\b"),
    re.compile(rf"{_NOT_AFTER}([0-9]{{1,2}})[:-]([0-9]{{2}})(){_NOT_BEFORE}"),
    re.compile(rf"{_NOT_AFTER}([0-9]{{1,2}})\.([0-9]{{2}})(){_NOT_BEFORE}(?!.*[0-9]\.[0-9])"),
    re.compile(r"\bat\s+([0-9]{1,2})()()\b(?!\s*points)(?:\s*(?:hours|o'?clock)\b)?"),
)
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day-after-tomorrow": 2}
_HALF_A_YEAR = timedelta(183)


class Start(NamedTuple):
    at: float
    zone: str = ""
    """The hour was read in this zone. A wait, such as `in 30 min`, needs none."""


def start_in(words: str, now: float, zone: str) -> tuple[Start | None, str]:
    """Return the time that tidied words name, if any, and the other words. It may be past."""
    words = re.sub(r"\bhalf an hour\b", "30 min", words)
    words = re.sub(r"\b(?:the )?day after tomorrow\b", "day-after-tomorrow", words)
    if wait := _WAIT.search(words):
        seconds = int(wait[1] or 1) * _UNITS[wait[2][0]] + int(wait[4] or 0) * MINUTE
        return Start(now + seconds), _without(words, wait)
    hour, words = hour_in(words, evening=True)
    named, rest = zone_in(words) if hour else ("", words)
    here = local(now, named or zone)
    days, rest = _days_in(rest, here.date())
    if not hour:
        if days:
            raise Refusal(_("Add the hour to that day, such as 19:00."))
        return None, words
    days = days or [here.date(), here.date() + timedelta(1)]
    moments = [datetime.combine(day, hour, here.tzinfo).timestamp() for day in days]
    at = next((each for each in moments if each > now), moments[0])
    return Start(at, named or zone), re.sub(r"\b(?:at|on|this|next|time)\b(?!=)(?<!=on)", " ", rest)


def hour_in(words: str, *, evening: bool) -> tuple[time | None, str]:
    """Return the time of day that the words name, if any. With `evening`, `at 8` is 20:00."""
    for pattern in _TIMES:
        if found := pattern.search(words):
            hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
            if hour > (12 if half else 23) or minute > 59:
                text = _("“{time}” is not a time of day. Write it like 19:00.")
                raise Refusal(text.format(time=found[0]))
            half = "p" if evening and not found[2] and not half and 0 < hour < 12 else half
            hour = hour % 12 + 12 * (half == "p") if half else hour
            return time(hour, minute), _without(words, found)
    return None, words


def _days_in(words: str, today: date) -> tuple[list[date], str]:
    """Return the days that the words may mean, the earliest first, and the other words."""
    for found in _dates(words):
        parts = found.groupdict()
        month = _months().get(parts["month"]) or int(parts["month"])
        try:
            day = date(int(parts["year"] or today.year), month, int(parts["day"]))
            if not parts["year"] and day < today - _HALF_A_YEAR:
                day = day.replace(year=day.year + 1)
            elif not parts["year"] and day > today + _HALF_A_YEAR:
                day = day.replace(year=day.year - 1)
        except ValueError:
            text = _("“{date}” is not a date. The day comes first, as in 31.12.")
            raise Refusal(text.format(date=found[0])) from None
        # A weekday beside a date adds nothing.
        return [day], _days_in(_without(words, found), today)[1]
    for word in re.finditer(r"[^\W\d]+(?:-[a-z]+)*", words):
        if word[0] in _DAYS_AHEAD:
            return [today + timedelta(_DAYS_AHEAD[word[0]])], _without(words, word)
        if (weekday := _weekday(word[0])) is not None:
            day = today + timedelta((weekday - today.weekday()) % 7)
            if day == today and re.search(r"\bnext\b", words):
                day += timedelta(7)
            return [day, day + timedelta(7)], _without(words, word)
    return [], words


def _dates(words: str) -> Iterator[re.Match[str]]:
    day, number = "(?P<day>[0-9]{1,2})", "(?P<month>[0-9]{1,2})"
    name, year = f"(?P<month>{'|'.join(_months())})", "(?P<year>2[0-9]{3})"
    for pattern in (
        rf"{year}-{number}-{day}",
        rf"{day}[./]{number}(?:[./]{year})?",
        rf"{day}(?:st|nd|rd|th)?\s*{name}\b\.?(?:,?\s+{year})?",
        rf"{name}\b\.?\s*{day}(?:st|nd|rd|th)?(?:,?\s+{year})?",
    ):
        yield from re.finditer(rf"(?<![\w:]){pattern}(?![\w:])", words)


@cache
def _months() -> dict[str, int]:
    return {
        name.lower().rstrip("."): number
        for language in LANGUAGES
        for names in (
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", "format", language),
        )
        for number, name in names.items()
    }


def _weekday(word: str) -> int | None:
    """Read a day's name in any language. Its last letter may change with its grammatical case."""
    for language in LANGUAGES:
        short = get_day_names("abbreviated", "format", language)
        for number, name in get_day_names("wide", "format", language).items():
            if word == short[number].lower() or word[:-1] == name.lower()[:-1]:
                return int(number)
    return None


def _without(words: str, found: re.Match[str]) -> str:
    return f"{words[: found.start()]} {words[found.end() :]}"
