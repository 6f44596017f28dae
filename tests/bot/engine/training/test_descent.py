import numpy as np
import pytest

from bot.engine.evaluator import pack
from bot.engine.net import Net, trained
from core import LONG
from tests.bot.engine.positions import positions

pytest.importorskip("numba")
from bot.engine.training.descent import descend, gradients, new_state
from bot.engine.training.run import TrainingRun
from bot.engine.training.selfplay import Samples


def test_descent_brings_a_new_net_close_to_its_samples():
    boards = pack(positions(LONG))
    targets = trained(LONG.variant, LONG.scoring).chances(boards)
    samples = Samples(boards, np.ones(len(boards), bool), targets)
    layers = TrainingRun(LONG.variant, [16, 16], seed=1).layers
    states = [new_state(layer) for layer in layers]

    def error():
        return abs(Net(layers, LONG.variant, LONG.scoring).chances(boards) - targets).mean()

    before = error()
    for step in range(1, 150):
        slopes = gradients(layers, samples, long=True)
        for layer, slope, state in zip(layers, slopes, states, strict=True):
            descend(layer, slope, state, step, rate=0.005)
    assert error() < before / 10
