"""Checkers, turned on a lathe: each side has its own carving."""

from functools import lru_cache
from math import exp, hypot, sqrt

from PIL import Image, ImageOps

from core.position import Seat
from renderer import case, layout
from renderer.finish import LIGHT, cut, faded, put, shadowed
from renderer.layout import CHECKER, PITCH, Spot
from renderer.lettering import label
from renderer.shapes import Stencil, star
from renderer.theme import Theme

_LAMP = (-0.36, -0.56, 0.746)
_GLINT = (-0.193, -0.3, 0.934)
"""Halfway between the lamp and the eye."""


def _height(radius: float) -> float:
    """The profile, from the centre at 0 to the edge at 1: a dish, a bead, a groove and a rim."""
    dish = 0.08 * min(radius / 0.6, 1) ** 2
    groove = -0.045 * exp(-(((radius - 0.68) / 0.055) ** 2))
    edge = max(0.0, min((radius - 0.8) / 0.205, 0.999))
    return dish + groove + 0.17 * sqrt(1 - edge**2)


@lru_cache(maxsize=1)
def _lighting() -> tuple[Image.Image, Image.Image]:
    """How much light each part of a checker scatters, and how much it mirrors."""
    size = 2 * CHECKER
    slopes = [(_height((i + 1) / CHECKER) - _height(i / CHECKER)) * CHECKER for i in range(size)]
    scattered, mirrored = bytearray(), bytearray()
    for row in range(size):
        for column in range(size):
            x, y = column + 0.5 - CHECKER, row + 0.5 - CHECKER
            radius = hypot(x, y)
            slope = slopes[min(int(radius), CHECKER - 1)]
            x, y, length = -slope * x / radius, -slope * y / radius, hypot(slope, 1)
            lit = (x * _LAMP[0] + y * _LAMP[1] + _LAMP[2]) / length
            glint = (x * _GLINT[0] + y * _GLINT[1] + _GLINT[2]) / length
            scattered.append(round(255 * min(1, max(0, 0.04 + 1.08 * lit))))
            mirrored.append(round(255 * max(0, glint) ** 44))
    return (
        Image.frombytes("L", (size, size), bytes(scattered)).reduce(2),
        Image.frombytes("L", (size, size), bytes(mirrored)).reduce(2),
    )


def _carving(seat: Seat) -> Image.Image:
    stencil = Stencil(CHECKER, CHECKER)
    if seat is Seat.WHITE:
        return stencil.ring(12.5, 2.5).disc(5).mask()
    return stencil.polygon(star(8, 16, 7.5)).disc(3, ink=0).mask()


@lru_cache(maxsize=4)
def _blank(theme: Theme, seat: Seat) -> Image.Image:
    pieces = theme.pieces[seat]
    scattered, mirrored = _lighting()
    surface = ImageOps.colorize(scattered, *pieces.body)
    surface.paste(LIGHT, mask=faded(mirrored, pieces.gloss))
    surface.paste(theme.ink, mask=faded(Stencil(CHECKER, CHECKER).ring(35, 2).mask(), 0.6))
    return cut(surface, Stencil(CHECKER, CHECKER).disc(CHECKER / 2).mask())


def _face(theme: Theme, seat: Seat) -> Image.Image:
    sprite = _blank(theme, seat).copy()
    put(sprite, cut(theme.pieces[seat].carving, _carving(seat)))
    return sprite


@lru_cache(maxsize=4)
def _shadowed(theme: Theme, seat: Seat) -> Image.Image:
    return shadowed(_face(theme, seat), 3)


@lru_cache(maxsize=2)
def rimmed(theme: Theme, seat: Seat) -> Image.Image:
    """A checker in a ring of metal, without which a black one is lost on dark wood."""
    size = CHECKER + 6
    sprite = cut(theme.metal.dark, Stencil(size, size).disc(size / 2).mask())
    put(sprite, _face(theme, seat))
    return sprite


@lru_cache(maxsize=112)
def stack(theme: Theme, seat: Seat, place: int, height: int) -> tuple[Image.Image, Spot]:
    """Checkers with the wood beneath them, and their corner: copying is quicker than blending."""
    sprite = _shadowed(theme, seat)
    rows = sorted(layout.stack_spot(place, level)[1] for level in range(height))
    left, top = layout.column(place) - PITCH // 2, rows[0] - PITCH // 2
    patch = case.empty(theme).crop((left, top, left + PITCH, rows[-1] + sprite.height // 2))
    for y in rows:
        put(patch, sprite, (PITCH // 2, y - top))
    return patch, (left, top)


@lru_cache(maxsize=32)
def counted(theme: Theme, seat: Seat, count: int) -> Image.Image:
    """The top of a tall stack: a plain checker that bears the count."""
    pieces = theme.pieces[seat]
    sprite = _blank(theme, seat).copy()
    flat = ImageOps.colorize(Image.new("L", sprite.size, 215), *pieces.body)
    put(sprite, cut(flat, Stencil(CHECKER, CHECKER).disc(27).mask()))
    put(sprite, label(str(count), 42, pieces.ink))
    return sprite
