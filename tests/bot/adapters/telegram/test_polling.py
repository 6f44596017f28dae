import asyncio
import itertools
import socket
import traceback

import pytest

from bot.adapters.telegram import polling
from bot.errors import SetupError
from bot.play.menu import MENU
from bot.screens.screen import Answer
from tests.fakes.telegram.checks import Refusal
from tests.fakes.telegram.host import running
from tests.fakes.telegram.server import CONFLICT, TOKEN

SECRET = TOKEN.partition(":")[2]


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(polling, "FIRST_PAUSE", 0.01)


class Slow:
    """A handler that does not finish `/top` until it is let go."""

    def __init__(self):
        self.begun, self.go = asyncio.Event(), asyncio.Event()
        self.done = []

    async def __call__(self, command):
        if command.name == "top":
            self.begun.set()
            await self.go.wait()
        self.done.append(command.name)
        return Answer(command.name)


async def test_a_slow_update_stays_unconfirmed_and_delays_no_other(telegram, api, group, ann):
    async with running(telegram.listen(slow := Slow())):
        ann.say("/top")
        await slow.begun.wait()
        ann.say("/help")
        await api.until(lambda: group.from_bot)
        assert api.updates[0]["message"]["text"] == "/top"
        slow.go.set()
        await api.until(lambda: not api.updates)
    assert slow.done == ["help", "top"]


async def test_stopping_finishes_answers_and_confirms_what_is_in_hand(telegram, api, group, ann):
    async with running(telegram.listen(slow := Slow())):
        ann.say("/top")
        await slow.begun.wait()
        asyncio.get_running_loop().call_later(0.05, slow.go.set)
    assert [message.text for message in group.from_bot] == ["top"]
    assert not api.updates
    assert not telegram.online


async def test_an_update_that_cannot_be_read_blocks_nothing(desk, api, ann):
    api.push(message={"text": "from a later Bot API"})
    ann.say("/help")
    assert (await desk.next()).name == "help"


async def test_update_ids_may_start_again_after_a_quiet_week(desk, api, ann, monkeypatch):
    monkeypatch.setattr(polling, "QUIET", 0.05)
    monkeypatch.setattr(polling, "LONG_POLL", 0)
    ann.say("/top")
    await desk.next()
    await asyncio.sleep(0.1)
    polls = len(api.calls)
    await api.until(lambda: len(api.calls) > polls + 1)
    api.update_ids = itertools.count(7)
    ann.say("/help")
    assert (await desk.next()).name == "help"


async def test_faults_pass_and_never_show_the_token(telegram, api, ann, caplog):
    api.faults["getUpdates"] += [Refusal(502, f"No way to /bot{TOKEN}/"), Refusal(409, CONFLICT)]
    async with running(telegram.listen(slow := Slow())):
        await api.until(lambda: len(api.refusals) == 2)
        assert not telegram.online
        ann.say("/help")
        await api.until(lambda: slow.done)
        assert telegram.online
    assert "No way to" in caplog.text
    assert SECRET not in caplog.text


@pytest.mark.parametrize(
    ("refusals", "cause"),
    [
        ([Refusal(409, CONFLICT)] * 4, "Another program is polling"),
        (
            [Refusal(409, "Conflict: can't use getUpdates method while webhook is active")],
            "webhook",
        ),
        ([Refusal(401, "Unauthorized")], "no longer accepts the token"),
    ],
)
async def test_a_fault_that_will_not_pass_ends_polling(telegram, api, refusals, cause):
    api.faults["getUpdates"] += refusals
    with pytest.raises(SetupError, match=cause):
        await telegram.listen(Slow())


async def test_of_two_pollers_the_newer_gives_way(connected, api, ann):
    older, newer = await connected(), await connected()
    async with running(older.listen(slow := Slow())):
        await api.until(lambda: "getUpdates" in api.calls)
        older._poller._started_at -= 3600
        with pytest.raises(SetupError, match="Another program"):
            await newer.listen(Slow())
        ann.say("/help")
        await api.until(lambda: slow.done)


@pytest.mark.parametrize("token", ["7000:wrong", "nonsense", "7000:with space", "7000:a/b", ""])
async def test_a_wrong_token_is_named_in_one_line(connected, token):
    with pytest.raises(SetupError, match=r"\A[^\n]*TELEGRAM_BOT_TOKEN\Z"):
        await connected(telegram_bot_token=token)


async def test_an_unreachable_server_is_named_without_the_token(connected):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(SetupError, match=r"\ACannot reach.*TELEGRAM_API_URL\Z") as raised:
            await connected(telegram_api_url=f"http://127.0.0.1:{deaf.getsockname()[1]}")
    assert SECRET not in "".join(traceback.format_exception(raised.value))


async def test_each_kind_of_chat_gets_its_menu(telegram, api):
    assert list(api.menus["all_group_chats", ""]) == [entry.name for entry in MENU]
    assert "bot" in api.menus["all_private_chats", ""]
    assert "top" not in api.menus["all_private_chats", ""]


async def test_a_refused_menu_does_not_stop_the_start(connected, api, caplog):
    api.faults["setMyCommands"] += [Refusal(404, "Not Found")] * 2
    await connected()
    assert "command menu" in caplog.text
