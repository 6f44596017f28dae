"""The bot's CPU time for one press through to its uploaded picture, and its peak memory.

Two people play whole games at random against `nardy run`, with the rate limits lifted. After each
game the floor gets as many presses, so that both meet the same machine. It reads Linux's /proc.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.proc import cpu_seconds, peak_megabytes
from benchmarks.report import report
from tests.fakes.telegram.game import Game
from tests.fakes.telegram.host import process
from tests.fakes.telegram.server import BOT, BotApi, bot_api
from tests.fakes.telegram.users import User

MOST_TIMES_THE_FLOOR = 1.5
MOST_MEGABYTES = 300


async def play(api: BotApi, chance: random.Random) -> list[bytes]:
    """A whole game. Returns the picture that each press brought."""
    group = api.group()
    game = await Game.start(User(api, "Ann", group), User(api, "Bob", group))
    pictures = [game.board.picture]
    while not game.over:
        await game.tap(chance.choice(game.board.moves))
        pictures.append(game.board.picture)
    return pictures


async def press_floor(api: BotApi, picture: bytes, presses: int) -> None:
    ann = User(api, "Ann", api.group())
    board = ann.chat.add(BOT, picture=picture)
    for _ in range(presses):
        query = ann.press(board, "press")
        await api.until(lambda query=query: board.text == query)


async def measure(games: int, folder: Path) -> bool:
    chance = random.Random(1)
    async with (
        bot_api() as api,
        bot_api() as floor_api,
        process(api, folder, "bot", "run", NARDY_DATA_DIR=str(folder / "data")) as bot,
    ):
        await api.until(lambda: "getUpdates" in api.calls, 60)
        warm_up = await play(api, chance)
        sample = sorted(warm_up, key=len)[len(warm_up) // 2]
        (folder / "board.jpg").write_bytes(sample)
        async with process(floor_api, folder, "benchmarks.press_floor", "board.jpg") as floor:
            await floor_api.until(lambda: "getUpdates" in floor_api.calls, 60)
            await press_floor(floor_api, sample, len(warm_up))
            presses, bot_before, floor_before = 0, cpu_seconds(bot.pid), cpu_seconds(floor.pid)
            for _ in range(games):
                count = len(await play(api, chance))
                await press_floor(floor_api, sample, count)
                presses += count
            ours = (cpu_seconds(bot.pid) - bot_before) / presses
            least = (cpu_seconds(floor.pid) - floor_before) / presses
        memory = peak_megabytes(bot.pid)

    print(f"{presses} presses in {games} games, after one game to warm up")
    figure = (
        f"CPU a press: {1000 * ours:.1f} ms, {ours / least:.2f} × the floor's {1000 * least:.1f}"
    )
    quick = report(
        figure, f"at most {MOST_TIMES_THE_FLOOR:g}", ours <= MOST_TIMES_THE_FLOOR * least
    )
    small = report(
        f"Peak memory: {memory:.0f} MB", f"under {MOST_MEGABYTES}", memory < MOST_MEGABYTES
    )
    return quick and small


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(games, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
