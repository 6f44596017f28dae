"""Laying buttons out so that no label is cut on a phone."""

from collections.abc import Sequence

from bot.chat.screen import Button, Keyboard

# In pixels of a 360 px screen, on which a row is as wide as the picture above it.
_ROW = 300
_PADDING = 10
_NARROW = dict.fromkeys(" *fil.,:-·'rtj", 5)
_CYRILLIC = dict.fromkeys(map(chr, range(0x400, 0x460)), 9)
_WIDTHS = _NARROW | _CYRILLIC
_MOST_IN_A_ROW = 5


def rows(buttons: Sequence[Button]) -> Keyboard:
    """The buttons of a row are equally wide, so the longest label decides how many fit."""
    if not buttons:
        return ()
    widest = max(width(button.label) for button in buttons)
    fit = max(1, min(_MOST_IN_A_ROW, _ROW // (widest + _PADDING)))
    height = -(-len(buttons) // fit)
    across = -(-len(buttons) // height)
    return tuple(tuple(buttons[at : at + across]) for at in range(0, len(buttons), across))


def width(label: str) -> int:
    return sum(_WIDTHS.get(letter, 8 if letter.isascii() else 12) for letter in label)
