"""300 games on touch boards over two processes: how soon a turn arrives, and what it costs.

People think 3 to 9 s a turn. Half play each game, and half of those with a match clock. A turn's
cost is all the CPU time of both processes, divided by the plays handed in: so it has the pings, the
chat's repaints and the rematches. Before and after, the same processes serve games on the chat's
buttons, on the same terms and at the rate of `load`, and a press's cost is found in the same way.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.load import RATE
from benchmarks.players import in_all, playing
from benchmarks.proc import cpu_seconds
from benchmarks.report import report
from benchmarks.touch_hosts import Hosts, hosting
from benchmarks.touch_players import COMMANDS, Pairs
from bot.tables.storage import FOLLOW_TOUCH_EVERY

MOST_OF_A_PRESS = 0.5
_CHAT_GAMES = 8
"""So few share the presses that each gets through a whole game."""
_WARM_UP = 10


@dataclass
class Cost:
    """This adds up seconds of CPU, and the turns or presses that they paid for."""

    bot: float = 0.0
    redis: float = 0.0
    count: int = 0

    @contextmanager
    def counting(self, hosts: Hosts) -> Iterator[None]:
        self.bot -= sum(map(cpu_seconds, hosts.urls))
        self.redis -= cpu_seconds(hosts.redis_pid)
        yield
        self.bot += sum(map(cpu_seconds, hosts.urls))
        self.redis += cpu_seconds(hosts.redis_pid)

    def milliseconds(self, *, with_redis: bool) -> float:
        return 1000 * (self.bot + with_redis * self.redis) / self.count


async def press_buttons(hosts: Hosts, seconds: float, cost: Cost) -> None:
    groups = [hosts.api.group() for _ in range(_CHAT_GAMES)]
    async with playing(hosts.api, groups, in_all(RATE), COMMANDS) as waits:
        await asyncio.sleep(_WARM_UP)
        waits.clear()
        with cost.counting(hosts):
            await asyncio.sleep(seconds)
        cost.count += len(waits.boards)


async def measure(games: int, seconds: float, folder: Path) -> bool:
    turn, press = Cost(), Cost()
    async with hosting(folder, 2) as hosts:
        await press_buttons(hosts, seconds / 4, press)
        pairs = Pairs(hosts)
        async with pairs.playing([hosts.api.group() for _ in range(games)]):
            await asyncio.sleep(_WARM_UP)
            edits = hosts.api.calls.count("editMessageMedia")
            with turn.counting(hosts):
                timings = await pairs.time(seconds)
            edits, load = hosts.api.calls.count("editMessageMedia") - edits, os.getloadavg()[0]
            turn.count = len(timings.turns)
        await asyncio.sleep(_WARM_UP)  # The chats of the closed pages catch up.
        await press_buttons(hosts, seconds / 4, press)

    print(
        f"{turn.count / seconds:.0f} turns a second, with {len(timings.results)} ends of games and"
        f" {edits} edits in chats; {press.count} presses; load average {load:.1f}"
    )
    met = [timings.report_turns()]
    for whose, with_redis in (("The bot's CPU", False), ("With Redis's", True)):
        ours, theirs = (each.milliseconds(with_redis=with_redis) for each in (turn, press))
        figure = f"{whose}: {ours:.1f} ms a turn, {ours / theirs:.2f} × a press's {theirs:.1f}"
        met.append(report(figure, f"at most {MOST_OF_A_PRESS}", ours <= MOST_OF_A_PRESS * theirs))
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=FOLLOW_TOUCH_EVERY, help="of timed play")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        met = asyncio.run(measure(arguments.games, arguments.seconds, Path(folder)))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
