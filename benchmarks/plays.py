"""The CPU time to list the plays of a roll, over the turns of whole games and at the worst."""

import random
import sys
import time

from benchmarks.report import report
from bot.engine import heuristic
from core import LONG, SHORT, Position, Roll, Rules, Variant
from core.dice import ROLLS
from core.position import CHECKERS, OFF

GAMES = 60
WIDEST = {
    Variant.LONG: "24:1,23:1,22:1,21:1,19:1,18:1,16:1,15:1,13:1,12:1,10:1,9:1,7:1,6:1,5:1/13:15",
    Variant.SHORT: "24:1,23:1,22:1,20:1,19:1,17:1,16:1,14:1,13:1,11:1,10:1,8:1,7:1,6:1,5:1/24:2",
}
"""Fifteen lone checkers, which have more plays than any game is likely to bring."""


def milliseconds(rules: Rules, position: Position, roll: Roll) -> float:
    start = time.thread_time()
    rules.plays(position, roll)
    return 1000 * (time.thread_time() - start)


def turns(rules: Rules) -> list[tuple[Position, Roll]]:
    """The heuristic, which spreads its checkers, plays itself."""
    chance, met = random.Random(1), []
    for _ in range(GAMES):
        position = rules.start
        while position.theirs[OFF] < CHECKERS:
            roll = Roll(chance.randint(1, 6), chance.randint(1, 6))
            met.append((position, roll))
            play = heuristic.choose(rules, position, roll)
            position = (play.position if play else position).swapped()
    return met


def main() -> int:
    verdicts = []
    tournament = Rules.preset(Variant.LONG, "tournament")
    for name, rules in {"Long nardy": LONG, "Long, tournament": tournament, "Short": SHORT}.items():
        times = [milliseconds(rules, *turn) for turn in turns(rules)]
        widest = rules.check(Position.parse(WIDEST[rules.variant]))
        worst = max(*times, *(milliseconds(rules, widest, roll) for roll in ROLLS))
        most = max(len(rules.plays(widest, roll)) for roll in ROLLS)
        mean = sum(times) / len(times)
        figure = f"{name}: {mean:.2f} ms on average over {len(times)} turns"
        verdicts.append(report(figure, "under 0.5", mean < 0.5))
        figure = f"{name}: {worst:.0f} ms at worst, with up to {most} plays"
        verdicts.append(report(figure, "under 50", worst < 50))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
