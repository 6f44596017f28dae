"""The top level's CPU time for a decision, and the engine's memory with the games loaded."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the engine's process; idle ones spin

import argparse
import resource
import sys
import time
from collections.abc import Iterator
from itertools import count, islice

from benchmarks.games import decisions, warm_up
from benchmarks.report import mean_and_error, report
from bot.engine.levels import Level
from core import Rules, Variant

MATCH = 7


def seconds(rules: Rules, length: int) -> Iterator[float]:
    """Time each play that has a choice, and each choice about the cube. A group is a play."""
    for number in count():
        start = time.process_time()
        for (game, *_), _ in decisions(rules, length, (Level.MASTER, Level.MASTER), str(number)):
            taken = time.process_time() - start
            has_choice = game.roll and len(rules.plays(game.position, game.roll)) > 1
            if has_choice or game.doubled or game.may_double:
                yield taken
            start = time.process_time()


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the top level.")
    parser.add_argument("--decisions", type=int, default=300, help="for each kind of game")
    parser.add_argument("--game", type=Variant, nargs="+", default=list(Variant))
    arguments = parser.parse_args()
    if arguments.decisions < 2:
        parser.error("an error takes at least 2 decisions to measure")
    verdicts = []
    for variant in arguments.game:
        warm_up(variant)
        single, match = Rules.preset(variant), Rules.preset(variant, "tournament")
        for name, rules, length in [("single games", single, 1), ("cube matches", match, MATCH)]:
            taken = list(islice(seconds(rules, length), arguments.decisions))
            mean, error = mean_and_error(taken)
            figure = f"{variant}, {name}: {mean:.3f} ± {error:.3f} s in {len(taken)} decisions"
            verdicts.append(report(figure, "under 0.3 s", mean < 0.3))
            verdicts.append(report(f"  {max(taken):.2f} s at worst", "under 2 s", max(taken) < 2))
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    verdicts.append(report(f"Resident memory peaks at {peak:.0f} MB", "under 500 MB", peak < 500))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
