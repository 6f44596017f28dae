"""Each level against the one below, and a newcomer against the lowest, in single games.

    python -m benchmarks.ladder --games 400 --game long --level master
    python -m benchmarks.ladder --games 100 --game fevga --heuristic

Every set of dice is played from both sides. Each roll's luck, in winning chances, is subtracted
from the result: luck averages zero, so that narrows the error and favours neither level. The
newcomer's games are counted as played, since a net's luck says little about such play.
"""

import argparse
import sys
from functools import partial
from statistics import fmean

from benchmarks.games import Levels, Player, decisions, warm_up
from benchmarks.report import mean_and_error, report
from bot.engine import judge
from bot.engine.evaluator import ODDS
from bot.engine.levels import Level
from core import Roll, Rules, Seat, Variant
from core.dice import ROLLS

LEVELS = list(Level)
EVENLY_SPACED = Variant.LONG, Variant.SHORT
"""In the other games, a level only has to beat the one below."""
AGAINST_THE_HEURISTIC = {**dict.fromkeys(Variant, 0.7), Variant.HYPER: 0.6}
"""This is the share that the top level must win. Luck weighs most in Hypergammon."""


def white_wins(rules: Rules, levels: Levels, seed: str) -> tuple[float, float]:
    """1 or 0, and the same less White's luck."""
    luck = 0.0
    for situation, action in decisions(rules, 1, levels, seed):
        game = situation.game
        if isinstance(action, Roll):
            wins = [chance for _, chance in judge.rolls(situation)]
            gain = wins[ROLLS.index(action)] - float(ODDS @ wins)
            luck += gain if game.turn is Seat.WHITE else -gain
    won = float(game.turn is Seat.WHITE)
    return won, won - luck


def contest(
    variant: Variant, games: int, seed: int, level: Level, below: Player
) -> tuple[float, str]:
    """Return the share of games that a level wins less luck, and the figures in words."""
    rules, played, adjusted = Rules.preset(variant), [], []
    for pair in range(games // 2):
        dice = f"{seed}:{level}:{pair}"
        first, second = (
            white_wins(rules, order, dice) for order in [(level, below), (below, level)]
        )
        played.append(fmean([first[0], 1 - second[0]]))
        adjusted.append(fmean([first[1], 1 - second[1]]))
    share, error = mean_and_error(adjusted)
    figure = (
        f"{variant}: {level} wins {share:.1%} ± {error:.1%} against {below} less luck,"
        " {:.1%} ± {:.1%} as played,".format(*mean_and_error(played))
    )
    return share, f"{figure} in {2 * len(played)} games"


def rung(variant: Variant, games: int, seed: int, level: Level) -> bool:
    below = LEVELS[LEVELS.index(level) - 1]
    share, figure = contest(variant, games, seed, level, below)
    if variant not in EVENLY_SPACED:
        return report(figure, "over 50%", share > 0.5)
    if below is Level.NOVICE:  # The newcomer sets its strength, so this step may be larger.
        return report(figure, "at least 58%", share >= 0.58)
    return report(figure, "58–75%", 0.58 <= share <= 0.75)


def first_rung(variant: Variant, games: int, seed: int) -> bool:
    def newcomer_wins(seat: Seat, dice: str) -> bool:
        levels = (None, Level.NOVICE) if seat is Seat.WHITE else (Level.NOVICE, None)
        *_, (last, _action) = decisions(Rules.preset(variant), 1, levels, dice)
        return last.game.turn is seat

    pairs = [f"{seed}:newcomer:{pair}" for pair in range(games // 2)]
    share, error = mean_and_error([fmean(newcomer_wins(s, dice) for s in Seat) for dice in pairs])
    figure = f"{variant}: a newcomer wins {share:.1%} ± {error:.1%} against novice"
    return report(f"{figure}, in {2 * len(pairs)} games", "45–75%", 0.45 <= share <= 0.75)


def top_rung(variant: Variant, games: int, seed: int) -> bool:
    share, figure = contest(variant, games, seed, Level.MASTER, "heuristic")
    target = AGAINST_THE_HEURISTIC[variant]
    return report(figure, f"at least {target:.0%}", share >= target)


def main() -> int:
    parser = argparse.ArgumentParser(description="Play each level against the one below.")
    parser.add_argument("--games", type=int, default=100, help="for each pair of levels")
    parser.add_argument("--game", type=Variant, nargs="+", default=list(Variant))
    parser.add_argument("--level", type=Level, nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--heuristic", action="store_true", help="only the top level against it")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.games < 4:
        parser.error("an error takes at least 4 games to measure")
    rungs = [
        first_rung if at is Level.NOVICE else partial(rung, level=at) for at in arguments.level
    ]
    plays = [top_rung] if arguments.heuristic else rungs
    verdicts = []
    for variant in arguments.game:
        warm_up(variant)
        verdicts += [play(variant, arguments.games, arguments.seed) for play in plays]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
