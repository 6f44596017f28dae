"""Make smooth masks, turn them into sprites lit from the upper left, and stack those as layers."""

from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise
from math import cos, dist, sin, tau
from typing import NamedTuple, ParamSpec

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from renderer.layout import Box, Spot
from renderer.theme import Colour, Material

Point = tuple[float, float]
Size = tuple[int, int]

FINE = 4  # shapes are drawn this many times too large, and then reduced
LIGHT = (255, 246, 224)
SHADE = (14, 6, 2)
_Keys = ParamSpec("_Keys")


class Stencil:
    """This builds a smooth-edged mask, with the origin at its centre. An `ink` of 0 cuts away."""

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

    def mask(self, zoom: int = 1) -> Image.Image:
        """Return the mask. With a `zoom` of 2 it has twice the pixels, for a dense screen."""
        return self._image.reduce(FINE // zoom)

    def _fine(self, x: float, y: float) -> tuple[int, int]:
        return round(self._image.width / 2 + x * FINE), round(self._image.height / 2 + y * FINE)

    def _box(self, width: float, height: float, at: Point) -> tuple[int, int, int, int]:
        right, bottom = self._fine(at[0] + width / 2, at[1] + height / 2)
        return *self._fine(at[0] - width / 2, at[1] - height / 2), right - 1, bottom - 1


def polar(radius: float, turns: float) -> Point:
    """Return the point at an angle, in turns clockwise from straight up."""
    return radius * sin(turns * tau), -radius * cos(turns * tau)


def star(rays: int, outer: float, inner: float) -> list[Point]:
    return [polar(inner if i % 2 else outer, i / rays / 2) for i in range(2 * rays)]


def lobed(radius: Callable[[float], float]) -> list[Point]:
    """Return a closed outline, from its radius at each angle."""
    return [polar(radius(i / 288 * tau), i / 288) for i in range(288)]


def diamond(x: float, y: float, across: float, along: float) -> list[Point]:
    return [(x - across, y), (x, y - along), (x + across, y), (x, y + along)]


def faded(mask: Image.Image, strength: float) -> Image.Image:
    return mask.point([min(255, round(level * strength)) for level in range(256)])


def sheen(size: Size, material: Material) -> Image.Image:
    """Draw a polished surface, lightest at the top."""
    return ImageOps.colorize(Image.linear_gradient("L").resize(size), material.light, material.dark)


def cut(surface: Image.Image | Colour, mask: Image.Image) -> Image.Image:
    """Make a sprite in the shape of the mask."""
    if isinstance(surface, tuple):
        surface = Image.new("RGB", mask.size, surface)
    sprite = surface.convert("RGBA")
    sprite.putalpha(mask)
    return sprite


def _rim(mask: Image.Image, shift: int, blur: float) -> Image.Image:
    """Mask the inside of the upper left edge, or of the lower right for a negative shift."""
    moved = ImageOps.expand(mask, 24).filter(ImageFilter.GaussianBlur(blur))
    x, y = 24 - round(shift * 0.6), 24 - shift
    outside = ImageChops.invert(moved.crop((x, y, x + mask.width, y + mask.height)))
    return ImageChops.multiply(mask, outside)


def raised(surface: Image.Image, mask: Image.Image, depth: int = 2) -> Image.Image:
    """Make a sprite with a bevelled edge."""
    surface = surface.copy()
    surface.paste(SHADE, mask=faded(_rim(mask, -depth, depth * 0.6), 0.55))
    surface.paste(LIGHT, mask=faded(_rim(mask, depth, depth * 0.3), 0.45))
    return cut(surface, mask)


def sunk(surface: Image.Image, mask: Image.Image, depth: int) -> Image.Image:
    """Make a sprite that lies below what surrounds it."""
    surface = surface.copy()
    surface.paste(SHADE, mask=faded(_rim(mask, depth, depth * 1.3), 0.8))
    surface.paste(LIGHT, mask=faded(_rim(mask, -1, 0.4), 0.3))
    return cut(surface, mask)


def shadowed(sprite: Image.Image, height: int, strength: float = 0.7) -> Image.Image:
    """Return the sprite above its shadow, with the same centre."""
    margin = 3 * height
    mask = Image.new("L", (sprite.width + 2 * margin, sprite.height + 2 * margin))
    mask.paste(sprite.getchannel("A"), (margin + height // 3, margin + height))
    result = cut(SHADE, faded(mask.filter(ImageFilter.GaussianBlur(height * 0.8)), strength))
    result.alpha_composite(sprite, (margin, margin))
    return result


def put(image: Image.Image, sprite: Image.Image, centre: Spot | None = None) -> None:
    """Lay a sprite on a picture or on another sprite, by default in its middle."""
    x, y = centre or (image.width // 2, image.height // 2)
    corner = x - sprite.width // 2, y - sprite.height // 2
    if image.mode == "RGBA":
        image.alpha_composite(sprite, corner)
    else:
        image.paste(sprite, corner, sprite)


def outlined_disc(radius: int, rim: float, outline: Colour, body: Colour) -> Image.Image:
    size = 2 * radius + 2
    disc = cut(outline, Stencil(size, size).disc(radius).mask())
    put(disc, cut(body, Stencil(size, size).disc(radius - rim).mask()))
    return disc


class Layer(NamedTuple):
    name: Hashable
    """In one theme, equal names mean the same pixels in the same place. A name holds no image."""
    sprite: Image.Image
    corner: Spot
    ink: Colour | None = None  # makes the sprite a mask, for this colour


def at(
    centre: Spot, make: Callable[_Keys, Image.Image], *keys: _Keys.args, **named: _Keys.kwargs
) -> Layer:
    """Make a layer of the sprite from `make`, which must depend only on its arguments."""
    sprite = make(*keys, **named)
    corner = centre[0] - sprite.width // 2, centre[1] - sprite.height // 2
    return Layer((make, centre, *keys, *named.items()), sprite, corner)


def flattened(ground: Image.Image, layers: Iterable[Layer], box: Box) -> Image.Image:
    """Paste the layers over the ground, and return the part inside `box`."""
    image = ground.crop(box)
    for _, sprite, (x, y), ink in layers:
        mask = None if sprite.mode == "RGB" else sprite
        image.paste(ink or sprite, (x - box[0], y - box[1]), mask)
    return image
