"""Pictures of a board: plain data in, image bytes out."""

from renderer.board import draw, jpeg
from renderer.scene import Arrow, Chart, CubeFace, Die, Scene, Score

__all__ = ["Arrow", "Chart", "CubeFace", "Die", "Scene", "Score", "draw", "jpeg"]
