"""The CPU time to list the plays of a roll, over the turns of whole games and at the worst."""

import sys
import time

from benchmarks.games import decisions
from benchmarks.report import mean_and_error, report
from core import Position, Roll, Rules, Variant
from core.dice import ROLLS

GAMES = 60
_SPREAD = "24:1,23:1,22:1,21:1,19:1,18:1,16:1,15:1,13:1,12:1,10:1,9:1,7:1,6:1,5:1/13:15"
WIDEST = {
    **dict.fromkeys(Variant, _SPREAD),
    Variant.HYPER: "24:1,17:1,10:1/24:3",
    Variant.SHORT: "24:1,23:1,22:1,20:1,19:1,17:1,16:1,14:1,13:1,11:1,10:1,8:1,7:1,6:1,5:1/24:2",
}
"""Lone checkers, which have more plays than any game is likely to bring."""
TARGETS = {**dict.fromkeys(Variant, 1), Variant.LONG: 0.5, Variant.SHORT: 0.5}  # ms on average


def milliseconds(rules: Rules, position: Position, roll: Roll) -> float:
    start = time.thread_time()
    rules.plays(position, roll)
    return 1000 * (time.thread_time() - start)


def turns(rules: Rules) -> list[tuple[Position, Roll]]:
    """The heuristic, which spreads its checkers, plays itself. Each group of a run is a turn."""
    players = "heuristic", "heuristic"
    played = (each for game in range(GAMES) for each in decisions(rules, 1, players, str(game)))
    return [(game.position, game.roll) for (game, *_), _ in played if game.roll]


def main() -> int:
    verdicts = []
    named = {variant.value: Rules.preset(variant) for variant in Variant}
    for name, rules in {
        **named,
        "long, tournament": Rules.preset(Variant.LONG, "tournament"),
    }.items():
        target = TARGETS[rules.variant]
        times = [milliseconds(rules, *turn) for turn in turns(rules)]
        widest = rules.check(rules.position(WIDEST[rules.variant]))
        worst = max(*times, *(milliseconds(rules, widest, roll) for roll in ROLLS))
        most = max(len(rules.plays(widest, roll)) for roll in ROLLS)
        mean, error = mean_and_error(times)
        figure = f"{name}: {mean:.2f} ± {error:.2f} ms on average over {len(times)} turns"
        verdicts.append(report(figure, f"under {target}", mean < target))
        figure = f"{name}: {worst:.0f} ms at worst, with up to {most} plays"
        verdicts.append(report(figure, "under 50", worst < 50))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
