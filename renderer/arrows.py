"""Draw arrows for the last plays, with their marks.

To be small enough to cache, an arrow is smoothed only in tiles along its way. A tile serves every
colour: its three grey levels are nothing, the outline and the body, for a palette to colour.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import dist, floor
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderer import layout
from renderer.drawing import Layer, Point, Stencil, at, cut, faded, outlined_disc, polar, put, star
from renderer.layout import Box, Spot
from renderer.lettering import label
from renderer.routes import Route, curve
from renderer.theme import Colour, Craft, Theme, per_theme

_OUTLINE_LEVEL = 128
_OUTLINE = 2.5
_FINE = 3
_TILE = 160
_FLIPS = {
    (-1, 1): Image.Transpose.FLIP_LEFT_RIGHT,
    (1, -1): Image.Transpose.FLIP_TOP_BOTTOM,
    (-1, -1): Image.Transpose.ROTATE_180,
}


def layers(theme: Theme, routes: list[Route]) -> Iterator[Layer]:
    for route in routes:
        if route.newest and not route.leaves_stack:
            yield at(route.start, _start_ring, theme)
        if route.hit:
            yield at(route.end, _hit_mark, theme)
    for route in routes:
        for tile, corner in _tiles(route):
            tile.putpalette(_palette(*_colours(theme, route)), "RGBA")
            yield Layer((route, corner), tile.convert("RGBA"), corner)
    for route in routes:
        if route.checkers > 1:
            yield at(_badge_spot(route), _badge, *_colours(theme, route), route.checkers)


def _colours(theme: Theme, route: Route) -> tuple[Colour, Colour]:
    """Return the colours of the body and outline. Older arrows take those of their checkers."""
    if route.newest:
        return theme.accent, theme.ink
    pieces = theme.pieces[route.seat]
    return pieces.body.light, pieces.ink


def _badge_spot(route: Route) -> Spot:
    """Place the count mid-arrow, clear of the dice, or off a short arrow, which it would hide."""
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
    """Draw the count of checkers, as large as the ring at an arrow's start, which it may fill."""
    badge = outlined_disc(29, 2.5, outline, body)
    put(badge, label(f"×{checkers}", 32, outline, 800))
    return badge


@per_theme(1)
def _start_ring(theme: Theme) -> Image.Image:
    ring = cut(theme.ink, faded(Stencil(60, 60).disc(29).mask(), 0.3))
    put(ring, cut(theme.ink, Stencil(60, 60).ring(29, 7).mask()))
    put(ring, cut(theme.accent, Stencil(60, 60).ring(27.5, 4).mask()))
    return ring


@per_theme(1)
def _hit_mark(theme: Theme) -> Image.Image:
    outline, flashes = Stencil(96, 96), Stencil(96, 96)
    outline.polygon(star(12, 46, 36))
    flashes.polygon(star(12, 43, 33))
    if theme.craft is Craft.PRINTED:
        # A cross, which shows by its shape where the colour does not.
        for stencil, reach, waist in ((outline, 66, 34), (flashes, 59, 29)):
            stencil.polygon(polar(waist if i % 2 else reach, (i + 1) / 8) for i in range(8))
    mark = cut(theme.ink, outline.disc(26, ink=0).mask())
    put(mark, cut(theme.alarm, flashes.disc(27, ink=0).mask()))
    return mark


@lru_cache(maxsize=12)
def _palette(body: Colour, outline: Colour) -> bytes:
    palette = bytearray()
    for level in range(256):
        share = max(0, level - _OUTLINE_LEVEL) / (255 - _OUTLINE_LEVEL)
        palette.extend(round(a + (b - a) * share) for a, b in zip(outline, body, strict=True))
        palette.append(min(255, level * 255 // _OUTLINE_LEVEL))
    return bytes(palette)


class _Shape(NamedTuple):
    """This is a route from its start, mirrored to head right and down, so some 500 suffice."""

    bend: Spot
    end: Spot
    newest: bool
    off: bool
    short_tail: bool
    joins_stack: bool


def _tiles(route: Route) -> Iterator[tuple[Image.Image, Spot]]:
    """Yield an arrow's grey tiles, which the caller may change, and their corners on the board."""
    x, y = route.start
    across = -1 if (route.end[0], route.bend[0]) < (x, x) else 1
    down = -1 if (route.end[1], route.bend[1]) < (y, y) else 1
    bend, end = (((at[0] - x) * across, (at[1] - y) * down) for at in (route.bend, route.end))
    short_tail = route.leaves_stack or route.newest
    shape = _Shape(bend, end, route.newest, route.off, short_tail, route.joins_stack)
    flip = _FLIPS.get((across, down))
    for tile, (left, top) in _smoothed(shape):
        corner = (
            x + left if across > 0 else x - left - tile.width,
            y + top if down > 0 else y - top - tile.height,
        )
        yield tile.copy() if flip is None else tile.transpose(flip), corner


@lru_cache(maxsize=320)
def _smoothed(shape: _Shape) -> list[tuple[Image.Image, Spot]]:
    axis, tip = _axis(shape)
    scale = 1.0 if shape.newest else 0.68
    # On its way to the tray an arrow must slip between two numbers.
    swell = 0.5 if shape.off else 3.0
    outer, inner = (_outline(axis, tip, scale, swell, grow) for grow in (_OUTLINE, 0))
    found = []
    for left, top, right, bottom in _covering_boxes(outer):
        fine = Image.new("L", ((right - left) * _FINE, (bottom - top) * _FINE))
        pen = ImageDraw.Draw(fine)
        for corners, level in ((outer, _OUTLINE_LEVEL), (inner, 255)):
            pen.polygon([((x - left) * _FINE, (y - top) * _FINE) for x, y in corners], level)
        found.append((fine.reduce(_FINE), (left, top)))
    return found


def _axis(shape: _Shape) -> tuple[list[Point], Point]:
    """Return the middle line of the shaft, and the tip of the head."""
    points = curve((0, 0), shape.bend, shape.end)
    if shape.short_tail:
        points = _trimmed(points[::-1], 26)[::-1]
    head = 30 if shape.newest else 22
    if shape.off:
        x, y = shape.end
        outward = 1 if y > 0 else -1
        y += outward * (layout.RAIL - 2)
        return [*points, (x, y)], (x, y + outward * head)
    points = _trimmed(points, 33 if shape.joins_stack else 14)
    *shaft, neck = _trimmed(points, head)
    # A point too near the neck would fold the outline back on itself.
    return [shaft[0], *(point for point in shaft[1:] if dist(point, neck) > 8), neck], points[-1]


def _trimmed(points: list[Point], distance: float) -> list[Point]:
    """Return the line up to where it comes within `distance` of its end."""
    end = points[-1]
    for index in range(len(points) - 2, -1, -1):
        far, near = dist(points[index], end), dist(points[index + 1], end)
        if far > distance:
            share = (far - distance) / (far - near)
            (x0, y0), (x1, y1) = points[index : index + 2]
            return [*points[: index + 1], (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)]
    return points[:2]


def _heading(start: Point, end: Point) -> Point:
    length = dist(start, end) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def _outline(axis: list[Point], tip: Point, scale: float, swell: float, grow: float) -> list[Point]:
    """Outline a shaft that swells from a round tail, and a head, all larger by `grow`."""
    line = [axis[0], *axis, tip]
    left, right = [], []
    for index, (x, y) in enumerate(axis):
        last = index == len(axis) - 1
        dx, dy = _heading(line[index + last], line[index + 2])
        half = scale * (3.5 + swell * index / len(axis)) + grow
        if last:
            x, y = x - dx * grow, y - dy * grow
        left.append((x + dy * half, y - dx * half))
        right.append((x - dy * half, y + dx * half))

    (x, y), (dx, dy) = axis[-1], _heading(axis[-1], tip)
    wing, back = 16 * scale + 1.9 * grow, 3 * scale + 1.3 * grow
    head = [
        (x + dy * wing - dx * back, y - dx * wing - dy * back),
        (tip[0] + dx * 2.2 * grow, tip[1] + dy * 2.2 * grow),
        (x - dy * wing - dx * back, y + dx * wing - dy * back),
    ]
    (x, y), (dx, dy) = axis[0], _heading(axis[0], axis[1])
    half = 3.5 * scale + grow
    tail = [
        (x - half * (dx * along + dy * across), y - half * (dy * along - dx * across))
        for along, across in ((0.6, 0.8), (1, 0), (0.6, -0.8))
    ]
    return left + head + right[::-1] + tail


def _covering_boxes(corners: list[Point]) -> list[Box]:
    """Cover a polygon with boxes, as slices across its longer side."""
    xs, ys = zip(*corners, strict=True)
    upright = max(ys) - min(ys) > max(xs) - min(xs)
    along, across = (ys, xs) if upright else (xs, ys)
    first, last = floor(min(along)), floor(max(along)) + 1
    slices = [int(distance - first) // _TILE for distance in along]
    reach: list[list[float]] = [[] for _ in range(first, last, _TILE)]
    for corner, end in enumerate(slices):
        start = slices[corner - 1]
        for index in (end,) if start == end else range(min(start, end), max(start, end) + 1):
            reach[index] += across[corner - 1], across[corner]
    boxes = []
    for near, sides in zip(range(first, last, _TILE), reach, strict=True):
        far, low, high = min(near + _TILE, last), floor(min(sides)), floor(max(sides)) + 1
        boxes.append((low, near, high, far) if upright else (near, low, far, high))
    return boxes
