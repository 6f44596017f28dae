"""Cloth, leather and resin, grown from a seed, and the surface that each craft works in."""

from random import Random

from PIL import Image, ImageChops, ImageFilter, ImageOps

from renderer.finish import raised, sheen, sunk
from renderer.shapes import Size, Stencil
from renderer.theme import Craft, Material, Theme
from renderer.wood import beam, noise


def casing(theme: Theme, size: Size, material: Material, seed: int) -> Image.Image:
    """What frames and plaques are made of."""
    if theme.craft is Craft.CARVED:
        return beam(size, material, seed)
    return leather(size, material, seed) if theme.craft is Craft.SEWN else sheen(size, material)


def lining(theme: Theme, size: Size, material: Material, seed: int) -> Image.Image:
    """What lies in a recess."""
    if theme.craft is Craft.SEWN:
        return cloth(size, material, seed)
    return casing(theme, size, material, seed)


def panel(theme: Theme, size: Size) -> Image.Image:
    """What a chart or a card is mounted on."""
    return raised(casing(theme, size, theme.frame, 4), Image.new("L", size, 255), 3).convert("RGB")


def recess(theme: Theme, size: Size, material: Material, depth: int) -> Image.Image:
    """The sprite of a lined hollow in a panel."""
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
    """A mask of the swirls in poured resin."""
    flow = noise(Random(seed), size, 44, 26)
    veins = flow.point([round(255 * abs(level % 96 / 48 - 1) ** 2) for level in range(256)])
    return veins.filter(ImageFilter.GaussianBlur(1))
