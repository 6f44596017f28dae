"""How far the top level's long nardy is from perfect, with rollouts standing in for perfection.

    python -m benchmarks.perfection plays --decisions 200 --games 72 --turns 16
    python -m benchmarks.perfection cube --decisions 50 --games 108

Each decision comes from a different game, for points with a mars counting 2. Rollouts are noisy,
so a loss is given twice. Against the choice with the best rollout it is too high, as that choice
was partly lucky. Against the choice that half of the games pick, scored by the other half, it is
too low, as that choice is sometimes wrong. It needs the train extra.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

import numpy as np
from tqdm import tqdm

from benchmarks.report import mean_and_error
from bot.engine import judge
from bot.engine.advice import on_answering, on_doubling
from bot.engine.evaluator import ODDS, has_won, pack
from bot.engine.rollout import Replies, Rollout
from bot.engine.search import DEEPEST, points_payoff
from bot.engine.situation import Situation
from bot.engine.training.fast import compiled_replies
from core import LONG, Game, Position, Roll, Seat
from core.actions import CubeAction
from core.dice import ROLLS

RULES = LONG.with_options({"scoring": "tournament", "cube": "on"})
RIVALS, MARGIN = 3, 0.05  # a play further behind the engine's choice is taken to be worse
CLOSE_CUBE = 0.16  # a double further from right is no decision, as in a review
NO_DOUBLE_YET = 0.15  # the equity without a cube below which nobody is near a double


def turns(replies: Replies, dice: Random) -> Iterator[tuple[Position, Roll, float]]:
    """One game of the net against itself: each position, its roll, and its equity before that."""
    position, payoff = RULES.start, points_payoff(RULES)
    while True:
        roll = Roll(dice.randint(1, 6), dice.randint(1, 6))
        plays, chances = replies(pack([position]), payoff, 0)
        yield position, roll, float(ODDS @ chances @ payoff)
        if has_won(plays)[ROLLS.index(roll)]:
            return
        position = Position(*map(tuple, plays[ROLLS.index(roll), ::-1].tolist()))


def unforced_plays(replies: Replies, dice: Random) -> Iterator[Situation]:
    for position, roll, _ in turns(replies, dice):
        if len(RULES.plays(position, roll)) > 1:
            yield Situation(Game(RULES, position, Seat.WHITE, roll=roll))


def close_cubes(replies: Replies, dice: Random) -> Iterator[Situation]:
    """The turns on which a double is right or nearly so, up to the game's first double."""
    start = Game.start(RULES, Seat.WHITE, cube=True)
    for played, (position, _, equity) in enumerate(turns(replies, dice)):
        if played and equity > NO_DOUBLE_YET:
            situation = Situation(replace(start, position=position, turns_played=played))
            advice = on_doubling(judge.cube(situation, 1))
            if advice.best or advice.margin < CLOSE_CUBE:
                yield situation
            if advice.best:
                return


def losses(options: list[np.ndarray], chosen: int) -> tuple[float, float]:
    """The loss of a choice, too low and too high, from each option's equity in each game."""
    gains = np.array(options) - options[chosen]
    first, second = gains[:, ::2].mean(axis=1), gains[:, 1::2].mean(axis=1)
    return (first[second.argmax()] + second[first.argmax()]) / 2, gains.mean(axis=1).max()


def judge_play(rollout: Rollout) -> dict[str, tuple[float, ...]]:
    ranked = judge.plays(rollout.situation, DEEPEST)
    rivals = [rated for rated in ranked[:RIVALS] if ranked[0].equity - rated.equity < MARGIN]
    if len(rivals) < 2:
        return {"A play loses": (0, 0)}
    options = [rollout.after_play(rated.play.position).equities for rated in rivals]
    return {"A play loses": losses(options, 0)}


def judge_cube(rollout: Rollout) -> dict[str, tuple[float, ...]]:
    cube = judge.cube(rollout.situation, DEEPEST)
    rolled, taken = (trials.equities for trials in rollout.cube())
    passed, doubles = np.ones_like(taken), bool(on_doubling(cube).best)
    found = {
        "A choice to double or not loses": losses([rolled, min(taken, passed, key=sum)], doubles),
        "The equity with no double is too high by": (cube.no_double - rolled.mean(),),
        "The equity of a take is too high by": (cube.take - taken.mean(),),
    }
    if doubles:
        passes = on_answering(cube).best is CubeAction.PASS
        found["An answer to a double loses"] = losses([-taken, -passed], passes)
    return found


def main() -> None:
    kinds = {"plays": (unforced_plays, judge_play), "cube": (close_cubes, judge_cube)}
    parser = argparse.ArgumentParser(description="Judge our long nardy by rollouts.")
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("--decisions", type=int, default=50)
    parser.add_argument("--games", type=int, default=108, help="in each rollout")
    parser.add_argument("--turns", type=int, help="after which a game is cut short")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if min(arguments.decisions, arguments.games) < 2:
        parser.error("an error takes at least 2 decisions and 2 games to measure")
    (find, assess), replies = kinds[arguments.kind], compiled_replies(RULES)
    dice = Random(arguments.seed)
    games = filter(None, (list(find(replies, dice)) for _ in count()))
    figures: dict[str, list[tuple[float, ...]]] = {}
    for game in tqdm(islice(games, arguments.decisions), total=arguments.decisions, disable=None):
        manner = arguments.games, dice.getrandbits(32), arguments.turns
        for name, values in assess(Rollout(dice.choice(game), replies, *manner)).items():
            figures.setdefault(name, []).append(values)
    for name, rows in figures.items():
        if len(rows) > 1:
            means = map(mean_and_error, (1000 * np.array(rows, float).T).tolist())
            span = " to ".join(f"{mean:.1f} ± {error:.1f}" for mean, error in means)
            print(f"{name} {span} thousandths of the stake, over {len(rows)} decisions")


if __name__ == "__main__":
    main()
