"""A newcomer who knows one thing about each game, and otherwise moves at random."""

from random import Random

from core import Game, Move, Play
from core.games import GAME_SPECS
from core.position import BAR, HEAD


def move(game: Game, rng: Random) -> Move:
    """Hit and make a point, or where nothing is hit leave the head, whenever that can be done."""
    assert game.roll
    before = game.position.mine

    def merit(play: Play) -> tuple[bool, ...]:
        after = play.position.mine
        if not GAME_SPECS[game.rules.variant].hits:
            return (after[HEAD] < before[HEAD],)
        makes_a_point = any(after[point] >= 2 > before[point] for point in range(1, BAR))
        return any(step.hit for step in play.steps), makes_a_point

    if not (plays := game.rules.plays(game.position, game.roll)):
        return Move()
    most = max(map(merit, plays))
    return Move.of(rng.choice([play for play in plays if merit(play) == most]))
