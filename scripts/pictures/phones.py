"""Photograph the touch board on phones, at games in a simulated Telegram group."""

import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageOps
from playwright.async_api import Browser, Page, async_playwright

from bot.chat.intents import Person
from bot.store.server import private_server
from bot.store.store import connect
from scripts.pictures import chat
from scripts.pictures.evening import sample_club
from tests.fakes import touch
from tests.fakes.arranging import make_regulars
from tests.fakes.browser import BROWSERS, OFFLINE
from tests.fakes.club import private

_LONG = "24:9,21:1,19:2,15:2,8:1/24:9,21:1,19:1,18:2,10:2"
_SHORT = "24:1,22:1,13:4,8:3,6:4,5:2/24:2,13:4,11:1,8:2,6:4,4:2"
_ROLL, _CLOCK = "6-2", "blitz"
_HEIGHT, _GAP = 960, 24


async def themes() -> Image.Image:
    """Show three phones: a checker being dragged, a hint, and a rule being explained."""
    async with _venue() as (group, browser):
        shots = [await take(group, browser) for take in (_drag, _hint, _rule)]
    return _side_by_side(shots)


async def both_boards(name: str, language: str) -> Image.Image:
    """Show one position on the touch board and on the chat's own board."""
    async with _venue() as (group, browser):
        group.speaks(name, language)
        touched = await _drag(group, browser, name)
    person = Person(f"club:{name}", name, language=language)
    async with sample_club() as club:
        await make_regulars(club.store, person.id)
        await club.say(person, f"/bot club {_CLOCK}", private(person))
        await club.arrange(board := club.last, _LONG, _ROLL)
        await club.say(person, "/move 1-9", private(person))  # A first turn has more buttons.
        await club.arrange(board := club.last, _LONG, _ROLL)
        return _side_by_side([touched, await chat.photograph([board.screen])])


@asynccontextmanager
async def _venue() -> AsyncIterator[tuple[Any, Browser]]:
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    with TemporaryDirectory() as folder:
        async with (
            private_server(Path(folder)) as url,
            connect(url) as store,
            touch.venue(store) as group,
            async_playwright() as playwright,
            await playwright.chromium.launch(executable_path=path, args=OFFLINE) as browser,
        ):
            yield group, browser


def _side_by_side(shots: Sequence[bytes]) -> Image.Image:
    images = [ImageOps.contain(Image.open(BytesIO(shot)), (_HEIGHT, _HEIGHT)) for shot in shots]
    width = sum(image.width + _GAP for image in images) - _GAP
    sheet, left = Image.new("RGB", (width, _HEIGHT), "white"), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + _GAP
    return sheet


async def _phone(
    group: Any, browser: Browser, name: str, terms: str, position: str, roll: str
) -> Page:
    """Open a game against the bot, at a position where the player has this roll to play."""
    await group.say(name, "/prefs notips", private=True)
    await group.say(name, f"/bot club {terms}", private=True)
    await touch.arrange(group, await touch.only_table(group, name), position, roll)
    board = await group.board(of=name)
    [label] = board.web_apps
    page = await browser.new_page(
        viewport={"width": 360, "height": 640}, device_scale_factor=1.5, bypass_csp=True
    )
    await page.emulate_media(reduced_motion="reduce")
    await page.goto(await group.user(name).open_board(board, label))
    # Inter stands in for a phone's own font, so that the picture does not depend on the machine.
    await page.add_style_tag(content=f"{chat.font_face()} * {{ font-family: Inter !important }}")
    await page.wait_for_selector("[data-movable]")
    return page


async def _drag(group: Any, browser: Browser, name: str = "Ann") -> bytes:
    page = await _phone(group, browser, name, _CLOCK, _LONG, _ROLL)
    await page.hover('[data-point="1"]')
    await page.mouse.down()
    await page.hover('[data-point="9"]')
    return await page.screenshot()


async def _hint(group: Any, browser: Browser) -> bytes:
    page = await _phone(group, browser, "Bob", "short felt standard", _SHORT, "6-1")
    await page.get_by_role("button", name="Hint").click()
    await page.wait_for_selector(".suggestion")
    return await page.screenshot()


async def _rule(group: Any, browser: Browser) -> bytes:
    group.speaks("Вера", "ru")
    page = await _phone(group, browser, "Вера", "night blitz", _LONG, "5-2")
    await page.click('[data-point="1"]', click_count=2)
    return await page.screenshot()
