"""Draw the tag that shows what is left of a running double."""

from PIL import Image

from core import Seat
from renderer import dice, plaque
from renderer.drawing import cut, put, shadowed
from renderer.layout import HALF, RUN_DIE
from renderer.lettering import fitted
from renderer.scene import RunTag
from renderer.theme import Theme, per_theme

_PITCH = RUN_DIE + 4
_MARGIN = 22
_GAP = 8
_HEIGHT = 72


@per_theme(12)
def sprite(theme: Theme, seat: Seat, run: RunTag) -> Image.Image:
    """Draw the tag's word, and then a small die of the mover's for each number to come."""
    row = len(run.later) * _PITCH + _GAP * bool(run.later)
    words = fitted(run.label, 38, HALF - 2 * _MARGIN - row, 600, smallest=24)
    tag = plaque.blank_tag(theme, (words.width + row + 2 * _MARGIN, _HEIGHT), 10)
    put(tag, cut(theme.lettering, words), (_MARGIN + words.width // 2, _HEIGHT // 2))
    first = _MARGIN + words.width + _GAP + _PITCH // 2
    for index, value in enumerate(run.later):
        face = dice.face(theme, seat, value).resize((RUN_DIE, RUN_DIE), Image.Resampling.LANCZOS)
        put(tag, face, (first + index * _PITCH, _HEIGHT // 2))
    return shadowed(tag, 3)
