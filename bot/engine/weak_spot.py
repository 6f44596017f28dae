"""Find the one idea whose neglect cost a player most in a game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.advice import Mistake, loss, suspected
from bot.engine.reasons import Idea
from bot.engine.situation import Situation
from core import Move


class WeakSpot(NamedTuple):
    idea: Idea
    turns: int  # on which a clearly better play followed it


def weak_spot(plays: Sequence[tuple[Situation, Move]]) -> WeakSpot | None:
    """Add up the mistakes by their reasons. Only a play that a second look faults is counted."""
    cost: defaultdict[Idea, float] = defaultdict(float)
    turns: Counter[Idea] = Counter()
    for situation, move in plays:
        compared = suspected(situation, move)
        if compared and (reason := Mistake.of(situation.game, *compared).better.reason):
            cost[reason.idea] += loss(*compared)
            turns[reason.idea] += 1
    worst = max(cost, key=cost.__getitem__, default=None)
    return WeakSpot(worst, turns[worst]) if worst else None
