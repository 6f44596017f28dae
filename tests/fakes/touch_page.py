"""Uses the touch board in Chromium with a finger."""

import re
import time

from yarl import URL

from bot.ui.labels import COLOURS
from core import Seat
from tests.fakes.browser import UNTIL
from tests.fakes.touch import stored

_NEXT_TAP = """() => {
    const done = document.querySelector(".done:enabled");
    const points = [...document.querySelectorAll("[data-movable]")];
    const { x, y, width, height } = (done ?? points[0]).getBoundingClientRect();
    return [x + width / 2, y + height / 2, Boolean(done)];
}"""
_READ = """() => [
    [...document.querySelectorAll("[data-point]")].map(point => point.ariaLabel).join(),
    [...document.querySelectorAll(".wells p")].map(well => well.textContent).join(),
]"""


class Phone:
    def __init__(self, tab):
        self.tab = tab

    @classmethod
    async def open(cls, tab, group, name, *, port=None):
        """Press Open board in the group. With `port`, the page is loaded through that one."""
        address = URL(await group.user(name).open_board(await group.board()), encoded=True)
        await tab.goto(str(address.with_port(port or address.port)))
        await tab.evaluate(UNTIL, "main[data-turn]")
        return cls(tab)

    def point(self, number):
        return self.tab.locator(f'[data-point="{number}"]')

    def button(self, label):
        return self.tab.get_by_role("button", name=label, exact=True)

    async def press(self, label):
        """Tap the prompt and then a button, which would ignore the second half of a double tap."""
        await self.tab.locator(".prompt").tap(position={"x": 1, "y": 1})
        await self.button(label).tap()

    async def until(self, selector):
        await self.tab.evaluate(UNTIL, selector)

    async def leaves(self, table):
        """Wait until the page has gone on from this turn."""
        await self.until(f'main:not([data-turn="{table.id} {table.turn}"])')

    async def shows(self, table):
        """Wait for this turn, and check that the board has its position."""
        await self.until(f'main[data-state="live"][data-turn="{table.id} {table.turn}"]')
        labels, wells = await self.tab.evaluate(_READ)
        pips = []
        for seat in Seat:
            counts = table.game.seen_by(seat).mine
            shown = map(int, re.findall(rf"{COLOURS[seat]}: (\d+)", labels))
            assert sorted(shown) == sorted(filter(None, counts[1:]))
            pips.append(str(sum(point * count for point, count in enumerate(counts))))
        assert re.findall(r"Pips: (\d+)", wells) == pips

    async def play_turn(self):
        """Tap the rearmost checker that can move until the play is whole, and then Done."""
        done = False
        while not done:
            x, y, done = await self.tab.evaluate(_NEXT_TAP)
            await self.tab.touchscreen.tap(x, y)

    async def drag(self, start, end):
        """Drag between two elements, and give the number of targets that were marked meanwhile.

        The events carry their own times, so that the browser sees a flick on any machine.
        """
        finger = await self.tab.context.new_cdp_session(self.tab)
        one, other, began = await _middle(start), await _middle(end), time.time() - 0.1

        async def send(kind, part):
            spot = {axis: one[axis] + part * (other[axis] - one[axis]) for axis in "xy"}
            spots = [] if kind == "touchEnd" else [spot]
            event = {"type": kind, "touchPoints": spots, "timestamp": began + 0.06 * part}
            await finger.send("Input.dispatchTouchEvent", event)

        for sixth in range(7):
            await send("touchMove" if sixth else "touchStart", sixth / 6)
        marked = await self.tab.locator(".targets circle").count()
        await send("touchEnd", 1.1)
        return marked


async def _middle(element):
    box = await element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def next_turn(group, table, phones):
    """Wait until the table has gone on and every phone shows that, and give it."""
    await phones[0].leaves(table)
    table = await stored(group, table.id)
    for phone in phones:
        await phone.shows(table)
    return table
