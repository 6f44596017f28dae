"""Define what has just happened at a table, for its caption and its arrows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Annotated, Self

from pydantic import Field

from core import Play, Roll, Seat, Step
from core.dice import Run
from core.game import Game, Result
from core.position import pips


@dataclass(frozen=True, slots=True)
class Opened:
    seat: Seat
    throw: tuple[int, int] | None
    """These are White's die and Black's, unless the winner of the last game starts."""


@dataclass(frozen=True, slots=True)
class Played:
    """This is the play of one roll, or all that one player has played of a run so far."""

    seat: Seat
    roll: Run | Roll
    steps: tuple[Step, ...]
    forced: bool
    unplayed: int = 0
    """The run was blocked with so many steps left."""

    @classmethod
    def of(cls, game: Game, play: Play, *, forced: bool = False) -> Self:
        roll, unplayed = game.roll, 0
        assert roll
        if isinstance(roll, Run) and play.dice and pips(play.position.mine):
            unplayed = roll.steps - len(play.steps)
        return cls(game.turn, roll, play.steps, forced, unplayed)

    @property
    def inherited(self) -> bool:
        return isinstance(self.roll, Run) and self.roll.inherited

    def goes_on_in(self, game: Game) -> bool:
        """Say whether the game waits for the next group of this same run."""
        run, rest = self.roll, game.roll
        if not isinstance(run, Run) or not isinstance(rest, Run) or game.turn is not self.seat:
            return False
        return (rest.steps, rest.inherited) == (run.steps - len(self.steps), run.inherited)

    def joined(self, group: "Played") -> Self:
        """Add the next group of a run."""
        steps, forced = self.steps + group.steps, self.forced and group.forced
        return replace(self, steps=steps, forced=forced, unplayed=group.unplayed)

    def moves(self) -> Iterator[tuple[Roll, tuple[Step, ...]]]:
        """Yield the roll and the steps of each `Move` that this has in the table's log."""
        roll, steps = self.roll, self.steps
        # A run that is blocked at the first step of a group ends in a move with no steps.
        while isinstance(roll, Run) and len(steps) + bool(self.unplayed) > len(roll.dice):
            size = len(roll.dice)
            yield roll, steps[:size]
            roll, steps = Run.of(roll.steps - size, inherited=roll.inherited), steps[size:]
        yield roll, steps


@dataclass(frozen=True, slots=True)
class Took:
    seat: Seat
    value: int


@dataclass(frozen=True, slots=True)
class Refused:
    """An offer to resign was turned down."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Ended:
    result: Result


Event = Annotated[Opened | Played | Took | Ended | Refused, Field(union_mode="left_to_right")]
"""Stored ones are told apart by their fields, so `Refused`, which has none of its own, is last."""


def of_latest_game(events: Sequence[Event]) -> Sequence[Event]:
    openings = (at for at, event in enumerate(events) if isinstance(event, Opened))
    return events[max(openings, default=0) :]


def plays_by_turn(events: Sequence[Event]) -> list[tuple[Played, ...]]:
    """Group the latest game's plays. Inherited steps go with the roll that follows them."""
    plays = (event for event in of_latest_game(events) if isinstance(event, Played))
    return [tuple(turn) for _seat, turn in groupby(plays, lambda played: played.seat)]
