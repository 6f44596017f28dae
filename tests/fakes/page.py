"""Uses the local page in Chromium as a person would."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from yarl import URL

from bot.adapters.page import Page
from bot.adapters.page.forms import person
from bot.adapters.page.games import Games
from bot.adapters.page.transcript import TranscriptStore, spans
from bot.app.features import MENU, TABLE_VIEWS
from bot.app.serve import serve
from bot.base.language import speaking
from bot.base.settings import Settings
from bot.rooms.profiles import profile_of
from bot.tables import dealer
from bot.ui.touch_view import Onlooker
from core import Seat
from tests.fakes.browser import UNTIL, browser_tab
from tests.fakes.idle import idle

UNTIL_SHOWN = """async ([game, caption, labels]) => {
    const table = document.querySelector("#table");
    for (let tries = 0; ; tries++) {
        if (new URLSearchParams(location.hash.slice(1)).get("game") !== game) return false;
        const shown = [...table.querySelectorAll("button")].map(button => button.textContent);
        const text = table.querySelector(".caption").textContent;
        if (text === caption && labels.every(label => shown.includes(label))) return true;
        if (tries > 6000) throw new Error(`${text} ${shown} is not ${caption} ${labels}`);
        await new Promise(resolve => setTimeout(resolve, 5));
    }
}"""
READ = """() => {
    const root = [...document.querySelectorAll("#table, #sheet[open].pictured")].at(-1);
    const buttons = [...root.querySelectorAll("button:not(.board *, .suggestion)")];
    return [
        root.querySelector(".caption").textContent,
        buttons.filter(each => each.checkVisibility()).map(each => each.textContent),
        root.querySelector(".picture img")?.src,
    ];
}"""


@dataclass
class Board:
    text: str
    labels: list[str]
    picture: bytes


@asynccontextmanager
async def running(store, port=0):
    """Run the whole app, with the page as its only platform."""
    page = Page(Settings(nardy_port=port), store, MENU, TABLE_VIEWS)
    app = asyncio.create_task(serve(store, [page]))
    try:
        while not page.online:
            if app.done():
                await app
            await asyncio.sleep(0.01)
        yield page
    finally:
        app.cancel()
        with suppress(asyncio.CancelledError):
            await app


@asynccontextmanager
async def venue(store):
    async with running(store) as page, browser_tab() as tab:
        keyboard = SharedKeyboard(store, tab)
        await keyboard.visit(page.url)
        await keyboard.rename("Ann", "Bob")
        yield keyboard


class SharedKeyboard:
    """Drives the page, where whoever presses a player's button is that player."""

    def __init__(self, store, tab):
        self.tab = tab
        self._store = store
        self._viewer = ""
        """The board's socket was opened in this name, so it shows that person's tips."""
        tab.on("websocket", lambda socket: socket.on("framesent", self._note_hello))

    def _note_hello(self, frame):
        if (message := json.loads(frame))["type"] == "hello":
            self._viewer = message["name"]

    async def visit(self, url):
        await self.tab.goto(url)
        await self.settle()

    async def settle(self):
        """Wait until the bot has nothing left to do, and the page shows all that it did."""
        await self.tab.evaluate(UNTIL, "body:not([data-sending])")
        await idle(self._store)
        revision = (await TranscriptStore(self._store).transcript()).revision
        await self.tab.evaluate(UNTIL, f'body[data-revision="{revision}"]')
        games = Games(self._store)
        if table := await games.find(game := await self.game()):
            if dealer.awaits_engine(table):  # A press by the socket has landed only just now.
                await self.settle()
                return
            if table.log:
                await self.tab.evaluate(UNTIL, "#live [data-turn], #live[data-turn]")
            profile = await profile_of(self._store.reader(), person(self._viewer))
            seat = table.game.actor if table.log and not table.bot else Seat.WHITE
            onlooker = Onlooker(seat, profile, shared_screen=True)
            with speaking((await games.room()).speaks):
                view = TABLE_VIEWS.touch(table, None, onlooker) if table.log else None
                screen = view.chat if view else TABLE_VIEWS.card(table)
            caption = "".join(span.text for span in spans(screen.caption))
            labels = [button.label for row in screen.buttons for button in row]
            if not await self.tab.evaluate(UNTIL_SHOWN, [game, caption, labels]):
                await self.settle()  # A press by the socket has led to another game meanwhile.

    async def game(self):
        """The id of the table that the address names."""
        return URL(f"?{await self.tab.evaluate('location.hash.slice(1)')}").query.get("game", "")

    async def rename(self, first, second):
        await self.tab.get_by_label("Your name").fill(first)
        await self.tab.get_by_label("Your friend").fill(second)
        await self.tab.get_by_label("Your friend").blur()

    async def choose(self, label):
        """Press one of the home view's ways to start."""
        await self.tab.locator("#starts").get_by_text(label).click()
        await self.settle()

    async def say(self, name, text):
        await self.tab.keyboard.press("Escape")
        await self._switch_player(name)
        await self.tab.fill("#words", text)
        await self.tab.press("#words", "Enter")
        return await self._answer()

    async def upload(self, name, filename, content):
        await self.tab.keyboard.press("Escape")
        await self._switch_player(name)
        await self.tab.click("#open-menu")
        async with self.tab.expect_file_chooser() as opened:
            await self.tab.click('#menu button:text-is("Review a match file")')
        file = {"name": filename, "mimeType": "application/octet-stream", "buffer": content}
        await (await opened.value).set_files(file)
        return await self._answer()

    async def tap(self, name, label):
        button = self.tab.locator(f'#sheet[open] button:text-is("{label}")')
        if not await button.count():
            await self.tab.keyboard.press("Escape")
            button = self.tab.locator(f'#table button:text-is("{label}"):visible')
        if title := await button.get_attribute("title"):
            assert title == f"For {name}", f"{name} cannot press a button marked {title!r}"
        elif not await self.tab.is_visible("#sheet"):
            await self._switch_player(name)
        await button.click(force=True)
        await self.settle()
        return await self.tab.text_content("#toast")

    async def board(self):
        """The sheet if it has a picture, or else the game, whose picture is that of its list."""
        await self.settle()
        text, labels, address = await self.tab.evaluate(READ)
        address = address or URL(self.tab.url).with_path(f"/games/{await self.game()}/picture")
        return Board(text, labels, await (await self.tab.request.get(str(address))).body())

    async def last_file(self):
        async with self.tab.expect_download() as started:
            await self.tab.locator(".download:visible").last.click()
        download = await started.value
        content = await asyncio.to_thread(Path(await download.path()).read_bytes)
        return download.suggested_filename, content

    async def _answer(self):
        await self.settle()
        if await self.tab.is_visible("#sheet"):
            return await self.tab.text_content("#sheet .caption")
        return await self.tab.text_content("#toast")

    async def _switch_player(self, name):
        await self.tab.select_option("#speaker", label=name)
