import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Rules, Run, Variant
from core.actions import Move
from core.games import GAME_SPECS, long
from core.match import Match
from core.position import BAR, CHECKERS, HEAD, OFF, pips
from core.rules import OPTIONS
from tests.core.random_play import random_match


def locked_in(mine, theirs):
    """Six of my points in a row on their route, with none of theirs past it."""
    held = "".join("x" if mine[long.across(point)] else "." for point in range(HEAD, OFF, -1))
    front = min(point for point, count in enumerate(theirs) if count)
    return "x" * 6 in held[HEAD - front :] and front > OFF


@pytest.mark.parametrize("variant", Variant)
@settings(max_examples=15)
@given(st.sampled_from(["traditional", "tournament"]), st.integers(0))
def test_what_holds_after_every_play(variant, preset, seed):
    rules = Rules.preset(variant, preset)
    before, checkers = None, GAME_SPECS[variant].checkers
    for action, match in random_match(Match(rules), random.Random(seed)):
        game = match.game
        assert [sum(side) for side in game.position] == [checkers, checkers]
        assert min(game.position.mine + game.position.theirs) >= 0
        if not game.result:
            rules.check(game.position)
        if isinstance(action, Move):
            was, now = before.position, game.seen_by(before.turn)
            assert game.turn is before.turn.other or isinstance(before.roll, Run)
            assert len(action.steps) <= pips(was.mine) - pips(now.mine) <= sum(before.roll.dice)
            assert pips(now.theirs) >= pips(was.theirs)
            assert now.theirs == was.theirs or GAME_SPECS[variant].hits
            if variant is Variant.FEVGA:
                assert not all(now.mine[19 : HEAD + 1])
                assert now.mine[HEAD] >= CHECKERS - 1 or any(now.mine[:12])
            elif variant is Variant.LONG:
                assert was.mine[HEAD] - now.mine[HEAD] <= 1 + (was.mine[HEAD] == CHECKERS)
                assert not locked_in(*now)
            elif now.mine[BAR]:
                assert all(start == BAR for start, _ in action.steps)
        before = game
    assert game.seen_by(game.result.winner).mine[OFF] == checkers


SETUPS = [
    (Variant.LONG, "standard"),
    (Variant.LONG, "24:3,9:2/24:2,14:1,5:2"),
    (Variant.SHORT, "standard"),
    (Variant.SHORT, "nack"),
    (Variant.SHORT, "stack"),
    (Variant.SHORT, "bar:1,13:2/24:1,6:3"),
    (Variant.KHACHAPURI, "standard"),
    (Variant.GULBARA, "standard"),
    (Variant.FEVGA, "standard"),
    (Variant.HYPER, "standard"),
]


@pytest.mark.parametrize(("variant", "setup"), SETUPS)
def test_every_combination_of_house_rules_ends_and_replays(variant, setup):
    base = Rules.preset(variant).with_options({"setup": setup})
    names = [name for name in OPTIONS if name in base.options]
    chance = random.Random(setup)
    for values in itertools.product(*(OPTIONS[name] for name in names)):
        new = Match(base.with_options(dict(zip(names, values, strict=True))), length=2)
        history = list(itertools.islice(random_match(new, chance), 20_000))
        final = history[-1][1]
        assert final.winner is not None
        assert new.replay(action for action, _ in history) == final
