"""Draw the mover's way round the board, and mark the checkers that can move."""

from collections.abc import Iterator

from PIL import Image

from core.position import HEAD, Seat
from renderer import layout
from renderer.drawing import Layer, Stencil, at, cut, faded, put
from renderer.layout import CHECKER, MIDDLE
from renderer.scene import Scene
from renderer.theme import Theme, per_theme

_FROM_MIDDLE = 74
_RIGHT, _UP, _LEFT, _DOWN = 0, 90, 180, 270


def way(theme: Theme, scene: Scene, seat: Seat) -> Iterator[Layer]:
    """Yield chevrons in a side's colour, from its first point to its last."""
    places = [layout.place(scene, seat, point) for point in range(HEAD, 0, -1)]
    for start, end in zip(places[::2], places[1::2], strict=True):
        left, right = layout.column(start), layout.column(end)
        y = layout.from_edge(MIDDLE - _FROM_MIDDLE, layout.is_upper(start))
        yield at(((left + right) // 2, y), _chevron, theme, seat, _RIGHT if left < right else _LEFT)
    turning = places[len(places) // 2]
    heading = _UP if layout.is_upper(turning) else _DOWN
    yield at((layout.column(turning), MIDDLE), _chevron, theme, seat, heading)


def movable(theme: Theme, scene: Scene) -> Iterator[Layer]:
    """Yield a ring for the top checker of each point from which the player on turn can move."""
    if (seat := scene.turn) is not None:
        for point in scene.movable:
            spot = layout.checker_spot(scene, seat, point, scene.position[seat][point])
            yield at(spot, _ring, theme)


@per_theme(8)
def _chevron(theme: Theme, seat: Seat, heading: int) -> Image.Image:
    def stroke(width: float) -> Image.Image:
        corners = [(-8, -16), (9, 0), (-8, 16)]
        return Stencil(52, 52).line(corners, width).disc(width / 2, corners[0]).mask()

    pieces = theme.pieces[seat]
    sprite = cut(pieces.ink, faded(stroke(14), 0.8))
    put(sprite, cut(pieces.body.light, stroke(9)))
    return sprite.rotate(heading)


@per_theme(1)
def _ring(theme: Theme) -> Image.Image:
    size = CHECKER + 16
    ring = cut(theme.ink, Stencil(size, size).ring(size / 2 - 1, 12).mask())
    put(ring, cut(theme.choice, Stencil(size, size).ring(size / 2 - 3, 8).mask()))
    return ring
