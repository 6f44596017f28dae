"""Draw the small signs on cards: medals, a trophy, hearts, and the marks of a round."""

from math import cos, sin, tau

from PIL import Image

from renderer.drawing import Stencil, cut, faded, lobed, put, raised, shadowed, sheen, star
from renderer.events import Mark
from renderer.lettering import label
from renderer.theme import Material, Theme, per_theme

METALS = {
    1: Material((214, 146, 24), (255, 234, 130)),
    2: Material((146, 154, 168), (250, 252, 255)),
    3: Material((172, 96, 48), (244, 178, 124)),
}
_MEDAL = 72
_HEART = Material((236, 72, 84), (255, 150, 146))


@per_theme(3 * len(METALS))
def medal(theme: Theme, place: int, side: int = _MEDAL) -> Image.Image:
    size, scale = (side, side), side / _MEDAL

    def milled(radius: float) -> Image.Image:
        edge = lobed(lambda angle: scale * (radius + 1.5 * cos(14 * angle)))
        return Stencil(*size).polygon(edge).mask()

    sprite = cut(theme.ink, milled(34))
    put(sprite, raised(sheen(size, METALS[place]), milled(32)))
    put(sprite, cut(theme.ink, faded(Stencil(*size).ring(26 * scale, 1.5 * scale).mask(), 0.4)))
    put(sprite, label(str(place), round(44 * scale), theme.ink, 800))
    return shadowed(sprite, 2)


@per_theme(4)
def trophy(theme: Theme, side: int) -> Image.Image:
    """Draw a golden cup that stands on the bottom edge of a square."""
    shape = Stencil(100, 100)
    for x in (-31, 31):
        shape.disc(18, (x, -22)).disc(12, (x, -22), 0)
    bowl = [(30 * cos(at / 96 * tau), -28 + 42 * sin(at / 96 * tau)) for at in range(49)]
    shape.polygon([(30, -46), *bowl, (-30, -46)]).slab(68, 7, 3, (0, -46))
    shape.polygon([(-4, 10), (4, 10), (5, 28), (16, 39), (-16, 39), (-5, 28)])
    shape.slab(18, 5, 2, (0, 19)).slab(52, 11, 3, (0, 44))
    size = side, side
    cup = raised(sheen(size, METALS[1]), shape.mask(4).resize(size), 1 + side // 100)
    badge = Stencil(100, 100).polygon((x, y - 19) for x, y in star(5, 16, 7))
    put(cup, cut(theme.ink, faded(badge.mask(4).resize(size), 0.6)))
    return shadowed(cup, 3)


@per_theme(4)
def heart(theme: Theme, side: int, full: bool) -> Image.Image:
    """Draw a life: solid while it is held, and a faint outline once it is lost."""
    edge = [
        (16 * sin(t) ** 3, 5 * cos(2 * t) + 2 * cos(3 * t) + cos(4 * t) - 13 * cos(t) - 2)
        for t in (step / 48 * tau for step in range(49))
    ]
    size, shape = (side, side), Stencil(38, 38)
    if full:
        return cut(sheen(size, _HEART), shape.polygon(edge).line(edge, 3).mask(4).resize(size))
    return cut(theme.lettering, faded(shape.line(edge, 3).mask(4).resize(size), 0.4))


@per_theme(3 * len(Mark))
def sign(theme: Theme, mark: Mark, side: int) -> Image.Image:
    """Draw a mark. Each has a shape of its own, so that none depends on its colour."""
    shape, colour, strength = Stencil(40, 40), theme.lettering, 1.0
    match mark:
        case Mark.WON:
            tick = [(-12, 2), (-7, -3), (-3, 2), (7, -10), (12, -5), (-3, 12)]
            shape.disc(19).polygon(tick, 0)
            colour = theme.metal.light
        case Mark.WALKOVER:
            shape.slab(33, 33, 5).slab(23, 7, 1, ink=0).slab(7, 23, 1, ink=0)
            colour = theme.metal.light
        case Mark.LOST:
            for x in (-11, 11):
                shape.line([(0, 0), (x, -11), (-x, 11)], 6)
            strength = 0.75
        case Mark.ABSENT:
            shape.ring(17, 4.5).line([(10, -10), (-10, 10)], 4.5)
            strength = 0.75
        case Mark.BYE:
            shape.disc(17).disc(14, (9, -6), 0)
        case Mark.LATE:
            shape.slab(24, 6, 3)
            strength = 0.6
        case Mark.PLAYING:
            shape.polygon([(-12, -17), (17, 0), (-12, 17)])
            colour = theme.accent
        case Mark.NONE:
            shape.disc(4)
            strength = 0.35
    return cut(colour, faded(shape.mask(4).resize((side, side)), strength))
