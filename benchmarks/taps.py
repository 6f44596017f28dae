"""Taps a turn, and messages and edits a game, through the real service and Redis.

Two players each decide on the heuristic's play, and tap their way to it by the shortest
route. Nobody types, goes back or presses "Finish for me". Forced and lost turns count as turns.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.report import mean_and_error, report
from bot.engine import heuristic
from bot.store.server import private_server
from bot.store.store import connect
from bot.tables import dealer, picker
from bot.tables.table import Table
from core import Play
from tests.fakes.club import Club, running


def best_label(table: Table, target: Play) -> str:
    turn, notation = dealer.turn_of(table.game), table.notation(table.game.turn)

    def leading_on(draft: Play) -> list[picker.Pick]:
        return [
            pick
            for pick in picker.picks(turn, draft, notation)
            if any(play.position == target.position for play in turn.completions(pick.play))
        ]

    def taps_after(pick: picker.Pick) -> int:
        if len(turn.completions(pick.play)) == 1:
            return 0
        return 1 + min(map(taps_after, leading_on(pick.play)))

    return min(leading_on(picker.drafted(table.game, table.draft)), key=taps_after).label


async def play(club: Club, words: str) -> tuple[int, int, int]:
    """One game's taps, turns, and messages and edits."""
    sent, taps = club.sent, 0
    board = await club.start(words)
    while (table := await club.table(board)).is_live:
        game = table.game
        label = best_label(table, heuristic.choose(game.rules, game.position, game.roll))
        await club.tap(board.screen.awaits, board, label if label in board.moves else "More steps")
        taps += 1
    return taps, table.game.turns_played, club.sent - sent


async def measure(games: int, folder: Path) -> bool:
    verdicts = []
    async with private_server(folder) as url, connect(url) as store, running(Club(store)) as club:
        for name, words in {"Long nardy": "long", "Backgammon": "short"}.items():
            taps, turns, sent = zip(*[await play(club, words) for _ in range(games)], strict=True)
            each = sum(taps) / sum(turns)
            verdicts.append(report(f"{name}: {each:.2f} taps a turn", "at most 1.5", each <= 1.5))
            mean, error = mean_and_error(sent)
            figure = f"{name}: {mean:.0f} ± {error:.0f} messages and edits a game, over {games}"
            verdicts.append(report(figure, "at most 140", mean <= 140))
    return all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(parser.parse_args().games, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
