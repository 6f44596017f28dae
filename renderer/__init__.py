"""Pictures of a board, and cards to go with it: plain data in, image bytes out."""

from renderer.board import draw
from renderer.pictures import Picture, jpeg
from renderer.scene import (
    Arrow,
    Chart,
    CubeFace,
    Die,
    Leaderboard,
    Look,
    Row,
    Scene,
    Score,
    StatsCard,
)

__all__ = [
    "Arrow",
    "Chart",
    "CubeFace",
    "Die",
    "Leaderboard",
    "Look",
    "Picture",
    "Row",
    "Scene",
    "Score",
    "StatsCard",
    "draw",
    "jpeg",
]
