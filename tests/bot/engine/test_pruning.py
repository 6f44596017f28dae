import numpy as np
import pytest

from bot.engine.evaluator import pack
from bot.engine.net import trained
from bot.engine.pruning import kept, pruning_net
from bot.engine.replies import best_replies
from bot.engine.search import points_payoff
from core import LONG, Position
from tests.bot.engine.positions import positions


def test_each_run_keeps_its_few_highest_scores_that_are_close():
    scores = np.array([0, -9, 1, *np.arange(7) / 10, -50], np.float32)
    rows = kept(pack([LONG.start] * len(scores)), scores, np.array([0, 3, 10]), (5, 2))
    assert rows.tolist() == [0, 2, 5, 6, 7, 8, 9, 10]


def test_a_play_that_leaves_every_checker_home_is_never_dropped():
    plays = pack([Position.parse(text) for text in ["7:1/12:1", "6:1/12:1", "8:1/12:1"]])
    assert kept(plays, np.array([0, -9, -9], np.float32), np.array([0])).tolist() == [0, 1]


@pytest.mark.parametrize("payoff", [points_payoff(LONG), np.repeat(np.float32([1, -1]), 4)])
def test_the_best_reply_loses_next_to_nothing_by_pruning(payoff):
    boards, net = pack(positions(LONG)[::5]), trained(LONG.variant, LONG.scoring)
    whole, pruned = (
        best_replies(LONG, net, pruning, boards, payoff)[1] @ payoff
        for pruning in (None, pruning_net(LONG.variant, LONG.scoring))
    )
    assert (whole - pruned).mean() < 0.002
