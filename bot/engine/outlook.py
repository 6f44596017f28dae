"""Work out what a game is worth once its roll, or what is left of its run, is known."""

from bot.engine import judge
from bot.engine.engines import Engine
from bot.engine.evaluator import ODDS
from bot.engine.situation import Situation
from core import Move, Run
from core.dice import ROLLS


def outlook(situation: Situation, engine: Engine | None = None) -> tuple[float, float]:
    """Return the equity and the winning chance of the player on turn, after their best play.

    A run of which no step can be made is followed to whoever plays next.
    """
    game = situation.game
    if not isinstance(game.roll, Run):
        by_roll = judge.rolls(situation, engine)
        equity, wins = by_roll[ROLLS.index(game.roll)] if game.roll else (ODDS @ by_roll).tolist()
        return equity, wins
    if ranked := judge.plays(situation, 0, engine=engine):
        return ranked[0].equity, ranked[0].wins
    after = game.apply(Move())
    equity, wins = outlook(situation._replace(game=after), engine)
    return (equity, wins) if after.turn is game.turn else (-equity, 1 - wins)
