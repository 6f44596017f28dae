from functools import cache

import pytest

from bot.engine.bearoff import bearoff_chances, rolls_left
from bot.engine.evaluator import pack
from core import LONG, Position
from core.dice import ROLLS
from core.position import CHECKERS, OFF


def chances(text):
    return bearoff_chances(pack([Position.parse(text)]))[0]


@cache
def fewest_rolls(position):
    if position.mine[OFF] == CHECKERS:
        return 0
    return 1 + sum(
        min(fewest_rolls(play.position) for play in LONG.plays(position, roll))
        / (36 if roll.is_double else 18)
        for roll in ROLLS
    )


@pytest.mark.parametrize("side", ["6:1", "2:1,1:3", "6:2,4:1,1:1", "5:1,4:1,3:2,2:1"])
def test_the_table_agrees_with_trying_every_play(side):
    position = Position.parse(f"{side}/1:1")
    assert rolls_left(pack([position])[:, 0])[0] == pytest.approx(fewest_rolls(position))


def test_the_player_about_to_roll_is_a_roll_ahead():
    assert chances("1:1/6:1") == pytest.approx([9 / 36, 0, 0, 0, 27 / 36, 0, 0, 0])


def test_a_home_mars_is_won_when_the_loser_misses_the_first_checker():
    # From the 6 point, 17 rolls bear a checker off.
    assert chances("1:1/6:15") == pytest.approx([17 / 36, 0, 19 / 36, 0, 0, 0, 0, 0])


def test_a_home_mars_is_lost_when_no_roll_is_left():
    assert chances("6:15/1:1") == pytest.approx([0, 0, 0, 0, 0, 0, 1, 0])
