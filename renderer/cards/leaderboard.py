"""The leaderboard card."""

from PIL import Image

from renderer import plaque
from renderer.scene import Leaderboard
from renderer.theme import THEMES


def draw(card: Leaderboard) -> Image.Image:
    return plaque.banner(THEMES[card.look], card.title, card.subtitle).convert("RGB")
