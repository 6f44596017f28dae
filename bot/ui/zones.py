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
_OFFSET = re.compile(
    r"\b(?:utc|gmt|msk(?= ?[+−-] ?[0-9]))(?: ?([+−-]) ?([0-9]{1,2})(?::([0-5][0-9]))?)?\b", re.I
)
_WORD = re.compile(r"[^\W\d][\w/'-]*")
_CONTINENTS = "Africa America Asia Atlantic Australia Europe Indian Pacific".split()  # noqa: SIM905
_MOST_WORDS = 3
_FURTHEST = 14
_MOSCOW = timedelta(hours=3)
_ABBREVIATED = {
    "Europe/Moscow": "msk",
    "Europe/London": "bst",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "America/New_York": "est edt",
    "America/Los_Angeles": "pst pdt",
}


def zone_of(name: str) -> tzinfo:
    """Return the zone that `zone_in` has named."""
    found = _OFFSET.fullmatch(name)
    return timezone(_ahead(found)) if found else ZoneInfo(name)


def _ahead(offset: re.Match[str]) -> timedelta:
    size = timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0))
    return size if offset[1] == "+" else -size


def zone_in(words: str) -> tuple[str, str]:
    """Return the zone that tidied words name, by its offset or its city, and the other words."""
    if found := _OFFSET.search(words):
        ahead = _ahead(found) + _MOSCOW * found[0].startswith("msk")
        hours, minutes = divmod(abs(ahead) // timedelta(minutes=1), 60)
        if hours > _FURTHEST:
            raise Refusal(_("No time zone is more than {n} hours from UTC.").format(n=_FURTHEST))
        offset = f"{'−' if ahead.days < 0 else '+'}{hours}" + f":{minutes:02}" * bool(minutes)
        return UTC + offset * bool(ahead), words.replace(found[0], " ", 1)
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
    cities = {word: zone for zone, words in _ABBREVIATED.items() for word in words.split()}
    for zone in sorted(available_timezones()):
        if zone.partition("/")[0] in _CONTINENTS:
            names = [
                get_timezone_location(ZoneInfo(zone), each, return_city=True) for each in LANGUAGES
            ]
            cities |= {_plain(name): zone for name in (zone, zone.rpartition("/")[2], *names)}
    return cities


def _plain(name: str) -> str:
    return " ".join(re.split(r"[\s_-]+", name.lower().replace("ё", "е")))
