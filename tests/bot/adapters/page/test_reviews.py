"""Tests sending a match file, and reading a review."""

import base64
import json

import aiohttp
import pytest
from playwright.async_api import expect

from bot.adapters.page.forms import CHAT, person, too_large
from bot.chat.buttons import Button
from bot.chat.screen import Answer, Screen
from core import SHORT, Variant
from core.mat import LARGEST_FILE
from core.position import Position
from renderer import Scene
from renderer.scene import Chart
from tests.core.mat.matches import RACE, export, random_match
from tests.fakes.browser import PHONE, browser_tab
from tests.fakes.page import SharedKeyboard, venue

BOB = person("Bob")
SCENE = Scene(Variant.LONG, Position.parse("24:15/24:15"))
PAGING = ((Button("Next", "next"),),)
DROP = """() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["dropped"], "a.mat"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def form(content):
    return {"sender": "Ann", "content": base64.b64encode(content).decode()}


@pytest.fixture
async def keyboard(page, store):
    async with browser_tab() as tab:
        keyboard = SharedKeyboard(store, tab)
        await keyboard.visit(page.url)
        await keyboard.rename("Ann", "Bob")
        yield keyboard


async def test_a_file_is_sent_from_the_menu_from_home_or_by_dropping_it(keyboard, script):
    tab, largest = keyboard.tab, bytes(range(250)) * (LARGEST_FILE // 250)
    script.answers.append(Answer("Not a match."))
    assert await keyboard.upload("Bob", "a.mat", largest) == "Not a match."
    heard = script.heard.get_nowait()
    assert (heard.name, heard.sender, heard.file.size) == ("review", BOB, LARGEST_FILE)
    assert await heard.file.read() == largest

    assert await keyboard.upload("Bob", "a.mat", largest + b"x") == too_large()
    assert script.heard.empty()

    async with tab.expect_file_chooser() as opened:
        await tab.get_by_role("button", name="Review a match file").click()
    await (await opened.value).set_files({"name": "a", "mimeType": "text/plain", "buffer": b"home"})
    assert await (await script.heard.get()).file.read() == b"home"

    await keyboard.settle()
    await tab.evaluate(DROP)
    assert await (await script.heard.get()).file.read() == b"dropped"


async def test_the_server_refuses_bad_uploads_itself(page, script):
    async def in_chunks():
        yield json.dumps(form(b"x" * (LARGEST_FILE + 9000))).encode()

    as_json = {"Content-Type": "application/json"}
    async with aiohttp.ClientSession(page.url) as http:
        for request, status, cause in [
            ({"json": form(b"x" * (LARGEST_FILE + 1))}, 413, too_large()),
            ({"json": form(b"x" * 2 * LARGEST_FILE)}, 413, too_large()),
            ({"data": in_chunks(), "headers": as_json}, 413, too_large()),
            ({"json": form(b"") | {"content": "abc"}}, 400, "content: "),
            ({"json": form(b"x"), "headers": {"Origin": "null"}}, 403, "other sites"),
            ({"data": form(b"x")}, 415, "application/json"),
        ]:
            response = await http.post("/uploads", **request)
            assert response.status == status
            assert cause in await response.text()
    assert script.heard.empty()


async def test_a_review_opens_while_it_is_waited_for_and_turns_its_pages(page, keyboard, script):
    tab, caption = keyboard.tab, keyboard.tab.locator("#sheet .caption")
    await keyboard.say("Ann", "/review")
    review = await page.post(CHAT, Screen(("Reviewing",)))
    await expect(caption).to_have_text("Reviewing")
    await page.edit(CHAT, review, Screen(("How it went",), PAGING, Chart((0.5, 0.7, 1.0), (1,))))
    await expect(caption).to_have_text("How it went")
    box = await tab.get_by_alt_text("A chart of the winning chances").bounding_box()
    assert (box["width"], round(box["height"])) == (PHONE["width"], 222)
    assert await tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    await keyboard.tap("Ann", "Next")
    await page.edit(CHAT, review, Screen(("A mistake",), PAGING, SCENE))
    assert (await keyboard.board()).text == "A mistake"
    await tab.get_by_role("button", name="Close").click()
    await tab.locator("#kept").get_by_role("button", name="A mistake").click()
    await expect(caption).to_be_visible()


async def test_what_comes_after_the_user_has_moved_on_is_only_offered(page, keyboard):
    tab = keyboard.tab
    await keyboard.say("Ann", "/review")
    await tab.get_by_label("Your name").click()
    await page.post(CHAT, Screen(("The review failed",)))
    await page.post(CHAT, Screen(("A late review",), PAGING, SCENE))
    await keyboard.settle()
    await expect(tab.locator("#sheet")).to_be_hidden()
    await expect(tab.get_by_label("Your name")).to_be_focused()
    await expect(tab.locator("#kept button")).to_have_text(["A late review"])
    assert await tab.text_content("#toast") != "A late review"
    await tab.get_by_role("button", name="New", exact=True).click()
    await expect(tab.locator("#sheet .caption")).to_have_text("A late review")
    await expect(tab.locator("#arrived")).to_be_hidden()


async def test_a_review_is_stepped_through_on_the_page_and_back_leaves_it(store):
    rules = SHORT.with_options({"setup": RACE})
    async with venue(store) as keyboard:
        tab, end = keyboard.tab, keyboard.tab.locator("#review .banner")
        await keyboard.upload("Ann", "a.mat", export(rules, 1, random_match(rules, 1, 0)).encode())
        await keyboard.tap("Ann", "Step through")
        await expect(tab.locator("#review .summary")).to_contain_text("Bob")
        await expect(tab.get_by_role("button", name="Next turn")).to_be_in_viewport(ratio=1)
        await tab.get_by_role("button", name="Next turn").click()
        await tab.keyboard.press("End")
        await tab.reload()
        await expect(end).to_contain_text("wins")
        await tab.go_back()
        await expect(end).to_have_count(0)
        await expect(tab.locator("#kept")).to_contain_text("Review")
