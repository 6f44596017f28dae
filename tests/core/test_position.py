import pytest

from core import LONG, SHORT, InvalidInput, Position
from core.position import pips


@pytest.mark.parametrize("text", ["24:15/24:15", "bar:1,6:2/-", "3:1/24:2,13:5"])
def test_a_position_is_written_as_it_was_read(text):
    assert str(Position.parse(text)) == text


def test_spaces_case_and_order_do_not_matter():
    assert str(Position.parse("\ufeff 6 : 2, BAR:1 / 5:1; 24:2\r\n")) == "bar:1,6:2/24:2,5:1"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("24:15", "two sides"),
        ("24:16/24:15", "15 checkers, not 16"),
        ("25:1/24:15", "no point 25"),
        ("6:1,6:2/24:15", "listed twice"),
        ("/24:15", "written as -"),
        ("-/-", "both sides"),
        ("six:1/24:15", "not point:count"),
        ("1:1," * 200, "at most 500"),
    ],
)
def test_a_bad_position_says_why(text, reason):
    with pytest.raises(InvalidInput, match=reason):
        Position.parse(text)


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        (LONG, "bar:1/24:15", "no bar"),
        (LONG, "12:1/24:15", "one point"),
        (SHORT, "1:1/24:15", "one point"),
        (SHORT, "-/24:15", "game is over"),
    ],
)
def test_a_position_must_fit_its_game(rules, text, reason):
    with pytest.raises(InvalidInput, match=reason):
        rules.check(Position.parse(text))


@pytest.mark.parametrize(("setup", "count"), [("standard", 167), ("nack", 194), ("stack", 360)])
def test_the_setups_have_their_pip_counts(setup, count):
    assert [pips(side) for side in SHORT.with_options({"setup": setup}).start] == [count, count]
