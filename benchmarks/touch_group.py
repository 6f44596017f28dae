"""20 games of one Telegram group on touch boards, under the real limits, which the double enforces.

The people are those of `touch`, over two processes. Timing begins once all have opened their
boards, and lasts for three of the chat's repaints. Answers of 429 are counted from the very start.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.limits import REAL_LIMITS, usual_settings
from benchmarks.players import percentile
from benchmarks.report import report
from benchmarks.touch_hosts import hosting
from benchmarks.touch_players import Pairs
from bot.tables.storage import FOLLOW_TOUCH_EVERY

GAMES = 20


async def measure(seconds: float, folder: Path) -> bool:
    async with hosting(folder, 2, **usual_settings()) as hosts:
        api, group, pairs = hosts.api, hosts.api.group(), Pairs(hosts)
        api.limits = REAL_LIMITS
        async with pairs.playing([group] * GAMES):
            before = len(group.sent_at)
            timings = await pairs.time(seconds)
            sent, load = len(group.sent_at) - before, os.getloadavg()[0]
            await pairs.wait_for_results()

    print(f"The group got {60 * sent / seconds:.1f} messages a minute; load average {load:.1f}")
    if results := timings.results:
        print(
            f"Of {len(results)} final boards, half reach the chat in"
            f" {percentile(results, 50):.1f} s and all in {max(results):.1f} s"
        )
    refused = sum(refusal.code == 429 for refusal in api.refusals)
    return all([timings.report_turns(), report(f"Answers of 429: {refused}", "none", not refused)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3 * FOLLOW_TOUCH_EVERY)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(seconds, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
