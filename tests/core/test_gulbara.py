import pytest

from core import (
    Cube,
    CubeAction,
    Game,
    IllegalPlay,
    InvalidInput,
    Match,
    Move,
    Roll,
    Rules,
    Run,
    Seat,
    Variant,
)

GULBARA = Rules.preset(Variant.GULBARA)
OPEN = "24:15/6:15"
# The checker on 20 has three fours, and then 4 is closed. No other checker has one.
THREE_FOURS = "20:1,1:14/16:1,7:14"


def game(position, turns=6, **options):
    rules = GULBARA.with_options(options)
    return Game(rules, rules.position(position), Seat.WHITE, Cube(), turns_played=turns)


def played(game):
    plays = game.rules.plays(game.position, game.roll)
    return game.apply(Move.of(plays[0]) if plays else Move())


@pytest.mark.parametrize("turns", [4, 5])
def test_a_double_as_a_third_roll_is_four_steps(turns):
    after = played(game(OPEN, turns).apply(Roll(5, 5)))
    assert (after.turn, after.roll) == (Seat.BLACK, None)


@pytest.mark.parametrize(("turns", "run"), [(6, "fourth"), (7, "fourth"), (0, "first")])
def test_a_running_double_goes_on_through_the_sixes(turns, run):
    sixes = played(game("23:15/3:15", turns, run=run).apply(Roll(5, 5)))
    assert (sixes.turn, sixes.roll.dice) == (Seat.WHITE, (6, 6, 6, 6))
    after = played(sixes)
    assert (after.turn, after.roll, after.turns_played) == (Seat.BLACK, None, turns + 1)


def test_one_one_is_24_steps():
    assert game(OPEN).apply(Roll(1, 1)).roll.groups == tuple((die, 4) for die in range(1, 7))


def test_the_opponent_plays_what_is_left_and_then_rolls():
    state = played(game(THREE_FOURS).apply(Roll(4, 4)))
    assert state.roll.groups == ((4, 1), (5, 4), (6, 4))
    for _ in range(3):
        assert state.turn is Seat.BLACK
        assert not state.may_double
        state = played(state)
    assert (state.turn, state.roll, state.turns_played) == (Seat.BLACK, None, 7)
    assert state.may_double


def test_a_run_that_cannot_begin_passes_whole():
    state = game("24:15/6:15").apply(Roll(6, 6)).apply(Move())
    assert (state.turn, state.roll) == (Seat.BLACK, Run.of(4, inherited=True))


def test_steps_are_never_handed_back():
    start = game(THREE_FOURS)
    inherited = Game(GULBARA, start.position, Seat.WHITE, roll=Run.of(12, inherited=True))
    after = played(inherited)
    assert (after.turn, after.roll) == (Seat.WHITE, None)


@pytest.mark.parametrize(("turns", "leftover"), [(6, "lost"), (4, "passed")])
def test_only_the_steps_of_a_run_are_passed_and_only_by_that_rule(turns, leftover):
    after = played(game(THREE_FOURS, turns, leftover=leftover).apply(Roll(4, 4)))
    assert (after.turn, after.roll) == (Seat.BLACK, None)


@pytest.mark.parametrize("inherited", [False, True])
def test_the_last_checker_ends_the_game_in_the_middle_of_a_run(inherited):
    position = GULBARA.position("2:2/6:15")
    after = played(Game(GULBARA, position, Seat.WHITE, roll=Run.of(20, inherited=inherited)))
    assert (after.result.winner, after.result.points, after.roll) == (Seat.WHITE, 2, None)


@pytest.mark.parametrize("action", [CubeAction.DOUBLE, Roll(2, 1), Move()])
def test_nothing_but_the_next_group_comes_between_groups(action):
    with pytest.raises(IllegalPlay):
        played(game("23:15/3:15").apply(Roll(5, 5))).apply(action)


def test_a_match_may_begin_in_the_middle_of_a_run():
    first = played(game(THREE_FOURS).apply(Roll(4, 4)))
    match = Match(GULBARA, first=first)
    assert match.replay(match.opening(throw=None)).game == first


@pytest.mark.parametrize("fields", [(6, 6, 0), (1, 1, 25), (3, 3, 4), (6, 5, 4)])
def test_a_run_whose_dice_and_steps_disagree_is_refused(fields):
    with pytest.raises(InvalidInput, match="1 to 24 steps"):
        Run(*fields)
