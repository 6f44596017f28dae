"""Situations from a line of text, for the tests of the judge and the player."""

from bot.engine.situation import Situation
from core import Position, Roll, Seat
from core.game import Game


def situation(rules, position, dice=None, *, length=1, score=(0, 0), crawford=False, **state):
    """White is on turn, in the middle of a game."""
    roll = Roll.parse(dice) if dice else None
    position = rules.check(Position.parse(str(position)))
    game = Game(rules, position, Seat.WHITE, roll=roll, turns_played=10, **state)
    return Situation(game, length, score, crawford)
