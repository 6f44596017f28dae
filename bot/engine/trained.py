"""The evaluators that ship: a trained net, and the bear-off table once both sides are home."""

from functools import cache
from pathlib import Path

import numpy as np

from bot.engine.bearoff import bearoff_chances, both_home
from bot.engine.evaluator import RESULTS, Boards, Chances, Evaluator
from bot.engine.net import Net, load_layers
from core import Variant
from core.house_rules import Scoring

WEIGHTS = Path(__file__).with_name("weights")


class WithBearoff:
    def __init__(self, net: Evaluator) -> None:
        self._net = net

    def chances(self, boards: Boards, /) -> Chances:
        home = both_home(boards)
        chances = np.empty((len(boards), RESULTS), np.float32)
        chances[~home] = self._net.chances(boards[~home])
        if home.any():
            chances[home] = bearoff_chances(boards[home])
        return chances


@cache
def trained(variant: Variant, scoring: Scoring) -> Evaluator:
    return WithBearoff(Net(load_layers(WEIGHTS / f"{variant}.npz"), variant, scoring))
