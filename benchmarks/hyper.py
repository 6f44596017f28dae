"""What the top level gives up at Hypergammon, without a cube, by the exact equities.

    python -m benchmarks.hyper --games 200

The positions are those of its games against itself, and the play that it would make without
look-ahead is judged in the same ones. A forced play is no decision.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import sys

from benchmarks.games import decisions, warm_up
from benchmarks.gnubg import mean_loss
from benchmarks.hyper_exact import HYPER, Equities, after_play, table
from benchmarks.report import report
from bot.engine import judge
from bot.engine.levels import Level
from core import Move

TARGET = 2.0


def judged_game(equities: Equities, seed: str) -> tuple[list[float], list[float]]:
    """Return each decision's loss in thousandths of a point: as played, and without look-ahead."""
    played, at_sight = [], []
    for situation, action in decisions(HYPER, 1, (Level.MASTER, Level.MASTER), seed):
        game = situation.game
        if not game.roll or not isinstance(action, Move):
            continue
        plays = HYPER.plays(game.position, game.roll)
        worth = {play.position: 1000 * after_play(equities, play.position) for play in plays}
        if len(worth) > 1:
            best = max(worth.values())
            played.append(best - worth[game.apply(action).seen_by(game.turn)])
            at_sight.append(best - worth[judge.plays(situation, 0)[0].play.position])
    return played, at_sight


def main() -> int:
    parser = argparse.ArgumentParser(description="Judge the top level by exact Hypergammon.")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("it takes at least a game")
    equities = table()
    warm_up(HYPER.variant)
    seeds = [f"{arguments.seed}:{number}" for number in range(arguments.games)]
    games = [judged_game(equities, seed) for seed in seeds]
    mean, figure = mean_loss([played for played, _ in games])
    met = report(f"It loses {figure}", f"under {TARGET}", mean < TARGET)
    _, figure = mean_loss([at_sight for _, at_sight in games])
    print(f"Without look-ahead it loses {figure}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
