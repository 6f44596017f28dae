import pickle

import pytest

from bot.engine import judge
from bot.engine.advice import REAL_MISTAKE, best_plays, hint, mistake
from bot.engine.reasons import Idea
from bot.engine.situation import Situation
from core import LONG, SHORT, Position, Roll, Seat
from core.actions import Move
from core.game import Game
from core.notation import Notation

AMPLE = 60


def rolled(rules, dice, position=None):
    position = Position.parse(position) if position else rules.start
    return Situation(Game(rules, position, Seat.BLACK, roll=Roll.parse(dice)))


def test_a_hint_is_the_best_three_plays_with_a_reason_for_the_first():
    advice = hint(rolled(SHORT, "3-1"), AMPLE)
    assert Notation().write(advice[0].steps) == "8/5 6/5"
    assert advice[0].reason.idea is Idea.HOME_BOARD
    assert [each.reason for each in advice[1:]] == [None, None]
    assert 0 == advice[0].loss < advice[1].loss <= advice[2].loss
    assert 0.6 > advice[0].wins > advice[1].wins > 0.45
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_of_two_equal_plays_the_reason_is_what_both_do_better_than_the_third():
    advice = best_plays(rolled(LONG, "3-2", "8:1,3:1,2:1,1:12/1:2"), AMPLE, most=9)
    assert advice[1].loss == 0 < advice[-1].loss
    assert advice[0].reason.idea is Idea.SAVE


def test_a_hint_comes_even_with_no_time():
    situation = rolled(LONG, "2-1", "24:13,16:1,15:1/24:14,18:1")
    advice = hint(situation, 0)
    legal = [play.steps for play in LONG.plays(situation.game.position, Roll(2, 1))]
    assert len(advice) == 3
    assert all(each.steps in legal for each in advice)


def test_the_only_play_needs_no_reason():
    [only] = hint(rolled(LONG, "6-5"), AMPLE)
    assert (only.loss, only.reason) == (0, None)


def test_a_lost_turn_has_no_hint_and_is_no_mistake():
    situation = rolled(SHORT, "6-6", "bar:1,6:14/6:15")
    assert hint(situation, AMPLE) == []
    assert mistake(situation, Move(), AMPLE) is None


@pytest.mark.parametrize("seconds", [0, AMPLE])
def test_a_real_mistake_comes_with_the_better_play_and_why(seconds):
    played, better = mistake(rolled(SHORT, "3-1"), Move(((6, 3), (3, 2))), seconds)
    assert Notation().write(played.steps) == "6/2"
    assert Notation().write(better.steps) == "8/5 6/5"
    assert played.loss > 0.2
    assert better.reason.idea is Idea.HOME_BOARD


def test_staying_on_the_head_is_a_mistake_in_long_nardy():
    situation = rolled(LONG, "5-3", "24:13,11:1,9:1/24:12,19:1,13:1,7:1")
    found = mistake(situation, Move(((11, 6), (6, 3))), AMPLE)
    assert found.better.reason.idea is Idea.HEAD


def test_a_close_second_is_no_mistake():
    assert mistake(rolled(SHORT, "2-1"), Move(((24, 22), (22, 21))), AMPLE) is None


def test_a_forced_play_is_no_mistake():
    assert mistake(rolled(LONG, "6-5"), Move(((24, 18), (18, 13))), AMPLE) is None


def test_dawdling_in_a_game_already_won_is_no_mistake():
    situation = rolled(LONG, "2-1", "3:1,2:1,1:1/6:14")
    assert mistake(situation, Move(((3, 1), (2, 1))), AMPLE) is None


@pytest.mark.parametrize(("wins", "is_told"), [(0.5, True), (0.01, False), (0.99, False)])
def test_a_decided_game_needs_a_larger_loss(monkeypatch, wins, is_told):
    situation = rolled(LONG, "2-1", "3:1,2:1,1:1/6:14")
    best, worse, *_ = LONG.plays(situation.game.position, Roll(2, 1))
    ranked = [judge.Rated(best, 0, wins), judge.Rated(worse, -1.2 * REAL_MISTAKE, wins)]
    monkeypatch.setattr(judge, "plays", lambda *_, **__: ranked)
    assert bool(mistake(situation, Move.of(worse), AMPLE)) is is_told


def test_a_fine_play_is_passed_without_looking_ahead(monkeypatch):
    depths, plays = [], judge.plays

    def counted(situation, depth, **options):
        depths.append(depth)
        return plays(situation, depth, **options)

    monkeypatch.setattr(judge, "plays", counted)
    assert mistake(rolled(SHORT, "3-1"), Move(((8, 5), (6, 5))), AMPLE) is None
    assert depths == [0]
