"""Draw one tie of a knock-out as a box with a seat for each player."""

from PIL import Image

from renderer.cards import put_left, put_right
from renderer.cards.emblems import sign
from renderer.cards.rows import DIM, font_for, name_mask, row_background
from renderer.drawing import Size, Stencil, cut, faded, put, sheen
from renderer.events import Bracket, Mark, Tie
from renderer.layout import Spot
from renderer.lettering import fitted
from renderer.theme import Theme, per_theme

_FLAT = 6  # in a box more than this many times as wide as high, the seats are side by side
_RIM = 5
_PADDING = 10


def put_tie(
    card: Image.Image, theme: Theme, bracket: Bracket, tie: Tie, size: Size, centre: Spot
) -> None:
    (width, height), (x, y) = size, centre
    put(card, row_background(theme, size), centre)
    put(card, outline(theme, size, tie.live), centre)
    if width <= _FLAT * height:
        seat = width - 2 * _RIM, height // 2 - _RIM
        spots = (x, y - seat[1] // 2), (x, y + seat[1] // 2)
    else:
        seat = width // 2 - _RIM, height - 2 * _RIM
        spots = (x - seat[0] // 2, y), (x + seat[0] // 2, y)
        put(card, cut(theme.lettering, Image.new("L", (2, seat[1] - 12), 100)), centre)
    for at in range(len(tie.players)):
        put(card, _seat(theme, bracket, tie, at, seat), spots[at])
    if len(tie.players) == 1 and tie.scores:
        word = fitted(tie.scores[0], _font(seat) - 2, seat[0] - 2 * _PADDING, 400)
        end = x + width // 2 - _RIM - _PADDING, spots[1][1]
        put_right(card, cut(theme.lettering, faded(word, 0.8)), end)


@per_theme(4)
def outline(theme: Theme, size: Size, live: bool) -> Image.Image:
    """Draw the edge of a box: bold and bright while its tie is being played, or else faint."""
    rim = _RIM if live else 2
    edge = Stencil(*size).slab(*size, 18)
    edge.slab(size[0] - 2 * rim, size[1] - 2 * rim, 18 - rim, ink=0)
    if live:
        return cut(theme.accent, edge.mask())
    return cut(theme.lettering, faded(edge.mask(), 0.3))


def _font(seat: Size) -> int:
    return min(font_for(seat[1]), seat[0] // 16 + 18)


def _seat(theme: Theme, bracket: Bracket, tie: Tie, at: int, size: Size) -> Image.Image:
    """Draw a name and a score. The winner's is on a plate, and those who are out are dimmed."""
    player, font, y = tie.players[at], _font(size), size[1] // 2
    won = player.number == tie.winner
    out = not won and (tie.winner is not None or bool(tie.scores)) and not tie.live
    lit = won and len(tie.players) > 1
    seat = _plate(theme, size).copy() if lit else Image.new("RGBA", size)
    ink, strength = theme.ink if lit else theme.lettering, DIM if out else 1
    end = size[0] - _PADDING
    if len(tie.players) > 1 and at < len(tie.scores):
        score = fitted(tie.scores[at], font, size[0] // 3, 800)
        put_right(seat, cut(ink, faded(score, strength)), (end, y))
        end -= score.width + 8
    elif tie.live and at == len(tie.players) - 1:
        put_right(seat, sign(theme, Mark.PLAYING, font), (end + 4, y))
        end -= font
    name = name_mask(player, bracket.nameless, font, end - _PADDING, 500 if out else 600)
    put_left(seat, cut(ink, faded(name, strength)), (_PADDING, y))
    return seat


@per_theme(2)
def _plate(theme: Theme, size: Size) -> Image.Image:
    return cut(sheen(size, theme.metal), Stencil(*size).slab(*size, 13).mask())
