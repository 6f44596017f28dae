"""What lies on a board, described so that two pictures can tell which parts they share."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, ParamSpec

from PIL import Image

from renderer.layout import Box, Spot
from renderer.theme import Colour

_Keys = ParamSpec("_Keys")


class Layer(NamedTuple):
    name: Hashable
    """In one theme, equal names mean the same pixels in the same place. A name holds no image."""
    sprite: Image.Image
    corner: Spot
    ink: Colour | None = None
    """Makes the sprite a mask, for this colour."""


def at(
    centre: Spot, make: Callable[_Keys, Image.Image], *keys: _Keys.args, **named: _Keys.kwargs
) -> Layer:
    """The sprite that `make` returns, which must depend on nothing but its arguments."""
    sprite = make(*keys, **named)
    corner = centre[0] - sprite.width // 2, centre[1] - sprite.height // 2
    return Layer((make, centre, *keys, *named.items()), sprite, corner)


def flattened(ground: Image.Image, layers: Iterable[Layer], box: Box) -> Image.Image:
    """That part of the picture."""
    image = ground.crop(box)
    for _, sprite, (x, y), ink in layers:
        mask = None if sprite.mode == "RGB" else sprite
        image.paste(ink or sprite, (x - box[0], y - box[1]), mask)
    return image
