"""Draw the table of a round robin or of an event with lives, with a mark for each round."""

from typing import NamedTuple

from PIL import Image

from renderer.cards import (
    HEAD,
    INNER,
    MARGIN,
    SMALL_HEAD,
    TALLEST,
    blank_card,
    put_left,
    put_right,
)
from renderer.cards.emblems import METALS, heart, medal, sign
from renderer.cards.rows import DIM, font_for, grid, name_mask, row_background
from renderer.drawing import Size, cut, faded, put
from renderer.events import Mark, Standings, StandingsRow
from renderer.layout import MIDDLE, Spot
from renderer.lettering import fitted, label, letters
from renderer.theme import THEMES, Theme

_PITCH = 78
_MOST_IN_ONE_COLUMN = 20
_MOST_UNDER_A_FULL_PLAQUE = 40
_MOST_MARKS = {1: 13, 2: 3}  # by the number of columns
_HEADINGS = 38
_LEGEND_LINE, _LEGEND_FONT, _LEGEND_GAP = 44, 32, 26


class _Layout(NamedTuple):
    """This says where the parts of a row are, measured from its left edge."""

    cell: Size
    font: int
    name: tuple[int, int]  # its start and its end
    marks: dict[int, int]  # the middle of each, by the index of its round
    mark_side: int
    figure: int  # its middle


def draw(standings: Standings) -> Image.Image:
    theme, rows = THEMES[standings.look], standings.rows
    columns = 1 + (len(rows) > _MOST_IN_ONE_COLUMN)
    rounds = shown_rounds(rows, _MOST_MARKS[columns])
    seen = {row.marks[at] for row in rows for at in rounds}
    legend = _legend(theme, [entry for entry in standings.legend if entry[0] in seen])
    foot = _LEGEND_LINE * len(legend) + (24 if legend else MARGIN)
    head = HEAD if len(rows) <= _MOST_UNDER_A_FULL_PLAQUE else SMALL_HEAD
    cell, centres, bottom = grid(len(rows), columns, head + _HEADINGS, TALLEST - foot, _PITCH)
    card = blank_card(theme, bottom + foot, standings.title, standings.subtitle, head)
    layout = _layout(cell, rounds, standings.lives)
    for left in {x - cell[0] // 2 for x, _ in centres}:
        _put_headings(card, theme, layout, standings.lives, (left, head + _HEADINGS // 2))
    for row, (x, y) in zip(rows, centres, strict=True):
        put(card, row_background(theme, cell), (x, y))
        _put_row(card, theme, standings, layout, row, (x - cell[0] // 2, y))
    for index, line in enumerate(legend):
        put(card, line, (MIDDLE, bottom + 30 + index * _LEGEND_LINE))
    return card


def shown_rounds(rows: tuple[StandingsRow, ...], most: int) -> range:
    """Choose the rounds that have marks drawn: the latest to have begun, if not all fit."""
    total = len(rows[0].marks) if rows else 0
    begun = (at + 1 for row in rows for at, mark in enumerate(row.marks) if mark is not Mark.NONE)
    end = max((min(most, total), *begun))
    return range(max(0, end - most), end)


def _layout(cell: Size, rounds: range, lives: int) -> _Layout:
    width, font = cell[0], min(font_for(cell[1]), cell[0] // 14)
    figure = round(font * (0.85 * lives + 0.7 if lives else 2))
    pitch = min(round(font * 1.2), round(width * 0.47) // max(1, len(rounds)))
    start = width - figure - pitch * len(rounds)
    marks = {at: start + index * pitch + pitch // 2 for index, at in enumerate(rounds)}
    name = font * 15 // 8, start - 6
    return _Layout(cell, font, name, marks, pitch * 5 // 6, width - figure // 2)


def _put_headings(
    card: Image.Image, theme: Theme, layout: _Layout, lives: int, start: Spot
) -> None:
    """Number the rounds, and head a column of wins with the mark of a win."""
    left, y = start
    for at, x in layout.marks.items():
        number = label(str(at + 1), min(30, layout.mark_side - 2), theme.lettering, 500)
        put(card, number, (left + x, y))
    if not lives:
        put(card, sign(theme, Mark.WON, 30), (left + layout.figure, y))


def _put_row(
    card: Image.Image,
    theme: Theme,
    standings: Standings,
    layout: _Layout,
    row: StandingsRow,
    start: Spot,
) -> None:
    (left, y), font, (indent, end) = start, layout.font, layout.name
    medalled = standings.final and row.place in METALS
    strength = DIM if row.out and not medalled else 1
    if medalled:
        place = medal(theme, row.place, min(layout.cell[1] + 2, indent - 14))
    else:
        place = cut(theme.lettering, faded(letters(str(row.place), font * 7 // 8, 600), strength))
    put(card, place, (left + indent // 2, y))
    name = name_mask(row.player, standings.nameless, font, end - indent)
    put_left(card, cut(theme.lettering, faded(name, strength)), (left + indent, y))
    for at, x in layout.marks.items():
        put(card, sign(theme, row.marks[at], layout.mark_side), (left + x, y))
    _put_figure(card, theme, row.figure, standings.lives, font, (left + layout.figure, y))


def _put_figure(
    card: Image.Image, theme: Theme, figure: int, lives: int, font: int, centre: Spot
) -> None:
    if not lives:
        put(card, label(str(figure), font, theme.metal.light, 800), centre)
    (x, y), side = centre, round(font * 0.85)
    for life in range(lives):
        put(card, heart(theme, side, life < figure), (x + (2 * life + 1 - lives) * side // 2, y))


def _legend(theme: Theme, entries: list[tuple[Mark, str]]) -> list[Image.Image]:
    """Set the marks with their words, on as many lines as they need."""
    lines: list[Image.Image] = []
    x = INNER
    for mark, word in entries:
        words = cut(theme.lettering, fitted(word, _LEGEND_FONT, INNER // 2 - 60, 500))
        width = _LEGEND_FONT + 8 + words.width
        if x + width > INNER:
            lines.append(Image.new("RGBA", (INNER, _LEGEND_LINE)))
            x = 0
        put_left(lines[-1], sign(theme, mark, _LEGEND_FONT), (x, _LEGEND_LINE // 2))
        put_right(lines[-1], words, (x + width, _LEGEND_LINE // 2))
        x += width + _LEGEND_GAP
    return [line.crop(line.getbbox()) for line in lines]
