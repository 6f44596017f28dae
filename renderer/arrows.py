"""Arrows for the last plays.

Most arrows are new, so each is smoothed only in small tiles along its way, and in one pass:
a single grey image holds nothing, the outline and the body as three levels, which a palette
turns into colours.
"""

from functools import lru_cache
from itertools import pairwise
from math import dist

from PIL import Image, ImageDraw

from core.position import Seat
from renderer import layout
from renderer.finish import cut, put
from renderer.layout import Box, Spot
from renderer.lettering import label
from renderer.routes import Route, curve
from renderer.shapes import Point, Stencil, star
from renderer.theme import Colour, Theme

_FINE = 3
_OUTLINE = 2.5
_OUTLINE_LEVEL = 128
_TILE = 96

Tile = tuple[Image.Image, Spot]


def draw(image: Image.Image, theme: Theme, routes: list[Route]) -> None:
    for route in routes:
        if route.hit:
            put(image, _burst(theme), route.end)
    for route in routes:
        for tile, corner in _tiles(theme, route):
            image.paste(tile, corner, tile)
    for route in routes:
        if route.checkers > 1:
            badge = _badge(*_colours(theme, route), route.checkers)
            put(image, badge, _badge_spot(route))


def _colours(theme: Theme, route: Route) -> tuple[Colour, Colour]:
    """The body and the outline. Older arrows take the colour of their checkers."""
    if route.newest:
        return theme.accent, theme.ink
    pieces = theme.pieces[route.seat]
    return pieces.body.light, pieces.ink


def _badge_spot(route: Route) -> Spot:
    """Near the middle of the arrow, but clear of the dice."""
    points = curve(route)
    if route.off:
        return route.start
    choices = (points[step] for step in (8, 7, 6, 5, 4, 3))
    x, y = next((spot for spot in choices if abs(spot[1] - layout.MIDDLE) > 62), points[8])
    return round(x), round(y)


@lru_cache(maxsize=24)
def _badge(body: Colour, outline: Colour, checkers: int) -> Image.Image:
    text = label(f"×{checkers}", 32, outline, 800)
    width, height = text.width + 16, 40
    badge = cut(outline, Stencil(width, height).slab(width, height, 18).mask())
    put(badge, cut(body, Stencil(width, height).slab(width - 5, height - 5, 16).mask()))
    put(badge, text)
    return badge


@lru_cache(maxsize=1)
def _burst(theme: Theme) -> Image.Image:
    """Flashes around a checker that has hit."""
    burst = cut(theme.ink, Stencil(104, 104).polygon(star(12, 50, 37)).disc(29, ink=0).mask())
    put(burst, cut(theme.alarm, Stencil(104, 104).polygon(star(12, 46, 35)).disc(30, ink=0).mask()))
    return burst


@lru_cache(maxsize=8)
def _palette(body: Colour, outline: Colour) -> bytes:
    palette = bytearray()
    for level in range(256):
        share = max(0, level - _OUTLINE_LEVEL) / (255 - _OUTLINE_LEVEL)
        palette.extend(round(a + (b - a) * share) for a, b in zip(outline, body, strict=True))
        palette.append(min(255, level * 255 // _OUTLINE_LEVEL))
    return bytes(palette)


@lru_cache(maxsize=48)
def _tiles(theme: Theme, route: Route) -> list[Tile]:
    spine, tip = _spine(route)
    scale = 1.0 if route.newest else 0.68
    layers = [(_outline(spine, tip, scale, _OUTLINE), _OUTLINE_LEVEL)]
    layers.append((_outline(spine, tip, scale, 0), 255))
    palette = _palette(*_colours(theme, route))
    tiles = []
    for left, top, right, bottom in _cover(layers[0][0]):
        fine = Image.new("L", ((right - left) * _FINE, (bottom - top) * _FINE))
        pen = ImageDraw.Draw(fine)
        for corners, level in layers:
            pen.polygon([((x - left) * _FINE, (y - top) * _FINE) for x, y in corners], level)
        tile = fine.reduce(_FINE)
        tile.putpalette(palette, "RGBA")
        tiles.append((tile.convert("RGBA"), (left, top)))
    return tiles


def _spine(route: Route) -> tuple[list[Point], Point]:
    """The middle line of the shaft, and the tip of the head."""
    points = curve(route)
    if route.leaves_stack:
        points = _trimmed(points[::-1], 28)[::-1]
    head = 30 if route.newest else 22
    if route.off:
        x, y = route.end
        outward = -1 if route.seat is Seat.BLACK else 1
        neck = y + outward * (layout.RAIL - 2)
        return [*points, (x, neck)], (x, neck + outward * head)
    points = _trimmed(points, 33 if route.joins_stack else 14)
    return _trimmed(points, head), points[-1]


def _trimmed(points: list[Point], distance: float) -> list[Point]:
    """The line up to where it comes within `distance` of its end."""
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


def _outline(spine: list[Point], tip: Point, scale: float, grow: float) -> list[Point]:
    """A shaft that swells from a round tail, and a head, all larger by `grow`."""
    line = [spine[0], *spine, tip]
    left, right = [], []
    for index, (x, y) in enumerate(spine):
        last = index == len(spine) - 1
        dx, dy = _heading(line[index + last], line[index + 2])
        half = scale * (3.5 + 3 * index / len(spine)) + grow
        if last:
            x, y = x - dx * grow, y - dy * grow
        left.append((x + dy * half, y - dx * half))
        right.append((x - dy * half, y + dx * half))

    (x, y), (dx, dy) = spine[-1], _heading(spine[-1], tip)
    wing, back = 16 * scale + 1.9 * grow, 3 * scale + 1.3 * grow
    head = [
        (x + dy * wing - dx * back, y - dx * wing - dy * back),
        (tip[0] + dx * 2.2 * grow, tip[1] + dy * 2.2 * grow),
        (x - dy * wing - dx * back, y + dx * wing - dy * back),
    ]
    (x, y), (dx, dy) = spine[0], _heading(spine[0], spine[1])
    half = 3.5 * scale + grow
    tail = [
        (x - half * (dx * along + dy * across), y - half * (dy * along - dx * across))
        for along, across in ((0.6, 0.8), (1, 0), (0.6, -0.8))
    ]
    return left + head + right[::-1] + tail


def _cover(corners: list[Point]) -> list[Box]:
    """Boxes that hold a polygon between them, as slices across its longer side."""
    xs, ys = zip(*corners, strict=True)
    if max(ys) - min(ys) > max(xs) - min(xs):
        flipped = _cover([(y, x) for x, y in corners])
        return [(top, left, bottom, right) for left, top, right, bottom in flipped]
    first, last = int(min(xs)), int(max(xs)) + 1
    reach: list[list[float]] = [[] for _ in range(first, last, _TILE)]
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        low, high = sorted((int(x0 - first) // _TILE, int(x1 - first) // _TILE))
        for index in range(low, high + 1):
            reach[index] += y0, y1
    return [
        (left, int(min(heights)), min(left + _TILE, last), int(max(heights)) + 1)
        for left, heights in zip(range(first, last, _TILE), reach, strict=True)
    ]
