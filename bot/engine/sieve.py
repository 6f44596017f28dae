"""Ordering plays, with further look-ahead spent only on those near the best."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.engine.bearoff import Indices
from bot.engine.evaluator import RESULTS, Boards, Chances
from core.position import CHECKERS, OFF

Sieves = Sequence[tuple[int, float]]
"""For each further roll of look-ahead: how many plays go on, and from how many points behind."""

Foresee = Callable[[list[int], int], dict[int, Chances]]
"""Of these plays, the best first, the chances at a depth of as many as there is time for."""


def point_of(payoff: Chances) -> float:
    """What a single game is worth."""
    return float(payoff[0] - payoff[RESULTS // 2]) / 2


def sift(
    boards: Boards,
    chances: Chances,
    payoff: Chances,
    sieves: Sieves,
    kept: list[int],
    foresee: Foresee,
    tolls: NDArray[np.float64] | float = 0.0,
) -> tuple[Indices, Indices]:
    """The plays' order and each one's depth. `chances` is refined in place; `kept` always go on."""
    depths = np.zeros(len(boards), np.intp)
    # Waiting can turn a mars into a dearer home mars, but nobody wants that opponent.
    unfinished = boards[:, 0, OFF] < CHECKERS
    scores = chances @ payoff - tolls
    order = np.lexsort((-scores, unfinished))
    for ahead, (most, margin) in enumerate(sieves, 1):
        close = (scores >= scores[order[0]] - margin * point_of(payoff)) & (depths == ahead - 1)
        rivals = list(dict.fromkeys([int(order[0]), *kept, *order[close[order]][:most].tolist()]))
        found = foresee(rivals, ahead) if len(rivals) > 1 else {}
        if len(found) < 2:
            break
        for index, foreseen in found.items():
            chances[index], depths[index] = foreseen, ahead
        scores = chances @ payoff - tolls
        order = np.lexsort((-scores, -depths, unfinished))
    return order, depths
