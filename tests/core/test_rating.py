import pytest

from core.rating import Rating, rate


def test_equal_veterans_trade_two_points():
    assert rate(Rating(1500, 400), Rating(1500, 900), 1) == (Rating(1502, 401), Rating(1498, 901))


def test_a_newcomer_moves_almost_five_times_as_fast():
    winner, _ = rate(Rating(), Rating(1500, 900), 1)
    assert winner.value == pytest.approx(1500 + 2 * 4.99)


def test_an_upset_in_a_long_match_counts_most():
    # 200 points apart over 9: the favourite wins 1 / (1 + 10^-0.3) = 66.6% of matches.
    weak, strong = Rating(1500, 500), Rating(1700, 500)
    assert rate(weak, strong, 9)[0].value == pytest.approx(1500 + 12 * 0.666, abs=0.01)
    assert rate(strong, weak, 9)[0].value == pytest.approx(1700 + 12 * 0.334, abs=0.01)


def test_a_day_of_wins_over_one_opponent_is_worth_at_most_four():
    even = Rating(1500, 400)
    gains = [rate(even, even, 1, repeats)[0].value - 1500 for repeats in range(100)]
    assert gains[:3] == [2, 1.5, 1.125]
    assert sum(gains) == pytest.approx(4 * gains[0])
