"""Seeded games, for the benchmarks of the engine."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from benchmarks import newcomer
from bot.engine import bearoff
from bot.engine.levels import Level
from bot.engine.player import decide
from bot.engine.situation import Situation
from core import Roll, Rules, Seat, Variant
from core.actions import Action
from core.game import Game
from core.match import Match

SECONDS = 1.5


def decisions(
    rules: Rules, length: int, levels: tuple[Level | None, Level | None], seed: str
) -> Iterator[tuple[Situation, Action]]:
    """One match: each situation, with the roll or the decision that followed it.

    The dice depend on the seed alone, so swapping the levels mirrors a game. A seat with no
    level has the newcomer, who plays only single games.
    """
    dice, noise = Random(seed), Random(f"{seed}:{levels}")
    match = Match(rules, length)

    def throw() -> tuple[int, int]:
        return dice.randint(1, 6), dice.randint(1, 6)

    while match.winner is None:
        if match.between_games:
            match = match.replay(match.opening(throw))
        situation = Situation.of(match)
        seat: Seat = situation.game.actor
        if level := levels[seat]:
            action = decide(situation, seat, True, level, SECONDS, noise) or Roll(*throw())
        else:
            action = newcomer.move(situation.game, noise) if situation.game.roll else Roll(*throw())
        yield situation, action
        match = match.apply(action)


def warm_up(variant: Variant) -> None:
    """Load the nets and the bear-off table, so that no measured decision waits for them."""
    bearoff.table()
    game = replace(Game.start(Rules.preset(variant), Seat.WHITE), roll=Roll(2, 1))
    decide(Situation(game), Seat.WHITE, False, Level.CLUB, 1)
