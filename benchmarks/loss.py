"""What the top level gives up at backgammon, without a cube, by GNU Backgammon's 2-ply.

    pip install gnubg-nn && python -m benchmarks.loss --games 20

The positions are those of its games against itself. A forced play is no decision.
"""

import argparse
import sys
from collections.abc import Callable
from importlib.util import find_spec

from benchmarks.games import decisions, warm_up
from benchmarks.report import mean_and_error, report
from bot.engine.levels import Level
from core import SHORT, Position
from core.actions import Move
from core.position import CHECKERS, OFF
from core.scoring import Win

# The judge looks deeply at the play made, and at its own favourites at first sight.
MOST, MARGIN = 8, 0.16


def gnubg_equity(position: Position, plies: int) -> float:
    """For the side that has just moved."""
    import gnubg_nn

    if position.mine[OFF] == CHECKERS:
        return SHORT.points(Win.against(position.theirs))
    board = [list(side[1:]) for side in position]
    win, gammon, backgammon, *lost = gnubg_nn.probabilities(board, plies)
    return 1 - 2 * win - gammon - backgammon + sum(lost)


def loss(
    played: Position, legal: list[Position], equity: Callable[[Position, int], float]
) -> float:
    first = sorted(((equity(position, 0), position) for position in legal), reverse=True)
    rivals = {position for value, position in first[:MOST] if value >= first[0][0] - MARGIN}
    if rivals == {played}:
        return 0
    deep = {position: equity(position, 2) for position in rivals | {played}}
    return max(deep.values()) - deep[played]


def main() -> int:
    parser = argparse.ArgumentParser(description="Judge the top level by GNU Backgammon.")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not find_spec("gnubg_nn"):
        parser.error("the judge is missing: pip install gnubg-nn")
    if arguments.games < 1:
        parser.error("it takes at least a game")
    warm_up(SHORT.variant)
    losses = []
    for number in range(arguments.games):
        seed = f"{arguments.seed}:{number}"
        for (game, *_), action in decisions(SHORT, 1, (Level.MASTER, Level.MASTER), seed):
            if isinstance(action, Move) and len(plays := SHORT.plays(game.position, game.roll)) > 1:
                played, legal = game.apply(action).seen_by(game.turn), [p.position for p in plays]
                losses.append(1000 * loss(played, legal, gnubg_equity))
    mean, error = mean_and_error(losses)
    figure = f"It loses {mean:.2f} ± {error:.2f} thousandths of a point in {len(losses)} decisions"
    return 0 if report(figure, "at most 1.0", mean <= 1) else 1


if __name__ == "__main__":
    sys.exit(main())
