"""Define the terms, which are what two players agree to before they start."""

from dataclasses import dataclass
from enum import StrEnum

from bot.base.time import DAY, MINUTE
from core import LONG, Rules
from core.games import GAME_SPECS
from core.numbering import Numbering

SMALLEST_BANK = 3 * MINUTE
CHAT_ALLOWANCE = 20
"""A player on chat buttons has these seconds more of delay.

Their turn takes up to four taps, each found among up to 20 buttons under a picture that must load.
"""


class MatchClock(StrEnum):
    """Each player has one bank of time for the match, which runs once a turn's delay is over."""

    BLITZ = "blitz"
    STANDARD = "standard"

    def bank(self, length: int) -> int:
        """Return each player's seconds for a match to this many points."""
        return max(_SECONDS_A_POINT[self] * length, SMALLEST_BANK)

    def delay(self, *, on_touch: bool) -> int:
        """Return the free seconds at the start of each turn. Those not used are not saved."""
        return _DELAYS[self] + (0 if on_touch else CHAT_ALLOWANCE)


_SECONDS_A_POINT = {MatchClock.BLITZ: MINUTE, MatchClock.STANDARD: 2 * MINUTE}
_DELAYS = {MatchClock.BLITZ: 10, MatchClock.STANDARD: 12}


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules = LONG
    length: int = 1
    clock: int = DAY
    """A turn has this many seconds, or no clock if it is 0. A match clock takes its place."""
    numbers: Numbering = Numbering.FIXED
    """This applies only in a game whose numbering is a choice."""
    hints: bool = False
    """Both may ask the engine, and the match is not rated."""
    theme: str = ""
    """A shared board has this one of `THEMES`. If it is empty, the challenger's own is taken."""
    match_clock: MatchClock | None = None

    @property
    def bank(self) -> int:
        """Return each player's seconds for the whole match, or 0 if there is no match clock."""
        return self.match_clock.bank(self.length) if self.match_clock else 0

    @property
    def is_slow(self) -> bool:
        """Say whether a turn may take a day, so that nobody is expected to stay at their board."""
        return not self.match_clock and self.clock >= DAY

    @property
    def numbering(self) -> Numbering:
        return GAME_SPECS[self.rules.variant].numbering(self.numbers)
