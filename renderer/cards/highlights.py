"""Draw a group's week: a tile for each highlight, with a trophy on the champion's."""

from PIL import Image

from renderer.cards import HEAD, MARGIN, TALLEST, blank_card, put_left, put_right
from renderer.cards.emblems import trophy
from renderer.cards.rows import grid, name_mask, row_background
from renderer.drawing import cut, put
from renderer.events import Highlight, Highlights
from renderer.layout import WIDTH
from renderer.lettering import fitted
from renderer.plaque import gilded
from renderer.theme import THEMES, Theme

_PITCH = 246
_START, _END = MARGIN + 36, WIDTH - MARGIN - 32
_TROPHY = 150
_LINE = 62


def draw(week: Highlights) -> Image.Image:
    theme = THEMES[week.look]
    cell, centres, bottom = grid(len(week.items), 1, HEAD, TALLEST - MARGIN, _PITCH)
    card = blank_card(theme, bottom + MARGIN - 10, week.title, week.subtitle)
    for index, (item, (x, y)) in enumerate(zip(week.items, centres, strict=True)):
        put(card, row_background(theme, cell), (x, y))
        start = _START
        if index == 0:
            put(card, trophy(theme, _TROPHY), (start + _TROPHY // 2 - 6, y))
            start += _TROPHY + 22
        _put_item(card, theme, item, week.nameless, start, y)
    return card


def _put_item(
    card: Image.Image, theme: Theme, item: Highlight, nameless: str, start: int, y: int
) -> None:
    figure = gilded(theme, fitted(item.figure, 92, 250, 800))
    put_right(card, figure, (_END, y))
    room = _END - figure.width - 20 - start
    alone = len(item.players) == 1
    heading = cut(theme.metal.light, fitted(item.label, 42, room, 500, smallest=32))
    put_left(card, heading, (start, y - (44 if alone else 66)))
    for index, player in enumerate(item.players):
        name = name_mask(player, nameless, 68 if alone else 54, room, 700)
        put_left(card, cut(theme.lettering, name), (start, y + (32 if alone else index * _LINE)))
