"""Draw pictures of a board from plain data."""

from renderer.board import draw, jpeg
from renderer.scene import Arrow, CubeFace, Die, Look, RunTag, Scene, Score

__all__ = ["Arrow", "CubeFace", "Die", "Look", "RunTag", "Scene", "Score", "draw", "jpeg"]
