"""Finding the reason: each difference between two plays is a clue, and the weightiest is told."""

from bot.engine.clues import home, long, short
from bot.engine.clues.contrast import Contrast
from bot.engine.reasons import Reason
from core import Position, Rules

_WORTH_SAYING = 0.015


def explain(rules: Rules, before: Position, better: Position, other: Position) -> Reason | None:
    """Why to leave `better` rather than `other`. All three have the mover first."""
    contrast = Contrast(rules, before, better, other)
    clues = [*home.clues(contrast)]
    if rules.in_contact(before):
        clues += (short if contrast.hits else long).clues(contrast)
    weight, reason = max(clues, default=(0, None))
    return reason if weight >= _WORTH_SAYING else None
