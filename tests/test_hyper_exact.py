"""The solver that the Hypergammon benchmark trusts, on the games small enough for a test."""

import pytest

from core.position import parse_position

pytest.importorskip("numba")
from benchmarks.hyper_exact import (
    AGREEMENT,
    MAKEHYPER,
    after_play,
    gap_to_makehyper,
    residual,
    solve,
)


@pytest.mark.skipif(not MAKEHYPER, reason="gnubg is not installed")
def test_one_checker_a_side_has_the_equities_of_makehyper(tmp_path):
    assert gap_to_makehyper(1, tmp_path) < AGREEMENT


def test_two_checkers_a_side_have_the_equities_of_their_best_plays_by_the_rules():
    assert residual(solve(2), 2, samples=500, seed=1) < AGREEMENT


def test_the_residual_shows_equities_that_are_slightly_wrong():
    assert residual(solve(1) + 0.001, 1, samples=20, seed=1) > AGREEMENT


@pytest.mark.parametrize(
    ("text", "points"), [("-/24:1", 1), ("-/18:2", 2), ("-/19:1,1:1", 3), ("-/bar:1,1:1", 3)]
)
def test_the_last_play_is_worth_the_result(text, points):
    assert after_play(solve(2), parse_position(text, 2)) == points
