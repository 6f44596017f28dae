"""Positions from seeded games of careless play, for the engine's tests."""

from functools import cache
from random import Random

from core import LONG, SHORT, Position, Roll, Variant
from core.position import pips

# Fences about to close, the first throw, lone dice, the bar, and the last checkers.
_AWKWARD = {
    LONG.variant: [
        "24:15/24:15",
        "24:15/24:14,18:1",
        "24:9,23:2,22:1,21:1,20:1,18:1/24:14,20:1",
        "24:9,23:2,22:1,21:1,20:1,18:1/24:14,13:1",
        "24:6,11:3,10:2,9:1,8:1,7:1,5:1/24:14,10:1",
        "24:6,11:3,10:2,9:1,8:1,7:1,5:1/24:14,6:1",
        "24:8,23:1,22:1,5:1,4:2,3:1,1:1/24:15",
        "24:8,15:2,14:1,13:1,11:1,10:1,9:1/24:14,20:1",
        "24:1,1:14/24:10,11:1,10:1,9:1,8:1,5:1",
        "7:1,2:1/24:10,18:2,17:3",
        "1:1/24:15",
    ],
    SHORT.variant: [
        "bar:2,13:5,6:8/13:5,6:2,5:1,4:2,3:1,2:2,1:2",
        "24:1,1:14/13:5,12:2,7:2,6:2,5:2,3:2",
        "6:1,3:2/24:2,23:1,21:1,6:11",
        "1:1/bar:1,6:14",
    ],
    # The first checker about to pass, a quarter about to fill, and a side about to be shut in.
    Variant.FEVGA: [
        "24:14,14:1/24:14,20:1",
        "24:14,13:1/24:14,23:1",
        "24:9,23:2,22:1,21:1,20:1,10:1/24:14,7:1",
        "24:4,23:2,22:2,21:1,20:1,11:1,10:1,9:1,8:1,7:1/24:15",
        "13:1,11:2,10:2,9:1,8:1,7:1,1:7/24:15",
        "11:1,10:1,9:1,8:1,7:1,6:1,1:9/24:15",
        "24:3,23:2,22:1,21:1,4:2,3:2,2:2,1:2/17:15",
        "24:3,5:3,4:3,3:2,2:2,1:2/18:15",
        "20:2,18:1,17:1,16:1,15:1,14:2,13:1,1:6/7:15",
    ],
    Variant.HYPER: ["bar:1,3:1/6:2,24:1", "6:1,3:1/24:2,bar:1"],
}


@cache
def positions(rules, games=2):
    random = Random(1)
    found = [rules.check(rules.position(text)) for text in _AWKWARD.get(rules.variant, [])]
    for _ in range(games):
        position = rules.start
        while pips(position.theirs):
            found.append(position)
            plays = rules.plays(position, Roll(random.randint(1, 6), random.randint(1, 6)))
            position = (random.choice(plays).position if plays else position).swapped()
    return found


def legal_results(rules, position, roll):
    return sorted(play.position for play in rules.plays(position, roll)) or [position]


def unpacked(boards):
    return sorted(Position(*map(tuple, board)) for board in boards.tolist())
