"""Draw each player's edge of the board: a plate with their pips, time and score, and their tray."""

from collections.abc import Iterator
from functools import cache, lru_cache

from PIL import Image, ImageOps

from core.games import GAME_SPECS
from core.position import BAR, CHECKERS, OFF, Seat, pips
from renderer import case, checkers, layout
from renderer.drawing import Layer, Stencil, at, cut, faded, put, raised, shadowed, sheen
from renderer.layout import HALF, SLOT, WELL_HEIGHT, Box
from renderer.lettering import fitted, label, letters
from renderer.scene import Scene
from renderer.theme import Colour, Theme, per_theme

_LINE = WELL_HEIGHT // 2
_INDENTS = (88, 0, -62)
"""A plate's contents move left for the score or the time. For both, its pointer has to go."""
_AFTER_PIPS = 272


def layers(theme: Theme, scene: Scene, seat: Seat) -> Iterator[Layer]:
    side = scene.position[seat]
    box = layout.tray(scene, seat)
    slots = GAME_SPECS[scene.variant].checkers
    yield at((box[0] + HALF // 2, box[1] + _LINE), _tray, theme, seat, box, side[OFF], slots)

    box = layout.plate(scene, seat)
    on_turn, won = scene.turn is seat, scene.winner is seat
    indent = _INDENTS[bool(scene.score) + any(scene.clocks)]
    y = box[1] + _LINE
    yield at((box[0] + HALF // 2, y), _plate, theme, seat, box, on_turn, won, indent)
    ink = theme.ink if on_turn or won else theme.lettering
    count = pips(side)
    digits = _pip_count(count)
    corner = box[0] + indent + 178, y - digits.height // 2
    yield Layer((_pip_count, count, ink, corner), digits, corner, ink)
    right = box[2] - 20
    if scene.score:
        points = scene.score.white if seat is Seat.WHITE else scene.score.black
        width = _score(theme, points, scene.score.length).width
        yield at((box[2] - 8 - width // 2, y), _score, theme, points, scene.score.length)
        right = box[2] - 16 - width
    if figure := scene.clocks[seat]:
        room = right - (box[0] + indent + _AFTER_PIPS)
        time = _time(figure, room)
        corner = right - time.width, y - time.height // 2
        yield Layer((_time, figure, room, ink, corner), time, corner, ink)


@lru_cache(maxsize=512)
def _time(figure: str, room: int) -> Image.Image:
    """Mask the time left, behind a stopwatch where there is room for one."""
    digits, watch = fitted(figure, 40, room, 600), _stopwatch()
    width = watch.width + 4 + digits.width
    if width > room:
        return digits
    mask = Image.new("L", (width, max(watch.height, digits.height)))
    mask.paste(watch, (0, (mask.height - watch.height) // 2))
    mask.paste(digits, (width - digits.width, (mask.height - digits.height) // 2))
    return mask


@cache
def _stopwatch() -> Image.Image:
    stencil = Stencil(30, 38).disc(14, (0, 2)).disc(10.5, (0, 2), 0).slab(11, 4, 1, (0, -15))
    return stencil.line([(0, -5), (0, 2), (5, 5)], 3).mask()


@lru_cache(maxsize=CHECKERS * BAR + 1)
def _pip_count(count: int) -> Image.Image:
    return letters(str(count), 44)


@per_theme(24)
def _plate(
    theme: Theme, seat: Seat, box: Box, on_turn: bool, won: bool, indent: int
) -> Image.Image:
    plate = case.empty(theme).crop(box)
    lit = on_turn or won
    if lit:
        shape = Stencil(*plate.size).slab(*plate.size, 14).mask()
        put(plate, raised(sheen(plate.size, theme.metal), shape))
    if lit and indent >= 0:
        put(plate, cut(theme.ink, _crown() if won else _pointer()), (indent + 36, _LINE))
    token = checkers.rimmed(theme, seat).resize((54, 54), Image.Resampling.LANCZOS)
    put(plate, shadowed(token, 1), (indent + 96, _LINE))
    put(plate, _flag(theme.ink if lit else theme.metal.dark), (indent + 156, _LINE))
    return plate


def _pointer() -> Image.Image:
    return Stencil(48, 48).polygon([(-15, -20), (20, 0), (-15, 20)]).mask()


def _crown() -> Image.Image:
    stencil = Stencil(56, 48).slab(36, 5, 2, (0, 16))
    stencil.polygon([(-18, 11), (-22, -10), (-9, 0), (0, -16), (9, 0), (22, -10), (18, 11)])
    return stencil.disc(3.5, (-22, -11)).disc(3.5, (0, -17)).disc(3.5, (22, -11)).mask()


def _flag(colour: Colour) -> Image.Image:
    """Draw a finishing flag, which labels the pip count in any language."""
    stencil = Stencil(32, 36).slab(3, 33, 1, (-13, 0)).slab(26, 20, 0, (1, -6))
    for x, y in ((-2, -12), (10, -12), (-8, -6), (4, -6), (-2, 0), (10, 0)):
        stencil.slab(6, 6, 0, (x, y), 0)
    return cut(colour, stencil.mask())


@per_theme(32)
def _score(theme: Theme, points: int, length: int) -> Image.Image:
    won = label(str(points), 42, theme.lettering)
    target = label(f"/{length}", 34, theme.metal.light, 500)
    size = won.width + target.width + 34, WELL_HEIGHT - 14
    pill = cut(theme.metal.dark, Stencil(*size).slab(*size, 10).mask())
    put(pill, cut(theme.well.light, Stencil(*size).slab(size[0] - 3, size[1] - 3, 9).mask()))
    put(pill, won, (15 + won.width // 2, size[1] // 2))
    put(pill, target, (19 + won.width + target.width // 2, size[1] // 2 + 2))
    return pill


@per_theme(32)
def _tray(theme: Theme, seat: Seat, box: Box, count: int, slots: int) -> Image.Image:
    """Draw a tray: checkers on edge from the corner inwards, and their count by the hinge."""
    tray = case.empty(theme).crop(box)
    for slot in range(slots):
        sprite = on_edge(theme, seat) if slot < count else _groove(theme)
        put(tray, sprite, (layout.slot_x(box, slot) - box[0], _LINE))
    digits = faded(letters(str(count), 42), 1 if count else 0.5)
    put(tray, cut(theme.lettering, digits), (layout.count_x(box) - box[0], _LINE))
    return tray


@per_theme(2)
def on_edge(theme: Theme, seat: Seat) -> Image.Image:
    size = SLOT - 3, 52
    pieces = theme.pieces[seat]
    roll = Image.frombytes("L", (1, 6), bytes((150, 255, 250, 215, 150, 50)))
    surface = ImageOps.colorize(roll.resize(size, Image.Resampling.BICUBIC), *pieces.body)
    sprite = cut(pieces.carving, Stencil(*size).slab(*size, 6).mask())
    put(sprite, raised(surface, Stencil(*size).slab(size[0] - 3, size[1] - 3, 5).mask()))
    return sprite


@per_theme(1)
def _groove(theme: Theme) -> Image.Image:
    size = SLOT - 3, 48
    groove = cut(theme.lettering, faded(Stencil(*size).slab(20, 46, 6).mask(), 0.14))
    hollow = Stencil(*size).slab(18, 44, 5, (-0.5, -0.5)).mask()
    put(groove, cut(theme.well.dark, faded(hollow, 0.8)))
    return groove
