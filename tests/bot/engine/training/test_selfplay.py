import numpy as np
import pytest

from bot.engine.evaluator import for_opponent
from bot.engine.net import WEIGHTS, load_layers, trained
from core import LONG

pytest.importorskip("numba")
from bot.engine.training.selfplay import SelfPlay


def samples(trace):
    player = SelfPlay(LONG.variant, load_layers(WEIGHTS / "long.npz"))
    return player, player.play(1, trace, np.random.default_rng(2))


def test_with_no_trace_a_position_is_taught_the_chances_of_the_reply():
    player, (boards, traditional, targets) = samples(trace=0)
    replies = for_opponent(player.chances(boards, traditional))[1:]
    # The rest are the turns on which the reply was a deliberate slip.
    assert np.isclose(targets[:-1], replies, atol=1e-4).all(axis=1).mean() > 0.8


def test_with_a_full_trace_the_result_reaches_earlier_turns():
    _, (boards, _, targets) = samples(trace=1)
    verdict = trained(LONG.variant, LONG.scoring).chances(boards[-1:])[0]
    assert targets[-3] == pytest.approx(verdict, abs=1e-5)
    assert targets[-4] == pytest.approx(for_opponent(verdict), abs=1e-5)
