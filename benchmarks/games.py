"""Seeded games, for the benchmarks of the engine."""

import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from random import Random
from typing import Literal

from benchmarks import newcomer
from bot.engine import bearoff, fallback_player
from bot.engine.levels import Level
from bot.engine.player import decide
from bot.engine.situation import Situation
from core import Roll, Rules, Seat, Variant
from core.actions import Action
from core.game import Game
from core.mat import write_match
from core.match import Match
from core.position import CHECKERS

SECONDS = 1.5

Player = Level | Literal["heuristic"] | None
Levels = tuple[Player, Player]


def decisions(
    rules: Rules, length: int, levels: Levels, seed: str
) -> Iterator[tuple[Situation, Action]]:
    """One match: each situation, with the roll or the decision that followed it.

    The dice depend on the seed alone, so swapping the levels mirrors a game. A seat with no
    level has the newcomer, who plays only single games.
    """
    moments = _moments(rules, length, levels, seed)
    return ((situation, action) for situation, action in moments if situation)


def match_file(rules: Rules, length: int, levels: Levels, seed: str) -> bytes:
    """Play one match, and return its file. The same play gives the same bytes on any day."""
    actions = [action for _, action in _moments(rules, length, levels, seed)]
    return write_match(rules, length, actions, ("White", "Black"), date(2000, 1, 1)).encode()


def _moments(
    rules: Rules, length: int, levels: Levels, seed: str
) -> Iterator[tuple[Situation | None, Action]]:
    """Yield every action of a match. Those that open a game come from no situation."""
    dice, noise = Random(seed), Random(f"{seed}:{levels}")
    match = Match(rules, length)

    def throw() -> tuple[int, int]:
        return dice.randint(1, 6), dice.randint(1, 6)

    while match.winner is None:
        if match.between_games:
            opening = match.opening(throw)
            yield from ((None, action) for action in opening)
            match = match.replay(opening)
        situation = Situation.of(match)
        seat: Seat = situation.game.actor
        if (level := levels[seat]) == "heuristic":
            action = fallback_player.decide(situation, seat)
        elif level:
            # The deadline is in CPU time, so that a busy machine plays no worse.
            action = decide(situation, seat, True, level, SECONDS, noise, time.process_time)
        else:
            action = newcomer.move(situation.game, noise) if situation.game.roll else None
        action = action or Roll(*throw())
        yield situation, action
        match = match.apply(action)


def warm_up(variant: Variant) -> None:
    """Load the nets and the bear-off table, so that no measured decision waits for them."""
    bearoff.table(CHECKERS)
    game = replace(Game.start(Rules.preset(variant), Seat.WHITE), roll=Roll(2, 1))
    decide(Situation(game), Seat.WHITE, False, Level.CLUB, 1)
