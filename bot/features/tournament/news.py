"""Work out what each entrant should know of an event just now."""

from enum import Enum, auto
from typing import NamedTuple

from bot.features.tournament.event import ROUND_ROBIN, Event, Phase, Status
from bot.features.tournament.standings import Tally, contenders, tallies
from renderer.events import Mark


class Topic(Enum):
    JOINED = auto()
    CHECKED_IN = auto()
    PLAYING = auto()
    WITHDRAWN = auto()
    CHECK_IN = auto()
    BYE = auto()
    WAITING = auto()
    OUT = auto()
    REMOVED = auto()
    OVER = auto()
    CALLED_OFF = auto()


_QUIET = {Topic.JOINED, Topic.CHECKED_IN, Topic.PLAYING, Topic.WITHDRAWN}
_BY_STATUS = {
    Status.WITHDRAWN: Topic.WITHDRAWN,
    Status.REMOVED: Topic.REMOVED,
}


class News(NamedTuple):
    topic: Topic
    round: int = 0

    @property
    def notifies(self) -> bool:
        """Say whether it is worth a new message. The rest only change the last one."""
        return self.topic not in _QUIET


def news_for_all(event: Event) -> list[News]:
    if event.phase is Phase.OPEN:
        return [News(Topic.JOINED)] * len(event.entrants)
    if event.phase is Phase.CHECK_IN:
        topics = {True: Topic.CHECKED_IN, False: Topic.CHECK_IN}
        return [News(topics[event.has_checked_in(each)]) for each in event.entrants]
    left = set(contenders(event))
    return [_news(event, at, tally, at in left) for at, tally in enumerate(tallies(event))]


def _news(event: Event, player: int, tally: Tally, contends: bool) -> News:
    status, number = event.entrants[player].status, len(event.rounds)
    if status is not Status.IN:
        return News(_BY_STATUS[status])
    # Whoever went out earlier has had their last message, and is not called back by the end.
    out = event.lives != ROUND_ROBIN and tally.losses >= event.lives
    if event.phase is Phase.FINISHED and (not out or tally.last_round == number):
        return News(Topic.OVER)
    if out:
        return News(Topic.OUT)
    if not event.is_live:
        return News(Topic.CALLED_OFF)
    if Mark.PLAYING in tally.marks or not event.undecided:
        return News(Topic.PLAYING)
    return News(Topic.BYE if contends and tally.marks[-1] is Mark.BYE else Topic.WAITING, number)
