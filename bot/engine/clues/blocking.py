"""Find clues in a game without hits, on long nardy's board, while the sides are in contact."""

from collections.abc import Iterator

from bot.engine.clues.contrast import SHORTEST_ROW, Clue, Contrast, ways
from bot.engine.reasons import Idea, Reason
from core import Play, Position, Roll, Rules
from core.dice import ROLLS
from core.games.blocking import THEIR_HEAD, across
from core.games.spec import HeadRule
from core.position import HEAD, OFF, rearmost
from core.turn import Turn

_DICE = range(1, 7)
_BY_THEIR_HEAD = [THEIR_HEAD - die for die in _DICE]
_ROW_WORTH = (0, 0, 0.015, 0.045, 0.1, 0.18, 0.4)
_DOUBLE_WORTH = 0.006  # for each pip of its die
_STRAGGLERS, _STRAGGLING = 2, 4
"""Stragglers are at most this many checkers, at least this far behind the rest."""


def clues(contrast: Contrast) -> Iterator[Clue]:
    moves = _sixes if contrast.spec.runs else _moves
    for find in (_head, _own_head, _their_head, _landing, _row, _straggler, moves, _spread):
        yield from find(contrast)


def _head(contrast: Contrast) -> Iterator[Clue]:
    left, more = contrast.both(lambda position: position.mine[HEAD])
    # Only where the head gives up one checker a turn is a turn without one lost for good.
    if left < more and (not left or contrast.spec.head is HeadRule.ONE_A_TURN):
        yield Clue(0.03 + 0.02 * left, Reason(Idea.HEAD if left else Idea.LAST_FROM_HEAD))


def _own_head(contrast: Contrast) -> Iterator[Clue]:
    _, before, better, other = contrast
    waiting = min(better.mine[HEAD], other.mine[HEAD])
    if not waiting or _must_run_on(contrast):
        return
    urgency = min(1, 0.3 + waiting / 8)
    threats = _threats(other)
    if threats and not _threats(better):
        threat = max(threats, key=lambda row: sum(other.theirs[across(p)] > 0 for p in row))
        point = next(point for point in threat if better.mine[point])
        lost = sum(other.theirs[across(p)] > 0 for p in threat)
        reason = Reason(Idea.GUARD_HEAD, (point,), kept=contrast.holds(before, point))
        yield Clue(urgency * (0.06 + 0.06 * lost), reason)
    worth = {
        HEAD - die: urgency * (0.03 + 0.01 * die) for die in _DICE if _behind(before, HEAD - die)
    }
    for weight, reason in contrast.best_point(Idea.WAY_OUT, worth):
        yield Clue(weight, reason._replace(figures=(HEAD - reason.points[0],)))


def _must_run_on(contrast: Contrast) -> bool:
    """Say whether the one checker that is out must move on first, and so can hold no point."""
    waits = contrast.spec.head is HeadRule.FIRST_PASSES
    return waits and not any(contrast.better.mine[:THEIR_HEAD])


def _threats(position: Position) -> list[range]:
    """Return the rows of three points, within a die of the head, that the opponent can take."""
    rows = (range(low, low + SHORTEST_ROW) for low in range(HEAD - 6, HEAD - 2))
    return [
        row
        for row in rows
        if not any(position.mine[point] for point in row)
        and all(sum(position.theirs[across(point) :]) >= row.stop - point for point in row)
    ]


def _their_head(contrast: Contrast) -> Iterator[Clue]:
    before = contrast.before
    if waiting := before.theirs[HEAD]:
        urgency = min(1, 0.3 + waiting / 8)
        worth = {THEIR_HEAD - die: urgency * (0.05 + 0.008 * die) for die in _DICE}
        for weight, reason in contrast.best_point(Idea.BLOCK_HEAD, worth):
            yield Clue(weight, reason._replace(figures=(THEIR_HEAD - reason.points[0],)))
        aimed, fewer = contrast.both(_aimed_at)
        taken, more = contrast.both(
            lambda position: sum(position.mine[p] > 0 for p in _BY_THEIR_HEAD)
        )
        if aimed > fewer and taken >= more:
            yield Clue(urgency * 0.018 * (aimed - fewer), Reason(Idea.AIM, (), (aimed, fewer)))


def _aimed_at(position: Position) -> int:
    """Count the empty points within a die of the opposing head that one die can take."""
    mine, theirs = position
    return sum(
        not mine[point] and not theirs[across(point)] and any(mine[point + die] for die in _DICE)
        for point in _BY_THEIR_HEAD
    )


def _landing(contrast: Contrast) -> Iterator[Clue]:
    if _must_run_on(contrast):
        return
    before = contrast.before
    landings = {
        point: 0.012 + 0.002 * coming
        for point in range(THEIR_HEAD + 1, HEAD - 6)
        if _behind(before, point) and (coming := sum(contrast.better.mine[point + 1 :])) > 1
    }
    yield from contrast.best_point(Idea.LANDING, landings)


def _row(contrast: Contrast) -> Iterator[Clue]:
    before = contrast.before

    def worth(row: list[int]) -> float:
        return _ROW_WORTH[min(len(row), 6)] * min(1, 0.4 + _behind(before, row[0]) / 10)

    route = [across(point) for point in range(rearmost(before.theirs) - 1, OFF, -1)]
    yield from contrast.longer_row(route, worth)


def _straggler(contrast: Contrast) -> Iterator[Clue]:
    better, other = contrast.better.mine, contrast.other.mine
    last = rearmost(other)
    rest = rearmost((*other[:last], *[0] * (len(other) - last)))
    exposed = last > THEIR_HEAD or rearmost(contrast.other.theirs) > across(last)
    gap = last - rest
    straggles = rest and other[last] <= _STRAGGLERS and gap >= _STRAGGLING
    if straggles and exposed and rearmost(better) - rest < _STRAGGLING:
        yield Clue(0.08 + 0.01 * gap, Reason(Idea.STRAGGLER, (last,), (gap,)))


def _moves(contrast: Contrast) -> Iterator[Clue]:
    rules, _, better, other = contrast
    mine, worse = _in_full(rules, better), _in_full(rules, other)
    gain = ways(mine) - ways(worse)
    doubles = [roll.high for roll in mine if roll.is_double and roll not in worse]
    if gain > len(doubles):
        yield Clue(0.012 * gain, Reason(Idea.KEEP_MOVING, (), (ways(mine), ways(worse))))
    elif doubles and gain > 0:
        yield Clue(_DOUBLE_WORTH * gain * max(doubles), Reason(Idea.DOUBLES, (), (max(doubles),)))
    stuck, fewer = contrast.both(lambda position: 36 - ways(_in_full(rules, position.swapped())))
    if stuck > fewer + 1:
        yield Clue(0.012 * (stuck - fewer), Reason(Idea.SQUEEZE, (), (stuck, fewer)))


def _sixes(contrast: Contrast) -> Iterator[Clue]:
    """Look only at 6-6 where doubles run, since a longer run has too many ways to be tried."""
    rules, _, better, other = contrast
    mine, worse = (rules.turn(position, Roll(6, 6)) for position in (better, other))
    if _goes_through(mine, mine.start) and not _goes_through(worse, worse.start):
        yield Clue(_DOUBLE_WORTH * 6, Reason(Idea.DOUBLES, (), (6,)))


def _spread(contrast: Contrast) -> Iterator[Clue]:
    held, fewer = contrast.both(lambda position: sum(map(bool, position.mine[1:])))
    if held > fewer and rearmost(contrast.before.theirs) > THEIR_HEAD:
        yield Clue(0.02 * (held - fewer), Reason(Idea.SPREAD, (), (held, fewer)))


def _behind(position: Position, point: int) -> int:
    """Count the opposing checkers that have yet to reach one of the mover's points."""
    return sum(position.theirs[across(point) + 1 :])


def _in_full(rules: Rules, position: Position) -> list[Roll]:
    turns = (rules.turn(position, roll) for roll in ROLLS)
    return [turn.roll for turn in turns if _goes_through(turn, turn.start)]


def _goes_through(turn: Turn, draft: Play) -> bool:
    """Return whether all the dice can be played, without the cost of listing every play."""
    if not draft.dice or rearmost(draft.position.mine) == OFF:
        return turn.is_whole(draft)
    return any(
        _goes_through(turn, turn.step(draft, start, die))
        for die in set(draft.dice)
        for start in range(1, HEAD + 1)
        if not turn.fault(draft, start, die)
    )
