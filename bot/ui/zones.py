"""Read time zones as people name them, and write times in a zone."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_datetime, get_timezone_location

from bot.base.language import LANGUAGES, _, spoken
from bot.chat.screen import Refusal
from bot.chat.text import Moment

UTC = "UTC"
_OFFSET = re.compile(r"\b(?:utc|gmt)(?: ?([+−-]) ?([0-9]{1,2})(?::([0-5][0-9]))?)?\b", re.I)
_WORD = re.compile(r"[^\W\d][\w/'-]*")
_CONTINENTS = "Africa America Asia Atlantic Australia Europe Indian Pacific".split()  # noqa: SIM905
_MOST_WORDS = 3
_FURTHEST = 14


def zone_of(name: str) -> tzinfo:
    """Return the zone that `zone_in` has named."""
    if not (found := _OFFSET.fullmatch(name)):
        return ZoneInfo(name)
    offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
    return timezone(offset if found[1] == "+" else -offset)


def zone_in(words: str) -> tuple[str, str]:
    """Return the zone that tidied words name, by its offset or its city, and the other words."""
    if found := _OFFSET.search(words):
        hours, minutes = int(found[2] or 0), int(found[3] or 0)
        if hours > _FURTHEST:
            raise Refusal(_("No time zone is more than {n} hours from UTC.").format(n=_FURTHEST))
        offset = f"{'+' if found[1] == '+' else '−'}{hours}" + f":{minutes:02}" * bool(minutes)
        return UTC + offset * bool(hours or minutes), words.replace(found[0], " ", 1)
    spans = [each.span() for each in _WORD.finditer(words)]
    for count in range(_MOST_WORDS, 0, -1):
        for (start, _end), (_start, end) in zip(spans, spans[count - 1 :], strict=False):
            if zone := _cities().get(_plain(words[start:end])):
                return zone, f"{words[:start]} {words[end:]}"
    return "", words


def zone_name(zone: str) -> str:
    if zone.startswith(UTC):
        return zone
    return get_timezone_location(ZoneInfo(zone), spoken(), return_city=True)


def local(at: float, zone: str) -> datetime:
    return datetime.fromtimestamp(at, zone_of(zone))


def written(at: float, zone: str) -> str:
    """Write a date and time for those who cannot be shown it in their own zone."""
    time = format_datetime(local(at, zone), "EEE d MMM, HH:mm", locale=spoken())
    return f"{time} ({zone_name(zone)})"


def moment(at: float, zone: str) -> Moment:
    return Moment(int(at), written(at, zone))


@cache
def _cities() -> dict[str, str]:
    """Map the names of the tz database, and their cities in every language, to their zones."""
    cities = {"msk": "Europe/Moscow"}
    for zone in sorted(available_timezones()):
        if zone.partition("/")[0] in _CONTINENTS:
            names = [
                get_timezone_location(ZoneInfo(zone), each, return_city=True) for each in LANGUAGES
            ]
            cities |= {_plain(name): zone for name in (zone, zone.rpartition("/")[2], *names)}
    return cities


def _plain(name: str) -> str:
    return " ".join(re.split(r"[\s_-]+", name.lower().replace("ё", "е")))
