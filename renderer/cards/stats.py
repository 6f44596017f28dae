"""Draw a player's card: the rating, its history, and tiles of figures."""

from itertools import count
from math import ceil, floor

from PIL import Image, ImageChops

from renderer.cards import HEAD, INNER, MARGIN, blank_card, put_left, put_right, write
from renderer.drawing import Point, Size, Stencil, cut, faded, outlined_disc, put, shadowed
from renderer.layout import MIDDLE
from renderer.lettering import fitted, label, wrapped
from renderer.names import known_as
from renderer.plaque import gilded
from renderer.scene import StatsCard
from renderer.surfaces import recess
from renderer.theme import THEMES, Theme, per_theme

_RATING_ROW = HEAD + 70
_CHART_TOP = HEAD + 146
_CHART, _NO_CHART = (INNER, 380), (INNER, 180)
_TILE_HEIGHT = 196
_GUTTER = 18

_Tiles = tuple[tuple[str, str], ...]
_MOST_STEPS = 4
_SCALE_WIDTH = 140
_PADDING = 40


def draw(stats: StatsCard) -> Image.Image:
    theme = THEMES[stats.look]
    charted = len(stats.history) > 1
    size = _CHART if charted else _NO_CHART
    rows = _tile_rows(stats.tiles)
    bottom, pitch = _CHART_TOP + size[1], _TILE_HEIGHT + _GUTTER
    title = known_as(stats.name, stats.alias)
    card = blank_card(theme, bottom + len(rows) * pitch + MARGIN, title, stats.subtitle)
    _put_rating(card, theme, stats.rating, stats.note)
    centre = MIDDLE, _CHART_TOP + size[1] // 2
    put(card, _well(theme, size), centre)
    if charted:
        put(card, _trend(theme, stats.history, size), centre)
    else:
        write(card, theme, stats.empty, 40, INNER - 80, centre)
    for index, tiles in enumerate(rows, 1):
        _put_tiles(card, theme, tiles, bottom + index * pitch - _TILE_HEIGHT // 2)
    return card


def _put_rating(card: Image.Image, theme: Theme, rating: str, note: str) -> None:
    figure = gilded(theme, fitted(rating, 124, INNER // 2 - 60, 800))
    if not note:
        put(card, figure, (MIDDLE, _RATING_ROW))
        return
    put_left(card, figure, (MARGIN + 16, _RATING_ROW))
    lines = wrapped(note, 44, INNER - figure.width - 80, 500)
    for index, line in enumerate(lines):
        y = _RATING_ROW + 26 * (2 * index + 1 - len(lines))
        put_right(card, cut(theme.lettering, line), (MARGIN + INNER - 24, y))


def _tile_rows(tiles: _Tiles) -> list[_Tiles]:
    """Arrange tiles in one row of up to three, or in two as even as can be."""
    upper = len(tiles) if len(tiles) <= 3 else (len(tiles) + 1) // 2
    return [row for row in (tiles[:upper], tiles[upper:]) if row]


def _put_tiles(card: Image.Image, theme: Theme, tiles: _Tiles, y: int) -> None:
    pitch = (INNER + _GUTTER) // len(tiles)
    width = pitch - _GUTTER
    for index, (figure, caption) in enumerate(tiles):
        x = MARGIN + index * pitch + width // 2
        put(card, _well(theme, (width, _TILE_HEIGHT)), (x, y))
        put(card, cut(theme.metal.light, fitted(figure, 64, width - 32, 800)), (x, y - 44))
        write(card, theme, caption, 34, width - 24, (x, y + 44))


@per_theme(5)
def _well(theme: Theme, size: Size) -> Image.Image:
    return recess(theme, size, theme.well, 4)


def _trend(theme: Theme, ratings: tuple[float, ...], size: Size) -> Image.Image:
    """Draw two or more ratings as a line over a scale of round numbers."""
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
    put(sprite, shadowed(outlined_disc(17, 4, theme.ink, theme.accent), 2), (x, y))
    return sprite


def _levels(low: float, high: float) -> range:
    """Return round numbers that enclose the ratings. A steady one lies between two of them."""
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    spans = ((floor((low - 1) / step), ceil((high + 1) / step), step) for step in steps)
    first, last, step = next(span for span in spans if span[1] - span[0] <= _MOST_STEPS)
    return range(first * step, last * step + 1, step)


def _glow(area: list[Point], size: Size) -> Image.Image:
    fading = faded(ImageChops.invert(Image.linear_gradient("L")), 0.5).resize(size)
    return ImageChops.multiply(Stencil(*size).polygon(area).mask(), fading)
