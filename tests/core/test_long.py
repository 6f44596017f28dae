import pytest

from core import LONG, IllegalPlay, Position, Roll

STRICT = LONG.with_options({"fence-in-passing": "no"})
AT_HOME = LONG.with_options({"fence": "home"})


def play(position, roll, text, rules=LONG):
    return str(rules.play(Position.parse(position), Roll.parse(roll), text))


def results(position, roll, rules=LONG):
    return {str(play.position) for play in rules.plays(Position.parse(position), Roll.parse(roll))}


def test_only_one_checker_leaves_the_head():
    position = Position.parse("24:14,20:1/24:14,13:1")
    with pytest.raises(IllegalPlay, match=r"one checker .* head"):
        LONG.play(position, Roll(2, 1), "24/22 24/23")


@pytest.mark.parametrize(
    ("roll", "left"), [("6-6", "24:13,18:2"), ("4-4", "24:13,16:2"), ("5-5", "24:14,4:1")]
)
def test_two_leave_the_head_on_a_first_throw_that_the_other_head_stops(roll, left):
    assert results("24:15/24:15", roll) == {f"{left}/24:15"}


def test_the_second_player_may_also_take_two_from_the_head():
    assert results("24:15/24:14,13:1", "3-3") == {
        "24:13,18:2/24:14,13:1",
        "24:13,21:1,15:1/24:14,13:1",
    }


def test_a_third_checker_never_leaves_the_head():
    with pytest.raises(IllegalPlay, match=r"only two checkers .* head"):
        play("24:15/24:15", "3-3", "24/21(3) 21/18")


def test_a_later_double_takes_only_one_from_the_head():
    with pytest.raises(IllegalPlay, match=r"one checker .* head"):
        play("24:14,20:1/24:15", "6-6", "24/18(2) 20/8")


def test_one_opposing_checker_closes_a_point():
    with pytest.raises(IllegalPlay, match="point 18 is closed"):
        play("24:14,20:1/24:14,6:1", "6-1", "24/18 20/19")


def test_a_fence_across_the_end_of_my_own_route_is_a_fence():
    with pytest.raises(IllegalPlay, match=r"six points in a row .* ahead"):
        play("24:10,23:1,9:1,3:1,2:1,1:1/24:15", "2-1", "24/22 9/8")


def test_six_in_a_row_across_the_end_of_their_route_is_no_fence():
    after = play("24:9,16:1,15:1,14:1,13:1,11:1,10:1/22:15", "4-1", "16/12 24/23")
    assert after == "24:8,23:1,15:1,14:1,13:1,12:1,11:1,10:1/22:15"


def test_a_fence_in_passing_depends_on_the_house_rule():
    position = "24:11,23:1,22:1,21:1,20:1/24:15"
    assert play(position, "5-5", "24/4") == "24:10,23:1,22:1,21:1,20:1,4:1/24:15"
    with pytest.raises(IllegalPlay, match="six points in a row"):
        play(position, "5-5", "24/4", STRICT)


def test_a_checker_ahead_allows_a_fence_unless_it_must_be_home():
    position = "24:8,14:1,9:2,8:1,7:1,6:1,5:1/24:14,10:1"
    assert play(position, "5-1", "9/4 14/13")
    with pytest.raises(IllegalPlay, match="opposing checker is home"):
        play(position, "5-1", "9/4 14/13", AT_HOME)


def test_both_dice_must_be_played():
    with pytest.raises(IllegalPlay, match="both dice"):
        play("24:15/24:15", "6-2", "24/18")


def test_the_larger_die_is_played_when_only_one_can_be():
    position = "24:15/24:14,4:1"
    assert results(position, "6-2") == {"24:14,18:1/24:14,4:1"}
    with pytest.raises(IllegalPlay, match="larger"):
        play(position, "6-2", "24/22")


def test_a_turn_is_lost_when_nothing_can_move():
    assert results("24:15/24:13,10:1,6:1", "6-2") == set()
    assert play("24:15/24:13,10:1,6:1", "6-2", "") == "24:15/24:13,10:1,6:1"


def test_bearing_off_waits_for_the_last_checker():
    with pytest.raises(IllegalPlay, match="all your checkers are home"):
        play("9:1,2:3/6:5", "2-1", "2/off 9/8")


def test_bearing_off_may_begin_in_the_middle_of_a_turn():
    assert play("9:1,2:3/6:5", "3-2", "2/off 9/6") == "6:1,2:2/6:5"


def test_a_high_die_bears_off_only_from_the_highest_point():
    with pytest.raises(IllegalPlay, match=r"a 4 cannot bear off from 2 .* farther back"):
        play("5:2,2:1/6:5", "4-2", "2/off 5/3")


def test_the_small_die_may_be_played_first_when_bearing_off():
    assert results("5:1,4:1,1:3/6:5", "6-1") == {"4:1,1:3/6:5", "4:1,1:2/6:5", "3:1,1:3/6:5"}


def test_the_last_checker_needs_only_one_die():
    assert play("3:1/6:5", "6-1", "3/off") == "-/6:5"


@pytest.mark.parametrize(
    ("position", "contact"),
    [("13:1/1:1", True), ("1:1/13:1", True), ("12:15/12:15", False)],
)
def test_the_sides_can_meet_until_both_are_in_their_second_half(position, contact):
    assert LONG.in_contact(Position.parse(position)) is contact
