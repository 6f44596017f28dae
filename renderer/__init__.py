"""Draw pictures of a board from plain data."""

from renderer.board import draw, jpeg
from renderer.scene import Arrow, CubeFace, Die, Look, Scene, Score

__all__ = ["Arrow", "CubeFace", "Die", "Look", "Scene", "Score", "draw", "jpeg"]
