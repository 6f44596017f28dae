"""Opens Chromium at the size of a phone."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

PHONE = {"width": 360, "height": 640}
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


@asynccontextmanager
async def browser_tabs():
    """Give a function that opens tabs, which share nothing. A script's error fails the test."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    errors = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=OFFLINE)

        async def new_tab(**options):
            usual = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"}
            context = await browser.new_context(**usual | {"locale": "en-US"} | options)
            context.on("weberror", lambda event: errors.append(event.error))
            return await context.new_page()

        try:
            yield new_tab
            assert not errors
        finally:
            await browser.close()


@asynccontextmanager
async def browser_tab(locale="en-US"):
    async with browser_tabs() as new_tab:
        yield await new_tab(locale=locale)
