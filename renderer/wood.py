"""Wood grain, grown from a seed."""

from random import Random

from PIL import Image, ImageChops, ImageFilter, ImageOps

from renderer.shapes import Size
from renderer.theme import Material

_RING = 22
# A year's ring darkens slowly and ends sharply.
_RINGS = [round(220 - 190 * (level % _RING / _RING) ** 2.5) for level in range(256)]


def noise(random: Random, size: Size, across: float, along: float) -> Image.Image:
    """Smooth grey blotches, about `across` wide and `along` tall."""
    cells = int(size[0] / across) + 2, int(size[1] / along) + 2
    coarse = Image.frombytes("L", cells, random.randbytes(cells[0] * cells[1]))
    return coarse.resize(size, Image.Resampling.BICUBIC)


def plank(size: Size, material: Material, seed: int) -> Image.Image:
    """A board with its grain running from top to bottom."""
    random = Random(seed)
    slope = Image.linear_gradient("L").transpose(Image.Transpose.ROTATE_90).resize(size)
    growth = Image.blend(noise(random, size, 130, 1100), noise(random, size, 9, 120), 0.025)
    rings = ImageChops.add_modulo(growth, slope).point(_RINGS).filter(ImageFilter.BoxBlur(1))
    fibres = Image.blend(noise(random, size, 2, 60), noise(random, size, 6, 300), 0.5)
    grain = Image.blend(Image.blend(fibres, rings, 0.32), noise(random, size, 70, 420), 0.22)
    return ImageOps.colorize(grain, material.dark, material.light, blackpoint=50, whitepoint=215)


def beam(size: Size, material: Material, seed: int) -> Image.Image:
    """A board with its grain running from left to right."""
    return plank((size[1], size[0]), material, seed).transpose(Image.Transpose.TRANSPOSE)
