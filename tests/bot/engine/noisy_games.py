"""Seeded games between two players who misjudge as people do."""

from random import Random

from bot.engine import judge
from bot.engine.situation import Situation
from core import Roll, Seat
from core.actions import Move, Start
from core.game import Game
from core.mat import GameRecord


def noisy_game(rules, seed, noise=0.06, cube=False):
    """The noise is on each play's equity. Nobody doubles."""
    random = Random(seed)
    game = start = Game.start(rules, Seat.WHITE, cube=cube)
    actions = [Start(Seat.WHITE)]
    while not game.result:
        if not game.roll:
            actions.append(Roll(random.randint(1, 6), random.randint(1, 6)))
            game = game.apply(actions[-1])
        ranked = judge.plays(Situation(game), 0)
        choice = max(ranked, key=lambda rated: random.gauss(rated.equity, noise), default=None)
        move = Move.of(choice.play) if choice else Move()
        game = game.apply(move)
        actions.append(move)
    return GameRecord((0, 0), False, start, tuple(actions), game.result.winner, game.result.points)
