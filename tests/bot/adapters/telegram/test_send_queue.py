import asyncio
from contextlib import suppress

import pytest

from bot.chat.intents import Chat
from bot.chat.platform import RateLimited
from bot.chat.screen import Screen
from tests.fakes.telegram.checks import too_many

USUAL = {"telegram_group_limit": 20, "telegram_chat_limit": 60, "telegram_total_limit": 1800}


async def send(telegram, chat, words, urgent=True):
    async with telegram.slot(chat, urgent=urgent):
        await telegram.post(chat, Screen((words,)))


@pytest.fixture
def strict(api):
    api.limits = (20, 1, 30)


async def test_a_bot_with_no_limits_draws_a_429(strict, telegram, chat):
    with pytest.raises(RateLimited):
        await asyncio.gather(send(telegram, chat, "a"), send(telegram, chat, "b"))


async def test_a_chat_is_served_in_order_however_late_a_request_arrives(
    strict, connected, api, chat, group
):
    telegram = await connected(**USUAL)
    api.delays["sendMessage"].append(0.6)
    await asyncio.gather(*(send(telegram, chat, words) for words in "abc"))
    assert [message.text for message in group.from_bot] == ["a", "b", "c"]
    assert not api.refusals


async def test_two_processes_share_the_total(strict, connected, api):
    processes = [await connected(**USUAL), await connected(**USUAL)]
    chats = [Chat("telegram", str(api.group().id)) for _ in range(45)]
    await asyncio.gather(*(send(processes[n % 2], chat, "a") for n, chat in enumerate(chats)))
    assert api.calls.count("sendMessage") == 45
    assert not api.refusals


async def test_only_groups_have_a_limit_by_the_minute(connected, chat, group, ann):
    telegram = await connected(telegram_group_limit=1)
    for place in (chat, Chat("telegram", str(ann.id), private=True)):
        await send(telegram, place, "a")
        with suppress(TimeoutError):
            await asyncio.wait_for(send(telegram, place, "b"), 1 if place is chat else 20)
    assert (len(group.from_bot), len(ann.private.from_bot)) == (1, 2)


async def test_a_slot_in_which_nothing_is_sent_costs_nothing(connected, chat, group):
    telegram = await connected(telegram_group_limit=1)
    async with telegram.slot(chat):
        pass
    await asyncio.wait_for(send(telegram, chat, "a"), 20)
    assert len(group.from_bot) == 1


async def test_a_429_holds_later_slots_of_that_chat_only(telegram, api, chat, group):
    api.faults["sendMessage"].append(too_many(600))
    with pytest.raises(RateLimited) as held:
        await send(telegram, chat, "a")
    assert held.value.seconds == 600

    waiting = asyncio.create_task(send(telegram, chat, "b"))
    other = api.group()
    for words in "abc":
        await send(telegram, Chat("telegram", str(other.id)), words)
    assert not waiting.done()
    waiting.cancel()
    assert (len(group.from_bot), len(other.from_bot)) == (0, 3)


async def test_a_board_passes_a_reminder_that_waits_in_another_process(connected, chat, group):
    one, other = [await connected(telegram_chat_limit=119) for _ in range(2)]
    await send(one, chat, "first")
    reminder = asyncio.create_task(send(one, chat, "reminder", urgent=False))
    await asyncio.sleep(0.05)
    await asyncio.gather(send(other, chat, "board"), reminder)
    assert [message.text for message in group.from_bot] == ["first", "board", "reminder"]


async def test_boards_use_up_the_total_before_any_review_does(connected, api):
    telegram, order = await connected(telegram_total_limit=1800), []

    async def one(urgent):
        async with telegram.slot(chat := Chat("telegram", str(api.group().id)), urgent=urgent):
            order.append(urgent)
            await telegram.post(chat, Screen(("a",)))

    await asyncio.gather(*(one(True) for _ in range(10)))
    await asyncio.gather(*(one(urgent) for urgent in [False] * 3 + [True] * 30))
    assert order[-1] is False
    assert order[10:].index(False) > 15
