"""The colours and materials of a board."""

from dataclasses import dataclass
from typing import NamedTuple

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
    field=Material((166, 108, 56), (216, 163, 98)),
    points=(Material((92, 32, 20), (146, 62, 35)), Material((214, 172, 112), (244, 214, 160))),
    well=Material((24, 13, 9), (46, 26, 16)),
    metal=Material((190, 136, 52), (255, 226, 146)),
    pieces=(
        Pieces(Material((158, 132, 96), (255, 251, 238)), (170, 122, 66), (44, 24, 14), 0.5),
        Pieces(Material((4, 3, 4), (52, 46, 48)), (214, 168, 88), (255, 244, 220), 0.42),
    ),
    lettering=(250, 232, 192),
    ink=(30, 15, 8),
    accent=(64, 232, 216),
    alarm=(255, 84, 48),
)
