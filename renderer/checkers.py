"""Draw checkers. Each side has its own mark, as well as its colour."""

from collections.abc import Callable
from functools import lru_cache
from math import exp, hypot, sqrt

from PIL import Image, ImageOps

from core import Seat
from renderer import layout
from renderer.drawing import LIGHT, Layer, Stencil, cut, faded, put, shadowed, star
from renderer.layout import CHECKER, PITCH
from renderer.lettering import label
from renderer.surfaces import marbling
from renderer.theme import Craft, Theme, per_theme

_LAMP = (-0.36, -0.56, 0.746)
_GLINT = (-0.193, -0.3, 0.934)  # halfway between the lamp and the eye


def _turned(radius: float) -> float:
    """Give a wooden checker's height, from centre (0) to edge (1): dish, bead, groove and rim."""
    dish = 0.08 * min(radius / 0.6, 1) ** 2
    groove = -0.045 * exp(-(((radius - 0.68) / 0.055) ** 2))
    edge = max(0.0, min((radius - 0.8) / 0.205, 0.999))
    return dish + groove + 0.17 * sqrt(1 - edge**2)


def _cast(radius: float) -> float:
    """Give a tournament checker's height: a hollow for the finger, in a broad round rim."""
    hollow = -0.13 * exp(-((radius / 0.48) ** 4))
    edge = max(0.0, min((radius - 0.74) / 0.265, 0.999))
    return hollow + 0.2 * sqrt(1 - edge**2)


def _domed(radius: float) -> float:
    return 0.3 * sqrt(1 - min(radius, 0.999) ** 2)


@lru_cache(maxsize=3)
def _lighting(height: Callable[[float], float]) -> tuple[Image.Image, Image.Image]:
    """Return how much light each part of a checker scatters, and how much it mirrors, at zoom 2."""
    size = 2 * CHECKER
    slopes = [(height((i + 1) / CHECKER) - height(i / CHECKER)) * CHECKER for i in range(size)]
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
        Image.frombytes("L", (size, size), bytes(scattered)),
        Image.frombytes("L", (size, size), bytes(mirrored)),
    )


def _mark(craft: Craft, seat: Seat) -> Stencil:
    stencil, white = Stencil(CHECKER, CHECKER), seat is Seat.WHITE
    match craft:
        case Craft.CARVED if white:
            stencil.ring(12.5, 2.5).disc(5)
        case Craft.CARVED:
            stencil.polygon(star(8, 16, 7.5)).disc(3, ink=0)
        case Craft.SEWN if white:
            stencil.ring(23, 2)
        case Craft.SEWN:
            stencil.ring(23, 1.5).disc(3.5)
        case Craft.LACQUERED if white:
            stencil.disc(14).disc(12, (6, -4), 0)
        case Craft.LACQUERED:
            stencil.polygon(star(4, 13, 4))
        case Craft.PRINTED if white:
            stencil.ring(16, 3)
        case Craft.PRINTED:
            # The fine ring parts the checkers of a stack.
            stencil.polygon(star(2, 9, 9)).ring(31, 1.5)
    return stencil


@per_theme(4)
def _blank(theme: Theme, seat: Seat, zoom: int) -> Image.Image:
    pieces = theme.pieces[seat]
    profile = {Craft.CARVED: _turned, Craft.SEWN: _cast}.get(theme.craft, _domed)
    scattered, mirrored = (light.reduce(2 // zoom) for light in _lighting(profile))
    surface = ImageOps.colorize(scattered, *pieces.body)
    if theme.craft is Craft.SEWN:
        swirls = marbling((CHECKER, CHECKER), 3 + seat).resize(surface.size)
        surface.paste(pieces.carving, mask=faded(swirls, 0.27))
    surface.paste(LIGHT, mask=faded(mirrored, pieces.gloss))
    if pieces.rim:
        surface.paste(pieces.rim, mask=Stencil(CHECKER, CHECKER).ring(35, 4.5).mask(zoom))
    else:
        surface.paste(theme.ink, mask=faded(Stencil(CHECKER, CHECKER).ring(35, 2).mask(zoom), 0.6))
    return cut(surface, Stencil(CHECKER, CHECKER).disc(CHECKER / 2).mask(zoom))


def face(theme: Theme, seat: Seat, zoom: int = 1) -> Image.Image:
    sprite = _blank(theme, seat, zoom).copy()
    put(sprite, cut(theme.pieces[seat].carving, _mark(theme.craft, seat).mask(zoom)))
    return sprite


@per_theme(2)
def _shadowed(theme: Theme, seat: Seat) -> Image.Image:
    """Draw a checker with its shadow, no wider than its point."""
    sprite = shadowed(face(theme, seat), 3, 0 if theme.craft is Craft.PRINTED else 0.7)
    margin = (sprite.width - PITCH) // 2
    return sprite.crop((margin, margin, margin + PITCH, sprite.height))


@per_theme(2)
def rimmed(theme: Theme, seat: Seat) -> Image.Image:
    """Draw a checker in a ring of metal, without which a black one is lost on a dark frame."""
    size = CHECKER + 6
    ring = theme.lettering if theme.craft is Craft.PRINTED else theme.metal.dark
    sprite = cut(ring, Stencil(size, size).disc(size / 2).mask())
    put(sprite, face(theme, seat))
    return sprite


@per_theme(240)
def stack(theme: Theme, seat: Seat, place: int, height: int) -> list[Layer]:
    """Return a stack's layers top down, as each checker lies on its neighbour's shadow."""
    spots = sorted(layout.stack_spot(place, level) for level in range(height))
    corners = ((x - PITCH // 2, y - PITCH // 2) for x, y in spots)
    return [Layer((stack, seat, corner), _shadowed(theme, seat), corner) for corner in corners]


def plain(theme: Theme, seat: Seat, zoom: int = 1) -> Image.Image:
    """Draw a checker with a flat top, on which a number can be read."""
    sprite = _blank(theme, seat, zoom).copy()
    flat = ImageOps.colorize(Image.new("L", sprite.size, 215), *theme.pieces[seat].body)
    put(sprite, cut(flat, Stencil(CHECKER, CHECKER).disc(27).mask(zoom)))
    return sprite


@per_theme(32)
def counted(theme: Theme, seat: Seat, count: int) -> Image.Image:
    """Draw the top of a tall stack, which bears the count."""
    sprite = plain(theme, seat)
    put(sprite, label(str(count), 42, theme.pieces[seat].ink))
    return sprite
