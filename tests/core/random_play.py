"""Matches played by chance, for tests of what must always hold."""

from core import Roll
from core.actions import CubeAction, Move
from core.house_rules import Dice


def random_match(match, chance, doubling=0.03):
    """Each action, with the match that it leaves."""

    def throw():
        return chance.randint(1, 6), chance.randint(1, 6)

    while match.winner is None:
        if match.between_games:
            actions = match.opening(throw)
        else:
            actions = [_choice(match.game, chance, doubling, throw)]
        for action in actions:
            match = match.apply(action)
            yield action, match


def _choice(game, chance, doubling, throw):
    if game.doubled:
        return chance.choice([CubeAction.TAKE, CubeAction.TAKE, CubeAction.PASS])
    if game.roll:
        plays = game.rules.plays(game.position, game.roll)
        return Move.of(chance.choice(plays)) if plays else Move()
    if game.may_double and chance.random() < doubling:
        return CubeAction.DOUBLE
    return chance.choice(game.stock) if game.rules.dice is Dice.NAMED else Roll(*throw())
