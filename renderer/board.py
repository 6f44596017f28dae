"""Put a scene together from cached parts. This is safe in several threads at once."""

from collections.abc import Iterable, Iterator

from PIL import Image

from core.position import BAR, Seat
from renderer import arrows, case, checkers, dice, layout, markings, panels, plaque, run_tag
from renderer.drawing import Layer, at, flattened
from renderer.encoding import encode_board
from renderer.routes import routes
from renderer.scene import Scene
from renderer.theme import THEMES, Theme

SIZE = layout.WIDTH, layout.HEIGHT
_BELOW_BANNER = 176


def draw(scene: Scene) -> Image.Image:
    theme = THEMES[scene.look]
    return flattened(case.empty(theme), _layers(theme, scene), (0, 0, *SIZE))


def jpeg(scene: Scene) -> bytes:
    theme = THEMES[scene.look]
    return encode_board(theme, _layers(theme, scene))


def _layers(theme: Theme, scene: Scene) -> Iterator[Layer]:
    """Yield a scene's layers from the bottom up."""
    yield from _rails(theme, scene)
    for seat in Seat:
        yield from panels.layers(theme, scene, seat)
    if scene.turn is not None:
        yield from markings.way(theme, scene, scene.turn)
    stacks = list(_stacks(scene))
    for seat, point, count in stacks:
        yield from _stack(theme, scene, seat, point, min(count, layout.tallest(scene, point)))
    yield from arrows.layers(theme, routes(scene))
    # What must stay readable goes over the arrows.
    for seat, point, count in stacks:
        if count > layout.tallest(scene, point):
            spot = layout.checker_spot(scene, seat, point, count)
            yield at(spot, checkers.counted, theme, seat, count)
    yield from markings.movable(theme, scene)
    yield from _dice_and_cube(theme, scene)
    if scene.banner or scene.subtitle:
        yield at((layout.MIDDLE, layout.MIDDLE), plaque.banner, theme, scene.banner, scene.subtitle)


def _stacks(scene: Scene) -> Iterator[tuple[Seat, int, int]]:
    for seat in Seat:
        for point, count in enumerate(scene.position[seat][1:], 1):
            if count:
                yield seat, point, count


def _stack(theme: Theme, scene: Scene, seat: Seat, point: int, shown: int) -> Iterable[Layer]:
    if point != BAR:
        return checkers.stack(theme, seat, layout.place(scene, seat, point), shown)
    spots = (layout.checker_spot(scene, seat, BAR, height) for height in range(1, shown + 1))
    return [at(spot, checkers.rimmed, theme, seat) for spot in spots]


def _rails(theme: Theme, scene: Scene) -> Iterator[Layer]:
    numbers = tuple(layout.number(scene, place) for place in layout.PLACES)
    for upper, row in ((False, numbers[:12]), (True, numbers[12:])):
        seat = scene.seen_from.other if upper else scene.seen_from
        yield case.rail(theme, upper, row, seat, layout.home_is_right(scene, seat))


def _dice_and_cube(theme: Theme, scene: Scene) -> Iterator[Layer]:
    thrower = next(seat for seat in (scene.turn, scene.winner, scene.seen_from) if seat is not None)
    x, y = layout.throwing_spot(scene, thrower)
    if scene.banner or scene.subtitle:
        y += _BELOW_BANNER
    for index, die in enumerate(scene.dice):
        shift = (2 * index + 1 - len(scene.dice)) * layout.DIE_PITCH // 2
        yield at((x + shift, y), dice.die, theme, thrower, die)
    if scene.run:
        yield at((layout.WIDTH - x, y), run_tag.sprite, theme, thrower, scene.run)
    elif scene.score and scene.score.note:
        yield at((layout.WIDTH - x, y), plaque.note, theme, scene.score.note)
    if scene.cube and scene.cube.offered:
        yield at((x, y), dice.offered_cube, theme, scene.cube.value)
    elif scene.cube:
        yield at(layout.cube_spot(scene, scene.cube.owner), dice.cube, theme, scene.cube.value)
