"""Smooth-edged masks, which Pillow cannot draw directly."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from math import cos, dist, sin, tau

from PIL import Image, ImageDraw

Point = tuple[float, float]
Size = tuple[int, int]

FINE = 4
"""Shapes are drawn this many times too large, and then reduced."""


class Stencil:
    """A mask in the making, with the origin at its centre. An `ink` of 0 cuts away."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("L", (width * FINE, height * FINE))
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, corners: Iterable[Point], ink: int = 255) -> "Stencil":
        self._pen.polygon([self._fine(*corner) for corner in corners], ink)
        return self

    def disc(self, radius: float, at: Point = (0, 0), ink: int = 255) -> "Stencil":
        self._pen.ellipse(self._box(2 * radius, 2 * radius, at), ink)
        return self

    def ring(self, radius: float, width: float) -> "Stencil":
        self._pen.ellipse(self._box(2 * radius, 2 * radius, (0, 0)), None, 255, round(width * FINE))
        return self

    def slab(
        self, width: float, height: float, radius: float, at: Point = (0, 0), ink: int = 255
    ) -> "Stencil":
        self._pen.rounded_rectangle(self._box(width, height, at), round(radius * FINE), ink)
        return self

    def line(self, points: Iterable[Point], width: float) -> "Stencil":
        for start, end in pairwise(points):
            scale = width / 2 / dist(start, end)
            x, y = (start[1] - end[1]) * scale, (end[0] - start[0]) * scale
            sides = ((start, 1), (end, 1), (end, -1), (start, -1))
            self.polygon((at[0] + side * x, at[1] + side * y) for at, side in sides)
            self.disc(width / 2, end)
        return self

    def mask(self) -> Image.Image:
        return self._image.reduce(FINE)

    def _fine(self, x: float, y: float) -> tuple[int, int]:
        return round(self._image.width / 2 + x * FINE), round(self._image.height / 2 + y * FINE)

    def _box(self, width: float, height: float, at: Point) -> tuple[int, int, int, int]:
        right, bottom = self._fine(at[0] + width / 2, at[1] + height / 2)
        return *self._fine(at[0] - width / 2, at[1] - height / 2), right - 1, bottom - 1


def polar(radius: float, turns: float) -> Point:
    """Clockwise from straight up."""
    return radius * sin(turns * tau), -radius * cos(turns * tau)


def star(rays: int, outer: float, inner: float) -> list[Point]:
    return [polar(inner if i % 2 else outer, i / rays / 2) for i in range(2 * rays)]


def lobed(radius: Callable[[float], float]) -> list[Point]:
    """A closed outline, from its radius at each angle."""
    return [polar(radius(i / 288 * tau), i / 288) for i in range(288)]


def diamond(x: float, y: float, across: float, along: float) -> list[Point]:
    return [(x - across, y), (x, y - along), (x + across, y), (x, y + along)]
