"""How long and how rough a fault run is."""

from dataclasses import dataclass

SHORT_CLOCK = 60
"""Seconds a turn: the shortest that players can choose."""
IDLER = "Idler"
"""The host of a game that is left to run out has a name that begins with this."""
CLOCK_STEP = 100
"""Seconds by which the wall clock goes wrong."""


@dataclass(frozen=True)
class Plan:
    """The seed fixes what is drawn. The dice, and who wins each race, still differ every time."""

    games: int
    seed: int = 0
    polling: bool = False
    broken_commit: str = ""
    """One of `processes.BREAKAGES`."""
    broken_clock: bool = False
    """The bot takes its time from the wall clock as it is."""
    spare_rounds: int = 0
    """Each group plays up to so many more games, while some fault has yet to happen."""
    at_once: int = 60
    evenings: int = 4
    """So many tournaments are on at once. Their matches count among the `games`."""
    seekers: int = 8
    """So many people look in the lobby at once, and their matches count too. It is even."""
    brief_pairings: bool = False
    """The matches of both are short races, for a run that cannot wait."""
    mischief_every: int = 400
    """Presses. Counting them, and not seconds, is as rough on a slow machine as on a quick one."""
    only_once: tuple[str, ...] = ()
    """This mischief comes first, and is not repeated."""
    fault_every: int = 150
    """Requests to the platform, and updates from it."""
    longest_fault: float = 8.0
    """Seconds for which Redis is away or full, an update is late, or the bot is out of a group."""
    outage: float = SHORT_CLOCK + 15
    """Seconds for which everything is down, once, and then both platforms. 0 is never."""
    request_timeout: float | None = None
    """In place of the bot's own 30 s, for a run that cannot wait. Its leases shrink too."""
    patience: float = 8.0
    """Seconds after which a player presses again."""
    idle_clock: int = SHORT_CLOCK
    """Seconds a turn in a game that is left to run out, for a run that cannot wait."""
    longest_silence: float = CLOCK_STEP - 10
    """Seconds that a game may wait for a board, or a clock run over, except across an outage."""
    stuck_after: float = 240.0
