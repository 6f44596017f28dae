"""What two players agree to before they start."""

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
    """Seconds a turn, or 0 for no clock."""
    numbers: Numbering = Numbering.FIXED
    """For long nardy."""
    hints: bool = False
    """Both may ask the engine, and the match is not rated."""
    theme: str = ""
    """One of `THEMES`, for a shared board. With none, the challenger's own is taken."""

    @property
    def numbering(self) -> Numbering:
        return GAME_SPECS[self.rules.variant].numbering(self.numbers)
