"""Teach a small net which plays the large one prefers, so that the rest need not be evaluated."""

import numpy as np

from bot.engine.net import Floats
from bot.engine.pruning import TEMPERATURE
from bot.engine.runs import Groups
from bot.engine.training.chooser import Chooser
from bot.engine.training.compiled import Integers, scaled_inputs
from bot.engine.training.descent import Learner

SIZES = [64, 16, 1]

_RATE = 2e-3


def teach(learner: Learner, chooser: Chooser, groups: Groups) -> None:
    """Take a step towards ranking the plays of these rolls as the chooser's net does."""
    _, plays, starts = next(chooser.plays(groups))
    wanted = _shares(chooser.merits(plays)[:, None] / TEMPERATURE, starts)
    inputs, _ = scaled_inputs(plays.boards, chooser.long, plays.runs, len(learner.layers[0]) - 1)
    signs = plays.signs[:, None]
    learner.learn(inputs, lambda scores: signs * (_shares(signs * scores, starts) - wanted), _RATE)


def _shares(scores: Floats, starts: Integers) -> Floats:
    """Return the softmax of each run of scores."""
    firsts, counts = starts[:-1], np.diff(starts)
    odds = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(counts, axis=0))
    return np.asarray(odds / np.add.reduceat(odds, firsts).repeat(counts, axis=0))
