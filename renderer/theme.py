"""The colours and materials of a board."""

from dataclasses import dataclass
from typing import NamedTuple

from renderer.scene import Look

Colour = tuple[int, int, int]


class Material(NamedTuple):
    dark: Colour
    light: Colour


class Pieces(NamedTuple):
    """What one player's checkers and dice are made of."""

    body: Material
    carving: Colour
    ink: Colour
    gloss: float


# Compared by identity, because a theme is in the key of every cached sprite.
@dataclass(frozen=True, eq=False)
class Theme:
    frame: Material
    field: Material
    points: tuple[Material, Material]
    well: Material
    metal: Material
    cube: Material
    pieces: tuple[Pieces, Pieces]
    """By seat."""
    lettering: Colour
    ink: Colour
    """Outlines, shadows, and lettering on metal."""
    accent: Colour
    """The newest arrows."""
    alarm: Colour
    """Hits."""


WALNUT = Theme(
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
)

THEMES = dict.fromkeys(Look, WALNUT)
