"""Work out the way that each arrow takes across the board."""

from itertools import takewhile
from math import dist
from typing import NamedTuple

from core.position import BAR, HOME, OFF, Seat
from renderer import layout
from renderer.drawing import Point
from renderer.layout import MIDDLE, Spot
from renderer.scene import Arrow, Scene

_STEPS = 16


class Route(NamedTuple):
    seat: Seat
    start: Spot
    bend: Spot
    end: Spot  # on a checker, or at the rail on the way to the tray
    off: bool
    leaves_stack: bool  # a checker now stands where it starts
    joins_stack: bool  # it ends on a stack's count
    hit: bool
    newest: bool
    checkers: int = 1


def routes(scene: Scene) -> list[Route]:
    """Return the routes, oldest first. Taking the plays back finds how tall each stack was."""
    counts = [list(side) for side in scene.position]
    backwards = scene.arrows[::-1]
    newest = len(list(takewhile(lambda arrow: arrow.seat is backwards[0].seat, backwards)))
    found: dict[tuple[Seat, int, int], Route] = {}
    for age, arrow in enumerate(backwards):
        side = counts[arrow.seat]
        side[arrow.start] += 1
        way = arrow.seat, arrow.start, arrow.end
        if same := found.get(way):
            found[way] = same._replace(checkers=same.checkers + 1, hit=same.hit or arrow.hit)
        else:
            found[way] = _route(scene, arrow, side, age < newest)
        side[arrow.end] = max(0, side[arrow.end] - 1)
        if arrow.hit:
            theirs = counts[arrow.seat.other]
            theirs[BAR] = max(0, theirs[BAR] - 1)
            theirs[BAR - arrow.end] += 1
    return list(reversed(found.values()))


def _route(scene: Scene, arrow: Arrow, heights: list[int], newest: bool) -> Route:
    seat, now = arrow.seat, scene.position[arrow.seat]
    start = layout.checker_spot(scene, seat, arrow.start, heights[arrow.start])
    off = arrow.end == OFF
    if off:
        end = _gate(scene, seat, arrow.start)
        bend = end[0], start[1]
    else:
        end = layout.checker_spot(scene, seat, arrow.end, heights[arrow.end])
        bend = _bend(start, end)
    leaves_stack = now[arrow.start] >= min(heights[arrow.start], layout.tallest(scene, arrow.start))
    joins_stack = (
        not off and now[arrow.end] > layout.tallest(scene, arrow.end) <= heights[arrow.end]
    )
    return Route(seat, start, bend, end, off, leaves_stack, joins_stack, arrow.hit, newest)


def _gate(scene: Scene, seat: Seat, point: int) -> Spot:
    """Return the gap between two numbers through which a checker passes to its tray."""
    point = min(max(point, 2), HOME)
    x = sum(layout.column(layout.place(scene, seat, each)) for each in (point, point - 1)) // 2
    return x, layout.from_edge(layout.FIELD_TOP, seat is not scene.seen_from)


def _bend(start: Spot, end: Spot) -> Spot:
    """Bow an arrow towards the middle of the board, unless the dice could hide it there."""
    length = dist(start, end) or 1
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    across = (start[1] - end[1]) / length, (end[0] - start[0]) / length
    if (start[1] < MIDDLE) != (end[1] < MIDDLE):
        bow = 0.13 * length * (1 if across[0] * (MIDDLE - x) > 0 else -1)
    else:
        bow = max(130 * (76 / max(length, 76)) ** 1.6, 0.32 * min(length, 520))
        bow *= 1 if across[1] * (MIDDLE - y) > 0 else -1
        if abs(MIDDLE - y) < 130:
            bow = -bow
    return round(x + across[0] * bow), round(y + across[1] * bow)


def curve(start: Spot, bend: Spot, end: Spot) -> list[Point]:
    (x0, y0), (x1, y1), (x2, y2) = start, bend, end
    points = []
    for step in range(_STEPS + 1):
        t = step / _STEPS
        a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
        points.append((a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2))
    return points
