"""A player's card: the rating, how it came about, and tiles of figures."""

from PIL import Image

from renderer.caching import per_theme
from renderer.cards.mount import (
    HEAD,
    INNER,
    MARGIN,
    MIDDLE,
    headed,
    known_as,
    put_left,
    put_right,
    write,
)
from renderer.cards.trend import trend
from renderer.finish import cut, put
from renderer.lettering import fitted, wrapped
from renderer.plaque import gilded
from renderer.scene import StatsCard
from renderer.shapes import Size
from renderer.surfaces import recess
from renderer.theme import THEMES, Theme

_RATING_ROW = HEAD + 70
_CHART_TOP = HEAD + 146
_CHART, _NO_CHART = (INNER, 380), (INNER, 180)
_TILE_HEIGHT = 196
_GUTTER = 18

_Tiles = tuple[tuple[str, str], ...]


def draw(stats: StatsCard) -> Image.Image:
    theme = THEMES[stats.look]
    charted = len(stats.history) > 1
    size = _CHART if charted else _NO_CHART
    shelves = _shelves(stats.tiles)
    bottom, pitch = _CHART_TOP + size[1], _TILE_HEIGHT + _GUTTER
    title = known_as(stats.name, stats.alias)
    card = headed(theme, bottom + len(shelves) * pitch + MARGIN, title, stats.subtitle)
    _rate(card, theme, stats.rating, stats.note)
    centre = MIDDLE, _CHART_TOP + size[1] // 2
    put(card, _well(theme, size), centre)
    if charted:
        put(card, trend(theme, stats.history, size), centre)
    else:
        write(card, theme, stats.empty, 40, INNER - 80, centre)
    for index, tiles in enumerate(shelves, 1):
        _shelve(card, theme, tiles, bottom + index * pitch - _TILE_HEIGHT // 2)
    return card


def _rate(card: Image.Image, theme: Theme, rating: str, note: str) -> None:
    figure = gilded(theme, fitted(rating, 124, INNER // 2 - 60, 800))
    if not note:
        put(card, figure, (MIDDLE, _RATING_ROW))
        return
    put_left(card, figure, (MARGIN + 16, _RATING_ROW))
    lines = wrapped(note, 44, INNER - figure.width - 80, 500)
    for index, line in enumerate(lines):
        y = _RATING_ROW + 26 * (2 * index + 1 - len(lines))
        put_right(card, cut(theme.lettering, line), (MARGIN + INNER - 24, y))


def _shelves(tiles: _Tiles) -> list[_Tiles]:
    """One row of up to three, or two as even as can be."""
    upper = len(tiles) if len(tiles) <= 3 else (len(tiles) + 1) // 2
    return [shelf for shelf in (tiles[:upper], tiles[upper:]) if shelf]


def _shelve(card: Image.Image, theme: Theme, tiles: _Tiles, y: int) -> None:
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
