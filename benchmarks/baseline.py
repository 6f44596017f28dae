"""The heuristic against random play."""

import random
import sys

from benchmarks.report import mean_and_error, report
from bot.engine import heuristic
from core import LONG, SHORT, Roll, Rules
from core.position import CHECKERS, OFF

GAMES = 500


def plain_wins(rules: Rules, chance: random.Random, *, starts: bool) -> bool:
    position, plains_turn = rules.start, starts
    while position.theirs[OFF] < CHECKERS:
        roll = Roll(chance.randint(1, 6), chance.randint(1, 6))
        if plains_turn:
            play = heuristic.choose(rules, position, roll)
        else:
            play = chance.choice(rules.plays(position, roll) or [None])
        position, plains_turn = (play.position if play else position).swapped(), not plains_turn
    return not plains_turn


def main() -> int:
    verdicts = []
    for name, rules in {"Long nardy": LONG, "Backgammon": SHORT}.items():
        chance = random.Random(1)
        won = [plain_wins(rules, chance, starts=game % 2 == 0) for game in range(GAMES)]
        share, error = mean_and_error(won)
        figure = f"{name}: it wins {share:.1%} ± {error:.1%} of {GAMES} games"
        verdicts.append(report(figure, "at least 95%", share >= 0.95))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
