"""deploy/Caddyfile, under the real Caddy, in front of the real listeners."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import aiohttp
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.app.doctor import touch_board
from tests.fakes import touch
from tests.fakes.caddy import SERVICES, Caddy, caddy_at


async def receive(socket, kind):
    while (message := await socket.receive_json())["type"] != kind:
        assert message["type"] != "refused", message
    return message


async def test_the_page_and_its_socket_work_over_https_and_across_a_reload(store, monkeypatch):
    url = f"https://127.0.0.1:{touch.free_port()}"
    async with touch.venue(store, nardy_public_url=url) as venue:
        # The first of the two processes is down.
        upstreams = f"127.0.0.1:{touch.free_port()} {venue.settings.nardy_touch_listen}"
        await venue.say("Ann", "/play")
        await venue.tap("Bob", "Accept")
        board = await venue.board()
        address = urlsplit(await venue.user("Ann").open_board(board))
        async with (
            caddy_at(f"{url}/", TOUCH_UPSTREAMS=upstreams) as caddy,
            aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(ssl=caddy.trust)) as browser,
        ):
            async with browser.get(f"{address.path}?{address.query}") as page:
                assert "https://web.telegram.org" in page.headers["Content-Security-Policy"]
                script = re.search(r'src="(/touch/[^"]+)"', await page.text())[1]
            async with browser.get(script) as module:
                assert (module.status, module.content_type) == (200, "text/javascript")

            async with browser.ws_connect("/touch/socket") as socket:
                [signed] = parse_qs(address.fragment)["tgWebAppData"]
                await socket.send_json({"type": "hello", "telegram": signed})
                session = (await receive(socket, "welcome"))["pass"]
                before = await receive(socket, "view")
                await caddy.reload()
                async for _ in socket:  # until Caddy has closed it
                    pass

            mover = "Ann" if "Ann" in board.text.splitlines()[0] else "Bob"
            async with browser.ws_connect("/touch/socket") as socket:
                await socket.send_json({"type": "hello", "pass": session})
                assert await receive(socket, "view") == before
                await venue.tap(mover, board.moves[0])
                assert await receive(socket, "view") != before

            _, untrusted, _ = await touch_board.checkup(venue.settings)
            assert (untrusted.level, "certificate" in untrusted.text) == ("failure", True)
            monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))
            listener, trusted, _ = await touch_board.checkup(venue.settings)
            assert (listener.level, trusted.text) == ("ok", f"{url} leads to Nardy")


async def test_the_webhook_has_its_path_and_a_failure_logs_nothing_of_the_request():
    async def webhook(request):
        return web.Response(text=request.headers["X-Telegram-Bot-Api-Secret-Token"])

    url = f"https://127.0.0.1:{touch.free_port()}"
    headers = {"X-Telegram-Bot-Api-Secret-Token": "hidden"}
    async with RawTestServer(webhook) as bot:
        upstreams = {
            "WEBHOOK_UPSTREAMS": f"127.0.0.1:{bot.port}",
            "TOUCH_UPSTREAMS": f"127.0.0.1:{touch.free_port()}",
        }
        async with (
            caddy_at(url, **upstreams) as caddy,
            aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(ssl=caddy.trust)) as client,
        ):
            assert await (await client.post("/telegram", headers=headers)).text() == "hidden"
            assert (await client.get("/", headers=headers)).status == 502
            log = caddy.log.read_text()
    assert '"status":502' in log
    assert not re.search("hidden|remote_ip", log)


def test_compose_sends_caddy_to_the_ports_on_which_the_bot_listens(tmp_path):
    caddy, listens = Caddy(tmp_path), SERVICES["bot"]["environment"]
    variables = SERVICES["caddy"]["environment"] | {"NARDY_PUBLIC_URL": "https://nardy.invalid"}
    config = json.loads(caddy.as_composed(**variables).stdout)
    assert re.findall(r"'dial': '(.*?)'", str(config)) == [
        listens[name].replace("0.0.0.0", "bot")
        for name in ("TELEGRAM_WEBHOOK_LISTEN", "NARDY_TOUCH_LISTEN")
    ]
    assert "NARDY_PUBLIC_URL: set it in .env" in caddy.as_composed(NARDY_PUBLIC_URL="").stderr
