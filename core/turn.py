"""Play one turn by the rules of dice and bearing off that all games share."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from itertools import chain, compress, product
from typing import TYPE_CHECKING, NamedTuple, Protocol

from core.dice import Roll
from core.errors import IllegalPlay, mark
from core.position import BAR, HOME, OFF, Position, rearmost

if TYPE_CHECKING:
    from core.games.spec import GameSpec

_STEP_KEYS = [[1 << 3 * (7 * start + die) for die in range(7)] for start in range(BAR + 1)]
"""This gives each start and die three bits, so that a sum of these counts a draft's steps."""


Fault = str
"""This names a broken rule in a player's words: a `RuleFault`, or a text of one game's own."""


class RuleFault(StrEnum):
    """This lists the common ways to break a rule."""

    NO_CHECKER = mark("you have no checker on {start}")
    CLOSED = mark("point {end} is closed by your opponent")
    HEAD = mark("only one checker may leave the head in a turn")
    FIRST_HEAD = mark("only two checkers may leave the head on a first 3-3, 4-4 or 6-6")
    FENCE_AHEAD = mark(
        "six points in a row are allowed only once an opposing checker is ahead of them"
    )
    FENCE_HOME = mark("six points in a row are allowed only once an opposing checker is home")
    ON_BAR = mark("a checker on the bar must enter before any other moves")
    NOT_HOME = mark("you may bear off only when all your checkers are home")
    FARTHER_BACK = mark(
        "a {die} cannot bear off from {start} while you have a checker farther back"
    )
    BOTH_DICE = mark("you must play both dice when you can")
    MORE_STEPS = mark("a double is four steps, and you must play as many of them as you can")
    LARGER_DIE = mark("when only one die can be played, it must be the larger")
    MUST_MOVE = mark("you have a legal move, so you must play it")


class Step(NamedTuple):
    """This moves one checker by one die, in its owner's numbering."""

    start: int
    end: int
    hit: bool = False


class Play(NamedTuple):
    """This holds the steps of a whole turn, or of a draft: its first few."""

    steps: tuple[Step, ...]
    position: Position  # what they leave, with the mover still first
    dice: tuple[int, ...]  # those not played


class Referee(Protocol):
    """This applies what one game adds to the shared rules, for the length of one turn."""

    def fault(self, position: Position, start: int, end: int) -> Fault | None:
        """Say why a checker may not go from `start` to `end`."""

    def fault_at_end(self, position: Position) -> Fault | None:
        """Say why the turn may not end in this position."""


class Turn:
    """This works out all that a player can do with one roll."""

    def __init__(self, spec: "GameSpec", referee: Referee, position: Position, roll: Roll) -> None:
        self.roll = roll
        self.start = Play((), position, roll.dice)
        self._referee, self._step, self._checkers = referee, spec.step, spec.checkers

    @cached_property
    def plays(self) -> list[Play]:
        """List one legal play for each position that can be reached. A lost turn has none."""
        return [play for play in self._whole(self._all_drafts) if play.steps]

    @cached_property
    def obstacles(self) -> frozenset[Fault]:
        """Collect the rules that forbid some step of this turn, or some way to end it."""
        drafts = self._all_drafts
        steps = (self.fault(draft, *each) for draft in drafts for each in _candidates(draft))
        whole = (draft for draft in drafts if draft.steps and len(draft.dice) <= len(self._spare))
        ends = (self._referee.fault_at_end(draft.position) for draft in whole)
        return frozenset(filter(None, chain(steps, ends)))

    def completions(self, draft: Play) -> list[Play]:
        """List the legal plays that begin with a draft, one for each position."""
        return self._whole(self._drafts_from(draft)) if draft.steps else self.plays

    def next_steps(self, draft: Play, start: int | None = None) -> Iterator[Play]:
        """Yield the draft after each further step, from `start` if given, that can end legally."""
        for point, die in _candidates(draft):
            if start in (None, point) and not self.fault(draft, point, die):
                longer = self.step(draft, point, die)
                if self.can_complete(longer):
                    yield longer

    def can_complete(self, draft: Play) -> bool:
        return self.is_whole(draft) or any(self.next_steps(draft))

    def is_whole(self, play: Play) -> bool:
        return (not play.dice or self._unplayed(play) in ((), self._spare)) and self._may_end(play)

    def require_whole(self, play: Play) -> Play:
        """Return a play if it is complete, and raise `IllegalPlay` if it is not."""
        if not self.is_whole(play):
            raise IllegalPlay(self.shortfall(play))
        return play

    def fault(self, draft: Play, start: int, die: int) -> Fault | None:
        """Say why this step cannot be made, whatever follows it."""
        mine = draft.position.mine
        if not mine[start]:
            return RuleFault.NO_CHECKER
        if start > die:
            return self._referee.fault(draft.position, start, start - die)
        farthest = rearmost(mine)
        if farthest > HOME:
            return RuleFault.NOT_HOME
        if start < die and start < farthest:
            return RuleFault.FARTHER_BACK
        return self._referee.fault(draft.position, start, OFF)

    def shortfall(self, draft: Play) -> Fault:
        """Say why a draft, each of whose steps could be made, is not a legal play."""
        if not draft.steps:
            return RuleFault.MUST_MOVE
        if fault := self._referee.fault_at_end(draft.position):
            return fault
        if len(draft.dice) == len(self._spare):
            return RuleFault.LARGER_DIE
        return RuleFault.MORE_STEPS if self.roll.is_double else RuleFault.BOTH_DICE

    def step(self, draft: Play, start: int, die: int) -> Play:
        """Make a step that has no `fault`."""
        steps, position, dice = draft
        step, position = self._step(position, start, start - die if start > die else OFF)
        return Play((*steps, step), position, dice[1:] if die == dice[0] else dice[:1])

    def follow(self, steps: Iterable[tuple[int, int]]) -> Play:
        """Return the draft that these steps, each a start and an end, make."""
        draft = self.start
        for start, end in steps:
            # Where either die would bear a checker off, the other is as good afterwards.
            for die in reversed(draft.dice):
                if max(start - die, OFF) == end < start and not self.fault(draft, start, die):
                    draft = self.step(draft, start, die)
                    break
            else:
                raise IllegalPlay("that step cannot be made with {roll}", roll=self.roll)
        if not self.can_complete(draft):
            raise IllegalPlay(self.shortfall(draft))
        return draft

    @cached_property
    def _all_drafts(self) -> list[Play]:
        return self._drafts_from(self.start)

    @cached_property
    def _spare(self) -> tuple[int, ...]:
        """Return the dice that a legal play leaves: as few as can be, and the smaller."""
        if self._first_steps_use_all_dice():
            return ()
        best = self.start.dice
        for play in reversed(self._all_drafts):
            unplayed = self._unplayed(play)
            if (len(unplayed), unplayed) < (len(best), best) and self._may_end(play):
                best = unplayed
            if not best:
                break
        return best

    def _first_steps_use_all_dice(self) -> bool:
        """Try just one play, which in most turns saves listing them all."""
        draft = self.start
        while self._unplayed(draft):
            possible = (each for each in _candidates(draft) if not self.fault(draft, *each))
            if not (first := next(possible, None)):
                return False
            draft = self.step(draft, *first)
        return self._may_end(draft)

    def _unplayed(self, play: Play) -> tuple[int, ...]:
        # Bearing off the last checker completes a play, whatever dice are left.
        return () if play.position.mine[OFF] == self._checkers else play.dice

    def _may_end(self, play: Play) -> bool:
        return not play.steps or not self._referee.fault_at_end(play.position)

    def _whole(self, drafts: list[Play]) -> list[Play]:
        plays: dict[Position, Play] = {}
        for play in filter(self.is_whole, drafts):
            plays.setdefault(play.position, play)
        return list(plays.values())

    def _drafts_from(self, draft: Play) -> list[Play]:
        """List every draft that grows from this one, the shortest first."""
        found = [draft]
        level = {0: draft}
        for _ in draft.dice:
            # The same steps in another order leave the same position, and need no second look.
            longer: dict[int, Play] = {}
            for key, shorter in level.items():
                for start, die in _candidates(shorter):
                    steps = key + _STEP_KEYS[start][die]
                    if steps not in longer and not self.fault(shorter, start, die):
                        longer[steps] = self.step(shorter, start, die)
            level = longer
            found += level.values()
        return found


def _candidates(draft: Play) -> Iterator[tuple[int, int]]:
    """Pair each occupied point, the highest first, with each die that is left."""
    starts = compress(range(BAR, OFF, -1), reversed(draft.position.mine))
    return product(starts, dict.fromkeys(draft.dice))
