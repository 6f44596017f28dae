"""Pictures of a board: plain data in, image bytes out."""

from renderer.board import draw
from renderer.pictures import Picture, jpeg
from renderer.scene import Arrow, Chart, CubeFace, Die, Look, Scene, Score

__all__ = ["Arrow", "Chart", "CubeFace", "Die", "Look", "Picture", "Scene", "Score", "draw", "jpeg"]
