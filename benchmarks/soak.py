"""The bot's memory over 20 minutes of 15 presses a second, in 20 groups, with the limits lifted.

It is flat if the last quarter's median is within 2% of the second's: caches fill in the first.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.players import in_all, playing
from benchmarks.proc import megabytes
from benchmarks.report import report
from tests.fakes.telegram.host import process
from tests.fakes.telegram.server import bot_api

SAMPLES = 40
MOST_GROWTH = 0.02


async def measure(minutes: float, folder: Path) -> bool:
    samples = []
    async with (
        bot_api() as api,
        process(api, folder, "bot", "run", NARDY_DATA_DIR=str(folder)) as bot,
    ):
        await api.until(lambda: "getUpdates" in api.calls, 60)
        async with playing(api, [api.group() for _ in range(20)], in_all(15)) as waits:
            for _ in range(SAMPLES):
                await asyncio.sleep(60 * minutes / SAMPLES)
                samples.append(megabytes(bot.pid))
    size = SAMPLES // 4
    quarters = [median(samples[start : start + size]) for start in range(0, SAMPLES, size)]
    growth = quarters[3] / quarters[1] - 1
    print(f"{len(waits.boards)} presses; MB by quarter:", *(f"{each:.1f}" for each in quarters))
    return report(f"Growth: {growth:+.1%}", f"under {MOST_GROWTH:.0%}", growth < MOST_GROWTH)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(minutes, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
