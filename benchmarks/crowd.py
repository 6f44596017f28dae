"""How soon a press is answered while 20 games wait for the bot's top level, and the memory used.

Against `nardy run` and the Telegram double, with the rate limits lifted. Half of the games are long
nardy and half backgammon, and their players answer the bot at once, so it never stops thinking.
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.proc import engines_of, peak_megabytes
from benchmarks.report import report
from tests.fakes.telegram.game import Game
from tests.fakes.telegram.host import process
from tests.fakes.telegram.server import BotApi, bot_api
from tests.fakes.telegram.users import User

GAMES = 20
PRESSES = 200


async def play_the_bot(ann: User, words: str, chance: random.Random) -> None:
    ann.say(f"/bot master {words}")
    [board] = await ann.api.until(lambda: ann.chat.from_bot, 120)
    await ann.api.until(lambda: board.moves, 120)
    game = Game(board, (ann,))
    while not game.over:
        shown = board.buttons
        if board.moves:  # It has none while the bot thinks.
            await ann.tap(board, chance.choice(board.moves))
        await game.redrawn(shown, 120)


async def keep_the_bot_thinking(api: BotApi, words: str, chance: random.Random) -> None:
    while True:
        await play_the_bot(User(api, "Ann", api.group()), words, chance)


async def time_presses(api: BotApi, chance: random.Random) -> list[float]:
    """Milliseconds from each press to its answer."""
    waits: list[float] = []
    while len(waits) < PRESSES:
        group = api.group()
        game = await Game.start(User(api, "Ann", group), User(api, "Bob", group))
        while not game.over:
            shown, began = game.board.buttons, time.perf_counter()
            await game.mover.tap(game.board, chance.choice(game.board.moves))
            waits.append(1000 * (time.perf_counter() - began))
            await game.redrawn(shown)
            await asyncio.sleep(0.1)
    return waits


async def review_backgammon(api: BotApi, chance: random.Random) -> None:
    ann = User(api, "Ann", api.group())
    await play_the_bot(ann, "short", chance)
    ann.say("/review")
    await api.until(lambda: any("error rate" in sent.text for sent in ann.chat.from_bot), 120)


async def measure(folder: Path) -> bool:
    chance = random.Random(1)
    async with (
        bot_api() as api,
        process(api, folder, "bot", "run", NARDY_DATA_DIR=str(folder / "data")) as bot,
        asyncio.TaskGroup() as tasks,
    ):
        await api.until(lambda: "getUpdates" in api.calls, 60)
        crowd = [
            tasks.create_task(keep_the_bot_thinking(api, words, chance))
            for words in ["long", "short"] * (GAMES // 2)
        ]
        await asyncio.sleep(5)
        waits = await time_presses(api, chance)
        for task in crowd:
            task.cancel()
        await review_backgammon(api, chance)
        own, player, reviewer = map(peak_megabytes, [bot.pid, *sorted(engines_of(bot.pid))])
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=100)[98]
    figure = (
        f"{len(waits)} presses answered in {median:.0f} ms at the median,"
        f" {slow:.0f} at the 99th percentile and {max(waits):.0f} at worst"
    )
    quick = report(figure, "under 100", max(waits) < 100)
    figure = f"Peak memory: the bot {own:.0f} + its engines {player:.0f} = {own + player:.0f} MB"
    small = report(figure, "under 500", own + player < 500)
    print(f"A review of backgammon takes another {reviewer:.0f} MB, until a minute after it ends")
    return quick and small


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
