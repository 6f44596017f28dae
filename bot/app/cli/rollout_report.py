"""Run the rollout that `nardy rollout` asks for, and print its figures."""

import argparse
from collections.abc import Sequence
from typing import Any

import numpy as np
from tqdm import tqdm

from bot.app.cli.printing import cube_verdict, print_premises, print_table
from bot.app.cli.situations import read_situation
from bot.engine import judge
from bot.engine.advice import caveats
from bot.engine.evaluator import RESULTS, Chances
from bot.engine.result_kinds import dearer_kinds
from bot.engine.rollout import Mean, Replies, Rollout, engine_replies
from bot.engine.search import DEEPEST
from bot.ui.labels import win_name
from core import InvalidInput, Rules
from core.notation import Notation

_SURE = 2  # standard errors


def print_rollout(arguments: argparse.Namespace) -> None:
    situation = read_situation(arguments)
    game = situation.game
    if arguments.play and not game.roll:
        raise InvalidInput("--play needs a roll, like 24:14,18:1/24:15 6-2 --play 24/16")
    replies = _compiled(game.rules) if arguments.compiled else engine_replies(game.rules)
    rollout = Rollout(situation, replies, arguments.games, arguments.seed, arguments.turns)
    print_premises(game)
    if game.roll:
        _print_plays(rollout, arguments.top, arguments.play)
    elif game.doubled or situation.may_double:
        _print_cube(rollout)
    else:
        with _bar(rollout.games) as bar:
            trials = rollout.on_roll(bar.update)
        print(f"The equity is {_figure(Mean.of(trials.equities))}.\n")
        _print_chances([("On roll", trials.chances)], game.rules)
    length = f"cut short after {rollout.turns} turns" if rollout.turns else "to the end"
    print(f"\nEach figure is from {rollout.games} games {length}, less their luck.", end=" ")
    print("± is a standard error.", *caveats(game.rules, []))


def _compiled(rules: Rules) -> Replies:
    try:
        from bot.engine.training.fast import compiled_replies
    except ModuleNotFoundError as error:
        raise InvalidInput(
            f"--compiled needs {error.name}: in a clone, pip install '.[train]'"
        ) from None
    try:
        return compiled_replies(rules)
    except ValueError as error:
        raise InvalidInput(f"leave out --compiled: {error}") from None


def _bar(games: int) -> "tqdm[Any]":
    return tqdm(total=games, unit="game", leave=False, disable=None)


def _print_plays(rollout: Rollout, top: int, typed: Sequence[str]) -> None:
    situation, notation = rollout.situation, Notation()
    game = situation.game
    assert game.roll
    asked = [game.rules.play(game.position, game.roll, text) for text in typed]
    plays = [
        (notation.write(rated.play.steps), rated.play.position)
        for place, rated in enumerate(judge.plays(situation, DEEPEST))
        if place < top or rated.play.position in asked
    ] or [("(no play)", game.position)]
    with _bar(len(plays) * rollout.games) as bar:
        found = [(text, rollout.after_play(position, bar.update)) for text, position in plays]
    found.sort(key=lambda play: -play[1].equities.mean())
    (best, leader), *others = found
    losses = [Mean.of(leader.equities - trials.equities) for _, trials in others]
    rows = [["Play", "Equity", "Loss"], [best, _figure(Mean.of(leader.equities)), ""]]
    for (text, trials), loss in zip(others, losses, strict=True):
        rows.append([text, _figure(Mean.of(trials.equities)), _figure(loss, sign="")])
    print_table(rows)
    if any(loss.value < _SURE * loss.error for loss in losses):
        print("\nThe first play's lead may be chance: more --games would tell.")
    print()
    _print_chances([(text, trials.chances) for text, trials in found], game.rules)


def _print_cube(rollout: Rollout) -> None:
    situation = rollout.situation
    with _bar(rollout.games) as bar:
        rolled, taken = rollout.cube(bar.update)
    no_double, take = Mean.of(rolled.equities), Mean.of(taken.equities)
    cube = judge.CubeEquities(no_double.value, take.value, 1.0, _wins(rolled.chances).value)
    margins = [taken.equities - 1]
    if not situation.game.doubled:
        margins.append((taken.equities if take.value < 1 else 1) - rolled.equities)
    print(f"Best: {cube_verdict(situation.game, cube)}.")
    if any(abs(margin.value) < _SURE * margin.error for margin in map(Mean.of, margins)):
        print("That may be chance: more --games would tell.")
    print()
    rows = [["For the doubler", "Equity"], ["No double", _figure(no_double)]]
    print_table([*rows, ["Double, take", _figure(take)], ["Double, pass", _figure(Mean(1, 0))]])
    print()
    _print_chances([("Doubler", rolled.chances)], situation.game.rules)


def _wins(chances: Chances) -> Mean:
    return Mean.of(chances[:, : RESULTS // 2].sum(axis=1, dtype=np.float64))


def _print_chances(found: Sequence[tuple[str, Chances]], rules: Rules) -> None:
    kinds = [win_name(kind, rules) for kind in dearer_kinds([0] * (RESULTS // 2), rules)]
    rows = [["Chances", "Win", *kinds, "Lose", *kinds]]
    for title, chances in found:
        # Subtracting luck can take a rare result's share just below zero.
        wins, losses = chances.mean(axis=0).clip(0, 1).reshape(2, -1).tolist()
        won, error = _wins(chances)
        won = min(max(won, 0), 1)
        shares = [
            *dearer_kinds(wins, rules).values(),
            1 - won,
            *dearer_kinds(losses, rules).values(),
        ]
        rows.append([title, f"{won:.1%} ± {error:.1%}", *(f"{share:.1%}" for share in shares)])
    print_table(rows)


def _figure(mean: Mean, sign: str = "+") -> str:
    return f"{mean.value:{sign}z.3f} ± {mean.error:.3f}"
