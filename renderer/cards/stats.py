"""The stats card."""

from PIL import Image

from renderer import plaque
from renderer.scene import StatsCard
from renderer.theme import THEMES


def draw(card: StatsCard) -> Image.Image:
    return plaque.banner(THEMES[card.look], card.name, card.subtitle).convert("RGB")
