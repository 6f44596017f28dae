"""List legal plays for many boards and rolls at once, as look-ahead needs thousands a move."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine.bearoff import Indices
from bot.engine.evaluator import Boards
from core import Rules
from core.dice import GROUP, ROLLS
from core.games import GAME_SPECS
from core.games.blocking import FENCE, THEIR_HEAD
from core.games.spec import FenceRule, HeadRule
from core.house_rules import Fence, FenceInPassing
from core.position import BAR, FIRST_QUARTER, HEAD, HOME, OFF

_POINTS = np.arange(BAR + 1, dtype=np.int8)
DICE = np.array([(roll.high, roll.low) for roll in ROLLS])
_KEYS = np.random.default_rng(0).integers(1 << 56, size=(2, BAR + 1))


class _Drafts(NamedTuple):
    """This holds part-played turns, a row for each."""

    boards: Boards
    turn: Indices
    low_first: Indices
    last: NDArray[np.int8]  # the last step's start: steps go rearmost first if order is immaterial
    key: NDArray[np.int64]  # a hash of the turn and of what its steps changed

    def take(self, rows: Indices) -> "_Drafts":
        return _Drafts(
            self.boards.take(rows, axis=0),
            self.turn[rows],
            self.low_first[rows],
            self.last[rows],
            self.key[rows],
        )

    def distinct(self, key: NDArray[np.int64]) -> "_Drafts":
        return self.take(np.sort(np.unique(key, return_index=True)[1]))


def plays_of_every_roll(rules: Rules, boards: Boards) -> tuple[Boards, Indices]:
    return batch_plays(rules, boards.repeat(len(ROLLS), axis=0), np.tile(DICE, (len(boards), 1)))


def first_best(merits: NDArray[np.floating], starts: Indices) -> Indices:
    """Return the row of the highest merit in each run."""
    tops = np.maximum.reduceat(merits, starts).repeat(np.diff(starts, append=len(merits)))
    at_top = np.flatnonzero(merits == tops)
    return at_top[at_top.searchsorted(starts)]


def batch_plays(
    rules: Rules, boards: Boards, dice: Indices, counts: Indices | None = None
) -> tuple[Boards, Indices]:
    """Return what each board's first side can leave with its dice, and where each run starts.

    The dice are (high, low). A lost turn gives the board itself, so no run is empty. `counts`
    gives the steps to make, where a double may have fewer than four.
    """
    if counts is None:
        counts = np.where(dice[:, 0] == dice[:, 1], GROUP, 2)
    turns = _Turns(rules, boards, dice, counts)
    levels = [turns.begin()]
    for level in range(GROUP):
        levels.append(turns.step(levels[-1], level))
    found = []
    open_turns = np.ones(len(boards), np.bool_)
    for level, drafts in reversed(list(enumerate(levels))):
        legal = drafts.take(np.flatnonzero(open_turns[drafts.turn]))
        if level:
            legal = legal.take(np.flatnonzero(~turns.fenced(legal)))
        # A lone die must be the larger, if that can be played.
        for choice in [legal.low_first == 0, legal.low_first == 1] if level < 2 else [True]:
            chosen = legal.take(np.flatnonzero(choice & open_turns[legal.turn]))
            open_turns[chosen.turn] = False
            found.append(turns.without_needless_traps(chosen.distinct(chosen.key)))
    owners = np.concatenate([drafts.turn for drafts in found])
    order = owners.argsort(kind="stable")
    results = np.concatenate([drafts.boards for drafts in found]).take(order, axis=0)
    return results, owners[order].searchsorted(np.arange(len(boards)))


class _Turns:
    def __init__(self, rules: Rules, boards: Boards, dice: Indices, counts: Indices) -> None:
        self._boards, self._dice, self._counts = boards, dice, counts
        self._spec = spec = GAME_SPECS[rules.variant]
        self._hits, fences = spec.hits, spec.fences is FenceRule.NOT_BEFORE_ALL
        self._across = np.array([OFF, *map(spec.across, range(1, BAR))])
        self._double = dice[:, 0] == dice[:, 1]
        self._judge_steps = fences and rules.fence_in_passing is FenceInPassing.NO
        head, theirs = boards[:, 0, HEAD], boards[:, 1] > 0
        two_may_leave = (head == spec.checkers) & self._double & np.isin(dice[:, 0], (3, 4, 6))
        self._must_stay = (head - 1 - two_may_leave) * (spec.head is HeadRule.ONE_A_TURN)
        foremost = theirs.argmax(axis=1)
        behind = foremost if rules.fence is Fence.AHEAD else (theirs * _POINTS).max(axis=1)
        self._no_fence_below = behind * ((foremost > HOME) & fences)

    def begin(self) -> _Drafts:
        count = len(self._boards)
        turn = np.concatenate([np.arange(count), np.flatnonzero(~self._double)])
        low_first = (np.arange(len(turn)) >= count).astype(np.intp)
        last = np.full(len(turn), BAR, np.int8)
        return _Drafts(self._boards[turn], turn, low_first, last, turn * _KEYS[1, OFF])

    def step(self, drafts: _Drafts, level: int) -> _Drafts:
        if not (going := self._counts[drafts.turn] > level).all():
            drafts = drafts.take(np.flatnonzero(going))
        held = drafts.boards[:, 0] > 0
        rears = BAR - held[:, ::-1].argmax(axis=1)
        held[:, OFF] = rears == OFF  # a finished game goes on with steps that move nothing
        held[:, HEAD] &= drafts.boards[:, 0, HEAD] > self._must_stay[drafts.turn]
        waiting = self._head_waits(drafts.boards[:, 0])
        held[:, HEAD] &= ~waiting
        row, start = np.nonzero(held & (drafts.last[:, None] >= _POINTS))
        rear = rears[row]
        die = self._dice[drafts.turn, drafts.low_first ^ level % 2][row]
        end = np.maximum(start - die, OFF)
        facing = drafts.boards[row, 1, self._across[end]] * (end > OFF)
        may_bear_off = (rear <= HOME) & ((start == die) | (start == rear))
        legal = np.where(end > OFF, facing <= self._hits, may_bear_off)
        legal &= (rear < BAR) | (start == BAR)
        start, end, hits = start[legal], end[legal], np.flatnonzero(facing[legal])
        after = drafts.take(row[legal])
        rows = np.arange(len(start))
        after.boards[rows, 0, start] -= 1
        after.boards[rows, 0, end] += 1
        after.boards[hits, 1, self._across[end[hits]]] = 0
        after.boards[hits, 1, BAR] += 1
        after.key[:] += _KEYS[0, end] - _KEYS[0, start]
        after.key[hits] += _KEYS[1, end[hits]]
        if self._judge_steps:
            after = after.take(np.flatnonzero(~self.fenced(after)))
            return after.distinct(after.key + after.low_first)
        after.last[:] = np.where(waiting[row[legal]], BAR, start)  # it may have freed the head
        return after

    def _head_waits(self, sides: Boards) -> NDArray[np.bool_]:
        """Return whether the head must wait for a first checker to pass the opposing head."""
        if self._spec.head is not HeadRule.FIRST_PASSES:
            return np.zeros(len(sides), np.bool_)
        passed = sides[:, :THEIR_HEAD].any(axis=1)
        return np.asarray((sides[:, HEAD] < self._spec.checkers) & ~passed)

    def without_needless_traps(self, plays: _Drafts) -> _Drafts:
        """Drop the plays that shut in a side on one point, where another play does not."""
        if self._spec.fences is not FenceRule.QUARTER_AND_STACK:
            return plays
        stack = (self._boards[:, 1] == self._spec.checkers).argmax(axis=1)[plays.turn]
        rows = np.flatnonzero(stack > FENCE)
        ways_out = self._across[stack[rows, None] - np.arange(1, FENCE + 1)]
        traps = np.zeros(len(stack), np.bool_)
        traps[rows] = plays.boards[rows[:, None], 0, ways_out].all(axis=1)
        if not traps.any():
            return plays
        return plays.take(np.flatnonzero(~traps | ~np.isin(plays.turn, plays.turn[~traps])))

    def fenced(self, drafts: _Drafts) -> NDArray[np.bool_]:
        """Return whether six in a row stand where they may not."""
        if self._spec.fences is FenceRule.QUARTER_AND_STACK:
            return np.asarray(drafts.boards[:, 0, FIRST_QUARTER:BAR].all(axis=1))
        row = (drafts.boards[:, 0, 1:BAR] > 0) @ (1 << self._across[1:])  # along their route
        row &= (np.int64(1) << self._no_fence_below[drafts.turn]) - 1
        row &= row >> 1
        return np.asarray(row & row >> 2 & row >> 4 != 0)
