import asyncio
import json
import socket
from collections import Counter
from contextlib import AsyncExitStack

import aiohttp
import pytest

from bot.adapters.telegram import polling, webhook
from bot.adapters.telegram.updates import UPDATE_KINDS
from bot.adapters.telegram.webhook import LARGEST_UPDATE
from bot.base.errors import SetupError
from bot.base.settings import load_settings
from bot.chat.screen import Answer
from tests.fakes.telegram.checks import Refusal, too_many
from tests.fakes.telegram.host import WEBHOOK, behind_webhook, running
from tests.fakes.telegram.server import BOT

SECRET = WEBHOOK["telegram_webhook_secret"]
HEADER = "X-Telegram-Bot-Api-Secret-Token"


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(webhook, "CHECK_EVERY", 0.02)
    monkeypatch.setattr(polling, "FIRST_PAUSE", 0.01)


@pytest.fixture
async def telegram(connected, api):
    api.webhook.second = 0.01
    return await connected(**behind_webhook(api))


async def echo(command):
    return Answer(command.words)


async def test_updates_that_were_waiting_are_kept_and_answered(telegram, api, group, ann):
    api.faults["setWebhook"] += [Refusal(502, "Bad Gateway"), too_many(0), Refusal(409, "Conflict")]
    ann.say("/help early")
    async with running(telegram.listen(echo)):
        await api.until(lambda: group.from_bot and telegram.online and not api.updates)
    assert group.from_bot[0].text == "early"
    assert (api.allowed, api.webhook.secret) == (set(UPDATE_KINDS), SECRET)
    assert api.webhook.url
    assert not telegram.online


async def test_only_the_secret_is_accepted_and_nonsense_blocks_nothing(handler, api, group, ann):
    await api.until(lambda: api.webhook.url)
    update = json.dumps({"update_id": 1, "message": group.add(ann.json, text="/top").json()})

    async def too_long():
        for _ in range(3):
            yield b" " * (LARGEST_UPDATE // 2)

    async with aiohttp.ClientSession() as session:
        for secret, body, status in [
            (None, update, 403),
            (SECRET[:-1], update, 403),
            ("секрет", update, 403),
            *((SECRET, junk, 200) for junk in (b"", b"\xff", "[]", "[" * 9999, '{"message": 1}')),
            (SECRET, too_long(), 413),
        ]:
            headers = {HEADER: secret} if secret else {}
            async with session.post(api.targets[0], data=body, headers=headers) as response:
                assert response.status == status
    ann.say("/help")
    assert (await handler.next()).name == "help"


async def test_what_is_unsaved_comes_again_but_a_press_gets_its_toast(handler, api, group, ann):
    handler.answer = Answer("Try again", unsaved=True)
    assert await ann.toast(ann.press(group.add(BOT, text="A board"), "move")) == "Try again"
    await api.until(lambda: not api.updates)
    ann.say("/start@NardyBot group")
    await api.until(lambda: api.webhook.answers.count((api.targets[0], 503)) >= 2)
    handler.answer = Answer("Hello")
    await api.until(lambda: not api.updates and len(group.from_bot) > 1)
    assert [message.text for message in group.from_bot] == ["A board", "Hello"]


async def test_a_stop_finishes_what_is_in_progress_and_leaves_the_rest(telegram, api, group, ann):
    begun, go = asyncio.Event(), asyncio.Event()

    async def slow(command):
        begun.set()
        await go.wait()
        return Answer(command.words)

    async with running(telegram.listen(slow)) as listening:
        ann.say("/help first")
        await begun.wait()
        assert not api.webhook.answers
        listening.cancel()
        ann.say("/help second", ann.private)
        await api.until(lambda: "last_error_date" in api.webhook.info({}))
        go.set()
        await asyncio.wait([listening])
    await api.until(lambda: len(api.updates) == 1)
    assert [message.text for message in group.from_bot + ann.private.from_bot] == ["first"]


async def test_processes_share_one_address_and_outlive_each_other(connected, api, group, ann):
    bots = [await connected(**behind_webhook(api)) for _ in range(2)]
    async with AsyncExitStack() as stack:
        tasks = [await stack.enter_async_context(running(bot.listen(echo))) for bot in bots]
        await api.until(lambda: api.calls.count("setWebhook") >= 2)
        for number in range(4):
            ann.say(f"/help {number}")
        await api.until(lambda: len(group.from_bot) == 4 and not api.updates)
        assert Counter(api.webhook.answers) == {(target, 200): 2 for target in api.targets}
        tasks[0].cancel()
        ann.say("/help 4")
        ann.say("/help 5")
        await api.until(lambda: len(group.from_bot) == 6)
    assert sorted(message.text for message in group.from_bot) == list("012345")


async def test_we_are_offline_while_telegram_cannot_reach_us(handler, telegram, api, ann, caplog):
    await api.until(lambda: telegram.online)
    ours, api.targets = api.targets, []
    ann.say("/help")
    await api.until(lambda: not telegram.online)
    assert "Connection refused" in caplog.text
    api.targets = ours
    await api.until(lambda: telegram.online)
    assert (await handler.next()).name == "help"

    api.faults["getWebhookInfo"] += [Refusal(502, "Bad Gateway")] * 3
    await api.until(lambda: not telegram.online)
    await api.until(lambda: telegram.online)
    api.webhook.url = "https://other.invalid"
    await api.until(lambda: not telegram.online)
    api.webhook.delete({})
    await api.until(lambda: telegram.online)


async def test_a_press_that_expired_unheard_does_not_start_the_clocks(
    handler, telegram, api, ann, monkeypatch
):
    monkeypatch.setattr(webhook, "MAY_HAVE_EXPIRED", 0)
    await api.until(lambda: telegram.online)
    ours, api.targets = api.targets, []
    ann.press(None, "move")
    await api.until(lambda: not telegram.online)
    api.updates.clear()
    api.calls.clear()
    await api.until(lambda: api.calls.count("getWebhookInfo") > 2)
    assert not telegram.online
    api.targets = ours
    ann.say("/help")
    await api.until(lambda: telegram.online)


async def test_unsetting_the_address_goes_back_to_polling(telegram, connected, api, group, ann):
    async with running(telegram.listen(echo)):
        await api.until(lambda: telegram.online)
    ann.say("/help between")
    async with running((await connected()).listen(echo)):
        [answer] = await api.until(lambda: group.from_bot)
    assert (answer.text, api.webhook.url) == ("between", "")


async def test_a_secret_is_required_before_anything_is_contacted(
    connected, api, monkeypatch, tmp_path
):
    with pytest.raises(SetupError, match="set TELEGRAM_WEBHOOK_SECRET"):
        await connected(telegram_webhook_url=WEBHOOK["telegram_webhook_url"])
    assert not api.calls
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TELEGRAM_WEBHOOK_URL", WEBHOOK["telegram_webhook_url"])
    with pytest.raises(SetupError, match="set TELEGRAM_WEBHOOK_SECRET"):
        load_settings()


async def test_a_taken_port_or_a_refused_address_is_named(connected, api):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        telegram = await connected(**WEBHOOK, telegram_webhook_listen=port)
        with pytest.raises(SetupError, match=f"Port {port} is taken.*TELEGRAM_WEBHOOK_LISTEN"):
            await telegram.listen(echo)
    assert not api.webhook.url
    plain = behind_webhook(api) | {"telegram_webhook_url": "http://nardy.invalid"}
    with pytest.raises(SetupError, match=r"HTTPS URL.*TELEGRAM_WEBHOOK_URL"):
        await (await connected(**plain)).listen(echo)


async def test_a_passing_fault_of_telegrams_resolver_is_waited_out(telegram, api, caplog):
    words = "Bad Request: bad webhook: Failed to resolve host: Temporary failure in name resolution"
    api.faults["setWebhook"].append(Refusal(400, words))
    async with running(telegram.listen(echo)):
        await api.until(lambda: telegram.online)
    assert "Failed to resolve host" in caplog.text
