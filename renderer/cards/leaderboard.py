"""Draw a page of a leaderboard, with the row of whoever asked highlighted."""

from dataclasses import replace

from PIL import Image

from renderer.cards import HEAD, INNER, MARGIN, blank_card, put_left, put_right, write
from renderer.cards.emblems import METALS, medal
from renderer.cards.rows import row_background
from renderer.drawing import Stencil, cut, put
from renderer.layout import MIDDLE, WIDTH
from renderer.lettering import fitted, label
from renderer.names import known_as
from renderer.scene import Leaderboard, Row
from renderer.surfaces import recess
from renderer.theme import THEMES, Theme, per_theme

_ROW = INNER, 72
_PITCH = 78
_FIRST_ROW = HEAD + 84
_GAP = 30
_FOOTNOTE = 88
_EMPTY = INNER, 280
_FONT = 44
_FIGURE_WIDTH, _RECORD_WIDTH = 140, 176
_RECORD_END = WIDTH - MARGIN - 24
_FIGURE_END = _RECORD_END - _RECORD_WIDTH - 40


def draw(board: Leaderboard) -> Image.Image:
    theme = THEMES[board.look]
    if not board.rows:
        return _empty_card(theme, board)
    gap = _rows_above_gap(board.rows)
    levels = [_FIRST_ROW + _PITCH * at + _GAP * (at >= gap) for at in range(len(board.rows))]
    bottom = levels[-1] + _ROW[1] // 2
    height = bottom + (_FOOTNOTE + 24 if board.footnote else MARGIN)
    card = blank_card(theme, height, board.title, board.subtitle)
    _put_headings(card, theme, *board.headings)
    indent = 36 + max(64, *(_place(theme, row).width for row in board.rows))
    for row, y in zip(board.rows, levels, strict=True):
        name = known_as(row.name, row.alias) or f"{board.nameless} {row.place}"
        _put_row(card, theme, replace(row, name=name), indent, y)
    if gap < len(levels):
        dots = Stencil(80, 12).disc(5, (-26, 0)).disc(5).disc(5, (26, 0)).mask()
        put(card, cut(theme.lettering, dots), (MIDDLE, (levels[gap - 1] + levels[gap]) // 2))
    write(card, theme, board.footnote, 34, INNER - 24, (MIDDLE, bottom + _FOOTNOTE // 2 + 10))
    return card


def _rows_above_gap(rows: tuple[Row, ...]) -> int:
    """Count the rows above the gap next to the asker's row: all of them, if there is none."""
    places = [row.place for row in rows]
    for at in range(1, len(rows)):
        # Players who share a place use up the next ones.
        follows = 0 <= places[at] - places[at - 1] <= places.count(places[at - 1])
        if not follows and (rows[at - 1].own or rows[at].own):
            return at
    return len(rows)


def _put_headings(card: Image.Image, theme: Theme, figure: str, record: str) -> None:
    columns = (figure, _FIGURE_END, 400), (record, _RECORD_END, _RECORD_END - _FIGURE_END - 20)
    for heading, end, width in columns:
        put_right(card, cut(theme.lettering, fitted(heading, 34, width, 500)), (end, HEAD + 20))


def _put_row(card: Image.Image, theme: Theme, row: Row, indent: int, y: int) -> None:
    put(card, row_background(theme, _ROW, row.own), (MIDDLE, y))
    place = medal(theme, row.place) if row.place in METALS else _place(theme, row)
    put(card, place, (MARGIN + indent // 2, y))
    ink, bright = (theme.ink, theme.ink) if row.own else (theme.lettering, theme.metal.light)
    figure = fitted(row.figure, _FONT, _FIGURE_WIDTH, 800)
    put_right(card, cut(bright, figure), (_FIGURE_END, y))
    if row.provisional:
        put_left(card, label("?", _FONT, ink, 500), (_FIGURE_END + 2, y))
    put_right(card, cut(ink, fitted(row.record, 40, _RECORD_WIDTH, 500)), (_RECORD_END, y))
    start = MARGIN + indent + 4
    room = _FIGURE_END - figure.width - 24 - start
    name = fitted(row.name, _FONT, room, 600, smallest=_FONT)
    put_left(card, cut(ink, name), (start, y))


def _place(theme: Theme, row: Row) -> Image.Image:
    return label(str(row.place), 40, theme.ink if row.own else theme.lettering, 600)


def _empty_card(theme: Theme, board: Leaderboard) -> Image.Image:
    card = blank_card(theme, HEAD + 12 + _EMPTY[1] + MARGIN, board.title, board.subtitle)
    y = HEAD + 12 + _EMPTY[1] // 2
    put(card, _podium(theme), (MIDDLE, y))
    write(card, theme, board.footnote, _FONT, INNER - 80, (MIDDLE, y + 62))
    return card


@per_theme(1)
def _podium(theme: Theme) -> Image.Image:
    """Draw the three medals for a leaderboard with no rows."""
    well = recess(theme, _EMPTY, theme.well, 4)
    for place, x, y in ((2, -96, 84), (1, 0, 66), (3, 96, 84)):
        put(well, medal(theme, place), (INNER // 2 + x, y))
    return well
