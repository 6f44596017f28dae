"""Draw the end of a tournament: three steps, with the trophy on the highest."""

from PIL import Image

from renderer.cards import HEAD, INNER, MARGIN, blank_card
from renderer.cards.emblems import medal, trophy
from renderer.cards.rows import name_mask, name_of, row_background
from renderer.drawing import Stencil, cut, faded, polar, put, raised, shadowed, sheen
from renderer.events import Competitor, Podium
from renderer.layout import MIDDLE
from renderer.lettering import wrapped
from renderer.plaque import gilded
from renderer.surfaces import casing
from renderer.theme import THEMES, Theme, per_theme

_STAGE = INNER, 740
_TOP = HEAD + 8
_STEP_WIDTH = 304
_STEPS = {1: (0, 270), 2: (-1, 200), 3: (1, 150)}  # by place: its side, and its height
_FLOOR = _STAGE[1] - 24
_TROPHY = 260
_LINE = 56


def draw(podium: Podium) -> Image.Image:
    theme = THEMES[podium.look]
    card = blank_card(theme, _TOP + _STAGE[1] + MARGIN, podium.title, podium.subtitle)
    put(card, _stage(theme), (MIDDLE, _TOP + _STAGE[1] // 2))
    floor = _TOP + _FLOOR
    for (place, (side, height)), players in zip(_STEPS.items(), podium.places, strict=False):
        if not players:
            continue
        x = MIDDLE + side * _STEP_WIDTH
        put(card, medal(theme, place, 112), (x, floor - height // 2 + 8))
        if place == 1:
            put(card, trophy(theme, _TROPHY), (x, floor - height - _TROPHY // 2))
            name = name_mask(players[0], podium.nameless, 92, INNER - 80, 800)
            put(card, gilded(theme, name), (x, _TOP + 92))
            continue
        for index, line in enumerate(reversed(_names(players, podium.nameless))):
            put(card, cut(theme.lettering, line), (x, floor - height - 40 - index * _LINE))
    return card


def _names(players: tuple[Competitor, ...], nameless: str) -> list[Image.Image]:
    """Set a line for each player on a step, or up to two for one who has it alone."""
    width = _STEP_WIDTH - 20
    if len(players) == 1:
        return wrapped(name_of(players[0], nameless), 48, width, 600, smallest=32)
    return [name_mask(player, nameless, 44, width) for player in players]


@per_theme(1)
def _stage(theme: Theme) -> Image.Image:
    """Draw the bare steps in a recess, with rays of light behind the trophy's place."""
    stage = row_background(theme, _STAGE).copy()
    rays, span = Stencil(300, 300), (600, 600)
    for ray in range(16):
        rays.polygon([(0, 0), polar(150, (ray - 0.25) / 16), polar(150, (ray + 0.25) / 16)])
    light = rays.mask(2)
    light.paste(0, mask=faded(Image.radial_gradient("L").resize(span), 1.45))
    centre = INNER // 2, _FLOOR - _STEPS[1][1] - _TROPHY // 2 - 10
    put(stage, cut(theme.metal.light, faded(light, 0.4)), centre)
    for side, height in reversed(_STEPS.values()):
        size = _STEP_WIDTH, height
        step = raised(casing(theme, size, theme.field, 7), Stencil(*size).slab(*size, 8).mask(), 3)
        tread = _STEP_WIDTH, 16
        edge = raised(sheen(tread, theme.metal), Stencil(*tread).slab(*tread, 6).mask())
        put(step, edge, (_STEP_WIDTH // 2, 8))
        put(stage, shadowed(step, 4), (INNER // 2 + side * _STEP_WIDTH, _FLOOR - height // 2))
    return stage
