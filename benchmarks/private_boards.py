"""The delay from a press to its board for 20 games of one Telegram group, under the real limits.

The people are those of `limits`, but all have started the bot in private, and the group has its
default settings. So the first games are played in the group, and the rest on private boards.
Timing begins once all have begun. Answers of 429 are counted from the very start.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.limits import REAL_LIMITS, describe, usual_settings
from benchmarks.players import PATIENCE, Waits, as_a_person, challenge, percentile, two_people
from benchmarks.report import report
from tests.fakes.telegram.chats import Chat, Message
from tests.fakes.telegram.game import Game, table_of
from tests.fakes.telegram.host import process
from tests.fakes.telegram.server import BotApi, bot_api
from tests.fakes.telegram.users import User

GAMES = 20
MOST_SECONDS = 1


@dataclass
class Timings:
    """Each of these is kept by where the board is shown."""

    games: Counter[str] = field(default_factory=Counter)
    waits: dict[str, Waits] = field(default_factory=lambda: {"private": Waits(), "group": Waits()})


async def keep_playing(api: BotApi, group: Chat, timings: Timings, begun: asyncio.Event) -> None:
    ann, bob = two_people(api, group)
    for person in (ann, bob):
        person.say("/start", person.private)
    await api.until(lambda: ann.private.from_bot and bob.private.from_bot, PATIENCE)
    chance = random.Random(ann.name)
    while True:
        card = await challenge(ann, "/play")
        table, last_mover = table_of(card), None
        await bob.tap(card, "Accept")
        while not (game := await next_board(ann, bob, table)).over:
            place = "private" if game.board.chat.type == "private" else "group"
            timings.games[place] += not begun.is_set()
            begun.set()
            await as_a_person(game.mover is not last_mover)
            last_mover, buttons, began = game.mover, game.board.buttons, time.monotonic()
            await game.mover.tap(game.board, chance.choice(game.board.moves))
            await game.redrawn(buttons, PATIENCE)
            timings.waits[place].boards.append(time.monotonic() - began)


async def next_board(ann: User, bob: User, table: str) -> Game:
    """Wait until a board of this table has moves or its result, in the group or in private."""

    def boards() -> list[Message]:
        sent = (each for chat in (ann.private, bob.private, ann.chat) for each in chat.from_bot)
        return [m for m in sent if (m.moves or "Rematch" in m.labels) and table_of(m) == table]

    return Game((await ann.api.until(boards, PATIENCE))[0], (ann, bob))


async def measure(seconds: float, folder: Path) -> bool:
    timings, begun = Timings(), [asyncio.Event() for _ in range(GAMES)]
    async with (
        bot_api() as api,
        process(api, folder, "bot", "run", NARDY_DATA_DIR=str(folder), **usual_settings()),
        asyncio.TaskGroup() as tasks,
    ):
        api.limits = REAL_LIMITS
        await api.until(lambda: "getUpdates" in api.calls, 60)
        group, asked = api.group(), time.monotonic()
        pairs = [tasks.create_task(keep_playing(api, group, timings, each)) for each in begun]
        for each in begun:
            await each.wait()
        print(f"All {GAMES} games had begun {time.monotonic() - asked:.0f} s after their /play")
        for waits in timings.waits.values():
            waits.clear()
        await asyncio.sleep(seconds)
        for pair in pairs:
            pair.cancel()

    private, shared = timings.waits["private"], timings.waits["group"]
    everyone = Waits(boards=private.boards + shared.boards)
    describe(f"{timings.games['private']} on private boards", private)
    describe(f"{timings.games['group']} in the group", shared)
    describe(f"All {GAMES}", everyone)
    median = percentile(everyone.boards or [float("inf")], 50)
    quick = report(f"The median: {median:.2f} s", f"under {MOST_SECONDS}", median < MOST_SECONDS)
    refused = sum(refusal.code == 429 for refusal in api.refusals)
    return report(f"Answers of 429: {refused}", "none", not refused) and quick


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(seconds, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
