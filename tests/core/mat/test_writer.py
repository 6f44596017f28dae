"""What we write reads back whole."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import LONG, SHORT, Roll, Rules, Seat, Variant
from core.actions import Forfeit, Move, Resign, Start, Verdict
from core.games import GAME_SPECS
from core.mat import BadMatchFile, read_match
from core.match import Match
from core.position import CHECKERS
from core.rules import OPTIONS
from core.scoring import Win
from tests.core.mat.matches import RACE, export, random_match

QUICK = SHORT.with_options({"setup": RACE})


def assert_reads_back(rules, length, actions):
    record = read_match(export(rules, length, actions).encode())
    match = Match(rules, length).replay(actions)
    assert (record.rules, record.length, record.actions) == (rules, length, actions)
    assert (record.score, record.winner) == (match.score, match.winner)
    assert (record.running, record.forfeited) == (match.winner is None, match.forfeited)
    if record.games:
        game = record.games[-1].start
        for action in record.games[-1].actions[1:]:
            game = game.apply(action)
        assert (game, record.games[-1].crawford) == (match.game, match.crawford)
    return record


def stops(actions):
    """Every beginning of a match, but for those with an offer to resign still open."""
    return [
        actions[:stop] for stop in range(len(actions)) if not isinstance(actions[stop], Verdict)
    ]


@pytest.mark.parametrize("variant", Variant)
def test_every_combination_of_house_rules_reads_back(variant):
    """The rules that a game does not have change nothing in it, so they only take turns."""
    own = [name for name in OPTIONS if name in Rules.preset(variant).options]
    setup = "9:2,5:1/8:1,6:2" + ",1:12" * (GAME_SPECS[variant].checkers == CHECKERS)
    for seed, values in enumerate(product(*(OPTIONS[name] for name in own))):
        options = {name: list(known)[seed % len(known)] for name, known in OPTIONS.items()}
        options |= dict(zip(own, values, strict=True)) | {"setup": setup}
        rules = Rules.preset(variant).with_options(options)
        assert_reads_back(rules, 3, random_match(rules, 3, seed, doubles=0.2, resigns=0.05))


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (LONG, {}),
        (LONG, {"dice": "named", "fence": "home"}),
        (Rules.preset(Variant.LONG, "tournament"), {}),
        (SHORT, {}),
        *((Rules.preset(game), {}) for game in (Variant.KHACHAPURI, Variant.FEVGA, Variant.HYPER)),
        (Rules.preset(Variant.GULBARA, "tournament"), {}),
        (Rules.preset(Variant.GULBARA), {"dice": "named", "run": "first", "leftover": "lost"}),
        (SHORT, {"setup": "nack", "cube": "off"}),
        (Rules.preset(Variant.SHORT, "traditional"), {"setup": "stack"}),
        (SHORT, {"setup": "bar:2,13:5,6:8/24:2,6:5,5:2,4:2"}),
    ],
)
def test_whole_matches_read_back(rules, options):
    rules = rules.with_options(options)
    for seed in range(2):
        assert_reads_back(rules, 3, random_match(rules, 3, seed, resigns=0.002))


@pytest.mark.parametrize("dice", ["rolled", "named"])
def test_a_match_reads_back_wherever_it_stands_or_is_forfeited(dice):
    rules = QUICK.with_options({"dice": dice})
    for actions in stops(random_match(rules, 7, seed=5, doubles=0.2, resigns=0.08)):
        assert_reads_back(rules, 7, actions)
        for seat in Seat:
            assert_reads_back(rules, 7, [*actions, Forfeit(seat)])


def test_a_single_game_scores_its_mars():
    rules = LONG.with_options({"setup": "1:1/9:15"})
    actions = [Start(Seat.WHITE), Roll(2, 1), Move(((1, 0),))]
    assert assert_reads_back(rules, 1, actions).games[0].points == 2


def test_a_refused_resignation_leaves_no_trace():
    opening = [Start(Seat.WHITE), Roll(2, 1)]
    refused = [*opening, Resign(Seat.BLACK, Win.SINGLE), Verdict.REFUSE]
    assert export(LONG, 1, refused) == export(LONG, 1, opening)


def test_the_layout_is_that_of_other_programs():
    actions = [
        Start(Seat.BLACK),
        *(Roll(2, 1), Move(((13, 11), (6, 5)))),
        *(Roll(3, 1), Move(((24, 21), (21, 20)))),
        *(Roll(6, 4), Resign(Seat.BLACK, Win.KOKS)),
    ]
    assert export(SHORT, 3, actions).splitlines() == [
        '; [Site "Nardy"]',
        '; [Player 1 "Ann"]',
        '; [Player 2 "Bob"]',
        '; [EventDate "2026.03.14"]',
        '; [Variation "Backgammon"]',
        '; [Crawford "On"]',
        '; [Rules "opening=play next-game=throw scoring=tournament cube=on dice=rolled'
        ' setup=standard"]',
        "",
        "3 point match",
        "",
        " Game 1",
        " Ann : 0                         Bob : 0",
        "  1)                             21: 13/11 6/5",
        "  2) 31: 24/21 21/20*            64: ????",
        "      Wins 3 points and the match",
    ]


@pytest.mark.parametrize("ending", ["decided", "running", "unplayed roll", "forfeit", "between"])
def test_a_file_cut_at_any_byte_is_refused_or_has_lost_nothing(ending):
    actions = random_match(QUICK, 5, seed=8, doubles=0.2, resigns=0.05)
    last_start = max(i for i, action in enumerate(actions) if isinstance(action, Start))
    actions = {
        "decided": actions,
        "running": actions[:last_start],
        "unplayed roll": actions[: last_start + 2],
        "forfeit": [*actions[: last_start + 3], Forfeit(Seat.WHITE)],
        "between": [*actions[:last_start], Forfeit(Seat.BLACK)],
    }[ending]
    data = export(QUICK, 5, actions, ("Анна", "Bob")).encode()
    whole = read_match(data)
    assert len(whole.games) > 1
    for size in range(1, len(data)):
        if data[size:].strip(b"s?\n ") in (b"", b"and the match"):
            continue
        with pytest.raises(BadMatchFile) as refusal:
            read_match(data[:size])
        assert refusal.value.line == len(data[:size].rstrip().splitlines())


@pytest.mark.parametrize(
    "name",
    [
        "Анна Ли",
        "a: 7",
        "Game 2",
        "12",
        "O'Neil, Jr.",
        "; x",
        "علی\u200cرضا",
        "👩\u200d🚀",
        "Я" * 128,
    ],
)
def test_a_name_is_kept_whole(name):
    actions = random_match(QUICK, 3, seed=1)
    assert read_match(export(QUICK, 3, actions, (name, name)).encode()).names == (name, name)


def test_a_name_loses_only_what_is_unsafe():
    names = ('"]\n; [Rules "cube=off', "\u202eBob\x1b\ud800")
    record = read_match(export(QUICK, 1, [], names).encode())
    assert record.names == ("'] ; [Rules 'cube=off", "Bob")


_PIECES = ["Game 2", " : 1", '"]', "\n", "\r", "\u2028", "3 point match", " 1) 31:", "Wins 1 point"]
_NAMES = st.lists(st.text(max_size=9) | st.sampled_from(_PIECES), max_size=6).map("".join)


@pytest.fixture(scope="module")
def plainly_named():
    actions = random_match(QUICK, 3, seed=1)
    plain = export(QUICK, 3, actions)
    return actions, plain, read_match(plain.encode()).games


@given(_NAMES, _NAMES)
def test_no_name_changes_the_structure(plainly_named, white, black):
    actions, plain, games = plainly_named
    text = export(QUICK, 3, actions, (white, black))
    assert len(text.splitlines()) == len(plain.splitlines())
    assert read_match(text.encode()).games == games
