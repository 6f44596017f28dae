"""Screens side by side, each laid out as a message in a chat and photographed in Chromium.

The captions need a colour emoji font on the machine.
"""

import base64
import shutil
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import Path

from playwright.async_api import async_playwright

from bot.chat.buttons import Button
from bot.chat.screen import Screen
from bot.chat.text import Bold, Span
from renderer.pictures import jpeg
from tests.fakes.browser import BROWSERS, OFFLINE
from tests.fakes.club import plain


def font_face() -> str:
    font = (files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf").read_bytes()
    source = _inline(font, "font/ttf")
    return f"@font-face {{ font-family: Inter; font-weight: 100 900; src: url({source}) }}"


async def photograph(screens: Sequence[Screen]) -> bytes:
    page = (
        f"<style>{font_face()}"
        f"{Path(__file__).with_suffix('.css').read_text('utf-8')}</style>"
        f"<main>{''.join(map(_message, screens))}</main>"
    )
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=OFFLINE) as browser,
    ):
        tab = await browser.new_page(device_scale_factor=1.5)
        await tab.set_content(page)
        return await tab.locator("main").screenshot(type="jpeg", quality=85)


def _message(screen: Screen) -> str:
    assert screen.scene
    picture = _inline(jpeg(screen.scene), "image/jpeg")
    caption = "".join(map(_span, screen.caption))
    keys = "".join(f"<nav>{''.join(map(_button, row))}</nav>" for row in screen.buttons)
    return f'<article><img src="{picture}"><p>{caption}</p>{keys}</article>'


def _button(button: Button) -> str:
    return f'<span class="{button.style}">{escape(button.label)}</span>'


def _span(span: Span) -> str:
    text = escape(plain([span]))
    return f"<b>{text}</b>" if isinstance(span, Bold) else text


def _inline(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
