from functools import partial

import numpy as np
import pytest

from bot.engine import judge
from bot.engine.evaluator import RESULTS, has_won
from bot.engine.replies import best_replies
from bot.engine.rollout import Mean, Rollout, engine_replies
from bot.engine.situation import Situation
from core import Position, Variant
from core.position_ids import read_position


def situation(text, game=Variant.LONG):
    return Situation(*read_position(text, game, {"scoring": "tournament"}, ""))


def rollout(text, games=4, game=Variant.LONG, **options):
    asked = situation(text, game)
    return Rollout(asked, engine_replies(asked.game.rules), games, **options)


class Clueless:
    """This knows a finished game, and otherwise has an opinion that is wrong."""

    def chances(self, boards):
        found = np.zeros((len(boards), RESULTS), np.float32)
        found[:, 0] = np.where(has_won(boards), 1, 0.9)
        found[:, 4] = 1 - found[:, 0]
        return found


@pytest.mark.parametrize("game", [Variant.LONG, Variant.SHORT])
def test_where_the_evaluator_is_exact_no_luck_is_left(game):
    chances, equities = rollout("6:1/1:1", game=game).on_roll()
    assert chances[:, 0] == pytest.approx(27 / 36, abs=1e-5)
    assert equities == pytest.approx(0.5, abs=1e-5)


def test_a_wrong_evaluator_widens_the_error_but_leaves_the_mean():
    asked = situation("6:1/1:1")
    replies = partial(best_replies, asked.game.rules, Clueless(), None)
    mean, error = Mean.of(Rollout(asked, replies, 360).on_roll().equities)
    assert 0.01 < error < 0.06
    assert mean == pytest.approx(0.5, abs=3 * error)


def test_a_double_that_is_taken_is_played_for_twice_the_stake():
    rolled, taken = rollout("5:1,2:1/1:1 money").cube()
    assert rolled.equities == pytest.approx(2 / 36, abs=1e-5)
    assert taken.equities == pytest.approx(4 / 36, abs=1e-5)


def test_the_taker_redoubles_later():
    # The roller is off with 19 rolls. After the others the opponent is, with 26, and doubles.
    rolled, taken = rollout("5:1,2:1/2:2 money", games=180).cube()
    for trials, stake in (rolled, 1), (taken, 2):
        mean, error = Mean.of(trials.equities)
        exact = stake * (19 - 17 * 2 * 16 / 36) / 36
        assert mean == pytest.approx(exact, abs=3 * error)
        assert error < 0.03


def test_after_a_play_the_opponent_cashes_if_that_pays():
    trials = rollout("6:2/4:1 money roll=21").after_play(Position.parse("5:1,4:1/4:1"))
    assert trials.equities == pytest.approx(-1)


def test_at_a_match_score_the_equities_are_the_judges_where_those_are_exact():
    text = "6:1/1:1 length=5 score=1-3 cube=1"
    rolled, taken = rollout(text).cube()
    expected = judge.cube(situation(text), 2)
    assert rolled.equities == pytest.approx(expected.no_double, abs=1e-4)
    assert taken.equities == pytest.approx(expected.take, abs=1e-4)


def test_a_play_that_ends_the_game_is_worth_its_result():
    trials = rollout("1:1/7:15 roll=21").after_play(Position.parse("-/7:15"))
    assert trials.equities.tolist() == [2] * 4


def test_a_game_cut_short_is_judged_by_the_evaluator():
    text = "24:13,18:1,15:1/24:13,19:1,17:1"
    one_roll_ahead = np.array(judge.cube(situation(text), 1).chances)
    assert rollout(text, turns=1).on_roll().chances[0] == pytest.approx(one_roll_ahead, abs=2e-3)


def test_a_games_dice_depend_only_on_the_seed_and_its_number():
    few, more, other = (
        rollout("13:1,9:1/14:1,8:1", games, seed=seed).on_roll().equities
        for games, seed in [(3, 1), (20, 1), (3, 2)]
    )
    assert more[:3] == pytest.approx(few, abs=1e-5)
    assert other != pytest.approx(few, abs=1e-5)
