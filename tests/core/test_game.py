from dataclasses import replace

import pytest

from core import LONG, SHORT, IllegalPlay, Position, Roll, Rules, Seat, Variant
from core.actions import CubeAction, Move, Resign, Verdict
from core.dice import ROLLS
from core.game import Cube, Ending, Game, Result
from core.scoring import Win

WHITE, BLACK = Seat
LONG_TOURNAMENT = Rules.preset(Variant.LONG, "tournament")


def game(position, rules=LONG, **state):
    return Game(rules, Position.parse(position), WHITE, **{"turns_played": 2, **state})


def after(game, *actions):
    for action in actions:
        game = game.apply(action)
    return game


@pytest.mark.parametrize(
    ("loser", "win", "points"),
    [
        ("20:1,6:13", Win.SINGLE, (1, 1, 1)),
        ("19:1,6:14", Win.KOKS, (4, 2, 3)),
        ("18:1,6:14", Win.MARS, (2, 2, 2)),
        ("7:1,6:14", Win.MARS, (2, 2, 2)),
        ("6:15", Win.HOME_MARS, (3, 2, 2)),
    ],
)
def test_the_four_results(loser, win, points):
    for rules, worth in zip((LONG, LONG_TOURNAMENT, SHORT), points, strict=True):
        over = after(game(f"1:1/{loser}", rules), Roll(6, 5), Move(((1, 0),)))
        assert over.result == Result(WHITE, win, worth, Ending.BORNE_OFF)


def test_a_checker_on_the_bar_is_a_backgammon_and_the_cube_multiplies_it():
    over = after(game("1:1/bar:1,6:14", SHORT, cube=Cube(4, BLACK)), Roll(2, 1), Move(((1, 0),)))
    assert over.result.points == 12


def test_a_move_is_checked_like_any_other_play():
    rolled = after(game("24:15/24:15"), Roll(6, 2))
    for steps in [(), ((24, 18),), ((24, 18), (24, 22)), ((24, 19), (19, 16)), ((0, 0),)]:
        with pytest.raises(IllegalPlay):
            rolled.apply(Move(steps))


def test_the_taker_owns_the_cube_and_only_the_owner_may_redouble():
    taken = after(game("24:15/24:15", cube=Cube()), CubeAction.DOUBLE, CubeAction.TAKE)
    assert taken.cube == Cube(2, BLACK)
    with pytest.raises(IllegalPlay, match="only the owner"):
        taken.apply(CubeAction.DOUBLE)
    assert after(taken, Roll(2, 1), Move(((24, 22), (22, 21)))).may_double


def test_a_pass_loses_the_stake_as_it_stood():
    over = after(game("24:15/24:15", cube=Cube(2, WHITE)), CubeAction.DOUBLE, CubeAction.PASS)
    assert over.result == Result(WHITE, Win.SINGLE, 2, Ending.PASSED)


@pytest.mark.parametrize(
    ("state", "action", "reason"),
    [
        ({}, CubeAction.DOUBLE, "no cube"),
        ({"cube": Cube(), "roll": Roll(2, 1)}, CubeAction.DOUBLE, "before the roll"),
        ({"cube": Cube(), "turns_played": 0}, CubeAction.DOUBLE, "first play"),
        ({"cube": Cube()}, CubeAction.TAKE, "no double"),
        ({"cube": Cube(), "doubled": True}, Roll(2, 1), "taken or passed"),
        ({"roll": Roll(2, 1)}, Roll(6, 6), "still to be played"),
        ({}, Move(), "not been rolled"),
        ({}, Verdict.ACCEPT, "nobody has offered"),
    ],
)
def test_an_action_out_of_its_place_is_refused(state, action, reason):
    with pytest.raises(IllegalPlay, match=reason):
        game("24:15/24:15", **state).apply(action)


@pytest.mark.parametrize(
    ("rules", "position", "worst"),
    [
        (LONG, "24:15/24:15", Win.KOKS),
        (LONG, "10:15/24:15", Win.HOME_MARS),
        (LONG, "6:14/24:15", Win.SINGLE),
        (LONG_TOURNAMENT, "24:15/24:15", Win.MARS),
        (SHORT, "6:15/24:2", Win.KOKS),
        (SHORT, "8:15/6:2", Win.MARS),
    ],
)
def test_giving_up_the_worst_possible_result_needs_no_answer(rules, position, worst):
    playing = game(position, rules)
    assert playing.resignations(WHITE)[-1] is worst
    assert playing.apply(Resign(WHITE, worst)).result.points == rules.points(worst)


def test_nobody_escapes_a_mars_by_resigning():
    playing = game("10:15/1:2")
    offered = playing.apply(Resign(WHITE, Win.SINGLE))
    assert offered.result is None
    assert offered.apply(Verdict.REFUSE) == playing
    assert offered.apply(Roll(2, 1)).resignation is None
    assert offered.apply(Verdict.ACCEPT).result == Result(BLACK, Win.SINGLE, 1, Ending.RESIGNED)


def test_nobody_gives_up_more_than_can_be_lost():
    with pytest.raises(IllegalPlay, match="no longer"):
        game("6:14/1:2").apply(Resign(WHITE, Win.MARS))


def test_a_named_roll_comes_back_only_when_the_stock_is_used_up():
    playing = game("24:15/24:15", LONG.with_options({"dice": "named"}))
    for roll in ROLLS[:-1]:
        playing = replace(playing.apply(roll), roll=None)
    with pytest.raises(IllegalPlay, match="all 21"):
        playing.apply(ROLLS[0])
    assert replace(playing, turn=BLACK).stock == ROLLS
    assert playing.apply(ROLLS[-1]).stock == ROLLS


@pytest.mark.parametrize("variant", [Variant.KHACHAPURI, Variant.GULBARA, Variant.FEVGA])
def test_a_game_with_no_choice_of_scoring_has_only_a_single_and_a_mars(variant):
    for rules in Rules(variant), Rules.preset(variant).with_options({"scoring": "traditional"}):
        assert [rules.points(win) for win in Win] == [1, 2, 2, 2]


@pytest.mark.parametrize(
    ("loser", "points"), [("24:1,23:1,22:1", 3), ("13:3", 2), ("5:3", 2), ("5:2", 1)]
)
def test_the_twelve_absent_from_hypergammon_are_not_borne_off(loser, points):
    rules = Rules.preset(Variant.HYPER)
    game = Game(rules, rules.position(f"4:1/{loser}"), Seat.WHITE, roll=Roll(6, 5))
    assert game.apply(Move(((4, 0),))).result.points == points
