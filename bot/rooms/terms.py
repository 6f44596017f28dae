"""Define the terms, which are what two players agree to before they start."""

from dataclasses import dataclass

from bot.base.time import DAY
from core import LONG, Rules
from core.games import GAME_SPECS
from core.numbering import Numbering


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules = LONG
    length: int = 1
    clock: int = DAY
    """A turn has this many seconds, or no clock if it is 0."""
    numbers: Numbering = Numbering.FIXED
    """This applies only in a game whose numbering is a choice."""
    hints: bool = False
    """Both may ask the engine, and the match is not rated."""
    theme: str = ""
    """A shared board has this one of `THEMES`. If it is empty, the challenger's own is taken."""

    @property
    def numbering(self) -> Numbering:
        return GAME_SPECS[self.rules.variant].numbering(self.numbers)
