import pytest

from core import IllegalPlay, InvalidInput, Roll, Rules, Variant

FEVGA = Rules.preset(Variant.FEVGA)
SHUT_IN = "24:3,5:3,4:3,3:2,2:2,1:2/18:15"


def play(position, roll, text):
    return str(FEVGA.play(FEVGA.position(position), Roll.parse(roll), text))


def test_a_first_six_six_is_one_step():
    assert [str(each.position) for each in FEVGA.plays(FEVGA.start, Roll(6, 6))] == [
        "24:14,18:1/24:15"
    ]


def test_no_second_checker_leaves_before_the_first_has_passed_the_other_head():
    with pytest.raises(IllegalPlay, match="no second checker"):
        play("24:14,16:1/24:14,20:1", "2-1", "24/22 16/15")


def test_the_head_is_free_in_the_turn_in_which_the_first_passes():
    after = play("24:14,14:1/24:14,20:1", "3-3", "24/21(3) 14/11")
    assert after == "24:11,21:3,11:1/24:14,20:1"


def test_a_turn_may_not_end_with_the_whole_starting_quarter_held():
    position = "24:9,23:2,22:1,21:1,20:1,10:1/24:14,14:1"
    with pytest.raises(IllegalPlay, match="starting quarter"):
        play(position, "5-1", "24/19 10/9")
    assert play(position, "5-1", "24/19 20/19").startswith("24:8,23:2,22:1,21:1,19:2")


def test_a_fence_may_stand_before_all_fifteen_if_they_are_on_two_points():
    after = play("13:1,11:1,10:1,9:1,8:1,7:1,5:1,1:8/24:14,4:1", "4-3", "13/6")
    assert after.startswith("11:1,10:1,9:1,8:1,7:1,6:1")


def test_a_side_on_one_point_may_not_be_shut_in():
    with pytest.raises(IllegalPlay, match="leave one of the next six open"):
        play("13:1,11:1,10:1,9:1,8:1,7:1,1:9/24:15", "4-3", "13/6")


def test_a_side_on_one_point_stays_shut_in_if_every_play_leaves_it_so():
    # With 3-1, no play can empty one of the six points.
    left = [play.position.mine for play in FEVGA.plays(FEVGA.position(SHUT_IN), Roll(3, 1))]
    assert left
    assert all(mine[24] and all(mine[1:6]) for mine in left)
    assert FEVGA.with_options({"setup": SHUT_IN}).start == FEVGA.position(SHUT_IN)


def test_a_setup_that_holds_the_starting_quarter_is_refused():
    with pytest.raises(InvalidInput, match="starting quarter"):
        FEVGA.with_options({"setup": "24:9,23:1,22:1,21:1,20:1,19:1,5:1/24:15"})
