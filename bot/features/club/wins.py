"""Work out who won each game of a match, and how."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby

from bot.tables import log
from bot.tables.table import Table
from core import Roll, Rules, Seat
from core.actions import Action, CubeAction, Forfeit, Move, Resign, Start
from core.dice import GROUP
from core.game import Ending
from core.games import GAME_SPECS
from core.scoring import Win, scored_as

_TURNS_A_POINT = 5
"""A game that was not played out counts for at most one point in every so many turns."""


class Way(StrEnum):
    SINGLE = "single"
    MARS = "mars"
    HOME_MARS = "home mars"
    KOKS = "koks"
    PASSED = "passed"
    FORFEITED = "forfeited"
    """It scores the most that was still possible, but nobody would call it a koks."""


def games_won(table: Table) -> Iterator[tuple[Seat, Way]]:
    """Yield each game of a finished match. The table keeps only the last, so the log is read."""
    rules = table.terms.rules
    for game in log.games(table.log)[:-1]:
        yield _followed(rules, game)
    if result := table.game.result:
        special = {Ending.PASSED: Way.PASSED, Ending.FORFEITED: Way.FORFEITED}
        yield result.winner, special.get(result.ending) or _as_scored(result.win, rules)


def points_played(table: Table) -> int:
    """Count the points of a finished match that were played for, and not merely handed over."""
    if table.match.length == 1:
        return 1
    return sum(table.match.score) - sum(_unplayed(table, game) for game in log.games(table.log))


def _unplayed(table: Table, game: Sequence[Action]) -> int:
    if isinstance(game[-1], Move):
        return 0
    points: int = 2 ** game.count(CubeAction.TAKE)
    if isinstance(game[-1], Forfeit):
        assert table.game.result
        points = table.game.result.points
    elif game[-1] is not CubeAction.PASS:
        points *= table.terms.rules.points(_last_offer(game).win)
    # A run is one turn, however many plays it takes.
    dice_and_plays = [isinstance(each, Move) for each in game if isinstance(each, Roll | Move)]
    turns = sum(is_play for is_play, _same in groupby(dice_and_plays))
    return max(0, points - turns // _TURNS_A_POINT)


def _last_offer(game: Sequence[Action]) -> Resign:
    return next(action for action in reversed(game) if isinstance(action, Resign))


def _followed(rules: Rules, game: Sequence[Action]) -> tuple[Seat, Way]:
    """Find a game's result without judging its plays, which would hold up a long match's commit."""
    start, last = game[0], game[-1]
    assert isinstance(start, Start)
    if last is CubeAction.PASS:
        rolls = sum(isinstance(action, Roll) for action in game)
        return start.seat.other if rolls % 2 else start.seat, Way.PASSED
    if not isinstance(last, Move):
        offer = _last_offer(game)
        return offer.seat.other, _as_scored(offer.win, rules)
    position, viewer = rules.start, Seat.WHITE
    for mover, move in _movers(start.seat, game):
        if mover is not viewer:
            position, viewer = position.swapped(), mover
        for step in move.steps:
            _step, position = GAME_SPECS[rules.variant].step(position, *step)
    return viewer, _as_scored(Win.against(position.theirs), rules)


def _movers(starter: Seat, game: Sequence[Action]) -> Iterator[tuple[Seat, Move]]:
    """Say who made each play.

    Rolls alternate. Only a run has several plays, and those after a short one are the opponent's.
    """
    roller, mover = starter.other, starter
    for action in game:
        if isinstance(action, Roll):
            roller = mover = roller.other
        elif isinstance(action, Move):
            yield mover, action
            if len(action.steps) < GROUP:
                mover = roller.other


def _as_scored(win: Win, rules: Rules) -> Way:
    return Way(scored_as(win, rules.variant, rules.scoring))
