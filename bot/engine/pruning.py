"""Drop the plays that cannot be best by a small net, so that look-ahead evaluates only the rest."""

from functools import cache

import numpy as np

from bot.engine.bearoff import Indices
from bot.engine.evaluator import Boards
from bot.engine.net import WEIGHTS, Floats, Layers, Net, load_layers
from core import Variant
from core.house_rules import Scoring
from core.position import HOME

GAMES = (
    Variant.LONG,
    Variant.KHACHAPURI,
    Variant.GULBARA,
    Variant.FEVGA,
)  # those with a pruning net in `WEIGHTS`

TEMPERATURE = 0.025
"""A pruning net is taught to score a play 1 less for each this many points that it loses."""

Breadth = tuple[int, float]
"""Up to this many plays are kept, within this margin of the highest score."""

FOR_PLAY: Breadth = 8, 4.0
FOR_TRAINING: Breadth = 5, 2.0


@cache
def pruning_net(variant: Variant, scoring: Scoring) -> Net | None:
    """Return the net whose one output scores a play against the others of its roll."""
    layers = pruning_layers(variant)
    return Net(layers, variant, scoring) if layers else None


def pruning_layers(variant: Variant) -> Layers | None:
    return load_layers(WEIGHTS / f"{variant}-pruning.npz") if variant in GAMES else None


def kept(plays: Boards, scores: Floats, starts: Indices, breadth: Breadth = FOR_PLAY) -> Indices:
    """Return in order the rows of the few highest scores in each run of plays.

    Plays that leave every checker home are all kept, as training stops short of the bear-off.
    """
    most, margin = breadth
    runs = np.arange(len(starts)).repeat(np.diff(starts, append=len(plays)))
    close = np.flatnonzero(scores >= np.maximum.reduceat(scores, starts)[runs] - margin)
    close = close[np.lexsort((-scores[close], runs[close]))]
    places = np.arange(len(close)) - runs[close].searchsorted(runs[close])
    keep = np.asarray(~plays[:, 0, HOME + 1 :].any(axis=1))
    keep[close[places < most]] = True
    return np.flatnonzero(keep)
