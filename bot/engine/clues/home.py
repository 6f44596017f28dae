"""Clues from bringing checkers home and bearing them off, in both games."""

from collections.abc import Iterator

from bot.engine.clues.contrast import Clue, Contrast
from bot.engine.reasons import Idea, Reason
from core import Position, Variant
from core.position import BAR, CHECKERS, HOME, OFF, rearmost
from core.scoring import Win

_HALFWAY = 12
_COSTLIEST_GAPS = (4, 5, 3, 2, 1, 6)


def clues(contrast: Contrast) -> Iterator[Clue]:
    rules, before, better, other = contrast
    racing = not rules.in_contact(better) and not rules.in_contact(other)
    # In long nardy, a side that has passed every opposing checker only has to hurry.
    free = racing or (rules.variant is Variant.LONG and rearmost(better.mine) <= _HALFWAY)
    off, fewer = contrast.both(lambda position: position.mine[OFF] - before.mine[OFF])
    if better.mine[OFF] == CHECKERS:
        yield Clue(10, Reason(Idea.WIN))
    elif off and not other.mine[OFF] and before.theirs[OFF] > CHECKERS / 2:
        yield Clue(1, Reason(Idea.SAVE))
    elif _dodges_a_home_mars(contrast):
        yield Clue(1, Reason(Idea.STAY_OUT))
    elif off > fewer:
        yield Clue((0.2 if free else 0.04) * (off - fewer), Reason(Idea.BEAR_OFF, (), (off, fewer)))
    if free or (rules.variant is Variant.LONG and _outside(better) < CHECKERS / 2):
        yield from _filling(contrast, 1 if free else 0.4)


def _dodges_a_home_mars(contrast: Contrast) -> bool:
    rules, before, better, other = contrast
    standing = Win.against(better.mine), Win.against(other.mine)
    dearer = rules.points(Win.HOME_MARS) > rules.points(Win.MARS)
    return dearer and standing == (Win.MARS, Win.HOME_MARS) and before.theirs[OFF] > CHECKERS / 2


def _filling(contrast: Contrast, hurry: float) -> Iterator[Clue]:
    _, _, better, other = contrast
    outside, more = contrast.both(_outside)
    if outside < more:
        yield Clue(hurry * 0.06 * (more - outside), Reason(Idea.BRING_HOME, (), (outside, more)))
    to_go, farther = contrast.both(_pips_to_home)
    if 0 < to_go < farther:
        yield Clue(hurry * 0.025 * (farther - to_go), Reason(Idea.NO_WASTE, (), (to_go, farther)))
    gaps, more_gaps = _gaps(better), _gaps(other)
    filled = [point for point in more_gaps if better.mine[point]]
    if filled and len(gaps) < len(more_gaps) and outside <= more:
        yield Clue(hurry * 0.02, Reason(Idea.FILL_GAP, (filled[0],)))


def _outside(position: Position) -> int:
    return sum(position.mine[HOME + 1 :])


def _pips_to_home(position: Position) -> int:
    return sum(position.mine[point] * (point - HOME) for point in range(HOME + 1, BAR + 1))


def _gaps(position: Position) -> list[int]:
    """Empty points of home with a checker behind them, the costliest first."""
    mine = position.mine
    return [point for point in _COSTLIEST_GAPS if not mine[point] and point < rearmost(mine)]
