"""Uses the local page in Chromium as a person would."""

import asyncio
import shutil
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import async_playwright

from bot.adapters.page import Page
from bot.adapters.page.transcript import TranscriptStore
from bot.app.features import MENU
from bot.app.serve import serve
from bot.base.settings import Settings
from tests.fakes.idle import idle

PHONE = {"width": 360, "height": 740}
# The shell has no windows or toolbars to build, and opens a page in a third of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# Playwright's own waits poll ever more slowly, which adds up over a whole game.
UNTIL = """async selector => {
    for (let tries = 0; !document.querySelector(selector); tries++) {
        if (tries > 6000) throw new Error(`the page never matched ${selector}`);
        await new Promise(resolve => setTimeout(resolve, 5));
    }
}"""


@dataclass
class Board:
    text: str
    labels: list[str]
    picture: bytes


@asynccontextmanager
async def browser_tab(locale="en-US"):
    """Open a tab the size of a phone. An error in the page's scripts fails the test."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=OFFLINE)
        try:
            context = await browser.new_context(
                viewport=PHONE, reduced_motion="reduce", locale=locale
            )
            errors = []
            context.on("weberror", lambda event: errors.append(event.error))
            yield await context.new_page()
            assert not errors
        finally:
            await browser.close()


@asynccontextmanager
async def running(store, port=0):
    """Run the whole app, with the page as its only platform."""
    page = Page(Settings(nardy_port=port), store, MENU)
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

    async def visit(self, url):
        await self.tab.goto(url)
        await self.settle()

    async def settle(self):
        """Wait until the bot has nothing left to do, and the page shows all that it did."""
        await self.tab.evaluate(UNTIL, 'body:not([data-sending="true"])')
        await idle(self._store)
        revision = (await TranscriptStore(self._store).transcript()).revision
        await self.tab.evaluate(UNTIL, f'body[data-revision="{revision}"]')

    async def rename(self, first, second):
        await self.tab.get_by_label("Your name").fill(first)
        await self.tab.get_by_label("Your friend").fill(second)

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
        button = self.tab.locator(f'#sheet[open] .keys button:text-is("{label}")')
        if not await button.count():
            button = await self._on_the_table(label)
        title = await button.get_attribute("title")
        if title:
            assert title == f"For {name}", f"{name} cannot press a button marked {title!r}"
        elif not await self.tab.is_visible("#sheet"):
            await self._switch_player(name)
        await button.click(force=True)
        await self.settle()
        return await self.tab.text_content("#toast")

    async def board(self):
        await self.settle()
        text, labels, address = await self.tab.eval_on_selector(
            "#table",
            """table => [
                table.querySelector(".caption").textContent,
                [...table.querySelectorAll(".keys button")].map(button => button.textContent),
                table.querySelector(".picture img").src,
            ]""",
        )
        return Board(text, labels, await (await self.tab.request.get(address)).body())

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

    async def _on_the_table(self, label):
        """Find the button with that label, from an earlier game if the one in view lacks it."""
        await self.tab.keyboard.press("Escape")
        button = self.tab.locator(f'#table .keys button:text-is("{label}"):visible')
        if not await button.count():
            posted = [
                m for m in (await TranscriptStore(self._store).transcript()).messages if m.posted
            ]
            has_it = [any(key.label == label for row in m.buttons for key in row) for m in posted]
            assert any(has_it), f"no button is labelled {label!r}"
            if await self.tab.is_visible("#go-home"):
                await self.tab.click("#go-home")
            await self.tab.locator("#games button").nth(has_it.index(True)).click()
        return button

    async def _switch_player(self, name):
        await self.tab.select_option("#speaker", name)
