"""The top level against the heuristic evaluator, in single games.

    python -m benchmarks.strength --games 100 --game fevga

The games are played and counted as in `benchmarks.ladder`.
"""

import argparse
import sys

from benchmarks.games import warm_up
from benchmarks.ladder import contest
from benchmarks.report import report
from bot.engine.levels import Level
from core import Variant

TARGETS = {**dict.fromkeys(Variant, 0.7), Variant.HYPER: 0.6}  # luck weighs most in Hypergammon


def main() -> int:
    parser = argparse.ArgumentParser(description="Play the top level against the heuristic.")
    parser.add_argument("--games", type=int, default=40, help="for each kind of game")
    parser.add_argument("--game", type=Variant, nargs="+", default=list(Variant))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.games < 4:
        parser.error("an error takes at least 4 games to measure")
    verdicts = []
    for variant in arguments.game:
        warm_up(variant)
        share, figure = contest(variant, arguments.games, arguments.seed, Level.MASTER, "heuristic")
        target = TARGETS[variant]
        verdicts.append(report(figure, f"at least {target:.0%}", share >= target))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
