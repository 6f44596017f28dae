"""Say where everything is, in pixels.

A place is one of the 24 points, named by the near player's own number for it: 24 is in the upper
right corner and 1 in the lower right, in every game.
"""

from core.games import GAME_SPECS
from core.position import BAR, HEAD, Seat
from renderer.scene import Scene

Spot = tuple[int, int]
Box = tuple[int, int, int, int]

WIDTH = HEIGHT = 1040
MIDDLE = 520
FRAME = 26
PITCH = 76
HALF = 6 * PITCH
HALVES = (FRAME, WIDTH - FRAME - HALF)  # the left edges of the two halves

WELL_MARGIN = 16
WELL_HEIGHT = 66
RAIL = 54
FIELD_TOP = WELL_MARGIN + WELL_HEIGHT + RAIL
FIELD_HEIGHT = HEIGHT - 2 * FIELD_TOP

CHECKER = 68
DIE = 76
DIE_PITCH = DIE + 16
RUN_DIE = 46
CUBE = 68
SLOT = 25
"""A checker that has been borne off stands on its edge, and takes this much of the tray."""
PLACES = range(1, HEAD + 1)


def place(scene: Scene, seat: Seat, point: int) -> int:
    """Return the place of a player's own point."""
    return point if seat is scene.seen_from else GAME_SPECS[scene.variant].across(point)


def number(scene: Scene, at: int) -> int:
    """Return what a place is called, on the rail and on the buttons."""
    numbering = GAME_SPECS[scene.variant].numbering(scene.numbering)
    # `place` is its own inverse, so it also finds a player's own point at a place.
    return numbering.number(scene.numbered_for, place(scene, scene.numbered_for, at))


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
    """Return the most checkers that a stack shows. The last of them bears the count."""
    if point == BAR:
        return 2
    return 4 if scene.banner or scene.subtitle else 5


def checker_spot(scene: Scene, seat: Seat, point: int, height: int) -> Spot:
    """Return the centre of the checker that brings a stack to `height`."""
    level = min(max(height, 1), tallest(scene, point)) - 1
    if point == BAR:
        # A hit checker waits beside the row that it will enter.
        return MIDDLE, from_edge(MIDDLE - 142 - level * CHECKER, seat is scene.seen_from)
    return stack_spot(place(scene, seat, point), level)


def stack_spot(place: int, level: int) -> Spot:
    return column(place), from_edge(FIELD_TOP + 2 + CHECKER // 2 + level * CHECKER, is_upper(place))


def well(upper: bool, left: int) -> Box:
    """Return one of the two recesses on an edge of the board."""
    top = WELL_MARGIN if upper else HEIGHT - WELL_MARGIN - WELL_HEIGHT
    return left, top, left + HALF, top + WELL_HEIGHT


def home_is_right(scene: Scene, seat: Seat) -> bool:
    return column(place(scene, seat, 1)) > MIDDLE


def tray(scene: Scene, seat: Seat) -> Box:
    return well(seat is not scene.seen_from, HALVES[home_is_right(scene, seat)])


def slot_x(tray: Box, slot: int) -> int:
    """Return the middle of a tray's slot. They are counted from the corner inwards."""
    return _from_hinge(tray, HALF - 22 - slot * SLOT)


def count_x(tray: Box) -> int:
    return _from_hinge(tray, 33)


def _from_hinge(box: Box, distance: int) -> int:
    return box[0] + distance if box[0] > MIDDLE else box[2] - distance


def plate(scene: Scene, seat: Seat) -> Box:
    """Return the recess beside a player's head, or on their own edge if a tray is in that one."""
    start = place(scene, seat, HEAD)
    by_the_head = well(is_upper(start), HALVES[column(start) > MIDDLE])
    if by_the_head != tray(scene, seat.other):
        return by_the_head
    return well(seat is not scene.seen_from, HALVES[not home_is_right(scene, seat)])


def throwing_spot(scene: Scene, seat: Seat) -> Spot:
    """Return the middle of the half on a player's right hand."""
    return HALVES[seat is scene.seen_from] + HALF // 2, MIDDLE


def cube_spot(scene: Scene, owner: Seat | None) -> Spot:
    if owner is None:
        return MIDDLE, MIDDLE
    return MIDDLE, plate(scene, owner)[1] + WELL_HEIGHT // 2


def reach(place: int) -> Box:
    """Return all that belongs to a point: its number, and its column as far as the middle."""
    top, bottom = sorted(from_edge(far, is_upper(place)) for far in (FIELD_TOP - RAIL, MIDDLE))
    return column(place) - PITCH // 2, top, column(place) + PITCH // 2, bottom


def bar(scene: Scene, seat: Seat) -> Box:
    """Return the half of the bar on which a player's hit checkers wait."""
    upper = seat is scene.seen_from
    top, bottom = sorted(from_edge(far, upper) for far in (FIELD_TOP, MIDDLE))
    return HALVES[0] + HALF, top, HALVES[1], bottom
