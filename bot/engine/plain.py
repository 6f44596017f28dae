"""A plain evaluator of fixed rules: the baseline that stronger engines are measured against."""

from core import Play, Position, Roll, Rules, Variant
from core.games import long, short
from core.position import BAR, HEAD, HOME, OFF, Side, pips, rearmost


def choose(rules: Rules, position: Position, roll: Roll) -> Play | None:
    """None for a lost turn."""
    plays = rules.plays(position, roll)
    return max(plays, key=lambda play: merit(rules, play.position), default=None)


def merit(rules: Rules, position: Position) -> float:
    """How good a position is for the side that has just moved, on a scale of about a pip."""
    race = _race(position.mine)
    if not rules.in_contact(position):
        return race
    return race + (_long(position) if rules.variant is Variant.LONG else _short(position))


def _race(mine: Side) -> float:
    """Bring everything home without wasting pips there, then bear off."""
    outside = sum(mine[point] * (point - HOME) for point in range(HOME + 1, BAR + 1))
    spread = sum(1 for point in range(1, HOME + 1) if mine[point])
    return 8 * mine[OFF] + sum(mine[: HOME + 1]) + 0.3 * spread - 0.5 * outside - 0.5 * pips(mine)


def _long(position: Position) -> float:
    mine, theirs = position
    value = -6.0 * mine[HEAD]
    row = behind = 0
    for their_point in range(HEAD, OFF, -1):
        behind += theirs[their_point]
        point = long.across(their_point)
        row = row + 1 if mine[point] else 0
        if row:
            # A point is a step for us, and in a row ahead of their checkers a wall for them.
            value += 3 + min(row, long.FENCE) * min(behind, 8) * 0.35
            value -= 0.12 * mine[point] * max(point - 12, 0)
    return value


def _short(position: Position) -> float:
    mine, theirs = position
    last_chaser = short.across(rearmost(theirs))
    value = float(pips(theirs))
    row = 0
    for point in range(1, HEAD + 1):
        row = row + 1 if mine[point] > 1 else 0
        if row:
            value += 2 + row + (4 if 3 <= point <= 8 else 0)
        elif mine[point] and point > last_chaser:
            within_six = any(theirs[short.across(near)] for near in range(max(point - 6, 0), point))
            value -= (BAR - point + 8) * (0.35 if within_six else 0.1)
    return value + 4 * theirs[BAR]
