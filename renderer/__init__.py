"""Pictures of a board: plain data in, image bytes out."""

from renderer.board import draw, jpeg
from renderer.scene import Arrow, CubeFace, Die, Scene, Score

__all__ = ["Arrow", "CubeFace", "Die", "Scene", "Score", "draw", "jpeg"]
