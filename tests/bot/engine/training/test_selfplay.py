import numpy as np
import pytest

from bot.engine.evaluator import for_opponent
from bot.engine.net import WEIGHTS, load_layers, trained
from core import LONG

pytest.importorskip("numba")
from bot.engine.training.chooser import Chooser
from bot.engine.training.selfplay import SelfPlay


def played(games):
    chooser = Chooser(LONG.variant, load_layers(WEIGHTS / "long.npz"))
    player = SelfPlay(LONG.variant, chooser)
    return chooser, player, player.play(games, np.random.default_rng(2))


def test_with_no_trace_a_position_is_taught_the_chances_of_the_reply():
    chooser, player, turns = played(3)
    targets = player.targets(turns, np.zeros_like(turns.best), trace=0)
    replies = for_opponent(chooser.chances(turns.boards, turns.terms))
    rows = (turns.previous >= 0) & ~turns.slipped
    assert rows.mean() > 0.8
    assert targets[turns.previous[rows]] == pytest.approx(replies[rows], abs=1e-4)


def test_with_a_full_trace_the_result_reaches_earlier_turns_less_the_luck_between():
    _, player, turns = played(1)
    luck = np.zeros_like(turns.best)
    luck[-3, [0, 4]] = 0.25, -0.25
    targets = player.targets(turns._replace(slipped=turns.slipped & False), luck, trace=1)
    verdict = trained(LONG.variant, LONG.scoring).chances(turns.boards[-1:])[0]
    assert targets[-2] == pytest.approx(for_opponent(verdict), abs=1e-5)
    assert targets[-4] == pytest.approx(for_opponent(verdict - luck[-3]), abs=1e-5)
