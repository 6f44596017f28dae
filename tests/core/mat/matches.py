"""Seeded random matches, and their files."""

from datetime import date
from random import Random

from core import Roll, Seat
from core.actions import CubeAction, Forfeit, Move, Resign, Verdict
from core.house_rules import Dice
from core.mat import write_match
from core.match import Match

RACE = "6:2,5:1/6:2,5:1"
"""A setup whose games take a few turns."""


def export(rules, length, actions, names=("Ann", "Bob")):
    return write_match(rules, length, actions, names, date(2026, 3, 14))


def random_match(rules, length, seed, *, doubles=0.03, resigns=0.006, forfeits=0.0):
    """The chances are for each action."""
    random = Random(seed)
    match, actions = Match(rules, length), []
    while match.winner is None:
        if random.random() < forfeits:
            batch = [Forfeit(random.choice(list(Seat)))]
        elif match.between_games:
            batch = match.opening(lambda: (random.randint(1, 6), random.randint(1, 6)))
        elif random.random() < resigns:
            batch = _resignation(match.game, random)
        else:
            batch = [_action(match.game, random, doubles)]
        actions += batch
        match = match.replay(batch)
    return actions


def _resignation(game, random):
    seat = random.choice(list(Seat))
    offer = Resign(seat, random.choice(game.resignations(seat)))
    return [offer] if game.apply(offer).result else [offer, Verdict.ACCEPT]


def _action(game, random, doubles):
    if game.doubled:
        return CubeAction.TAKE if random.random() < 0.6 else CubeAction.PASS
    if game.roll:
        return _play(game.rules.turn(game.position, game.roll), random)
    if game.may_double and random.random() < doubles:
        return CubeAction.DOUBLE
    if game.rules.dice is Dice.NAMED:
        return random.choice(game.stock)
    return Roll(random.randint(1, 6), random.randint(1, 6))


def _play(turn, random):
    play = turn.start
    while not turn.is_whole(play):
        play = random.choice(list(turn.next_steps(play)))
    return Move.of(play)
