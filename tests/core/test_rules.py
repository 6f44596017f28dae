import pytest

from core import LONG, SHORT, InvalidInput, Rules, Variant


def test_long_nardy_is_traditional_and_backgammon_is_tournament():
    assert LONG.options == {
        "opening": "reroll",
        "next-game": "winner",
        "fence": "ahead",
        "fence-in-passing": "yes",
        "scoring": "traditional",
        "cube": "off",
        "dice": "rolled",
        "setup": "standard",
    }
    assert SHORT.options == {
        "opening": "play",
        "next-game": "throw",
        "scoring": "tournament",
        "cube": "on",
        "dice": "rolled",
        "setup": "standard",
    }


def test_the_other_presets():
    tournament = Rules.preset(Variant.LONG, "tournament").options
    assert (tournament["cube"], tournament["fence-in-passing"]) == ("on", "no")
    traditional = Rules.preset(Variant.SHORT, "traditional").options
    assert (traditional["cube"], traditional["scoring"]) == ("on", "traditional")


@pytest.mark.parametrize(
    ("rules", "options", "reason"),
    [
        (LONG, {"jacoby": "on"}, "not a house rule.*opening"),
        (LONG, {"fence": "never"}, "ahead or home"),
        (LONG, {"setup": "nack"}, "standard or a position"),
        (LONG, {"setup": "24:10,23:1,22:1,21:1,20:1,19:1/24:15"}, "six points in a row"),
        (LONG, {"setup": "24:15/24:10,23:1,22:1,21:1,20:1,19:1"}, "six points in a row"),
        (SHORT, {"setup": "/".join(["bar:1,6:2,5:2,4:2,3:2,2:2,1:2"] * 2)}, "cannot end"),
    ],
)
def test_a_bad_house_rule_says_why(rules, options, reason):
    with pytest.raises(InvalidInput, match=reason):
        rules.with_options(options)
