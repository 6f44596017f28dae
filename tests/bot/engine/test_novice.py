from random import Random

import pytest

from bot.engine import judge
from bot.engine.levels import LEVEL_NAMES, Level
from bot.engine.player import decide
from bot.engine.situation import Situation
from core import LONG, SHORT, Game, Position, Roll, Seat
from core.position import BAR, HEAD, HOME, OFF


def situation(rules, position, roll):
    return Situation(Game(rules, Position.parse(position), Seat.WHITE, None, Roll.parse(roll)))


def results(asked, level=Level.NOVICE):
    moves = (decide(asked, Seat.WHITE, False, level, 60, Random(seed)) for seed in range(30))
    return [(move, asked.game.apply(move).seen_by(Seat.WHITE)) for move in moves]


def test_the_old_numbers_keep_their_levels():
    named = [LEVEL_NAMES[str(number)] for number in range(6)]
    assert named == ["novice", "beginner", "casual", "club", "expert", "master"]


@pytest.mark.parametrize("rules", [LONG, SHORT])
@pytest.mark.parametrize(
    ("position", "roll"),
    [("4:1,2:1/3:15", "4-2"), ("6:5,4:5,2:5/3:15", "6-4"), ("7:1,6:7,3:7/3:15", "6-1")],
)
def test_it_bears_off_as_well_as_the_best(rules, position, roll):
    asked = situation(rules, position, roll)
    best = judge.plays(asked, 0)[0].play.position
    assert best.mine[OFF] > asked.game.position.mine[OFF]
    assert {after for _move, after in results(asked)} == {best}


@pytest.mark.parametrize("rules", [LONG, SHORT])
def test_it_never_spends_a_whole_roll_inside_home_by_mistake(rules):
    asked = situation(rules, "20:2,16:3,6:5,5:5/9:5,8:5,7:5", "2-1")
    best = judge.plays(asked, 0)[0].play.position
    for move, after in results(asked):
        assert after == best or any(start > HOME for start, _end in move.steps)


def test_it_does_not_bury_checker_after_checker_on_one_point():
    asked = situation(LONG, "16:3,9:3,3:2,2:2,1:5/9:5,8:5,7:5", "2-1")
    assert {after.mine[1] for _move, after in results(asked)} == {5}


def test_in_long_nardy_it_runs_ahead_and_neglects_its_head():
    asked = situation(LONG, "24:12,19:1,16:1,10:1/24:13,18:2", "3-1")

    def left_the_head(level):
        return sum(after.mine[HEAD] < 12 for _move, after in results(asked, level))

    assert left_the_head(Level.NOVICE) < 15 < left_the_head(Level.BEGINNER)


def test_in_backgammon_it_often_overlooks_a_hit():
    asked = situation(SHORT, "24:2,13:5,8:3,6:5/24:1,16:1,13:5,8:3,6:5", "4-2")

    def hit(level):
        return sum(after.theirs[BAR] > 0 for _move, after in results(asked, level))

    assert hit(Level.NOVICE) < hit(Level.BEGINNER)
