"""A rating from game to game, as a line over a scale of round numbers."""

from itertools import count
from math import ceil, floor

from PIL import Image, ImageChops

from renderer.finish import cut, faded, put, shadowed
from renderer.lettering import label
from renderer.shapes import Point, Size, Stencil
from renderer.theme import Theme

_MOST_STEPS = 4
_SCALE_WIDTH = 140
_PADDING = 40


def trend(theme: Theme, ratings: tuple[float, ...], size: Size) -> Image.Image:
    """The sprite of two ratings or more."""
    sprite = Image.new("RGBA", size)
    levels = _levels(min(ratings), max(ratings))
    left, right = _SCALE_WIDTH - size[0] / 2, size[0] / 2 - _PADDING
    base = size[1] / 2 - _PADDING

    def height(rating: float) -> float:
        return base * (1 - 2 * (rating - levels[0]) / (levels[-1] - levels[0]))

    rule = cut(theme.lettering, Image.new("L", (round(right - left), 2), 56))
    for level in levels:
        y = round(size[1] / 2 + height(level))
        put(sprite, rule, (_SCALE_WIDTH + rule.width // 2, y))
        put(sprite, label(str(level), 34, theme.lettering, 500), (_SCALE_WIDTH // 2 + 4, y))
    pitch = (right - left) / (len(ratings) - 1)
    curve = [(left + pitch * game, height(rating)) for game, rating in enumerate(ratings)]
    put(sprite, cut(theme.metal.light, _glow([(left, base), *curve, (right, base)], size)))
    line = Stencil(*size).disc(3.5, curve[0]).line(curve, 7)
    put(sprite, cut(theme.metal.light, line.mask()))
    x, y = (round(side / 2 + at) for side, at in zip(size, curve[-1], strict=True))
    put(sprite, _pin(theme), (x, y))
    return sprite


def _levels(low: float, high: float) -> range:
    """Round numbers that enclose the ratings. A steady one lies between two of them."""
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    spans = ((floor((low - 1) / step), ceil((high + 1) / step), step) for step in steps)
    first, last, step = next(span for span in spans if span[1] - span[0] <= _MOST_STEPS)
    return range(first * step, last * step + 1, step)


def _glow(area: list[Point], size: Size) -> Image.Image:
    fading = faded(ImageChops.invert(Image.linear_gradient("L")), 0.5).resize(size)
    return ImageChops.multiply(Stencil(*size).polygon(area).mask(), fading)


def _pin(theme: Theme) -> Image.Image:
    pin = cut(theme.ink, Stencil(36, 36).disc(17).mask())
    put(pin, cut(theme.accent, Stencil(36, 36).disc(13).mask()))
    return shadowed(pin, 2)
