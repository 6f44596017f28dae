"""Tests how Chromium shows any screen, as a sheet."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.async_api import expect

from bot.adapters.page.forms import CHAT, person
from bot.app.features import MENU
from bot.chat.buttons import Button
from bot.chat.screen import Answer, File, Screen
from bot.chat.text import Bold, Code, Link, Name
from core import Variant
from core.position import Position
from renderer import Scene
from tests.fakes.browser import PHONE, browser_tab
from tests.fakes.page import SharedKeyboard

ANN, BOB, EVE = map(person, ["Ann", "Bob", "Eve"])


@pytest.fixture
async def tab(page, store):
    async with browser_tab() as tab:
        await tab.goto(page.url)
        await SharedKeyboard(store, tab).rename("Ann", "Bob")
        yield tab


async def click(tab, label):
    await expect(tab.locator("body[data-sending]")).to_have_count(0)
    await tab.get_by_role("button", name=label).click()


async def show(tab, script, screen):
    script.answers.append(Answer(screen=screen))
    await click(tab, "Leaderboard")
    await script.heard.get()


async def test_names_and_captions_stay_text(tab, script):
    names = ["<Ann", "@everyone", "`x`", "*_[", "\u202eAnn\u200f", "<img src=x>"]
    spans = [Name(person(name)) for name in names]
    label = Button("<b>&amp;", "x")
    await show(tab, script, Screen((*spans, Bold("<i>"), Code("</code>")), ((label,),)))
    await expect(tab.locator("#sheet .keys button")).to_have_text("<b>&amp;")
    assert await tab.locator("#sheet bdi").all_text_contents() == names
    assert await tab.text_content("#sheet .caption") == "".join(names) + "<i></code>"


async def test_each_button_is_pressed_by_the_person_it_is_for(tab, script):
    for button, awaits, presser in [
        (Button("Mine", "a"), None, ANN),
        (Button("Awaited", "b"), BOB, BOB),
        (Button("Owned", "c", by=EVE), BOB, EVE),
    ]:
        await show(tab, script, Screen(("Which?",), ((button,),), awaits=awaits))
        await click(tab, button.label)
        assert (await script.heard.get()).sender == presser


async def test_a_refused_move_stays_in_the_box(tab, script):
    script.answers.append(Answer(toast="Only one checker may leave the head."))
    await tab.fill("#words", "1/7, 1/4")
    await tab.press("#words", "Enter")
    heard = await script.heard.get()
    assert (heard.sender, heard.name, heard.words) == (ANN, "move", "1/7, 1/4")
    await expect(tab.locator("#toast")).to_have_text("Only one checker may leave the head.")
    await expect(tab.locator("#words")).to_have_value("1/7, 1/4")

    await tab.press("#words", "Enter")
    await expect(tab.locator("#words")).to_have_value("")


async def test_empty_or_equal_names_still_make_two_players(tab, script, store):
    for typed, players in [
        (("", " "), ("Player 1", "Player 2")),
        (("Ann", " a NN"), ("Ann", "a NN (2)")),
        (("player 2", ""), ("player 2", "Player 2 (2)")),
    ]:
        await SharedKeyboard(store, tab).rename(*typed)
        await click(tab, "Play a friend")
        heard = await script.heard.get()
        assert (heard.name, heard.sender.name, heard.named.name) == ("play", *players)


async def test_the_browser_drops_the_name_of_someone_who_is_forgotten(tab, script):
    script.answers.append(Answer(forgotten=True))
    await click(tab, "Leaderboard")
    await expect(tab.get_by_label("Your name")).to_have_value("")
    assert await tab.evaluate("Object.values(localStorage).join('')") == "Bob"


async def test_an_answer_is_a_sheet_that_can_be_replaced_and_dismissed(tab, script):
    content = bytes(range(256))
    script.answers += [
        Answer(screen=Screen(("Page one",), ((Button("Onward", "more"),),))),
        Answer(screen=Screen(("Page two",), file=File('a "game".mat', content)), replaces=True),
    ]
    await click(tab, "Menu")
    left_out = ("join", "find", "tournament", "start")
    offered = [f"/{entry.name}" for entry in MENU if entry.name not in left_out]
    await expect(tab.locator("#menu code")).to_have_text(offered)
    await click(tab, "/help")
    await click(tab, "Onward")
    await expect(tab.locator("#sheet .caption")).to_have_text("Page two")
    name, downloaded = await SharedKeyboard(None, tab).last_file()
    assert (name, downloaded) == ("a _game_.mat", content)
    await click(tab, "Close")
    await expect(tab.locator("#sheet")).to_be_hidden()


async def test_pages_turn_in_place_and_leave_the_typing_alone(page, tab, script):
    await tab.fill("#words", "1-7 4")
    for number in range(1, 4):
        scene = Scene(Variant.LONG, Position.parse(f"24:14,{number}:1/24:15"))
        screen = Screen(("word " * 60 * number,), ((Button("Next", "next"),),), scene)
        script.answers.append(Answer(screen=screen, replaces=number > 1))
    await click(tab, "Learn to play")
    picture, button = tab.locator("#sheet img"), tab.get_by_role("button", name="Next")
    place = await button.bounding_box()
    for count in 1, 2:
        before = await picture.get_attribute("src")
        await expect(tab.locator("body[data-sending]")).to_have_count(0)
        await tab.mouse.move(place["x"] + 9, place["y"] + 9)
        await tab.mouse.down(click_count=count)
        await tab.mouse.up(click_count=count)
        await expect(picture).not_to_have_attribute("src", before)
        assert await button.bounding_box() == place
    shown = await tab.request.get(page.url + await picture.get_attribute("src"))
    assert await shown.body() == await screen.picture()
    assert await picture.get_attribute("alt") == screen.description
    assert (await picture.bounding_box())["width"] == PHONE["width"]
    await expect(tab.locator("#sheet .caption")).to_have_attribute("data-more", "")
    await click(tab, "Close")
    await expect(tab.locator("#words")).to_have_value("1-7 4")


async def test_an_animation_plays_and_its_links_open(page, tab, store):
    gif, link = BytesIO(), "https://nardy.example/rules"
    Image.new("P", (8, 8)).save(gif, "GIF")
    buttons = ((Button("Open", "", url=link),),)
    await SharedKeyboard(store, tab).say("Ann", "/history")
    await page.post(CHAT, Screen((Link(link),), buttons, file=File("game.gif", gif.getvalue())))
    await expect(tab.locator("#sheet img")).to_have_js_property("naturalWidth", 8)
    await expect(tab.locator(f'#sheet a[href="{link}"]')).to_have_text([link, "Open"])
    assert await SharedKeyboard(None, tab).last_file() == ("game.gif", gif.getvalue())
