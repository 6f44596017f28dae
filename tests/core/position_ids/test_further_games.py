"""The ids of the further games, and above all of Gul bara's runs."""

import re

import pytest

from core import InvalidInput, Roll, Rules, Run, Variant
from core.position import OFF
from core.position_ids import fits_xgid, likelier_game, read_position, write_text
from tests.core.position_ids.snapshots import facts, snapshots

MIDDLE = "gulbara 24:10,20:5/24:10,18:5"
HYPER_START = "AACgAgAAKgAAAA:MAFmAAAAAAAE"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Variant.KHACHAPURI, {}),
        (Variant.FEVGA, {"cube": "on"}),
        (Variant.HYPER, {}),
        (Variant.GULBARA, {"cube": "on"}),
        (Variant.GULBARA, {"run": "first", "leftover": "lost", "dice": "named"}),
    ],
)
def test_our_text_carries_every_moment(game, options):
    for snapshot in snapshots(Rules.preset(game).with_options(options), 2, seed=1, every=1):
        read = read_position(write_text(snapshot))
        assert facts(read) == facts(snapshot)
        assert not fits_xgid(snapshot)


@pytest.mark.parametrize(
    ("text", "roll", "plain"),
    [
        (f"{MIDDLE} 5-5", Run.of(8), 0),
        (f"{MIDDLE} 5-5 plain=1", Roll(5, 5), 1),
        (f"{MIDDLE} steps=6", Run.of(6), 0),
        (f"{MIDDLE} 5-5 inherited", Run.of(8, inherited=True), 0),
        (f"{MIDDLE} 5-5 steps=5 inherited", Run.of(5, inherited=True), 0),
        ("Gul bara 24:15/24:15 5-5", Roll(5, 5), 6),
        ("gulbara 24:15/24:14,13:1 5-5", Roll(5, 5), 5),
        ("gulbara 24:15/24:9,6:6 5-5", Run.of(8), 0),
        ("gulbara 24:15/24:15 5-5 plain=0", Run.of(8), 0),
        ("gulbara 24:15/24:15 5-5 run=first", Run.of(8), 0),
    ],
)
def test_doubles_run_unless_the_game_has_just_begun_or_the_text_says_not(text, roll, plain):
    snapshot = read_position(text)
    assert (snapshot.game.roll, snapshot.game.plain_rolls) == (roll, plain)
    assert read_position(write_text(snapshot)) == snapshot
    match = snapshot.to_match()
    assert match.replay(match.opening(None)).game == snapshot.game


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (f"{MIDDLE} 4-4 steps=6", "steps=6 goes with 5-5, not 4-4"),
        (f"{MIDDLE} steps=25", "1 to 24 steps"),
        (f"{MIDDLE} steps=0", "1 to 24 steps"),
        (f"{MIDDLE} 6-5 inherited", "say what is inherited"),
        (f"{MIDDLE} steps=6 inherited leftover=lost", "no steps are inherited"),
        (f"{MIDDLE} steps=6 plain=2", "doubles already run"),
        (f"{MIDDLE} run=first plain=2", "doubles already run"),
        (f"{MIDDLE} plain=7", "at most 6"),
        (f"{MIDDLE} steps=6 money doubled", "a double comes before the roll"),
        ("gulbara 24:15/24:15 money doubled", "before the first play"),
        ("fevga 24:15/24:15 steps=6", "a game whose doubles run"),
        ("hyper 24:4/24:1", "a side has 3 checkers"),
        ("4HPwATDgc/ABMA hyper", "not one of the game hyper"),
        (f"{HYPER_START} fevga", "not one of the game fevga"),
    ],
)
def test_what_cannot_be_is_refused(text, told):
    with pytest.raises(InvalidInput, match=re.escape(told)):
        read_position(text)


def test_another_programs_id_is_of_hypergammon_only_when_that_is_said():
    bare = read_position(HYPER_START).game
    assert (bare.position.mine[OFF], likelier_game(bare)) == (12, Variant.HYPER)
    for told in read_position(f"{HYPER_START} hyper"), read_position(HYPER_START, Variant.HYPER):
        assert (told.game.position, likelier_game(told.game)) == (told.game.rules.start, None)
    assert read_position(f"{HYPER_START} short", Variant.HYPER).game == bare
    assert read_position("4HPwATDgc/ABMA", Variant.HYPER).game.rules.variant is Variant.SHORT
