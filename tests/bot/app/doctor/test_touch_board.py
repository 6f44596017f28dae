"""The doctor against small servers on loopback. tests/test_caddy.py adds real certificates."""

import socket
from contextlib import AsyncExitStack

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.app.doctor import touch_board
from bot.base.settings import Settings

NARDY = {"text": "nardy"}


@pytest.fixture
async def site():
    """Start a server that gives one answer to the ping, and return its port."""
    async with AsyncExitStack() as stack:

        async def start(**answer):
            async def respond(request):
                assert request.path == "/touch/ping"
                return web.Response(**answer)

            return (await stack.enter_async_context(RawTestServer(respond))).port

        yield start


@pytest.fixture
def idle_port():
    """Nothing listens here, and yet no other test can be given the port."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def findings(public, listen, scheme="http", **changes):
    settings = Settings(
        discord_bot_token="a.b",
        nardy_public_url=f"{scheme}://127.0.0.1:{public}",
        nardy_touch_listen=str(listen),
        **changes,
    )
    listener, address, local = await touch_board.checkup(settings)
    assert (local.level, "this machine only" in local.text) == ("warning", True)
    assert all(each.cure for each in (listener, address) if each.level != "ok")
    return listener, address


@pytest.mark.parametrize(
    ("answer", "level", "words"),
    [
        (NARDY, "ok", "leads to Nardy"),
        ({"text": "nardy.example is for sale"}, "failure", "Another site answers"),
        ({"status": 404, "text": "nardy"}, "failure", "with status 404"),
        ({"status": 301, "headers": {"Location": "/in?key=1"}}, "failure", "redirects to /in, "),
        ({"status": 502}, "failure", "does not reach Nardy"),
    ],
)
async def test_the_address_must_lead_to_a_running_bot(site, answer, level, words):
    listener, address = await findings(await site(**answer), await site(**NARDY))
    assert (listener.level, address.level) == ("ok", level)
    assert words in address.text


async def test_a_bot_that_is_not_running_yet_is_no_failure(site, idle_port):
    for public in (idle_port, await site(status=502)):
        listener, address = await findings(public, idle_port)
        assert (listener.level, address.level) == ("ok", "warning")
        assert "is free" in listener.text
        assert address.cure.startswith("start `nardy run`")


async def test_a_proxy_that_is_missing_or_has_no_https_is_named(site, idle_port):
    bot = await site(**NARDY)
    _, missing = await findings(idle_port, bot)
    _, plain = await findings(bot, bot, "https")
    assert (missing.level, plain.level) == ("failure", "failure")
    assert "Connection refused" in missing.text
    assert "does not speak HTTPS" in plain.text


async def test_an_address_that_never_answers_is_given_up(idle_port, monkeypatch):
    monkeypatch.setattr(touch_board, "TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        _, address = await findings(silent.getsockname()[1], idle_port)
    assert (address.level, "no proper answer" in address.text) == ("failure", True)


async def test_a_name_that_is_not_found_is_named(idle_port, monkeypatch):
    def find_nothing(*_):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", find_nothing)
    places = {"nardy_public_url": "nardy.invalid", "nardy_touch_listen": str(idle_port)}
    _, address = await touch_board.checkup(Settings(discord_bot_token="a.b", **places))
    assert (address.level, address.text) == ("failure", "The name nardy.invalid is not found")


async def test_a_port_that_is_taken_or_set_twice_is_a_failure(site, idle_port):
    taken, _ = await findings(idle_port, await site(text="another"))
    twice, _ = await findings(idle_port, idle_port, nardy_monitor=str(idle_port))
    assert (taken.level, twice.level) == ("failure", "failure")
    assert taken.text.startswith("Another program has taken")
    assert twice.text.startswith("NARDY_MONITOR has the same address")


async def test_an_address_with_no_token_is_not_used():
    [finding] = await touch_board.checkup(Settings(nardy_public_url="nardy.invalid"))
    assert (finding.level, "no token" in finding.text) == ("warning", True)
