"""Any picture as the bytes that a chat takes."""

from renderer import board, chart
from renderer.encoding import encode
from renderer.scene import Chart, Scene

Picture = Scene | Chart


def jpeg(picture: Picture) -> bytes:
    return encode(chart.draw(picture) if isinstance(picture, Chart) else board.draw(picture))
