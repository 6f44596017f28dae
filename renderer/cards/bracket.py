"""Draw a knock-out: its latest rounds as a tree, or one crowded round in two columns."""

from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderer.cards import HEAD, INNER, MARGIN, TALLEST, blank_card
from renderer.cards.bracket_tree import Tree, arrange
from renderer.cards.emblems import trophy
from renderer.cards.rows import grid, name_mask, row_background
from renderer.cards.ties import outline, put_tie
from renderer.drawing import cut, faded, put
from renderer.events import Bracket
from renderer.layout import MIDDLE
from renderer.lettering import fitted, letters
from renderer.theme import THEMES, Colour, Theme

_TOP = HEAD + 52
_PITCH = 140
_GAP = 30  # between columns, for the lines
_MOST_COLUMNS, _MOST_ROWS = 4, 10
_EXPECTED = 0.62  # the width of a round that is still expected, beside one that is paired
_CHAMPION = INNER, 108


class _Column(NamedTuple):
    heading: str
    left: int
    width: int

    @property
    def middle(self) -> int:
        return self.left + self.width // 2


def draw(bracket: Bracket) -> Image.Image:
    theme = THEMES[bracket.look]
    foot = MARGIN + (_CHAMPION[1] + 16 if bracket.champion else 0)
    crowded = bracket.rounds and len(bracket.rounds[-1]) > _MOST_ROWS
    card = (_round_card if crowded else _tree_card)(theme, bracket, foot)
    if bracket.champion:
        y = card.height - MARGIN - _CHAMPION[1] // 2
        put(card, row_background(theme, _CHAMPION), (MIDDLE, y))
        name = name_mask(bracket.champion, bracket.nameless, 64, INNER - 280, 800)
        put(card, cut(theme.metal.light, name), (MIDDLE, y))
        for side in (-1, 1):
            put(card, trophy(theme, 80), (MIDDLE + side * (name.width // 2 + 70), y))
    return card


def _round_card(theme: Theme, bracket: Bracket, foot: int) -> Image.Image:
    ties = bracket.rounds[-1]
    cell, centres, bottom = grid(len(ties), 2, _TOP, TALLEST - foot, _PITCH)
    card = blank_card(theme, bottom + foot, bracket.title, bracket.subtitle)
    _put_heading(card, theme, _Column(_heading(bracket, len(bracket.rounds) - 1), MARGIN, INNER))
    for tie, centre in zip(ties, centres, strict=True):
        put_tie(card, theme, bracket, tie, cell, centre)
    return card


def _tree_card(theme: Theme, bracket: Bracket, foot: int) -> Image.Image:
    first = max(0, len(bracket.rounds) - _MOST_COLUMNS)
    while (tree := arrange(bracket.rounds[first:])).rows > _MOST_ROWS:
        first += 1
    rows = max(1, tree.rows)
    pitch = min(_PITCH, (TALLEST - foot - _TOP) // rows)
    card = blank_card(theme, _TOP + rows * pitch + foot, bracket.title, bracket.subtitle)
    columns, height = _columns(bracket, first), pitch - pitch // 8
    for column in columns:
        _put_heading(card, theme, column)
    for node in tree.nodes:
        column, y = columns[node.column], _level(node.row, pitch)
        levels = [_level(feeder.row, pitch) for feeder in node.feeders]
        _put_lines(card, theme.metal.light, column, levels, [y])
        put_tie(card, theme, bracket, node.tie, (column.width, height), (column.middle, y))
    _put_expected(card, theme, tree, columns[len(bracket.rounds) - first :], pitch)
    return card


def _columns(bracket: Bracket, first: int) -> list[_Column]:
    """Share the width among the rounds from `first` on, and as many expected ones as fit."""
    paired = len(bracket.rounds)
    end = paired if bracket.champion else max(paired, len(bracket.headings))
    shares = {at: 1 if at < paired else _EXPECTED for at in range(first, end)[:_MOST_COLUMNS]}
    room = INNER - _GAP * (len(shares) - 1)
    columns, left = [], MARGIN
    for at, share in shares.items():
        width = int(room * share / sum(shares.values()))
        columns.append(_Column(_heading(bracket, at), left, width))
        left += width + _GAP
    return columns


def _put_expected(
    card: Image.Image, theme: Theme, tree: Tree, columns: list[_Column], pitch: int
) -> None:
    """Draw empty boxes. One line joins a whole round, since nobody yet knows who meets whom."""
    latest = max((node.column for node in tree.nodes), default=0)
    levels = [
        _level(node.row, pitch)
        for node in tree.nodes
        if node.column == latest
        and (node.tie.winner is not None or node.tie.live or not node.tie.scores)
    ]
    for column in columns:
        count = max(1, ceil(len(levels) / 2))
        earlier = levels
        levels = [
            _level(max(1, tree.rows) * (at + 0.5) / count - 0.5, pitch) for at in range(count)
        ]
        _put_lines(card, theme.metal.dark, column, earlier, levels)
        size = column.width, pitch * 2 // 3
        for y in levels:
            put(card, row_background(theme, size), (column.middle, y))
            put(card, outline(theme, size, False), (column.middle, y))
            put(card, cut(theme.lettering, faded(letters("?", 40), 0.4)), (column.middle, y))


def _put_lines(
    card: Image.Image, colour: Colour, column: _Column, sources: list[int], targets: list[int]
) -> None:
    """Join boxes of the column before, at the levels `sources`, to this column's at `targets`."""
    if not sources:
        return
    pen, x = ImageDraw.Draw(card), column.left - _GAP // 2
    pen.rectangle((x - 2, min(*sources, *targets) - 2, x + 1, max(*sources, *targets) + 1), colour)
    for levels, start in ((sources, column.left - _GAP), (targets, x)):
        for y in levels:
            pen.rectangle((start, y - 2, start + _GAP // 2 - 1, y + 1), colour)


def _level(row: float, pitch: int) -> int:
    return _TOP + round((row + 0.5) * pitch)


def _heading(bracket: Bracket, at: int) -> str:
    return bracket.headings[at] if at < len(bracket.headings) else ""


def _put_heading(card: Image.Image, theme: Theme, column: _Column) -> None:
    words = fitted(column.heading, 34, column.width + _GAP // 2, 600)
    put(card, cut(theme.lettering, words), (column.middle, HEAD + 24))
