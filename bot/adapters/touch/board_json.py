"""Describe a scene to the page: what lies on the board, and where the renderer would draw it."""

from dataclasses import replace
from functools import cache

from core import Numbering, Rules, Seat, Variant
from core.games import GAME_SPECS
from core.position import BAR, HEAD, HOME
from renderer import Look, Scene, layout

Json = dict[str, object]


def board_json(scene: Scene) -> Json:
    return {
        "look": scene.look,
        "layout": _layout(scene.variant, scene.seen_from),
        "numbers": _numbers(scene.variant, scene.seen_from, scene.numbering, scene.numbered_for),
        "position": scene.position,
        "turn": scene.turn,
        "dice": [die.value for die in scene.dice],
        "run": scene.run and scene.run._asdict(),
        "arrows": scene.arrows,
        "cube": scene.cube and scene.cube._asdict(),
        "banner": scene.banner,
        "subtitle": scene.subtitle,
    }


def look_of(theme: str) -> Look:
    """Choose the look for a theme, which may be unset or be the chat's boards in words."""
    return Look(theme) if theme in list(Look) else Look.WALNUT


def _bare(variant: Variant, near: Seat) -> Scene:
    return Scene(variant, Rules.preset(variant).start, seen_from=near)


@cache
def _numbers(variant: Variant, near: Seat, numbering: Numbering, numbered_for: Seat) -> list[int]:
    scene = replace(_bare(variant, near), numbering=numbering, numbered_for=numbered_for)
    return [layout.number(scene, place) for place in layout.PLACES]


@cache
def _layout(variant: Variant, near: Seat) -> Json:
    scene = _bare(variant, near)
    return {
        "near": near,
        "size": layout.WIDTH,
        "sizes": {
            "checker": layout.CHECKER,
            "die": layout.DIE,
            "diePitch": layout.DIE_PITCH,
            "cube": layout.CUBE,
            "slot": layout.SLOT,
        },
        "points": [
            {"box": layout.reach(place), "number": layout.number_spot(place)}
            for place in layout.PLACES
        ],
        "cube": layout.cube_spot(scene, None),
        "sides": [_side(scene, seat) for seat in Seat],
    }


def _side(scene: Scene, seat: Seat) -> Json:
    """Lay out one player's things. The lists go by their own points, with the tray as point 0."""
    spec, tray = GAME_SPECS[scene.variant], layout.tray(scene, seat)
    line = (tray[1] + tray[3]) // 2
    places = [layout.place(scene, seat, point) for point in range(1, HEAD + 1)]
    stacks = [
        [
            layout.checker_spot(scene, seat, point, height + 1)
            for height in range(layout.tallest(scene, point))
        ]
        for point in range(1, BAR + 1)
    ]
    slots = [(layout.slot_x(tray, slot), line) for slot in range(spec.checkers)]
    return {
        "places": [0, *places, 0],
        "boxes": [tray, *map(layout.reach, places), layout.bar(scene, seat)],
        # A stack runs from its first spot towards its second, and holds so many.
        "stacks": [(*spots[0], *spots[1], len(spots)) for spots in [slots, *stacks]],
        "home": HOME,
        "count": (layout.count_x(tray), line),
        "plate": layout.plate(scene, seat),
        "dice": layout.throwing_spot(scene, seat),
        "cube": layout.cube_spot(scene, seat),
    }
