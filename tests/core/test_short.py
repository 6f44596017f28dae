import pytest

from core import SHORT, AmbiguousPlay, IllegalPlay, Position, Roll
from core.notation import Notation


def play(position, roll, text):
    return str(SHORT.play(Position.parse(position), Roll.parse(roll), text))


def plays(position, roll):
    found = SHORT.plays(Position.parse(position), Roll.parse(roll))
    return {Notation().write(play.steps) for play in found}


def test_a_die_is_not_played_so_as_to_strand_the_other():
    assert plays("24:1,8:1,6:13/21:2,9:2,7:2,6:7,5:2", "6-2") == {"24/22 8/2"}


def test_a_closed_point_stops_only_the_checker_behind_it():
    found = plays("13:2,11:2/13:2,6:13", "1-1")
    assert "11/10 11/8" in found
    assert not any("13/" in text for text in found)


def test_several_blots_may_be_hit_in_one_turn():
    assert play("13:2/18:1,16:1,6:13", "6-4", "13/7* 13/9*") == "9:1,7:1/bar:2,6:13"


def test_the_bar_is_emptied_first():
    with pytest.raises(IllegalPlay, match="bar must enter"):
        play("bar:2,13:5/6:15", "4-3", "bar/21 13/10")


def test_a_closed_board_loses_the_turn():
    assert plays("bar:1,13:5/6:2,5:2,4:2,3:2,2:2,1:2", "6-1") == set()


def test_routes_that_hit_differently_are_different_plays():
    assert plays("13:1/18:1,6:14", "6-2") == {"13/7*/5", "13/5"}


def test_a_hit_on_the_way_is_meant_only_when_it_is_said():
    position = "13:1/18:1,6:14"
    assert play(position, "6-2", "13/5") == "5:1/18:1,6:14"
    assert play(position, "6-2", "13/7/5") == play(position, "6-2", "13/5*") == "5:1/bar:1,6:14"


def test_the_only_route_hits_whether_or_not_it_is_said():
    assert play("13:1/18:1,14:2,6:12", "6-2", "13/5") == "5:1/bar:1,14:2,6:12"


def test_two_routes_that_both_hit_must_be_told_apart():
    with pytest.raises(AmbiguousPlay, match=r"13/11\*/5 or 13/7\*/5"):
        play("13:1/18:1,14:1,6:13", "6-2", "13/5")


def test_the_last_checker_may_hit_on_its_way_off():
    assert plays("3:1/23:1,6:14", "6-1") == {"3/off", "3/2*/off"}
