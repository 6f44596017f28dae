"""Work out who won each game of a match, and how."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise

from bot.tables import log
from bot.tables.table import Table
from core import Rules, Seat
from core.actions import Action, CubeAction, Move, Resign, Start
from core.game import Ending, Game
from core.games import GAME_SPECS
from core.scoring import Win, scored_as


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
    rules, actions = table.terms.rules, log.actions(table.log)
    starts = [at for at, action in enumerate(actions) if isinstance(action, Start)]
    for start, end in pairwise(starts):
        yield _followed(rules, actions[start:end])
    if result := table.game.result:
        special = {Ending.PASSED: Way.PASSED, Ending.FORFEITED: Way.FORFEITED}
        yield result.winner, special.get(result.ending) or _as_scored(result.win, rules)


def _followed(rules: Rules, game: Sequence[Action]) -> tuple[Seat, Way]:
    """Find a game's result without judging its plays, which would hold up a long match's commit."""
    start, last = game[0], game[-1]
    assert isinstance(start, Start)
    moves = [action for action in game if isinstance(action, Move)]
    on_turn = start.seat.other if len(moves) % 2 else start.seat
    if last is CubeAction.PASS:
        return on_turn, Way.PASSED
    if not isinstance(last, Move):
        offer = next(action for action in reversed(game) if isinstance(action, Resign))
        return offer.seat.other, _as_scored(offer.win, rules)
    position = Game.start(rules, start.seat).position
    for move in moves:
        for step in move.steps:
            _step, position = GAME_SPECS[rules.variant].step(position, *step)
        position = position.swapped()
    return on_turn.other, _as_scored(Win.against(position.mine), rules)


def _as_scored(win: Win, rules: Rules) -> Way:
    return Way(scored_as(win, rules.variant, rules.scoring))
