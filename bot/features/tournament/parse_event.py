"""Read an event's format, start and terms from words such as `2 lives short 3 friday 19:00`."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.base.language import _
from bot.base.time import DAY
from bot.chat.screen import Refusal
from bot.features.tournament.event import FURTHEST_START, LIVES, ROUND_ROBIN, Event
from bot.rooms.terms import MatchClock, Terms
from bot.ui.aliases import spelt
from bot.ui.labels import duration
from bot.ui.parse_terms import FOR_A_TOURNAMENT, amended_by_button, for_a_match, tidy
from bot.ui.parse_times import Start, start_in
from bot.ui.zones import written

_FORMAT = re.compile(
    r"\b(?:(?P<knockout>knock[ -]?out|single[ -]elimination)|(?P<double>double[ -]elimination)"
    r"|(?P<league>(?:slow )?league)|(?P<all>round[ -]?robin)"
    r"|(?P<lives>[0-9]+|one|two|three)[ -]?(?:lives|life)|lives ?= ?(?P<set>[0-9]+))\b"
)
_NUMBERS = {"one": "1", "two": "2", "three": "3"}
_PLAYERS = re.compile(
    r"\b(?:for )?[0-9]+ (?:players?|people)\b"
    r"|(?:^|(?<= ))(?<!to )(?<!match )(?<!= )(?:for )?(?:[89]|[1-9][0-9]+)"
    r"(?![\w:/-]| (?:points?|pts?|p|m|mins?|minutes?|d|days?)\b)"
)
"""A bare 8 or more is taken for a number of players, as few events have such long matches."""
_NOW = re.compile(r"\bnow\b")


class Amendment(NamedTuple):
    event: Event
    start: Start | None
    """The words name this start. Without one, the event keeps its own."""
    names_players: bool
    """The words give a number of players, which an event does not have."""


def usual_terms(defaults: Terms) -> Terms:
    """Return a group's terms as an evening's event needs them: rated, and with a match clock."""
    rules = defaults.rules
    if rules.setup not in rules.setups:
        rules = rules.with_options({"setup": "standard"})
    clock = defaults.match_clock or MatchClock.STANDARD
    return replace(defaults, rules=rules, hints=False, clock=Terms().clock, match_clock=clock)


def amended(event: Event, words: str, now: float, zone: str, *, pressed: bool) -> Amendment:
    """Apply words to an event. A button's word keeps the house rules, as on a challenge."""
    words = " ".join(tidy(words).split())
    formats = list(_FORMAT.finditer(words))
    if len({_lives(each) for each in formats}) > 1:
        one, other = spelt(formats[0][0]), spelt(formats[1][0])
        raise Refusal(_("Choose one: {one} or {other}.").format(one=one, other=other))
    if formats:
        event = _in_format(event, formats[0], pressed=pressed)
    start, words = start_in(_FORMAT.sub(" ", words), now, zone)
    if start:
        check_start(start, now, zone)
    elif _NOW.search(words):
        event, words = replace(event, starts=None), _NOW.sub(" ", words)
    words, numbers_of_players = _PLAYERS.subn(" ", " ".join(words.split()))
    terms = (
        amended_by_button(event.terms, words)
        if pressed
        else for_a_match(event.terms, words, FOR_A_TOURNAMENT)
    )
    _check(event := replace(event, terms=terms))
    return Amendment(event, start, bool(numbers_of_players))


def check_start(start: Start, now: float, zone: str) -> None:
    when = written(start.at, start.zone or zone)
    if start.at <= now:
        raise Refusal(_("That start is in the past: {when}. Name a later one.").format(when=when))
    if start.at > now + FURTHEST_START:
        text = _("A tournament can be set at most {time} ahead, and {when} is later.")
        raise Refusal(text.format(time=duration(FURTHEST_START), when=when))


def _lives(found: re.Match[str]) -> int:
    if found["league"] or found["all"]:
        return ROUND_ROBIN
    if not (number := found["lives"] or found["set"]):
        return 2 if found["double"] else 1
    if (lives := _NUMBERS.get(number, number)) not in map(str, LIVES):
        raise Refusal(_("A tournament has 1, 2 or 3 lives."))
    return int(lives)


def _in_format(event: Event, found: re.Match[str], *, pressed: bool) -> Event:
    """Set the format. A league gets a slow clock, and loses it if a button changes the format."""
    terms = event.terms
    if found["league"] and not event.is_slow:
        terms = replace(terms, clock=DAY, match_clock=None)
    elif pressed and not found["league"] and event.is_slow and event.lives == ROUND_ROBIN:
        terms = usual_terms(terms)
    return replace(event, lives=_lives(found), terms=terms)


def _check(event: Event) -> None:
    terms = event.terms
    if not terms.clock:
        raise Refusal(_("A tournament needs a clock, or one player could hold up all the others."))
    if terms.hints or terms.rules.setup not in terms.rules.setups:
        raise Refusal(_("A tournament is rated, so it has no hints and no position of your own."))
    if (joined := len(event.entrants)) > event.most_players:
        text = _("A round robin takes at most {most} players, and {joined} have joined.")
        raise Refusal(text.format(most=event.most_players, joined=joined))
