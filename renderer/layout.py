"""Where everything is, in pixels.

A place is one of the 24 points, named by White's own number for it: 24 is in the upper right
corner and 1 in the lower right, in both games.
"""

from core.house_rules import Variant
from core.position import BAR, HEAD, Seat
from renderer.scene import Scene

Spot = tuple[int, int]
Box = tuple[int, int, int, int]

WIDTH = HEIGHT = 1040
MIDDLE = 520
FRAME = 26
PITCH = 76
HALF = 6 * PITCH
HALVES = (FRAME, WIDTH - FRAME - HALF)
"""The left edges of the two halves."""

WELL_MARGIN = 16
WELL_HEIGHT = 66
RAIL = 54
FIELD_TOP = WELL_MARGIN + WELL_HEIGHT + RAIL
FIELD_HEIGHT = HEIGHT - 2 * FIELD_TOP

CHECKER = 68
DIE = 76
PLACES = range(1, HEAD + 1)


def place(variant: Variant, seat: Seat, point: int) -> int:
    """The place of a player's own point."""
    if seat is Seat.WHITE:
        return point
    return (point + 11) % HEAD + 1 if variant is Variant.LONG else BAR - point


def is_upper(place: int) -> bool:
    return place > 12


def column(place: int) -> int:
    from_left = place - 13 if is_upper(place) else 12 - place
    return HALVES[from_left // 6] + from_left % 6 * PITCH + PITCH // 2


def from_edge(distance: int, upper: bool) -> int:
    return distance if upper else HEIGHT - distance


def number_spot(place: int) -> Spot:
    return column(place), from_edge(FIELD_TOP - RAIL // 2, is_upper(place))


def tallest(scene: Scene, point: int) -> int:
    """A stack shows this many checkers at most, the last of them with the count."""
    if point == BAR:
        return 2
    return 4 if scene.banner or scene.subtitle else 5


def checker_spot(scene: Scene, seat: Seat, point: int, height: int) -> Spot:
    """The centre of the checker that brings a stack to `height`."""
    level = min(max(height, 1), tallest(scene, point)) - 1
    if point == BAR:
        # A hit checker waits beside the row that it will enter.
        return MIDDLE, from_edge(MIDDLE - 142 - level * CHECKER, seat is Seat.WHITE)
    return stack_spot(place(scene.variant, seat, point), level)


def stack_spot(place: int, level: int) -> Spot:
    return column(place), from_edge(FIELD_TOP + 2 + CHECKER // 2 + level * CHECKER, is_upper(place))


def well(seat: Seat, left: int) -> Box:
    """One of the two recesses on a player's edge of the board."""
    top = WELL_MARGIN if seat is Seat.BLACK else HEIGHT - WELL_MARGIN - WELL_HEIGHT
    return left, top, left + HALF, top + WELL_HEIGHT


def home_is_right(variant: Variant, seat: Seat) -> bool:
    return column(place(variant, seat, 1)) > MIDDLE


def tray(variant: Variant, seat: Seat) -> Box:
    return well(seat, HALVES[home_is_right(variant, seat)])


def plate(variant: Variant, seat: Seat) -> Box:
    return well(seat, HALVES[not home_is_right(variant, seat)])


def throwing_spot(seat: Seat) -> Spot:
    """The middle of the half on a player's right hand."""
    return HALVES[seat is Seat.WHITE] + HALF // 2, MIDDLE


def cube_spot(owner: Seat | None) -> Spot:
    if owner is None:
        return MIDDLE, MIDDLE
    return MIDDLE, from_edge(WELL_MARGIN + WELL_HEIGHT // 2, owner is Seat.BLACK)
