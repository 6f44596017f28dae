import pytest

from bot.engine.evaluator import pack
from bot.engine.features import INPUTS
from bot.engine.net import Net, softmax, trained
from core import LONG
from tests.bot.engine.positions import positions

pytest.importorskip("numba")
from bot.engine.training.compiled import scaled_inputs, usual_terms
from bot.engine.training.descent import Learner
from bot.engine.training.run import TrainingRun


def test_descent_brings_a_new_net_close_to_its_samples():
    boards = pack(positions(LONG))
    targets = trained(LONG.variant, LONG.scoring).chances(boards)
    inputs, possible = scaled_inputs(boards, True, usual_terms(len(boards)), INPUTS)
    layers = TrainingRun(LONG.variant, [INPUTS, 16, 16], seed=1).layers
    learner = Learner(layers)

    def error():
        return abs(Net(layers, LONG.variant, LONG.scoring).chances(boards) - targets).mean()

    before = error()
    for _ in range(200):
        learner.learn(inputs, lambda logits: softmax(logits, possible) - targets, rate=0.005)
    assert error() < before / 10
