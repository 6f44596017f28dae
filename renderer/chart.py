"""Chart a game's winning chances, in White's colour above evens and Black's below."""

from itertools import count, pairwise
from math import dist

from PIL import Image

from core import Seat
from renderer import checkers
from renderer.drawing import Point, Stencil, cut, faded, outlined_disc, put, shadowed, sheen
from renderer.lettering import fitted, label
from renderer.scene import Chart
from renderer.surfaces import panel, recess
from renderer.theme import THEMES, Material, Theme, per_theme

SIZE = 1040, 640
_FIELD = 872, 456
_CENTRE = 574, 328
_REACH = _FIELD[0] / 2 - 16, _FIELD[1] / 2 - 14
"""The curve goes at most this far from the centre of the field."""
_TITLE_ROW, _TURN_ROW, _SCALE_COLUMN = 52, 596, 72
_AXIS_WIDTH = 200
_MOST_TICKS = 7
_BADGE = 30
_STEM = 76


def draw(chart: Chart) -> Image.Image:
    theme = THEMES[chart.look]
    image = _panel(theme).copy()
    title = fitted(chart.title, 52, SIZE[0] - 80)
    put(image, shadowed(cut(theme.lettering, title), 2), (SIZE[0] // 2, _TITLE_ROW))
    axis = shadowed(cut(theme.lettering, fitted(chart.axis, 40, _AXIS_WIDTH, 500)), 1)
    put(image, axis, (max(_SCALE_COLUMN, 18 + axis.width // 2), _TURN_ROW))
    curve = _curve(chart.chances)
    _number_turns(image, theme, curve[: len(chart.chances)])
    put(image, _graph(theme, curve), _CENTRE)
    marked = [curve[index] for index in chart.marks]
    badges: list[Point] = []
    for point in marked:
        badges.append(_badge_spot(point, badges + marked))
    for seat in Seat:
        token = shadowed(checkers.rimmed(theme, seat), 2)
        put(image, token, _placed(_token_spot(seat, curve, badges)))
    _mark(image, theme, marked, badges)
    return image


def _curve(chances: tuple[float, ...]) -> list[Point]:
    """Return the curve, measured from the field's centre. A lone value runs right across."""
    values = chances if len(chances) > 1 else 2 * (chances or (0.5,))
    across, up = _REACH
    return [
        (across * (2 * turn / (len(values) - 1) - 1), up * (1 - 2 * min(1, max(0, chance))))
        for turn, chance in enumerate(values)
    ]


def _placed(point: Point) -> tuple[int, int]:
    return round(_CENTRE[0] + point[0]), round(_CENTRE[1] + point[1])


@per_theme(1)
def _panel(theme: Theme) -> Image.Image:
    image = panel(theme, SIZE)
    put(image, recess(theme, _FIELD, theme.field, 6), _CENTRE)
    rules = Stencil(*_FIELD)
    for level in (-1, -0.5, 0.5, 1):
        rules.slab(2 * _REACH[0], 2, 0, (0, level * _REACH[1]))
    put(image, cut(theme.ink, faded(rules.mask(), 0.3)), _CENTRE)
    for percent in (0, 50, 100):
        y = _CENTRE[1] + round((_REACH[1] - 6) * (1 - percent / 50))
        put(image, shadowed(label(f"{percent}%", 40, theme.lettering, 600), 1), (_SCALE_COLUMN, y))
    return image


def _number_turns(image: Image.Image, theme: Theme, curve: list[Point]) -> None:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if len(curve) <= _MOST_TICKS * step)
    for turn in range(step, len(curve), step):
        x, _ = _placed(curve[turn])
        digits = shadowed(label(str(turn), 40, theme.lettering, 600), 1)
        put(image, digits, (min(x, SIZE[0] - digits.width // 2 - 14), _TURN_ROW))
        put(image, cut(theme.lettering, Image.new("L", (3, 10), 200)), (x, _TURN_ROW - 34))


def _graph(theme: Theme, curve: list[Point]) -> Image.Image:
    white, black = (pieces.body for pieces in theme.pieces)
    width, half = _FIELD[0], _FIELD[1] // 2
    surface = Image.new("RGB", _FIELD)
    surface.paste(sheen((width, half), Material(theme.lettering, white.light)))
    surface.paste(sheen((width, half), black), (0, half))
    area = Stencil(*_FIELD).polygon([(-_REACH[0], 0), *curve, (_REACH[0], 0)])
    graph = cut(surface, area.mask())
    put(graph, cut(theme.ink, Stencil(*_FIELD).slab(2 * _REACH[0], 3, 0).mask()))
    put(graph, cut(theme.ink, _stroke(curve, 9)))
    put(graph, cut(theme.metal.light, _stroke(curve, 4)))
    return graph


def _stroke(points: list[Point], width: float) -> Image.Image:
    return Stencil(*_FIELD).line(points, width).mask()


def _token_spot(seat: Seat, curve: list[Point], badges: list[Point]) -> Point:
    """Place a player's checker in their half: on the left, unless the curve or a badge is there."""
    side = -1 if seat is Seat.WHITE else 1

    def room(spot: Point) -> float:
        x, y = spot
        near = [(a[1], b[1]) for a, b in pairwise(curve) if a[0] < x + 54 and b[0] > x - 54]
        near += [(at, at) for along, at in badges if abs(along - x) < 74]
        return min(70, *(max(min(span) - y, y - max(span)) for span in near))

    rows = side * (_REACH[1] - 46), side * 50
    return max(((x, y) for y in rows for x in range(-376, 377, 47)), key=room)


def _mark(image: Image.Image, theme: Theme, points: list[Point], badges: list[Point]) -> None:
    for point, spot in zip(points, badges, strict=True):
        put(image, cut(theme.ink, _stroke([spot, point], 9)), _CENTRE)
        put(image, cut(theme.alarm, _stroke([spot, point], 5)), _CENTRE)
        put(image, outlined_disc(11, 3, theme.ink, theme.alarm), _placed(point))
    for number, spot in enumerate(badges, 1):
        badge = outlined_disc(_BADGE, 3, theme.ink, theme.alarm)
        put(badge, label(str(number), 44, theme.ink, 800))
        put(image, shadowed(badge, 3), _placed(spot))


def _badge_spot(point: Point, taken: list[Point]) -> Point:
    """Place a badge towards evens, clear of the other badges and their pins."""
    x, y = point
    limit = _REACH[0] - _BADGE + 8
    side = -1 if y > 0 else 1
    spots = [
        (min(limit, max(-limit, x + shift * (2 * _BADGE + 8))), y + side * _STEM)
        for shift in (0, 1, -1, 2, -2, 3, -3)
    ]
    clear = (spot for spot in spots if all(dist(spot, other) > 2 * _BADGE for other in taken))
    return next(clear, spots[0])
