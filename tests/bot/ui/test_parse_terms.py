import pytest

from bot.app.features import MENU
from bot.base.time import DAY
from bot.chat.screen import Refusal
from bot.rooms.profiles import Profile
from bot.rooms.terms import MatchClock, Terms
from bot.ui.parse_terms import UnknownWord, amended, bot_words, without_effect
from core import LONG, SHORT, NardyError, Rules, Variant


@pytest.mark.parametrize(
    "words",
    [
        "short 5",
        "5 SHORT",
        "Backgammon, to 5 points",
        " short\n5pt",
        "5-point match short",
        "５ short",
    ],
)
def test_words_come_in_any_order_and_case(words):
    assert amended(Terms(), words) == Terms(SHORT, 5)


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("live", 180),
        ("live 5 min", 300),
        ("10m", 600),
        ("slow", DAY),
        ("1 day", DAY),
        ("slow 3 days", 3 * DAY),
        ("no clock", 0),
        ("clock=none", 0),
    ],
)
def test_clocks(words, seconds):
    assert amended(Terms(clock=60), words) == Terms(clock=seconds)


BLITZ, STANDARD = (Terms(match_clock=clock) for clock in MatchClock)
NACK = SHORT.with_options({"setup": "nack"})


@pytest.mark.parametrize(
    ("before", "words", "after"),
    [
        (Terms(clock=0), "Blitz", BLITZ),
        (Terms(clock=60), "clock = blitz", BLITZ),
        (STANDARD, "live blitz clock", BLITZ),
        (Terms(), "блиц-часы", BLITZ),
        (BLITZ, "standard", STANDARD),
        (Terms(), "Стандартные часы", STANDARD),
        (Terms(), "стандарт", STANDARD),
        (BLITZ, "slow", Terms()),
        (BLITZ, "noclock", Terms(clock=0)),
        (BLITZ, "short 5", Terms(SHORT, 5, match_clock=MatchClock.BLITZ)),
        (Terms(), "nack standard", Terms(NACK, match_clock=MatchClock.STANDARD)),
        (Terms(NACK), "standard clock", Terms(NACK, match_clock=MatchClock.STANDARD)),
        (Terms(NACK), "long standard", STANDARD),
    ],
)
def test_a_match_clock_and_a_turns_clock_replace_each_other(before, words, after):
    assert amended(before, words) == after
    assert without_effect(after, words) == ""


@pytest.mark.parametrize(
    ("before", "words", "after"),
    [
        (Terms(NACK), "standard", Terms(SHORT)),
        (Terms(NACK), "standard live", Terms(SHORT, clock=180)),
        (Terms(SHORT), "standard clock=5min", Terms(SHORT, clock=300)),
        (Terms(SHORT), "setup=standard", Terms(SHORT)),
        (Terms(SHORT), "обычная", Terms(SHORT)),
        (Terms(NACK), "setup=обычная", Terms(SHORT)),
        (Terms(), "блиц", Terms(clock=180)),
    ],
)
def test_words_that_are_older_than_the_match_clock_keep_their_meaning(before, words, after):
    assert amended(before, words) == after


def test_a_named_rule_overrides_its_preset_in_either_order():
    rules = Rules.preset(Variant.LONG, "tournament").with_options({"fence": "home", "cube": "off"})
    assert amended(Terms(), "fence = home no cube tournament").rules == rules


def test_another_game_brings_its_own_rules_and_keeps_the_rest():
    usual = Terms(LONG.with_options({"setup": "6:1/6:1"}), 7, 60)
    assert amended(usual, "short") == Terms(SHORT, 7, 60)
    assert amended(usual, "long") == usual
    assert amended(amended(usual, "named"), "short").rules.dice == "named"
    assert amended(Terms(), "nack").rules == SHORT.with_options({"setup": "nack"})


@pytest.mark.parametrize("words", ["6:5,5:5/6:5 3", "3 setup=6:5, 5:5 / 6:5"])
def test_a_position_of_ones_own(words):
    assert amended(Terms(), words) == Terms(LONG.with_options({"setup": "6:5,5:5/6:5"}), 3)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("26", "between 1 and 25"),
        ("0", "between 1 and 25"),
        ("-3", "between 1 and 25"),
        ("long short", "Choose one: long or short"),
        ("3 5", "Choose one: 3 or 5"),
        ("blitz 5min", "Choose one: blitz or 5min"),
        ("nack standard live", "Choose one: nack or standard"),
        ("clock=rapid", "blitz, standard or noclock"),
        ("2 days", "1day or 3days"),
        ("fence=never", "ahead or home"),
        ("long nack", "standard or a position"),
        ("numbers=roman", "fixed"),
        ("preset=mine", "traditional and tournament"),
        ("long " * 100, "at most 400"),
    ],
)
def test_bad_terms_say_why(words, reason):
    with pytest.raises((Refusal, NardyError), match=reason):
        amended(Terms(), words)


def test_an_unknown_word_is_named():
    with pytest.raises(UnknownWord, match="jacoby"):
        amended(Terms(), "short Jacoby")


def test_each_choice_of_a_menu_option_means_something_else():
    def meaning(word):
        profile, rest = bot_words(Profile(), word)
        return profile, amended(Terms(SHORT), rest)

    games = [entry for entry in MENU if entry.name in ("play", "bot", "settings", "level")]
    for option in (option for entry in games for option in entry.options if option.choices):
        meanings = {meaning(choice.word) for choice in option.choices}
        assert len(meanings) == len(option.choices), option.name
