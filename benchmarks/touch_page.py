"""The touch board's first load in Chromium, and the server's memory for an idle socket.

Each theme gets a process that has served and drawn nothing, and is loaded from it twice, each time
by a new browser with an empty cache. The time runs from the navigation to a frame in which a point
can be tapped and the case's picture has come. The bytes include headers and the socket's messages.

Memory is the growth of a new process as one player of each of 300 games opens a socket and waits.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from benchmarks.players import start_game, two_people
from benchmarks.proc import megabytes
from benchmarks.report import report
from benchmarks.touch_hosts import Hosts, hosting
from benchmarks.touch_socket import open_page
from renderer import Look
from tests.fakes.browser import browser_tab

MOST_KILOBYTES, MOST_SECONDS, MOST_KILOBYTES_A_SOCKET = 500, 3, 100
_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 4e6 / 8,
    "uploadThroughput": 1e6 / 8,
}
_SLOWED = 4
_WARM_UP_SOCKETS = 10
_IDLE_SECONDS = 10
_UNTIL_PLAYABLE = """async () => {
    const hasCase = () =>
        performance.getEntriesByType("resource").some(({ name }) => name.endsWith("/case.webp"));
    while (!document.querySelector("[data-movable]") || !hasCase()) {
        await new Promise(requestAnimationFrame);
    }
    await new Promise(requestAnimationFrame);
    return performance.now() / 1000;
}"""


class Load(NamedTuple):
    seconds: float
    kilobytes: float


async def new_board(hosts: Hosts, command: str) -> str:
    """Start a game, and return the address that Open board gives the player on turn."""
    game = await start_game(*two_people(hosts.api, hosts.api.group()), command)
    return await game.mover.open_board(game.board)


async def load(address: str, url: str, look: Look) -> Load:
    sizes: list[float] = []
    async with browser_tab() as tab, asyncio.timeout(60):
        await tab.emulate_media(reduced_motion="no-preference")
        cdp = await tab.context.new_cdp_session(tab)
        cdp.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        cdp.on(
            "Network.webSocketFrameReceived",
            lambda event: sizes.append(len(event["response"]["payloadData"].encode())),
        )
        await cdp.send("Network.enable")
        await cdp.send("Network.emulateNetworkConditions", _NETWORK)
        await cdp.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWED})
        await tab.goto(f"{url}/#{urlsplit(address).fragment}", wait_until="commit")
        seconds = await tab.evaluate(_UNTIL_PLAYABLE)
        await tab.wait_for_load_state("networkidle")
        assert await tab.locator("html").get_attribute("data-look") == look
    return Load(seconds, sum(sizes) / 1000)


async def first_loads(hosts: Hosts) -> bool:
    cold, warm = [], []
    for look in Look:
        address = await new_board(hosts, f"/play long {look}")
        async with hosts.one_more() as pid:
            cold.append(await load(address, hosts.urls[pid], look))
            warm.append(await load(address, hosts.urls[pid], look))
        print(
            f"{look}: {cold[-1].kilobytes:.0f} kB, playable in {cold[-1].seconds:.2f} s, then in"
            f" {warm[-1].seconds:.2f} s; load average {os.getloadavg()[0]:.1f}"
        )
    size = max(each.kilobytes for each in cold + warm)
    met = [report(f"At most {size:.0f} kB", f"under {MOST_KILOBYTES}", size < MOST_KILOBYTES)]
    for whence, loads in (("a new process", cold), ("one that has served it", warm)):
        seconds = max(each.seconds for each in loads)
        figure = f"Playable from {whence} in {seconds:.2f} s at worst"
        met.append(report(figure, f"within {MOST_SECONDS}", seconds <= MOST_SECONDS))
    return all(met)


async def idle_sockets(hosts: Hosts, count: int) -> bool:
    addresses = [
        await new_board(hosts, f"/play {('long', 'short')[number % 2]}")
        for number in range(_WARM_UP_SOCKETS + count)
    ]
    async with hosts.one_more() as pid, AsyncExitStack() as pages:
        memory = []
        for batch in (addresses[:_WARM_UP_SOCKETS], addresses[_WARM_UP_SOCKETS:]):
            for address in batch:
                await pages.enter_async_context(open_page(address, hosts.urls[pid]))
            await asyncio.sleep(_IDLE_SECONDS)
            memory.append(megabytes(pid))
    each = 1000 * (memory[1] - memory[0]) / count
    figure = f"An idle socket with a table of its own: {each:.0f} kB"
    return report(figure, f"under {MOST_KILOBYTES_A_SOCKET}", each < MOST_KILOBYTES_A_SOCKET)


async def measure(sockets: int, folder: Path) -> bool:
    async with hosting(folder, 1) as hosts:
        return all([await first_loads(hosts), await idle_sockets(hosts, sockets)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=300)
    sockets = parser.parse_args().sockets
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(sockets, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
