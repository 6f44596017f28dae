"""Explain a play: each difference from another play is a clue, and the weightiest is the reason."""

from collections.abc import Iterator

from bot.engine.clues import blocking, hitting
from bot.engine.clues.contrast import Clue, Contrast
from bot.engine.reasons import Idea, Reason
from core import Position, Rules, Win
from core.position import HOME, OFF, pips_to_home, rearmost

_WORTH_SAYING = 0.015
_HALFWAY = 12
_COSTLIEST_GAPS = (4, 5, 3, 2, 1, 6)


def explain(rules: Rules, before: Position, better: Position, other: Position) -> Reason | None:
    """Say why it is better to leave `better` than `other`. All positions have the mover first."""
    contrast = Contrast(rules, before, better, other)
    clues = [*home_clues(contrast)]
    if rules.in_contact(before):
        clues += (hitting if contrast.spec.hits else blocking).clues(contrast)
    weight, reason = max(clues, default=(0, None))
    return reason if weight >= _WORTH_SAYING else None


def home_clues(contrast: Contrast) -> Iterator[Clue]:
    rules, before, better, other = contrast
    checkers = contrast.spec.checkers
    nearly_lost = before.theirs[OFF] > checkers / 2
    racing = not rules.in_contact(better) and not rules.in_contact(other)
    # Without hits, a side that has passed every opposing checker only has to hurry.
    free = racing or (not contrast.spec.hits and rearmost(better.mine) <= _HALFWAY)
    off, fewer = contrast.both(lambda position: position.mine[OFF] - before.mine[OFF])
    if better.mine[OFF] == checkers:
        yield Clue(10, Reason(Idea.WIN))
    elif off and not other.mine[OFF] and nearly_lost:
        yield Clue(1, Reason(Idea.SAVE))
    elif nearly_lost and _dodges_a_home_mars(contrast):
        yield Clue(1, Reason(Idea.STAY_OUT))
    elif off > fewer:
        yield Clue((0.2 if free else 0.04) * (off - fewer), Reason(Idea.BEAR_OFF, (), (off, fewer)))
    if free or (not contrast.spec.hits and _outside(better) < checkers / 2):
        yield from _filling(contrast, 1 if free else 0.4)


def _dodges_a_home_mars(contrast: Contrast) -> bool:
    rules, _, better, other = contrast
    standing = Win.against(better.mine), Win.against(other.mine)
    dearer = rules.points(Win.HOME_MARS) > rules.points(Win.MARS)
    return dearer and standing == (Win.MARS, Win.HOME_MARS)


def _filling(contrast: Contrast, hurry: float) -> Iterator[Clue]:
    _, _, better, other = contrast
    outside, more = contrast.both(_outside)
    if outside < more:
        yield Clue(hurry * 0.06 * (more - outside), Reason(Idea.BRING_HOME, (), (outside, more)))
    to_go, farther = pips_to_home(better.mine), pips_to_home(other.mine)
    if 0 < to_go < farther:
        yield Clue(hurry * 0.025 * (farther - to_go), Reason(Idea.NO_WASTE, (), (to_go, farther)))
    gaps, more_gaps = _gaps(better), _gaps(other)
    filled = [point for point in more_gaps if better.mine[point]]
    if filled and len(gaps) < len(more_gaps) and outside <= more:
        yield Clue(hurry * 0.02, Reason(Idea.FILL_GAP, (filled[0],)))


def _outside(position: Position) -> int:
    return sum(position.mine[HOME + 1 :])


def _gaps(position: Position) -> list[int]:
    """Return the empty home points with a checker behind them, the costliest first."""
    mine = position.mine
    return [point for point in _COSTLIEST_GAPS if not mine[point] and point < rearmost(mine)]
