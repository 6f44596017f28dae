"""A player can act on a board before its painter hears that it has arrived."""

import asyncio

import pytest

from bot.app.features import HOOKS
from bot.chat.intents import Command, Press
from bot.chat.platform import Outage
from bot.tables import dealer
from bot.tables.clock import CLOCK, TIMER
from bot.tables.storage import save
from bot.tables.table import TABLE
from core import Seat
from core.actions import Forfeit
from tests.fakes.club import ANN, BOB, private
from tests.fakes.positions import FEW


async def slow_board(club, table, chat, failure=None):
    """Post a board anew, and give the event that lets its painter go on."""
    sent, replied, post = asyncio.Event(), asyncio.Event(), club.post

    async def slowly(chat, screen):
        del club.post
        message = await post(chat, screen)
        sent.set()
        await replied.wait()
        if failure:
            raise failure
        return message

    club.post = slowly
    await club.handle(Command("slow", chat, ANN, "games", table.id))
    await sent.wait()
    return replied


async def until(condition):
    async with asyncio.timeout(20):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


@pytest.mark.parametrize("failure", [None, Outage("lost reply")])
async def test_a_late_note_of_one_turn_does_not_stop_the_next_turns_clock(club, later, failure):
    await club.arrange(board := await club.start(), FEW, "2-1")
    table, data = await club.table(board), board.buttons["1→4"]
    replied = await slow_board(club, table, private(ANN), failure)
    await club.handle(Press("tap", private(ANN), ANN, data))
    table = await club.store.get(TABLE, table.id)

    async def runs():
        return (await club.store.get(TIMER, table.id)).is_running(table)

    await until(runs)
    await club.until(lambda: board.screen.awaits == BOB)
    await asyncio.sleep(0.05)
    replied.set()
    await later(seconds=2)
    assert await runs()


async def test_a_late_note_leaves_no_clock_on_a_match_that_is_over(club):
    await club.arrange(board := await club.start(), FEW, "2-1")
    table = await club.table(board)
    replied, clock = await slow_board(club, table, board.chat), CLOCK.of(table.id)

    async def end(tx):
        await save(tx, dealer.act(await tx.need(TABLE, table.id), Forfeit(Seat.WHITE)), HOOKS)

    async def cleared():
        return not await club.store.jobs.is_waiting(clock)

    await club.store.transact(end)
    await until(cleared)
    replied.set()
    await club.settle()
    assert await cleared()
    assert await club.store.get(TIMER, table.id) is None
