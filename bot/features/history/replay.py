"""A match that is over, cut into the steps in which it is shown."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.tables import log
from bot.tables.table import Table
from core import Rules
from core.actions import Action, CubeAction, Move, Start
from core.match import Match


class Moment(NamedTuple):
    match: Match
    action: Move | CubeAction | None = None
    """What is done next in `match`. None at the start of a game and at its end."""


def moments(table: Table, game: int) -> list[Moment]:
    """One game, counted from 1: its start, each play and word on the cube, and its end.

    This may replay the whole match, so it is not for the event loop.
    """
    match, words = _games(table.terms.rules, table.terms.length, table.log)[game - 1]
    start, *actions = log.actions(words)
    match = match.apply(start)
    found = [Moment(match)]
    for action in actions:
        if isinstance(action, Move | CubeAction):
            found.append(Moment(match, action))
        match = match.apply(action)
    return [*found, Moment(match)]


@lru_cache(maxsize=32)
def _games(rules: Rules, length: int, words: str) -> list[tuple[Match, str]]:
    """Each game's log, with the match before it. Kept, so that a step replays only one game."""
    games = []
    match = Match(rules, length)
    for actions in _by_game(log.actions(words)):
        games.append((match, " ".join(map(log.word, actions))))
        match = match.replay(actions)
    return games


def _by_game(actions: list[Action]) -> Iterator[list[Action]]:
    starts = [at for at, action in enumerate(actions) if isinstance(action, Start)]
    for start, end in zip(starts, [*starts[1:], len(actions)], strict=True):
        yield actions[start:end]
