"""Pairs of people who play at random on touch boards, and note how long each turn travels.

The two of a pair are always on different processes. A pair first hurries through a random part of
a game, so that at any moment the games are at all their stages. After a game they take a rematch.
"""

import asyncio
import gc
import itertools
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from benchmarks.players import PATIENCE, as_a_person, percentile, start_game, two_people
from benchmarks.report import report
from benchmarks.touch_hosts import Hosts
from benchmarks.touch_socket import Page, open_page
from bot.adapters.touch.steps import WHOLE
from tests.fakes.telegram.chats import Chat

COMMANDS = ("/play long", "/play short", "/play long standard", "/play short standard")
MOST_MILLISECONDS = 100
_LONGEST_HEAD_START = 90
"""A game of random plays has about this many turns."""
_IN_A_HURRY = 0.12
"""These seconds a turn keep a page within its limit of messages."""
_HURRYING_AT_ONCE = 24


@dataclass
class Timings:
    """These are in seconds."""

    turns: list[float] = field(default_factory=list)
    """Each is from the sending of a play to the opponent's view of it."""
    results: list[float] = field(default_factory=list)
    """Each is from the end of a game to its final board in the chat."""

    def report_turns(self) -> bool:
        half, most = (1000 * percentile(self.turns, percent) for percent in (50, 99))
        figure = (
            f"Of {len(self.turns)} turns, half reach the opponent in {half:.0f} ms,"
            f" 99% in {most:.0f} ms and all in {1000 * max(self.turns):.0f} ms"
        )
        return report(figure, f"99% within {MOST_MILLISECONDS}", most <= MOST_MILLISECONDS)


class Pairs:
    def __init__(self, hosts: Hosts) -> None:
        self._hosts = hosts
        self._timings = Timings()
        self._hurrying = asyncio.Semaphore(_HURRYING_AT_ONCE)
        self._results: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def playing(self, groups: list[Chat]) -> AsyncIterator[None]:
        """Keep a pair in each entry of `groups`. The block begins once all have slowed down."""
        settled = [asyncio.Event() for _ in groups]
        async with asyncio.TaskGroup() as tasks:
            pairs = [
                tasks.create_task(self._pair(*each))
                for each in zip(groups, settled, itertools.cycle(COMMANDS))
            ]
            for event in settled:
                await event.wait()
            gc.disable()  # The players' collections take up to 200 ms, which is not the bot's time.
            try:
                yield
            finally:
                gc.enable()
            for task in (*pairs, *self._results):
                task.cancel()

    async def time(self, seconds: float) -> Timings:
        timings = self._timings = Timings()
        await asyncio.sleep(seconds)
        self._timings = Timings()
        return timings

    async def wait_for_results(self) -> None:
        """Wait until the chat shows the end of every game that has ended so far."""
        await asyncio.gather(*self._results)

    async def _pair(self, group: Chat, settled: asyncio.Event, command: str) -> None:
        ann, bob = two_people(self._hosts.api, group)
        chance = random.Random(ann.name)
        urls = chance.sample(list(self._hosts.urls.values()), 2)
        await self._hurrying.acquire()
        board = (await start_game(ann, bob, command)).board
        async with (
            open_page(await ann.open_board(board), urls[0]) as one,
            open_page(await bob.open_board(board), urls[1]) as other,
        ):
            for _ in range(chance.randrange(_LONGEST_HEAD_START)):
                await asyncio.sleep(_IN_A_HURRY)
                await self._go_on(group, one, other, chance)
            self._hurrying.release()
            settled.set()
            while True:
                await as_a_person(True)
                await self._go_on(group, one, other, chance)

    async def _go_on(self, group: Chat, one: Page, other: Page, chance: random.Random) -> None:
        """Make the next play or start the rematch, and wait until both pages have that."""
        before = one.turn
        if one.view["over"]:
            await _press(one, "Rematch")
            await one.until(lambda: not _buttons(one, "Rematch"))
            await _press(other, "Rematch")
            for page in (one, other):
                await page.until(lambda page=page: not page.view["over"])
            return
        mover, opponent = (one, other) if one.view["graph"] else (other, one)
        (table, turn), steps = before, _random_play(mover.view["graph"], chance)
        began = time.monotonic()
        await mover.send("play", table=table, turn=turn, steps=steps)
        for page in (opponent, mover):
            await page.until(lambda page=page: page.turn != before)
        self._timings.turns.append(opponent.arrived - began)
        if mover.view["over"]:
            result = self._time_result(group, table, began, self._timings)
            self._results.append(asyncio.create_task(result))

    async def _time_result(self, group: Chat, table: str, began: float, timings: Timings) -> None:
        def posted() -> bool:
            return any("Rematch" in m.labels and table in m.data("Rematch") for m in group.from_bot)

        await self._hosts.api.until(posted, PATIENCE)
        timings.results.append(time.monotonic() - began)


def _buttons(page: Page, label: str) -> list[dict]:
    return [each for each in page.view["choices"] if each["label"] == label]


async def _press(page: Page, label: str) -> None:
    [button] = _buttons(page, label)
    await page.send("press", data=button["data"], seat=button["seat"])


def _random_play(graph: dict, chance: random.Random) -> list[tuple[int, int]]:
    steps, node = [], 0
    while node != WHOLE:
        start, _die, end, node, _hit = chance.choice(graph["nodes"][node]["steps"])
        steps.append((start, end))
    return steps
