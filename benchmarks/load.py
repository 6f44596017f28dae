"""Thirty presses a second from 60 games, by webhook, on one process and on two; then none.

The two set-ups take turns, so that both meet the same machine. Presses come at random moments.
An answer is timed by the clock, from the press to its toast, and CPU time is the bot's own.
"""

import argparse
import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.players import in_all, percentile, playing
from benchmarks.proc import cpu_seconds
from benchmarks.report import report
from bot.store.server import private_server
from tests.fakes.telegram.host import behind_webhook, process
from tests.fakes.telegram.server import BotApi, bot_api

RATE = 30
GAMES = 60
ROUNDS = 2
_WARM_UP = 6


@dataclass
class Bots:
    api: BotApi
    redis: int
    seconds: dict[int, float] = field(default_factory=dict)
    """Of CPU, by process id."""
    redis_seconds: float = 0.0
    answers: list[float] = field(default_factory=list)
    boards: list[float] = field(default_factory=list)

    @property
    def a_press(self) -> float:
        return sum(self.seconds.values()) / len(self.boards)

    async def play(self, seconds: float) -> None:
        groups = [self.api.group() for _ in range(GAMES)]
        async with playing(self.api, groups, in_all(RATE)) as waits:
            await asyncio.sleep(_WARM_UP)
            waits.clear()
            self.redis_seconds -= cpu_seconds(self.redis)
            for pid, used in (await self.spend(seconds)).items():
                self.seconds[pid] += used
            self.redis_seconds += cpu_seconds(self.redis)
        self.answers += waits.answers
        self.boards += waits.boards

    async def spend(self, seconds: float) -> dict[int, float]:
        before = {pid: cpu_seconds(pid) for pid in self.seconds}
        await asyncio.sleep(seconds)
        return {pid: cpu_seconds(pid) - start for pid, start in before.items()}


async def start(stack: AsyncExitStack, folder: Path, count: int) -> Bots:
    url = await stack.enter_async_context(private_server(folder / str(count)))
    api = await stack.enter_async_context(bot_api())
    bots = Bots(api, int((folder / str(count) / "redis" / "redis.pid").read_text()))
    for started in range(1, count + 1):
        webhook = {name.upper(): value for name, value in behind_webhook(api).items()}
        bot = process(api, folder, "bot", "run", REDIS_URL=url, **webhook)
        bots.seconds[(await stack.enter_async_context(bot)).pid] = 0.0
        await api.until(lambda started=started: api.calls.count("getMe") == started, 60)
    return bots


async def measure(seconds: float, folder: Path) -> bool:
    async with AsyncExitStack() as stack:
        one, two = await start(stack, folder, 1), await start(stack, folder, 2)
        for _ in range(ROUNDS):
            await one.play(seconds)
            await two.play(seconds)
        [idle] = (await one.spend(seconds)).values()

    rate, slow = len(one.answers) / seconds / ROUNDS, 1000 * percentile(one.answers, 99)
    more = two.a_press / one.a_press - 1
    share = min(two.seconds.values()) / sum(two.seconds.values())
    answered = (
        f"At {rate:.1f} presses a second, half are answered in"
        f" {1000 * percentile(one.answers, 50):.0f} ms and 99% in {slow:.0f} ms"
    )
    redis = one.redis_seconds / len(one.boards)
    print(f"A press costs the bot {1000 * one.a_press:.1f} ms of CPU, and Redis {1000 * redis:.1f}")
    return all(
        [
            report(answered, "within 100", slow <= 100 and rate > 0.9 * RATE),
            report(f"CPU a press with two processes: {more:+.0%}", "at most +25%", more <= 0.25),
            report(f"The smaller share: {share:.0%}", "over 40%", share > 0.4),
            report(f"Idle: {idle / seconds:.2%} of a core", "under 1%", idle / seconds < 0.01),
        ]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=25, help="of each round")
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(seconds, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
