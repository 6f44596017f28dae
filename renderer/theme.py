"""Define each theme's colours and materials, and cache sprites by theme."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache, partial, wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from renderer.scene import Look

Colour = tuple[int, int, int]


class Craft(Enum):
    """This says how a board is made, which decides its surfaces and ornament."""

    CARVED = auto()
    SEWN = auto()
    LACQUERED = auto()
    PRINTED = auto()


class Material(NamedTuple):
    dark: Colour
    light: Colour


class Pieces(NamedTuple):
    """This says what one player's checkers and dice are made of."""

    body: Material
    carving: Colour
    ink: Colour
    gloss: float
    rim: Colour | None = None  # a bold outline, where the body alone would not stand out


# Compared by identity, because a theme is in the key of every cached sprite.
@dataclass(frozen=True, eq=False)
class Theme:
    craft: Craft
    frame: Material
    field: Material
    points: tuple[Material, Material]
    well: Material
    metal: Material
    cube: Material
    pieces: tuple[Pieces, Pieces]  # by seat
    lettering: Colour
    ink: Colour  # outlines, shadows, and lettering on metal
    accent: Colour  # the newest arrows
    alarm: Colour  # hits
    choice: Colour  # the checkers that can move


WALNUT = Theme(
    craft=Craft.CARVED,
    frame=Material((48, 25, 14), (104, 60, 33)),
    field=Material((150, 94, 48), (200, 143, 82)),
    points=(Material((88, 33, 21), (138, 60, 34)), Material((200, 152, 90), (232, 194, 132))),
    well=Material((24, 13, 9), (46, 26, 16)),
    metal=Material((190, 136, 52), (255, 226, 146)),
    cube=Material((8, 74, 78), (22, 138, 134)),
    pieces=(
        Pieces(Material((158, 132, 96), (255, 251, 238)), (170, 122, 66), (44, 24, 14), 0.5),
        Pieces(Material((4, 3, 4), (52, 46, 48)), (214, 168, 88), (255, 244, 220), 0.42),
    ),
    lettering=(250, 232, 192),
    ink=(30, 15, 8),
    accent=(64, 232, 216),
    alarm=(255, 84, 48),
    choice=(126, 244, 60),
)

FELT = Theme(
    craft=Craft.SEWN,
    frame=Material((24, 24, 27), (50, 49, 53)),
    field=Material((20, 108, 72), (38, 140, 96)),
    points=(Material((148, 28, 38), (182, 44, 50)), Material((190, 174, 134), (212, 198, 160))),
    well=Material((8, 30, 22), (16, 48, 35)),
    metal=Material((164, 170, 178), (244, 247, 250)),
    cube=Material((128, 18, 30), (190, 40, 50)),
    pieces=(
        Pieces(Material((120, 120, 126), (255, 255, 252)), (180, 174, 162), (20, 22, 28), 0.7),
        Pieces(Material((2, 3, 8), (22, 26, 44)), (112, 130, 180), (250, 250, 250), 0.6),
    ),
    lettering=(244, 240, 228),
    ink=(10, 16, 14),
    accent=(255, 216, 56),
    alarm=(255, 112, 40),
    choice=(110, 226, 255),
)

NIGHT = Theme(
    craft=Craft.LACQUERED,
    frame=Material((11, 14, 26), (19, 24, 42)),
    field=Material((25, 32, 58), (38, 48, 82)),
    points=(Material((44, 50, 96), (68, 66, 126)), Material((38, 68, 98), (54, 100, 128))),
    well=Material((5, 7, 14), (12, 15, 28)),
    metal=Material((128, 146, 190), (170, 186, 220)),
    cube=Material((48, 42, 104), (84, 74, 156)),
    pieces=(
        Pieces(Material((128, 134, 156), (226, 228, 234)), (122, 132, 168), (16, 20, 38), 0.2),
        Pieces(
            Material((2, 2, 6), (20, 22, 32)),
            (206, 166, 104),
            (240, 220, 184),
            0.14,
            rim=(206, 166, 104),
        ),
    ),
    lettering=(196, 206, 230),
    ink=(6, 8, 18),
    accent=(112, 226, 204),
    alarm=(250, 116, 112),
    choice=(255, 214, 90),
)


def _flat(red: int, green: int, blue: int) -> Material:
    return Material((red, green, blue), (red, green, blue))


_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)

# The field and its points are of middle lightness, so that both white and black stand out.
CONTRAST = Theme(
    craft=Craft.PRINTED,
    frame=_flat(*_BLACK),
    field=_flat(104, 120, 140),
    points=(_flat(52, 96, 164), _flat(140, 146, 152)),
    well=_flat(44, 46, 52),
    metal=_flat(255, 240, 70),
    cube=_flat(0, 44, 120),
    pieces=(
        Pieces(_flat(*_WHITE), _BLACK, _BLACK, 0, rim=_BLACK),
        Pieces(_flat(*_BLACK), _WHITE, _WHITE, 0, rim=_BLACK),
    ),
    lettering=_WHITE,
    ink=_BLACK,
    accent=(255, 240, 70),
    alarm=(222, 64, 16),
    choice=(0, 230, 255),
)

THEMES = {Look.WALNUT: WALNUT, Look.FELT: FELT, Look.NIGHT: NIGHT, Look.CONTRAST: CONTRAST}

_Keys = ParamSpec("_Keys")
_Sprite = TypeVar("_Sprite")
_Maker = Callable[Concatenate[Theme, _Keys], _Sprite]


def per_theme(limit: int) -> Callable[[_Maker[_Keys, _Sprite]], _Maker[_Keys, _Sprite]]:
    """Cache a function for each theme apart, so that no theme pushes out another's sprites."""

    def decorate(make: _Maker[_Keys, _Sprite]) -> _Maker[_Keys, _Sprite]:
        @lru_cache(maxsize=len(THEMES))
        def maker(theme: Theme) -> Callable[_Keys, _Sprite]:
            return cast("Callable[_Keys, _Sprite]", lru_cache(limit)(partial(make, theme)))

        @wraps(make)
        def kept(theme: Theme, /, *keys: _Keys.args, **named: _Keys.kwargs) -> _Sprite:
            return maker(theme)(*keys, **named)

        return kept

    return decorate
