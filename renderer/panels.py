"""Draw each player's plate, with their name, time and score, and their tray, with their pips."""

from collections.abc import Hashable, Iterator
from functools import cache, lru_cache

from PIL import Image, ImageOps

from core.position import BAR, CHECKERS, OFF, Seat, pips
from renderer import case, checkers, layout
from renderer.drawing import Layer, Stencil, at, cut, put, raised, shadowed, sheen
from renderer.layout import HALF, SLOT, WELL_HEIGHT, Box, Spot
from renderer.lettering import fitted, label, letters, whole_words
from renderer.scene import Scene
from renderer.theme import Colour, Theme, per_theme

_LINE = WELL_HEIGHT // 2
_NAME_START = 76
_SMALLEST_NAME = 32
_CROWN = 58
_GAP = 14
_TIME_ROOM = 140
_TIME_ROOM_BESIDE_A_SCORE = 92
_PIPS_ROOM = 122
"""The pips have this much of a tray, by the hinge."""
_STACK_ROOM = 15 * 16


def layers(theme: Theme, scene: Scene, seat: Seat) -> Iterator[Layer]:
    yield from _tray_layers(theme, scene, seat)
    yield from _plate_layers(theme, scene, seat)


def _tray_layers(theme: Theme, scene: Scene, seat: Seat) -> Iterator[Layer]:
    side, box = scene.position[seat], layout.tray(scene, seat)
    y, word = box[1] + _LINE, "" if side[OFF] else scene.home
    yield at((box[0] + HALF // 2, y), _tray, theme, seat, box, side[OFF], word)
    left = box[0] + 6 if box[0] > layout.MIDDLE else box[2] - 6 - _PIPS_ROOM
    yield at((left + _PIPS_ROOM // 2, y), _pips_tag, theme, seat)
    count, ink = pips(side), theme.pieces[seat].ink
    yield _written((_pip_count, count), _pip_count(count), (left + 42, y), ink)


def _plate_layers(theme: Theme, scene: Scene, seat: Seat) -> Iterator[Layer]:
    """Yield the plate, then from its right end the score and the time, and last the name."""
    box, won = layout.plate(scene, seat), scene.winner is seat
    lit, y = won or scene.turn is seat, box[1] + _LINE
    yield at((box[0] + HALF // 2, y), _plate, theme, seat, box, lit, won)
    ink, right = theme.ink if lit else theme.lettering, box[2] - 16
    if scene.score:
        points = scene.score.white if seat is Seat.WHITE else scene.score.black
        width = _score(theme, points, scene.score.length).width
        yield at((box[2] - 8 - width // 2, y), _score, theme, points, scene.score.length)
        right -= width
    if figure := scene.clocks[seat]:
        room = _TIME_ROOM_BESIDE_A_SCORE if scene.score else _TIME_ROOM
        time = _time(figure, room)
        yield _written((_time, figure, room), time, (right - time.width, y), ink)
    if name := scene.names[seat]:
        # The name keeps its size all through a match, whoever's time is shown.
        if any(scene.clocks):
            right -= (_TIME_ROOM_BESIDE_A_SCORE if scene.score else _TIME_ROOM) + _GAP
        left = box[0] + _NAME_START + _CROWN * won
        yield _written((_name, name, right - left), _name(name, right - left), (left, y), ink)


def _written(key: Hashable, mask: Image.Image, start: Spot, ink: Colour) -> Layer:
    """Make a layer of a line of lettering, whose middle begins at `start`."""
    corner = start[0], start[1] - mask.height // 2
    return Layer((key, ink, corner), mask, corner, ink)


@lru_cache(maxsize=512)
def _name(name: str, room: int) -> Image.Image:
    return fitted(whole_words(name, _SMALLEST_NAME, room), 42, room, smallest=_SMALLEST_NAME)


@lru_cache(maxsize=512)
def _time(figure: str, room: int) -> Image.Image:
    """Mask the time left, behind a stopwatch where there is room for one."""
    digits, watch = fitted(figure, 36, room, 500), _stopwatch()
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
    return letters(str(count), 38, 600)


@per_theme(24)
def _plate(theme: Theme, seat: Seat, box: Box, lit: bool, won: bool) -> Image.Image:
    plate = case.empty(theme).crop(box)
    if lit:
        shape = Stencil(*plate.size).slab(*plate.size, 14).mask()
        put(plate, raised(sheen(plate.size, theme.metal), shape))
    if won:
        put(plate, cut(theme.ink, _crown()), (_NAME_START + 24, _LINE))
    token = checkers.rimmed(theme, seat).resize((54, 54), Image.Resampling.LANCZOS)
    put(plate, shadowed(token, 1), (38, _LINE))
    return plate


def _crown() -> Image.Image:
    stencil = Stencil(56, 48).slab(36, 5, 2, (0, 16))
    stencil.polygon([(-18, 11), (-22, -10), (-9, 0), (0, -16), (9, 0), (22, -10), (18, 11)])
    return stencil.disc(3.5, (-22, -11)).disc(3.5, (0, -17)).disc(3.5, (22, -11)).mask()


@per_theme(2)
def _pips_tag(theme: Theme, seat: Seat) -> Image.Image:
    """Draw the ground for the pips in their side's colour, as the other's plate may be near."""
    size, pieces = (_PIPS_ROOM, 50), theme.pieces[seat]
    tag = cut(theme.lettering, Stencil(*size).slab(*size, 10).mask())
    put(tag, cut(pieces.body.light, Stencil(*size).slab(size[0] - 4, size[1] - 4, 8).mask()))
    put(tag, _flag(pieces.ink), (23, size[1] // 2))
    return tag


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
def _tray(theme: Theme, seat: Seat, box: Box, count: int, word: str) -> Image.Image:
    """Draw a tray: checkers on edge from the corner inwards, and their count, or else a house."""
    tray = case.empty(theme).crop(box)
    first, inwards = layout.slot_x(box, 0) - box[0], -1 if box[0] > layout.MIDDLE else 1
    if not count:
        sign = _home_sign(theme, seat, word)
        put(tray, sign, (first + inwards * (sign.width // 2 - 6), _LINE))
        return tray
    pitch = min(SLOT, _STACK_ROOM // count)
    for slot in range(count):
        put(tray, on_edge(theme, seat), (first + inwards * slot * pitch, _LINE))
    digits = label(str(count), 42, theme.lettering)
    put(tray, digits, (first + inwards * ((count - 1) * pitch + 20 + digits.width // 2), _LINE))
    return tray


def _home_sign(theme: Theme, seat: Seat, word: str) -> Image.Image:
    """Draw a house in a side's colour, with the word for home beside it."""

    def house(grow: float) -> Stencil:
        roof = [(-24 - 2 * grow, -1 + grow), (0, -23 - grow), (24 + 2 * grow, -1 + grow)]
        return Stencil(60, 60).polygon(roof).slab(34 + 2 * grow, 24 + 2 * grow, 2, (0, 10))

    words = cut(theme.lettering, fitted(word, 38, _STACK_ROOM - 20, 600))
    sign = Image.new("RGBA", (68 + words.width, 60))
    put(sign, cut(theme.lettering, house(2.5).mask()), (30, 30))
    walls = house(0).slab(10, 16, 2, (0, 15), 0).mask()
    put(sign, cut(theme.pieces[seat].body.light, walls), (30, 30))
    put(sign, words, (68 + words.width // 2, 30))
    return sign


@per_theme(2)
def on_edge(theme: Theme, seat: Seat) -> Image.Image:
    size = SLOT - 3, 52
    pieces = theme.pieces[seat]
    roll = Image.frombytes("L", (1, 6), bytes((150, 255, 250, 215, 150, 50)))
    surface = ImageOps.colorize(roll.resize(size, Image.Resampling.BICUBIC), *pieces.body)
    sprite = cut(pieces.carving, Stencil(*size).slab(*size, 6).mask())
    put(sprite, raised(surface, Stencil(*size).slab(size[0] - 3, size[1] - 3, 5).mask()))
    return sprite
