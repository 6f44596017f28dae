"""Work out from an event's rounds who is still in it, and everybody's place."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.features.tournament.event import ROUND_ROBIN, Event, Phase, Round, Status
from renderer.events import Mark

_WINS = (Mark.WON, Mark.WALKOVER)
_LOSSES = (Mark.LOST, Mark.ABSENT, Mark.LATE)


class Tally(NamedTuple):
    """This is one player's part in an event so far."""

    marks: tuple[Mark, ...]
    last_round: int
    """They were last paired, or had a bye, in this round, counted from 1."""

    @property
    def wins(self) -> int:
        return sum(mark in _WINS for mark in self.marks)

    @property
    def losses(self) -> int:
        return sum(mark in _LOSSES for mark in self.marks)

    @property
    def has_played(self) -> bool:
        """Say whether any of their matches was more than a walkover."""
        return Mark.WON in self.marks or Mark.LOST in self.marks

    @property
    def byes(self) -> int:
        return self.marks.count(Mark.BYE)


class Placing(NamedTuple):
    place: int
    player: int


def tallies(event: Event) -> Sequence[Tally]:
    """Tally each entrant. With lives, a round that a player sits out costs them one."""
    return _tallies(event.rounds, len(event.entrants), event.lives)


@lru_cache(maxsize=64)
def _tallies(rounds: tuple[Round, ...], players: int, lives: int) -> Sequence[Tally]:
    """Work each state out once, since the commit and all the event's messages ask for it."""
    by_round = [_marks(round_) for round_ in rounds]
    found = []
    for player in range(players):
        tally = Tally((), 0)
        for number, marks in enumerate(by_round, 1):
            mark = marks.get(player, Mark.NONE)
            last_round = number if player in marks else tally.last_round
            if mark is Mark.NONE and tally.losses < lives:
                mark = Mark.ABSENT if last_round else Mark.LATE
            tally = Tally((*tally.marks, mark), last_round)
        found.append(tally)
    return found


def _marks(round_: Round) -> dict[int, Mark]:
    marks = dict.fromkeys(round_.byes, Mark.BYE)
    for encounter in round_.encounters:
        won, lost = (Mark.WON, Mark.LOST) if encounter.score else (Mark.WALKOVER, Mark.ABSENT)
        for player in encounter.players:
            decided = won if player == encounter.winner else lost
            marks[player] = decided if encounter.over else Mark.PLAYING
    return marks


def contenders(event: Event) -> list[int]:
    """List those who are still playing for the title, in the order of the draw."""
    present = event.present
    if event.lives != ROUND_ROBIN:
        tally = tallies(event)
        return [player for player in present if tally[player].losses < event.lives]
    if play_off := event.rounds[event.scheduled_rounds :]:
        last = _marks(play_off[-1])
        return [player for player in present if last.get(player, Mark.LOST) not in _LOSSES]
    if len(event.rounds) < event.scheduled_rounds or event.undecided:
        return present
    scores = _round_robin_scores(event)
    best = max((scores[player] for player in present), default=(0,))
    return [player for player in present if scores[player] == best and best[0]]


def is_decided(event: Event) -> bool:
    """Say whether a running event has nothing left to play."""
    return not event.undecided and len(contenders(event)) <= 1


def champion(event: Event) -> int | None:
    """Return the last one left. Byes alone make no champion."""
    left = contenders(event) if event.phase is Phase.FINISHED else []
    return left[0] if left and tallies(event)[left[0]].wins else None


def placings(event: Event) -> list[Placing]:
    """Rank the entrants. Those who cannot be told apart share a place, and the next is skipped."""
    tally, left = tallies(event), set(contenders(event))
    scores = _round_robin_scores(event) if event.lives == ROUND_ROBIN else []

    def merit(player: int) -> tuple[int, ...]:
        own, status = tally[player], event.entrants[player].status
        if scores:
            return (
                status is Status.IN,
                player in left,
                max(own.last_round, event.scheduled_rounds),
                *scores[player],
            )
        if player in left:
            return True, True, -own.losses
        return status is not Status.REMOVED, False, own.last_round, own.wins + own.byes

    merits = [merit(player) for player in range(len(event.entrants))]
    places = (
        Placing(1 + sum(other > own for other in merits), at) for at, own in enumerate(merits)
    )
    return sorted(
        places, key=lambda each: (each.place, tally[each.player].losses - tally[each.player].wins)
    )


def podium(event: Event) -> list[list[int]]:
    """List the champion, if there is one, and the seconds and thirds who have played a match."""
    if (winner := champion(event)) is None:
        return []
    tally = tallies(event)
    medallists = [
        each
        for each in placings(event)
        if event.entrants[each.player].status is not Status.REMOVED
        and tally[each.player].has_played
    ]
    return [[winner], *([each.player for each in medallists if each.place == n] for n in (2, 3))]


def _round_robin_scores(event: Event) -> list[tuple[int, int, int]]:
    """Score each player by their wins, and by two tie-breaks.

    The first counts wins over players with as many wins. The second adds up the wins of all the
    players whom they beat.
    """
    beaten: list[list[int]] = [[] for _entrant in event.entrants]
    for round_ in event.rounds[: event.scheduled_rounds]:
        for encounter in round_.encounters:
            if encounter.winner is not None:
                beaten[encounter.winner].append(sum(encounter.players) - encounter.winner)
    wins = list(map(len, beaten))
    return [
        (own, sum(wins[other] == own for other in others), sum(wins[other] for other in others))
        for own, others in zip(wins, beaten, strict=True)
    ]
