"""A scene, put together from cached parts. Safe to call from several threads at once."""

from collections.abc import Iterator

from PIL import Image

from core.position import BAR, Seat
from renderer import arrows, case, checkers, dice, layout, panels, plaque
from renderer.finish import put
from renderer.routes import routes
from renderer.scene import Scene
from renderer.theme import THEMES, Theme

SIZE = layout.WIDTH, layout.HEIGHT
_BELOW_BANNER = 176


def draw(scene: Scene) -> Image.Image:
    theme = THEMES[scene.look]
    image = case.empty(theme).copy()
    _number_points(image, theme, scene)
    for seat in Seat:
        panels.draw(image, theme, scene, seat)
    for seat, point, count in _stacks(scene):
        _stack(image, theme, scene, seat, point, min(count, layout.tallest(scene, point)))
    arrows.draw(image, theme, routes(scene))
    # What must stay readable goes over the arrows.
    for seat, point, count in _stacks(scene):
        if count > layout.tallest(scene, point):
            spot = layout.checker_spot(scene, seat, point, count)
            put(image, checkers.counted(theme, seat, count), spot)
    _lay_dice_and_cube(image, theme, scene)
    if scene.banner or scene.subtitle:
        put(image, plaque.banner(theme, scene.banner, scene.subtitle))
    return image


def _stacks(scene: Scene) -> Iterator[tuple[Seat, int, int]]:
    for seat in Seat:
        for point in range(1, BAR + 1):
            if count := scene.position[seat][point]:
                yield seat, point, count


def _stack(
    image: Image.Image, theme: Theme, scene: Scene, seat: Seat, point: int, shown: int
) -> None:
    if point == BAR:
        for height in range(1, shown + 1):
            put(image, checkers.rimmed(theme, seat), layout.checker_spot(scene, seat, BAR, height))
    else:
        image.paste(*checkers.stack(theme, seat, layout.place(scene, seat, point), shown))


def _number_points(image: Image.Image, theme: Theme, scene: Scene) -> None:
    numbers = tuple(layout.number(scene, place) for place in layout.PLACES)
    image.paste(*case.rail(theme, False, numbers[:12]))
    image.paste(*case.rail(theme, True, numbers[12:]))


def _lay_dice_and_cube(image: Image.Image, theme: Theme, scene: Scene) -> None:
    thrower = next(seat for seat in (scene.turn, scene.winner, scene.seen_from) if seat is not None)
    x, y = layout.throwing_spot(scene, thrower)
    if scene.banner or scene.subtitle:
        y += _BELOW_BANNER
    for index, die in enumerate(scene.dice):
        shift = (2 * index + 1 - len(scene.dice)) * (layout.DIE + 16) // 2
        put(image, dice.die(theme, thrower, die), (x + shift, y))
    if scene.score and scene.score.note:
        put(image, plaque.note(theme, scene.score.note), (layout.WIDTH - x, y))
    if scene.cube and scene.cube.offered:
        put(image, dice.offered_cube(theme, scene.cube.value), (x, y))
    elif scene.cube:
        put(image, dice.cube(theme, scene.cube.value), layout.cube_spot(scene, scene.cube.owner))
