"""Scenes to draw, and ways to compare their pictures."""

from dataclasses import replace
from random import Random

from PIL import ImageChops

from core import Position, Roll, Rules, Seat, Variant
from renderer import Arrow, Die, Scene, draw

STARTS = {Variant.LONG: "24:15/24:15", Variant.SHORT: "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5"}
BOARDS = list(STARTS)
"""Every other game is laid out like one of these."""


def scene(position=STARTS[Variant.LONG], variant=Variant.LONG, **fields):
    return Scene(variant, Position.parse(position), **fields)


def difference(one, other):
    """A mask of the pixels in which two pictures differ."""
    red, green, blue = ImageChops.difference(one, other).split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue))


def effect(base, **changes):
    return difference(draw(base), draw(replace(base, **changes)))


def around(spot, across, along=None):
    x, y = spot
    return x - across, y - (along or across), x + across, y + (along or across)


def inside(inner, outer):
    left, top, right, bottom = outer
    return left <= inner[0] and top <= inner[1] and inner[2] <= right and inner[3] <= bottom


def game(variant, seed, turns_shown=1):
    """The scene before each turn of a random game."""
    random = Random(seed)
    rules = Rules.preset(variant)
    position, seat, turns = rules.start, Seat.WHITE, []
    while any(position.theirs[1:]):
        high, low = sorted((random.randint(1, 6), random.randint(1, 6)), reverse=True)
        yield Scene(
            variant,
            position.swapped() if seat else position,
            numbered_for=seat,
            turn=seat,
            dice=(Die(high), Die(low)) * (1 + (high == low)),
            arrows=tuple(arrow for turn in turns[-turns_shown:] for arrow in turn),
        )
        if plays := rules.plays(position, Roll(high, low)):
            play = random.choice(plays)
            position = play.position
            turns.append([Arrow(seat, *step) for step in play.steps])
        position, seat = position.swapped(), seat.other
