"""Moments of matches played by chance."""

import random

from core.match import Match
from core.position_ids import Snapshot
from tests.core.random_play import random_match


def snapshots(rules, length, seed, every=7):
    """Every so many moments of a match, and each at which a double awaits its answer."""
    played = random_match(Match(rules, length), random.Random(seed), doubling=0.02)
    for number, (_, match) in enumerate(played):
        if not match.game.result and (match.game.doubled or not number % every):
            yield Snapshot(match.game, length, match.score, match.crawford)


def facts(snapshot):
    """All that bears on a decision."""
    game, rules = snapshot.game, snapshot.game.rules
    stakes = max(snapshot.length, 1), *snapshot[2:], game.cube, game.doubled
    laws = rules.variant, rules.fence, rules.fence_in_passing, rules.scoring, rules.dice
    laws += rules.run, rules.leftover, game.plain_rolls
    later_cube = rules.cube if snapshot.length > 1 else None
    return game.position, game.turn, game.roll, game.named, stakes, laws, later_cube
