"""Find clues in a game with hits, on backgammon's board, while the sides are in contact."""

from collections.abc import Iterator

from bot.engine.clues.contrast import SHORTEST_ROW, Clue, Contrast, ways
from bot.engine.reasons import Idea, Reason
from core import Position, Roll, Rules
from core.dice import ROLLS
from core.games.short import across
from core.position import BAR, HEAD, HOME, Side, pips, rearmost

_THEIR_HOME = range(across(HOME), HEAD + 1)
_THEIR_BAR_POINT = across(HOME + 1)
_HOME_WORTH = {6: 0.2, 5: 0.18, 4: 0.15, 3: 0.11, 2: 0.07, 1: 0.04}
_BLOCK_WORTH = {7: 0.09, 8: 0.07, 9: 0.05, 10: 0.04, 11: 0.03}
_ANCHOR_WORTH = {19: 0.14, 20: 0.18, 21: 0.16, 22: 0.11, 23: 0.06, 24: 0.04}
_ROW_WORTH = (0, 0, 0.02, 0.04, 0.14, 0.3, 0.5)
_CLEARLY_FEWER = 0.8
_CLEAR_LEAD = 5  # pips


def clues(contrast: Contrast) -> Iterator[Clue]:
    for find in (_hits, _safety, _contact):
        yield from find(contrast)
    # Points, anchors and spare checkers are no plan for a side that could not hold even one row.
    if contrast.spec.checkers >= 2 * SHORTEST_ROW:
        for find in (_points, _back_checkers, _burying):
            yield from find(contrast)


def _hits(contrast: Contrast) -> Iterator[Clue]:
    _, before, better, other = contrast
    points = tuple(
        point
        for point in range(HEAD, 0, -1)
        if before.theirs[across(point)] and not better.theirs[across(point)]
    )
    on_bar, fewer = contrast.both(lambda position: position.theirs[BAR])
    gain = pips(better.theirs) - pips(other.theirs)
    weight = 0.12 * (on_bar - fewer) + 0.01 * gain
    if on_bar > fewer and len(points) > 1:
        yield Clue(weight, Reason(Idea.HIT_TWO, points, (on_bar,)))
    elif on_bar > fewer and points[0] <= HOME:
        yield Clue(weight, Reason(Idea.HIT_IN_HOME, points))
    elif on_bar >= fewer and gain > 0 and len(points) == 1 and points[0] > HOME:
        yield Clue(weight, Reason(Idea.HIT, points, points))


def _safety(contrast: Contrast) -> Iterator[Clue]:
    rules, before, better, other = contrast
    hits, worse = _hitting_rolls(rules, better), _hitting_rolls(rules, other)
    shots, more = ways(hits), ways(worse)
    board = _home_points(before.theirs)

    def risk(found: dict[Roll, set[int]]) -> float:
        """Estimate the cost of the hits: the pips lost, and more against a stronger board."""
        return sum(
            ways([roll]) / 36 * (0.05 * board + 0.02 * across(min(points)))
            for roll, points in found.items()
        )

    # A play that still leaves many shots is seldom chosen for its safety.
    weight = (risk(worse) - risk(hits)) * (1 - shots / 40)
    blots, more_blots = (len(set().union(*found.values())) for found in (hits, worse))
    if shots < _CLEARLY_FEWER * more:
        yield Clue(weight, Reason(Idea.SHOTS, (), (shots, more)))
    elif blots < more_blots and shots <= more:
        weight = max(weight, 0.01 * board * (more_blots - blots))
        yield Clue(weight, Reason(Idea.BLOTS, (), (blots, more_blots)))


def _hitting_rolls(rules: Rules, position: Position) -> dict[Roll, set[int]]:
    """Return the blots that each of the opponent's rolls can hit."""
    if 1 not in position.mine[1:BAR] or not rules.in_contact(position):
        return {}
    found = {}
    for roll in ROLLS:
        plays = rules.plays(position.swapped(), roll)
        if points := {across(step.end) for play in plays for step in play.steps if step.hit}:
            found[roll] = points
    return found


def _home_points(side: Side) -> int:
    return sum(count > 1 for count in side[1 : HOME + 1])


def _points(contrast: Contrast) -> Iterator[Clue]:
    rules, _, better, _ = contrast
    if not rules.in_contact(better):
        return
    # Behind a board of five points it is the opponent who needs to be safe.
    if _home_points(better.mine) < 5:
        yield from contrast.best_point(Idea.ANCHOR, _anchors(better))
    # While bearing off, points are there to be cleared.
    if rearmost(better.mine) > HOME:
        yield from contrast.best_point(Idea.HOME_BOARD, _HOME_WORTH)
    last = across(rearmost(better.theirs))
    if last <= HOME and rearmost(better.mine) > HOME:
        yield from contrast.best_point(Idea.BLOCK, _BLOCK_WORTH)
        route = range(last + 1, max(_BLOCK_WORTH) + 1)
        yield from contrast.longer_row(route, _row_worth)


def _row_worth(row: list[int]) -> float:
    """Weigh a row. One from the 1-point counts half, being more a home board than a prime."""
    return _ROW_WORTH[min(len(row), 6)] / (2 if row[0] == 1 else 1)


def _anchors(position: Position) -> dict[int, float]:
    """Weigh the anchors still to be passed. The deepest counts only against a strong board."""
    deepest = HEAD if _home_points(position.theirs) > 2 else HEAD - 1
    last = across(rearmost(position.theirs))
    return {point: worth for point, worth in _ANCHOR_WORTH.items() if last < point <= deepest}


def _back_checkers(contrast: Contrast) -> Iterator[Clue]:
    _, before, better, other = contrast
    # Stopping on the opponent's bar point is not yet running.
    back, more = contrast.both(lambda position: sum(position.mine[_THEIR_BAR_POINT:]))
    left = [point for point in _THEIR_HOME if better.mine[point] < before.mine[point]]
    out = sum(better.mine[_THEIR_HOME.start :]) < sum(before.mine[_THEIR_HOME.start :])
    if back < more and left and out:
        yield Clue(0.05 + 0.04 * (back < 2), Reason(Idea.RUN, (left[-1],)))
    held = tuple(point for point in range(HEAD, _THEIR_BAR_POINT - 1, -1) if better.mine[point])
    if back == more == len(held) == 2 and before.mine[HEAD] == other.mine[HEAD] == 2:
        yield Clue(0.03, Reason(Idea.SPLIT, held))


def _contact(contrast: Contrast) -> Iterator[Clue]:
    rules, _, better, other = contrast
    lead = pips(better.theirs) - pips(better.mine)
    stays, other_stays = rules.in_contact(better), rules.in_contact(other)
    if other_stays and not stays and lead >= _CLEAR_LEAD:
        yield Clue(0.15, Reason(Idea.RACE, (), (lead,)))
    if stays and not other_stays and lead <= -_CLEAR_LEAD:
        yield Clue(0.15, Reason(Idea.STAY_BACK, (rearmost(better.mine),), (-lead,)))


def _burying(contrast: Contrast) -> Iterator[Clue]:
    _, before, better, other = contrast
    ours, buried = (
        [point for point in (1, 2) if position.mine[point] > before.mine[point]]
        for position in (better, other)
    )
    makes_it = buried and before.mine[buried[0]] < 2 == other.mine[buried[0]]
    if buried and not ours and not makes_it and rearmost(better.mine) > HOME + 2:
        yield Clue(0.05 * len(buried), Reason(Idea.IN_PLAY, (buried[0],)))
