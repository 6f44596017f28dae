"""The delay from a press to its board under Telegram's real limits, which the double enforces.

People play at random, thinking 3 to 9 s before a turn and 1 to 2 s between its taps. First come
groups with 1 game and then with 2, beside one with 20; then 200 groups that all start at once.
Some of the groups with 1 and 2 games have a greedy member, of each kind in `greedy.py`.
"""

import argparse
import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.greedy import HABITS, greedy_members
from benchmarks.players import Waits, as_a_person, percentile, playing
from benchmarks.report import report
from bot.base.settings import Settings
from tests.fakes.telegram.host import LIFTED, process
from tests.fakes.telegram.server import BotApi, bot_api

REAL_LIMITS = (20, 1, 30)
GROUPS = 10
A_WAIT = 0.5
"""Seconds. A board that takes longer has waited."""


def usual_settings() -> dict[str, str]:
    """Put back the bot's own limits, which the double's processes have lifted."""
    return {name.upper(): str(getattr(Settings(), name)) for name in LIFTED}


def describe(name: str, waits: Waits) -> float:
    if not (boards := waits.boards):
        print(f"{name}: no press got its board in that time")
        return 1.0
    waited = sum(seconds > A_WAIT for seconds in boards) / len(boards)
    print(
        f"{name}: median {percentile(boards, 50):.2f} s, 95% within {percentile(boards, 95):.2f} s,"
        f" worst {max(boards):.2f} s; {waited:.1%} of {len(boards)} presses waited"
    )
    return waited


async def beside_each_greed(api: BotApi, games: int, seconds: float) -> bool:
    """Run groups of so many games side by side, some alone and some with each greedy member."""
    waits = {}
    async with AsyncExitStack() as stack:
        for name in ("", *HABITS):
            groups = [api.group() for _ in range(GROUPS)]
            waits[name] = await stack.enter_async_context(playing(api, groups * games, as_a_person))
            if name:
                await stack.enter_async_context(greedy_members(api, groups, HABITS[name]))
        await asyncio.sleep(seconds)
    waited, met = describe(f"{games} in a group", alone := waits.pop("")), []
    if games == 1:
        figure = f"A lone game waits after {waited:.1%} of presses"
        met.append(report(figure, "under 5%", waited < 0.05))
    for name, beside in waits.items():
        describe(f"{games} beside a member who {name}", beside)
        if alone.boards and beside.boards:
            ratio = percentile(beside.boards, 50) / percentile(alone.boards, 50)
            met.append(report(f"That is {ratio:.2f} times the median", "at most 2", ratio <= 2))
    return all(met)


async def measure(seconds: float, folder: Path) -> bool:
    async with (
        bot_api() as api,
        process(api, folder, "bot", "run", NARDY_DATA_DIR=str(folder), **usual_settings()),
    ):
        api.limits = REAL_LIMITS
        await api.until(lambda: "getUpdates" in api.calls, 60)
        async with playing(api, [api.group()] * 20, as_a_person) as twenty:
            met = [await beside_each_greed(api, games, seconds) for games in (1, 2)]
        async with playing(api, [api.group() for _ in range(200)], as_a_person) as many:
            await asyncio.sleep(seconds / 4)

    describe("20 in a group", twenty)
    describe("200 groups", many)
    refused = sum(refusal.code == 429 for refusal in api.refusals)
    return report(f"Answers of 429: {refused}", "none", not refused) and all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=280)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(seconds, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
