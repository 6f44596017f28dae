"""Generate textures of wood, cloth, leather and resin from a seed."""

from random import Random

from PIL import Image, ImageChops, ImageFilter, ImageOps

from renderer.drawing import Size, Stencil, raised, sheen, sunk
from renderer.theme import Craft, Material, Theme

_RING = 22
# A year's ring darkens slowly and ends sharply.
_RINGS = [round(220 - 190 * (level % _RING / _RING) ** 2.5) for level in range(256)]


def casing(theme: Theme, size: Size, material: Material, seed: int) -> Image.Image:
    """Return the theme's texture for frames and plaques."""
    if theme.craft is Craft.CARVED:
        return beam(size, material, seed)
    return leather(size, material, seed) if theme.craft is Craft.SEWN else sheen(size, material)


def lining(theme: Theme, size: Size, material: Material, seed: int) -> Image.Image:
    """Return the theme's texture for the inside of a recess."""
    if theme.craft is Craft.SEWN:
        return cloth(size, material, seed)
    return casing(theme, size, material, seed)


def panel(theme: Theme, size: Size) -> Image.Image:
    """Draw the background of a chart or a card."""
    return raised(casing(theme, size, theme.frame, 4), Image.new("L", size, 255), 3).convert("RGB")


def recess(theme: Theme, size: Size, material: Material, depth: int) -> Image.Image:
    """Draw a lined hollow in a panel."""
    return sunk(lining(theme, size, material, 11), Stencil(*size).slab(*size, 18).mask(), depth)


def cloth(size: Size, material: Material, seed: int) -> Image.Image:
    random = Random(seed)
    nap = Image.blend(noise(random, size, 1.6, 1.6), noise(random, size, 4, 4), 0.35)
    return ImageOps.colorize(Image.blend(nap, noise(random, size, 90, 90), 0.18), *material)


def leather(size: Size, material: Material, seed: int) -> Image.Image:
    random = Random(seed)
    pebbles = noise(random, size, 4, 4)
    lit = ImageChops.subtract(pebbles, ImageChops.offset(pebbles, 1, 2), offset=128)
    return ImageOps.colorize(Image.blend(lit, noise(random, size, 120, 120), 0.3), *material)


def marbling(size: Size, seed: int) -> Image.Image:
    """Return a mask of the swirls in poured resin."""
    flow = noise(Random(seed), size, 44, 26)
    veins = flow.point([round(255 * abs(level % 96 / 48 - 1) ** 2) for level in range(256)])
    return veins.filter(ImageFilter.GaussianBlur(1))


def noise(random: Random, size: Size, across: float, along: float) -> Image.Image:
    """Draw smooth grey blotches, about `across` wide and `along` tall."""
    cells = int(size[0] / across) + 2, int(size[1] / along) + 2
    coarse = Image.frombytes("L", cells, random.randbytes(cells[0] * cells[1]))
    return coarse.resize(size, Image.Resampling.BICUBIC)


def plank(size: Size, material: Material, seed: int) -> Image.Image:
    """Draw a board with its grain running from top to bottom."""
    random = Random(seed)
    slope = Image.linear_gradient("L").transpose(Image.Transpose.ROTATE_90).resize(size)
    growth = Image.blend(noise(random, size, 130, 1100), noise(random, size, 9, 120), 0.025)
    rings = ImageChops.add_modulo(growth, slope).point(_RINGS).filter(ImageFilter.BoxBlur(1))
    fibres = Image.blend(noise(random, size, 2, 60), noise(random, size, 6, 300), 0.5)
    grain = Image.blend(Image.blend(fibres, rings, 0.32), noise(random, size, 70, 420), 0.22)
    return ImageOps.colorize(grain, material.dark, material.light, blackpoint=50, whitepoint=215)


def beam(size: Size, material: Material, seed: int) -> Image.Image:
    """Draw a board with its grain running from left to right."""
    return plank((size[1], size[0]), material, seed).transpose(Image.Transpose.TRANSPOSE)
