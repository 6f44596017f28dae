"""Reviews: how long one takes, how many mistakes get a reason, and whether gnubg agrees.

    python -m benchmarks.review [FOLDER] --matches 6 --seed 2

FOLDER holds real backgammon matches. The others are played here, between two middling levels.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import sys
import time
from collections import Counter
from math import sqrt
from pathlib import Path
from random import Random
from statistics import correlation, stdev
from typing import NamedTuple

from benchmarks import gnubg
from benchmarks.games import match_file
from benchmarks.gnubg_charges import Charge, charges
from benchmarks.report import mean_and_error, report
from bot.engine.advice import REAL_MISTAKE
from bot.engine.levels import Level
from bot.engine.performance import BLUNDER, ERROR, combined, error_rate, overall
from bot.engine.recorded_turns import is_win_only, recorded_turns
from bot.engine.review import Review, TurnAnalysis, examine, summarise
from core import SHORT, Rules, Seat, Variant
from core.games import GAME_SPECS
from core.house_rules import CubeUse
from core.mat import read_match
from tests.bot.engine.noisy_games import noisy_game

MOST_SECONDS = 10
LEAST_CORRELATION = 0.9
LEAST_LISTED = 0.95
GAMES = 12
LENGTH = 7


class Compared(NamedTuple):
    """This holds one game as we review it, and as GNU Backgammon does."""

    analyses: list[TurnAnalysis]
    review: Review
    seconds: float
    charged: list[Charge]

    def losses(self) -> dict[tuple[int, Seat, bool], float]:
        """Return our loss for each decision, under the first three fields of its charge."""
        return {
            (analysis.situation.game.turns_played, decision.seat, decision.on_cube): decision.loss
            for analysis in self.analyses
            for decision in analysis.decisions
        }


def own_games(variant: Variant) -> bool:
    rules, name = Rules.preset(variant), GAME_SPECS[variant].name
    cube = rules.cube is CubeUse.ON
    # The first turns examined load the nets and the bear-off table.
    examine(recorded_turns(noisy_game(rules, GAMES), 0)[-8:])
    seconds, turns, ideas = [], 0, Counter[str | None]()
    for seed in range(GAMES):
        record = noisy_game(rules, seed, cube=cube)
        start = time.process_time()
        analyses = examine(recorded_turns(record, 0))
        turns += len(summarise(analyses).chances) - 1
        seconds.append(time.process_time() - start)
        for analysis in analyses:
            for decision in analysis.decisions:
                if not decision.on_cube and decision.loss >= REAL_MISTAKE:
                    reason = decision.blunder.mistake.better.reason
                    ideas[reason and reason.idea] += 1
    print(f"{name}: {_share(ideas.total() - ideas[None], ideas.total())} mistakes get a reason")
    return _report_seconds(f"{name}, {turns / GAMES:.0f} turns a game", seconds)


def real_matches(folder: Path) -> bool:
    games, rates, prs = [], [], []
    for path in sorted(path for path in folder.iterdir() if path.suffix in (".mat", ".txt")):
        games += (match := _compared(file := path.read_bytes()))
        for seat in Seat:
            rate = overall(game.review.players[seat] for game in match).error_rate
            pr = combined(game.review.tallies[seat] for game in match).both.pr or 0
            lost = [each.loss for game in match for each in game.charged if each.seat is seat]
            rates.append((rate, theirs := error_rate(sum(lost), len(lost))))
            # gnubg has no PR, so players halve its error rate. That fails in a 1 point match,
            # where PR is scaled up.
            if not is_win_only(read_match(file)):
                prs.append((pr, theirs / 2))
            print(
                f"  {path.name:32} {seat.name.lower()}: PR {pr:4.1f},"
                f" error rate {rate:4.1f}, and by gnubg {theirs:4.1f}"
            )
    verdicts = [
        _report_agreement("error rate", rates),
        _report_agreement("PR", prs),
        _report_listed("Real matches", games),
        _report_seconds("Real matches", [game.seconds for game in games]),
    ]
    return all(verdicts)


def own_matches(count: int, seed: int) -> bool:
    levels = Level.CASUAL, Level.CLUB
    files = (match_file(SHORT, LENGTH, levels, f"{seed}:{number}") for number in range(count))
    games = [game for file in files for game in _compared(file)]
    listed = _report_listed("Our matches", games)
    return _report_seconds("Our matches", [game.seconds for game in games]) and listed


def _compared(file: bytes) -> list[Compared]:
    match, games = read_match(file), []
    win_only = is_win_only(match)
    for game, charged in zip(match.games, charges(file), strict=True):
        start = time.process_time()
        analyses = examine(recorded_turns(game, match.length, win_only))
        review = summarise(analyses, win_only=win_only)
        games.append(Compared(analyses, review, time.process_time() - start, charged))
    return games


def _report_listed(name: str, games: list[Compared]) -> bool:
    """Report how many of gnubg's blunders we list, and how many of ours it thinks no error."""
    listed, doubted = [], []
    for game in games:
        ours, theirs = game.losses(), {each[:3]: each.loss for each in game.charged}
        listed += [ours.get(key, 0) >= ERROR for key, loss in theirs.items() if loss >= BLUNDER]
        doubted += [theirs.get(key, 0) < ERROR for key, loss in ours.items() if loss >= BLUNDER]
    print(f"{name}: gnubg sees no error in {_share(sum(doubted), len(doubted))} blunders of ours")
    figure = f"{name}: we list {_share(sum(listed), len(listed))} blunders of gnubg's"
    return report(figure, f"at least {LEAST_LISTED:.0%}", sum(listed) >= LEAST_LISTED * len(listed))


def _share(count: int, total: int) -> str:
    """Give a share with the error of Agresti and Coull, which is not zero when all cases agree."""
    centre = (count + 2) / (total + 4)
    error = sqrt(centre * (1 - centre) / (total + 4))
    return f"{count} of {total} ({count / max(total, 1):.1%} ± {error:.1%})"


def _report_agreement(name: str, pairs: list[tuple[float, float]]) -> bool:
    excess, error = mean_and_error([one - other for one, other in pairs])
    print(f"Our {name} less gnubg's, over {len(pairs)} players: {excess:+.2f} ± {error:.2f}")
    random, rho = Random(0), _rank_correlation(pairs)
    error = stdev(_rank_correlation(random.choices(pairs, k=len(pairs))) for _ in range(1000))
    figure = f"  Their rank correlation: {rho:.3f} ± {error:.3f}"
    return report(figure, f"at least {LEAST_CORRELATION}", rho >= LEAST_CORRELATION)


def _report_seconds(name: str, seconds: list[float]) -> bool:
    mean, error = mean_and_error(seconds)
    figure = (
        f"{name}: {mean:.1f} ± {error:.1f} s, and {max(seconds):.1f} at worst of {len(seconds)}"
    )
    return report(figure, f"under {MOST_SECONDS}", max(seconds) < MOST_SECONDS)


def _rank_correlation(pairs: list[tuple[float, float]]) -> float:
    def ranks(values: tuple[float, ...]) -> list[float]:
        return [sum((v < value) + (v == value) / 2 for v in values) for value in values]

    return correlation(*map(ranks, zip(*pairs, strict=True)))


def main() -> int:
    parser = argparse.ArgumentParser(description="Time reviews, and compare them with gnubg's.")
    parser.add_argument("folder", type=Path, nargs="?", default=Path("../shared/matches"))
    parser.add_argument("--matches", type=int, default=6, help="of our own")
    parser.add_argument("--seed", type=int, default=2)
    arguments = parser.parse_args()
    if arguments.matches < 2:
        parser.error("an error takes at least 2 matches to measure")
    verdicts = list(map(own_games, Variant))
    if not gnubg.PROGRAM:
        print(f"Agreement is not measured, as {gnubg.MISSING}.")
    else:
        verdicts.append(own_matches(arguments.matches, arguments.seed))
        if arguments.folder.is_dir():
            verdicts.append(real_matches(arguments.folder))
        else:
            print(f"Real matches are not measured: there is no folder {arguments.folder}.")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
