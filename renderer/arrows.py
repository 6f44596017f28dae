"""Arrows for the last plays, with their marks."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from PIL import Image

from renderer import layout
from renderer.arrow_shape import OUTLINE_LEVEL, tiles
from renderer.caching import per_theme
from renderer.finish import cut, faded, put
from renderer.layers import Layer, at
from renderer.layout import Spot
from renderer.lettering import label
from renderer.routes import Route, curve
from renderer.shapes import Stencil, polar, star
from renderer.theme import Colour, Craft, Theme


def layers(theme: Theme, routes: list[Route]) -> Iterator[Layer]:
    for route in routes:
        if route.newest and not route.leaves_stack:
            yield at(route.start, _ghost, theme)
        if route.hit:
            yield at(route.end, _burst, theme)
    for route in routes:
        for tile, corner in tiles(route):
            tile.putpalette(_palette(*_colours(theme, route)), "RGBA")
            yield Layer((route, corner), tile.convert("RGBA"), corner)
    for route in routes:
        if route.checkers > 1:
            yield at(_badge_spot(route), _badge, *_colours(theme, route), route.checkers)


def _colours(theme: Theme, route: Route) -> tuple[Colour, Colour]:
    """The body and the outline. Older arrows take the colour of their checkers."""
    if route.newest:
        return theme.accent, theme.ink
    pieces = theme.pieces[route.seat]
    return pieces.body.light, pieces.ink


def _badge_spot(route: Route) -> Spot:
    """Near the middle of a long arrow, but clear of the dice. It would hide a short one."""
    points = curve(route.start, route.bend, route.end)
    short = dist(route.start, route.end) < 170
    if (short or route.off) and not route.leaves_stack:
        return route.start
    if short and not route.off:
        (x, y), reach = points[8], dist(points[8], route.bend) / 36 or 1
        return round(x + (route.bend[0] - x) / reach), round(y + (route.bend[1] - y) / reach)
    choices = (points[step] for step in (8, 7, 6, 5, 4, 3))
    x, y = next((spot for spot in choices if abs(spot[1] - layout.MIDDLE) > 62), points[8])
    return round(x), round(y)


@lru_cache(maxsize=36)
def _badge(body: Colour, outline: Colour, checkers: int) -> Image.Image:
    """As large as the ring at an arrow's start, which it may fill."""
    badge = cut(outline, Stencil(60, 60).disc(29).mask())
    put(badge, cut(body, Stencil(60, 60).disc(26.5).mask()))
    put(badge, label(f"×{checkers}", 32, outline, 800))
    return badge


@per_theme(1)
def _ghost(theme: Theme) -> Image.Image:
    """A ring where a checker stood."""
    ghost = cut(theme.ink, faded(Stencil(60, 60).disc(29).mask(), 0.3))
    put(ghost, cut(theme.ink, Stencil(60, 60).ring(29, 7).mask()))
    put(ghost, cut(theme.accent, Stencil(60, 60).ring(27.5, 4).mask()))
    return ghost


@per_theme(1)
def _burst(theme: Theme) -> Image.Image:
    """Flashes around a checker that has hit."""
    outline, flashes = Stencil(96, 96), Stencil(96, 96)
    outline.polygon(star(12, 46, 36))
    flashes.polygon(star(12, 43, 33))
    if theme.craft is Craft.PRINTED:
        # A cross, which shows by its shape where the colour does not.
        for stencil, reach, waist in ((outline, 66, 34), (flashes, 59, 29)):
            stencil.polygon(polar(waist if i % 2 else reach, (i + 1) / 8) for i in range(8))
    burst = cut(theme.ink, outline.disc(26, ink=0).mask())
    put(burst, cut(theme.alarm, flashes.disc(27, ink=0).mask()))
    return burst


@lru_cache(maxsize=12)
def _palette(body: Colour, outline: Colour) -> bytes:
    palette = bytearray()
    for level in range(256):
        share = max(0, level - OUTLINE_LEVEL) / (255 - OUTLINE_LEVEL)
        palette.extend(round(a + (b - a) * share) for a, b in zip(outline, body, strict=True))
        palette.append(min(255, level * 255 // OUTLINE_LEVEL))
    return bytes(palette)
