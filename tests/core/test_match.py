import pytest

from core import LONG, SHORT, IllegalPlay, Roll, Seat
from core.actions import Forfeit, Resign, Start, Verdict
from core.match import Match
from core.scoring import Win

WHITE, BLACK = Seat


def won_by(match, winner):
    return match.replay([Start(WHITE), Resign(winner.other, Win.SINGLE), Verdict.ACCEPT])


def throws(*dice):
    return iter(dice).__next__


def test_a_tied_opening_throw_is_thrown_again():
    assert Match(LONG).opening(throws((3, 3), (2, 5))) == [Start(BLACK)]


def test_the_opening_dice_may_be_played():
    assert Match(SHORT).opening(throws((4, 4), (6, 1))) == [Start(WHITE), Roll(6, 1)]


def test_under_named_dice_the_opening_only_draws_the_starter():
    assert Match(SHORT.with_options({"dice": "named"})).opening(throws((6, 1))) == [Start(WHITE)]


def test_the_next_game_is_started_by_the_winner_or_by_a_throw():
    assert won_by(Match(LONG, 3), BLACK).opening(throws()) == [Start(BLACK)]
    assert won_by(Match(SHORT, 3), BLACK).opening(throws((6, 1)))[0] == Start(WHITE)


def test_only_the_game_after_first_reaching_match_point_has_no_cube():
    match, cubes = Match(SHORT, 3), []
    for winner in (WHITE, WHITE, BLACK, BLACK, BLACK):
        started = match.apply(Start(WHITE))
        cubes.append(started.game.cube is not None)
        assert started.crawford is not cubes[-1]
        match = won_by(match, winner)
    assert cubes == [True, True, False, True, True]
    assert (match.winner, match.score) == (BLACK, (2, 3))


def test_a_single_game_has_no_cube_and_scores_in_full():
    started = Match(SHORT).apply(Start(WHITE))
    assert started.game.cube is None
    assert started.apply(Resign(WHITE, Win.KOKS)).score == (0, 3)


def test_a_forfeit_loses_the_match_whatever_the_score():
    match = Match(SHORT, 25, score=(20, 0)).replay([Start(WHITE), Forfeit(WHITE)])
    assert match.winner is BLACK
    with pytest.raises(IllegalPlay, match="match is over"):
        match.apply(Start(WHITE))


def test_a_setup_of_ones_own_has_white_first_whoever_starts():
    match = Match(LONG.with_options({"setup": "6:1/5:2"})).apply(Start(BLACK))
    assert str(match.game.seen_by(WHITE)) == "6:1/5:2"
