"""What the top level gives up in races, without a cube, by GNU Backgammon's 2-ply.

    python -m benchmarks.races --games 800 --seed 2

A race in long nardy is also a race in backgammon, so one judge serves both, with a mars counting 2.
The positions come from games that our net plays with no search and no count of rolls, which are
what is measured. A forced play is no decision. Nor is a play with both sides home, which a table
settles. A race is close while the judge puts the best play within 0.6 points of even.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import sys
from random import Random

import numpy as np

from benchmarks import gnubg
from benchmarks.games import SECONDS, warm_up
from benchmarks.report import report
from bot.engine.batch_moves import batch_plays
from bot.engine.evaluator import pack
from bot.engine.levels import Level
from bot.engine.net import WEIGHTS, Net, load_layers
from bot.engine.player import decide
from bot.engine.search import points_payoff
from bot.engine.situation import Situation
from core import Game, Position, Roll, Rules, Seat, Variant
from core.games import GAME_SPECS
from core.position import CHECKERS, HOME, rearmost

CLOSE = 0.6
TARGET = 0.5
GAMES = [game for game, spec in GAME_SPECS.items() if spec.checkers == CHECKERS and not spec.runs]
"""In these games a race is also one of backgammon."""


def races(rules: Rules, games: int, seed: int) -> list[list[Game]]:
    """Play the games side by side, and return the decisions of each one's race."""
    net = Net(load_layers(WEIGHTS / f"{rules.variant}.npz"), rules.variant, rules.scoring)
    dice = [Random(f"{seed}:{number}") for number in range(games)]
    going, found = dict.fromkeys(range(games), rules.start), [[] for _ in dice]
    while going:
        rolls = [Roll(dice[number].randint(1, 6), dice[number].randint(1, 6)) for number in going]
        thrown = np.array([(roll.high, roll.low) for roll in rolls])
        results, starts = batch_plays(rules, pack(list(going.values())), thrown)
        runs = np.split(net.chances(results) @ points_payoff(rules), starts[1:])
        for number, roll, start, run in zip(list(going), rolls, starts, runs, strict=True):
            if len(run) > 1 and not rules.in_contact(going[number]):
                found[number].append(Game(rules, going[number], Seat.WHITE, roll=roll))
            going[number] = Position(*map(tuple, results[start + run.argmax(), ::-1].tolist()))
            rears = [rearmost(side) for side in going[number]]
            if not min(rears) or max(rears) <= HOME:
                del going[number]
    return found


def is_close(game: Game, equity: gnubg.Judge) -> bool:
    plays = game.rules.plays(game.position, game.roll)
    return abs(max(equity(play.position, 0) for play in plays)) < CLOSE


def loss(game: Game, equity: gnubg.Judge) -> float:
    return gnubg.loss(
        game, decide(Situation(game), game.turn, False, Level.MASTER, SECONDS), equity
    )


def measure(variant: Variant, arguments: argparse.Namespace, equity: gnubg.Judge) -> bool:
    warm_up(variant)
    found = races(Rules.preset(variant, "tournament"), arguments.games, arguments.seed)
    asked = [
        [game for game in race if is_close(game, equity) != arguments.others] for race in found
    ]
    mean, figure = gnubg.mean_loss([[loss(game, equity) for game in race] for race in asked])
    kind = "other" if arguments.others else "close"
    return report(f"{variant}, {kind} races: {figure}", f"under {TARGET}", mean < TARGET)


def main() -> int:
    parser = argparse.ArgumentParser(description="Judge the top level's races by GNU Backgammon.")
    parser.add_argument("--games", type=int, default=800, help="for each kind of game")
    parser.add_argument("--game", type=Variant, nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--others", action="store_true", help="judge the races that are not close")
    arguments = parser.parse_args()
    if not gnubg.PROGRAM:
        parser.error(gnubg.MISSING)
    if arguments.games < 2:
        parser.error("an error takes at least 2 games to measure")
    with gnubg.running() as equity:
        verdicts = [measure(variant, arguments, equity) for variant in arguments.game]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
