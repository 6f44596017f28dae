"""How long and how rough a fault run is."""

from dataclasses import dataclass

SHORT_CLOCK = 60
"""Seconds a turn: the shortest that players can choose."""


@dataclass(frozen=True)
class Plan:
    """The seed fixes what is drawn. The dice, and who wins each race, still differ every time."""

    games: int
    seed: int = 0
    polling: bool = False
    broken_commit: str = ""
    """One of `processes.BREAKAGES`."""
    at_once: int = 60
    mischief_every: int = 400
    """Presses. Counting them, and not seconds, is as rough on a slow machine as on a quick one."""
    fault_every: int = 150
    """Requests to the platform, and updates from it."""
    longest_fault: float = 8.0
    """Seconds for which Redis is away or full, an update is late, or the bot is out of a group."""
    outage: float = SHORT_CLOCK + 15
    """Seconds for which everything is down, once, and then Telegram. With 0, neither is."""
    request_timeout: float | None = None
    """In place of the bot's own 30 s, for a run that cannot wait. Its leases shrink too."""
    patience: float = 8.0
    """Seconds after which a player presses again."""
    stuck_after: float = 240.0
