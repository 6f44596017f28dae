from collections import Counter

import pytest

from core import InvalidInput, Roll
from core.dice import throw


@pytest.mark.parametrize("text", ["6-2", "2-6", "62", " 6 : 2 ", "6 2", "6–2"])
def test_a_roll_is_read_as_people_type_it(text):
    assert Roll.parse(text) == Roll(6, 2)


@pytest.mark.parametrize("text", ["7-1", "0-3", "6", "6-2-1", ""])
def test_an_impossible_roll_is_refused(text):
    with pytest.raises(InvalidInput):
        Roll.parse(text)


def test_all_36_throws_are_equally_likely():
    counts = Counter(throw("seed", "salt", number) for number in range(36_000))
    assert len(counts) == 36
    # The 99.9th percentile of chi-squared with 35 degrees of freedom.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66.6


def test_the_seed_and_the_salt_both_decide_the_dice():
    def dice(seed, salt):
        return tuple(throw(seed, salt, number) for number in range(10))

    assert dice("a", "x") == dice("a", "x")
    assert len({dice("a", "x"), dice("b", "x"), dice("a", "y")}) == 3
