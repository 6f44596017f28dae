"""Check that a board can be drawn, with its words in both alphabets."""

from bot.base.errors import REINSTALL, Finding
from core import LONG
from renderer import Scene, jpeg
from renderer.lettering import printable

_EVERY_LETTER = (
    "The quick brown fox jumps over the lazy dog 0123456789",
    "Съешь же ещё этих мягких французских булок, да выпей чаю",
)
_SAMPLE = Scene(LONG.variant, LONG.start, banner="Нарды", subtitle="Nardy")


async def checkup() -> list[Finding]:
    try:
        picture = jpeg(_SAMPLE)
        lacking = {sign for line in _EVERY_LETTER for sign in set(line) - set(printable(line))}
    except (OSError, ImportError) as error:
        return [Finding("failure", "Fonts", f"A board cannot be drawn ({error}).", REINSTALL)]
    if lacking:
        text = f"The font lacks {''.join(sorted(lacking)).strip()}."
        return [Finding("failure", "Fonts", text, REINSTALL)]
    text = f"Drew a board of {len(picture) // 1000} kB, with Latin and Cyrillic text."
    return [Finding("ok", "Fonts", text)]
