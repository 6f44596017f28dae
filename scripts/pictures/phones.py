"""Photograph the touch board on three phones, at games in a simulated Telegram group."""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from playwright.async_api import Browser, Page, async_playwright

from bot.store.server import private_server
from bot.store.store import connect
from scripts.pictures.chat import font_face
from tests.fakes import touch
from tests.fakes.browser import BROWSERS, OFFLINE

_LONG = "24:7,21:1,20:1,19:2,18:1,15:1,11:1,8:1/24:7,21:1,19:1,18:2,16:1,10:2,5:1"
_SHORT = "24:1,22:1,13:4,8:3,6:4,5:2/24:2,13:4,11:1,8:2,6:4,4:2"
_SIZE, _GAP = (540, 960), 24


async def photograph() -> Image.Image:
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    with TemporaryDirectory() as folder:
        async with (
            private_server(Path(folder)) as url,
            connect(url) as store,
            touch.venue(store) as group,
            async_playwright() as playwright,
            await playwright.chromium.launch(executable_path=path, args=OFFLINE) as browser,
        ):
            shots = [await take(group, browser) for take in (_drag, _hint, _rule)]
    sheet = Image.new("RGB", (3 * _SIZE[0] + 2 * _GAP, _SIZE[1]), "white")
    for place, shot in enumerate(shots):
        sheet.paste(Image.open(BytesIO(shot)), (place * (_SIZE[0] + _GAP), 0))
    return sheet


async def _phone(group: Any, browser: Browser, name: str, terms: str, roll: str) -> Page:
    """Open a game against the bot, and name a roll. It starts again until the player is first."""
    await group.say(name, "/prefs notips", private=True)
    while True:
        await group.say(name, f"/bot named {terms}", private=True)
        board = await group.board(of=name)
        if "→" not in board.text:
            break
    [label] = board.web_apps
    page = await browser.new_page(
        viewport={"width": 360, "height": 640}, device_scale_factor=1.5, bypass_csp=True
    )
    await page.emulate_media(reduced_motion="reduce")
    await page.goto(await group.user(name).open_board(board, label))
    # Inter stands in for a phone's own font, so that the picture does not depend on the machine.
    await page.add_style_tag(content=f"{font_face()} * {{ font-family: Inter !important }}")
    await page.get_by_role("button", name=roll).click()
    await page.wait_for_selector("[data-movable]")
    return page


async def _drag(group: Any, browser: Browser) -> bytes:
    page = await _phone(group, browser, "Ann", f"blitz setup={_LONG}", "6-2")
    await page.hover('[data-point="1"]')
    await page.mouse.down()
    await page.hover('[data-point="9"]')
    return await page.screenshot()


async def _hint(group: Any, browser: Browser) -> bytes:
    page = await _phone(group, browser, "Bob", f"short felt standard setup={_SHORT}", "6-1")
    await page.get_by_role("button", name="Hint").click()
    await page.wait_for_selector(".suggestion")
    return await page.screenshot()


async def _rule(group: Any, browser: Browser) -> bytes:
    group.speaks("Вера", "ru")
    page = await _phone(group, browser, "Вера", f"night blitz setup={_LONG}", "5-2")
    await page.click('[data-point="1"]', click_count=2)
    return await page.screenshot()
