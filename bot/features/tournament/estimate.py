"""Estimate how long an event will take, for its card to say before the start."""

from math import ceil, log2

from bot.base.language import ngettext
from bot.base.time import DAY, HOUR, MINUTE
from bot.features.tournament.event import FEWEST, LEAGUE_ROUND, ROUND_ROBIN, Event, scheduled_rounds
from bot.ui.labels import duration
from core.games import GAME_SPECS
from core.position import pips

_USUAL_FIELD = 8
_A_GAME, _A_SLOW_GAME = 13 * MINUTE, 5 * DAY
"""These are assumed: about 95 turns, of 8 seconds or of an hour and a quarter.

Eight seconds are within the free time of a turn on either match clock, so blitz is no shorter.
"""
_USUAL_PIPS = 360
"""Those times are for a race of this length, and a shorter one takes less in proportion."""
_SET_BACK = 1.4
"""Hits make a game about this much longer."""
_GAMES_A_POINT = 0.7


def expected_rounds(players: int, lives: int) -> int:
    """Estimate the rounds. With several lives this is a fit to simulated events."""
    if lives == ROUND_ROBIN:
        return scheduled_rounds(players)
    halvings = log2(players)
    return ceil(halvings) if lives == 1 else round(halvings + (lives - 1) * (2.4 + halvings / 7))


def estimate(event: Event) -> str:
    """Say how long it will take, with those who have joined or else with a usual field."""
    players = len(event.entrants) if len(event.entrants) >= FEWEST else _USUAL_FIELD
    rounds = expected_rounds(players, event.lives)
    rules = event.terms.rules
    race = pips(rules.start.mine) * (_SET_BACK if GAME_SPECS[rules.variant].hits else 1)
    games = (1 + _GAMES_A_POINT * (event.terms.length - 1)) * race / _USUAL_PIPS
    if not event.is_slow:
        seconds = rounds * (games * _A_GAME + event.ready_within / 2)
    elif event.lives == ROUND_ROBIN:
        seconds = (rounds - 1) * LEAGUE_ROUND + games * _A_SLOW_GAME
    else:
        seconds = rounds * games * _A_SLOW_GAME
    time = duration(round(seconds / 300) * 300 if seconds < 2 * HOUR else seconds)
    count = ngettext("{n} round", "{n} rounds", rounds).format(n=rounds)
    text = ngettext(
        "With {n} player it takes about {time}, in {rounds}.",
        "With {n} players it takes about {time}, in {rounds}.",
        players,
    )
    return text.format(n=players, time=time, rounds=count)
