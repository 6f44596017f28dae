"""Draw the list of those who have joined a tournament."""

from PIL import Image

from renderer.cards import HEAD, INNER, MARGIN, TALLEST, blank_card, put_left, put_right, write
from renderer.cards.emblems import sign, trophy
from renderer.cards.rows import font_for, grid, name_mask, row_background
from renderer.drawing import cut, put
from renderer.events import EntryList, Mark
from renderer.layout import MIDDLE
from renderer.lettering import label
from renderer.theme import THEMES, Theme

_PITCH = 78
_FOOTNOTE = 104
_EMPTY = INNER, 340
_MOST_IN_ONE_COLUMN, _MOST_IN_TWO = 6, 36


def draw(entries: EntryList) -> Image.Image:
    theme, count = THEMES[entries.look], len(entries.players)
    if not count:
        return _empty_card(theme, entries)
    foot = _FOOTNOTE if entries.footnote else MARGIN
    columns = 1 + (count > _MOST_IN_ONE_COLUMN) + (count > _MOST_IN_TWO)
    cell, centres, bottom = grid(count, columns, HEAD + 4, TALLEST - foot, _PITCH)
    card = blank_card(theme, bottom + foot, entries.title, entries.subtitle)
    font = font_for(cell[1])
    for place, (player, (x, y)) in enumerate(zip(entries.players, centres, strict=True), 1):
        put(card, row_background(theme, cell), (x, y))
        start, end = x - cell[0] // 2 + font * 7 // 4, x + cell[0] // 2 - font // 3
        put_right(card, label(str(place), font * 5 // 6, theme.metal.light), (start - font // 3, y))
        if player.number in entries.ticked:
            put_right(card, sign(theme, Mark.WON, font), (end, y))
            end -= font + 4
        name = name_mask(player, entries.nameless, font, end - start)
        put_left(card, cut(theme.lettering, name), (start, y))
    write(card, theme, entries.footnote, 36, INNER - 24, (MIDDLE, bottom + _FOOTNOTE // 2 - 4))
    return card


def _empty_card(theme: Theme, entries: EntryList) -> Image.Image:
    card = blank_card(theme, HEAD + 12 + _EMPTY[1] + MARGIN, entries.title, entries.subtitle)
    y = HEAD + 12 + _EMPTY[1] // 2
    put(card, row_background(theme, _EMPTY), (MIDDLE, y))
    put(card, trophy(theme, 160), (MIDDLE, y - 56 * bool(entries.footnote)))
    write(card, theme, entries.footnote, 44, INNER - 80, (MIDDLE, y + 94))
    return card
