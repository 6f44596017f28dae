"""Tests how Chromium shows any screen."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.async_api import expect

from bot.adapters.page.forms import CHAT, person
from bot.app.features import MENU
from bot.chat.buttons import Button
from bot.chat.intents import Person
from bot.chat.screen import Answer, File, Screen
from bot.chat.text import Bold, Code, Link, Name
from core import Variant
from core.position import Position
from renderer import Scene
from tests.fakes.page import PHONE, SharedKeyboard, browser_tab

ANN, BOB = person("Ann"), person("Bob")
SCENE = Scene(Variant.LONG, Position.parse("24:15/24:15"))
MOVE = Button("1→7", "move")


def board(*caption, buttons=((MOVE,),), awaits=None):
    return Screen(caption, buttons, SCENE, awaits=awaits)


@pytest.fixture
async def tab(page, store):
    async with browser_tab() as tab:
        await tab.goto(page.url)
        await SharedKeyboard(store, tab).rename("Ann", "Bob")
        yield tab


async def click(tab, label):
    await expect(tab.locator('body[data-sending="true"]')).to_have_count(0)
    await tab.get_by_role("button", name=label).click()


async def test_names_and_captions_stay_text(page, tab):
    names = ["<Ann", "@everyone", "`x`", "*_[", "\u202eAnn\u200f", "<img src=x>"]
    spans = [Name(person(name)) for name in names]
    label = Button("<b>&amp;", "x")
    await page.post(CHAT, board(*spans, Bold("<i>"), Code("</code>"), buttons=((label,),)))
    await expect(tab.locator("#table .keys button")).to_have_text("<b>&amp;")
    assert await tab.locator("#table bdi").all_text_contents() == names
    assert await tab.text_content("#table .caption") == "".join(names) + "<i></code>"


async def test_each_button_is_pressed_by_the_person_it_is_for(page, tab, script):
    cancel = Button("Cancel", "cancel", by=BOB)
    bot = Person("bot", "Nardy", is_bot=True)
    for screen, label, presser in [
        (board(awaits=BOB), "1→7", BOB),
        (board(buttons=((Button("Rematch", "r"),),), awaits=bot), "Rematch", ANN),
        (board(buttons=((MOVE, cancel),), awaits=ANN), "Cancel", BOB),
        (board(buttons=((Button("Accept", "a"), Button("No", "n", by=ANN)),)), "Accept", BOB),
    ]:
        await page.post(CHAT, screen)
        await click(tab, label)
        assert (await script.heard.get()).sender == presser


async def test_a_finished_board_still_belongs_to_whoever_played_it(page, tab, script):
    eve = person("Eve")
    message = await page.post(CHAT, board(awaits=eve))
    await page.edit(CHAT, message, board(buttons=((Button("Rematch", "r"),),)))
    await click(tab, "Rematch")
    assert (await script.heard.get()).sender == eve


async def test_an_echo_shows_only_until_the_board_does(page, tab, script):
    message = await page.post(CHAT, board("Before"))
    script.answers.append(Answer(echo="You played 1→7."))
    await click(tab, "1→7")
    await expect(tab.locator("#toast")).to_have_text("You played 1→7.")
    await page.edit(CHAT, message, board("After"))
    await expect(tab.locator("#table .caption")).to_have_text("After")
    assert await tab.text_content("#toast") == ""


async def test_a_double_tap_is_one_press_even_when_new_buttons_arrive_between(page, tab, script):
    message = await page.post(CHAT, board("Ann", awaits=ANN))
    await tab.get_by_role("button", name="1→7").hover()
    await tab.mouse.down()
    await tab.mouse.up()
    await script.heard.get()
    await page.edit(CHAT, message, board("Bob", awaits=BOB))
    await expect(tab.locator("#table .caption")).to_have_text("Bob")
    await tab.mouse.down(click_count=2)
    await tab.mouse.up(click_count=2)
    await click(tab, "Menu")
    await click(tab, "/help")
    assert getattr(await script.heard.get(), "name", "a second press") == "help"


async def test_a_typed_move_comes_from_the_player_on_turn(page, tab, script):
    message = await page.post(CHAT, board("Bob", awaits=BOB))
    await expect(tab.locator("#table")).to_be_visible()
    script.answers.append(Answer(toast="Only one checker may leave the head."))
    await tab.fill("#words", "1/7, 1/4")
    await tab.press("#words", "Enter")
    heard = await script.heard.get()
    assert (heard.sender, heard.name, heard.words) == (BOB, "move", "1/7, 1/4")
    assert heard.reply_to == message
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
        await tab.reload()
        await click(tab, "Play a friend")
        heard = await script.heard.get()
        assert (heard.name, heard.sender.name, heard.named.name) == ("play", *players)


async def test_an_answer_is_a_sheet_that_can_be_replaced_and_dismissed(tab, script):
    content = bytes(range(256))
    script.answers += [
        Answer(screen=Screen(("Page one",), ((Button("More", "more"),),))),
        Answer(screen=Screen(("Page two",), file=File('a "game".mat', content)), replaces=True),
    ]
    await click(tab, "Menu")
    offered = [f"/{entry.name}" for entry in MENU if entry.name not in ("join", "start")]
    await expect(tab.locator("#menu code")).to_have_text(offered)
    await click(tab, "/help")
    await click(tab, "More")
    await expect(tab.locator("#sheet .caption")).to_have_text("Page two")
    name, downloaded = await SharedKeyboard(None, tab).last_file()
    assert (name, downloaded) == ("a _game_.mat", content)
    await click(tab, "Close")
    await expect(tab.locator("#sheet")).to_be_hidden()


async def test_an_earlier_game_stays_within_reach(page, tab):
    earlier = await page.post(CHAT, board("The first game"))
    await page.post(CHAT, board("The second game"))
    await expect(tab.locator("#table .caption")).to_have_text("The second game")
    await page.edit(CHAT, earlier, board("The first game, a move on"))
    await expect(tab.locator("body")).to_have_attribute("data-revision", "3")
    await expect(tab.locator("#table .caption")).to_have_text("The second game")
    await click(tab, "Games")
    await click(tab, "The first game")
    await expect(tab.locator("#table .caption")).to_have_text("The first game, a move on")


async def test_a_full_keyboard_fits_a_phone(page, tab):
    rows = tuple(tuple(Button("13→19", f"{row}{n}") for n in range(5)) for row in range(5))
    story = ["\nBob played 6-5: 13→24 (forced)"] * 6
    await page.post(CHAT, board(Name(person("W" * 24)), " to play 6-5", "\n", *story, buttons=rows))
    await expect(tab.locator("#table .keys button").last).to_be_in_viewport(ratio=1)
    assert (await tab.locator("#table img").bounding_box())["width"] == PHONE["width"]
    assert await tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


async def test_the_keyboard_keeps_its_place_from_turn_to_turn(page, tab, script):
    message = await page.post(CHAT, board("First turn", awaits=ANN))
    await expect(tab.locator("#table .keys")).to_be_focused()
    await tab.keyboard.press("Tab")
    await tab.keyboard.press("Enter")
    assert (await script.heard.get()).data == "move"
    await page.edit(CHAT, message, board("Second turn", awaits=BOB))
    await expect(tab.locator("#table .keys")).to_be_focused()


async def test_pages_turn_in_place_and_leave_the_game_and_the_typing_alone(page, tab, script):
    game = await page.post(CHAT, board("The game", awaits=ANN))
    await expect(tab.locator("#table")).to_be_visible()
    await tab.fill("#words", "1-7 4")
    for number in range(1, 4):
        scene = Scene(Variant.LONG, Position.parse(f"24:14,{number}:1/24:15"))
        lesson = Screen(("word " * 60 * number,), ((Button("Next", "next"),),), scene)
        script.answers.append(Answer(screen=lesson, replaces=number > 1))
    await click(tab, "Menu")
    await click(tab, "/learn")
    picture, button = tab.locator("#sheet img"), tab.get_by_role("button", name="Next")
    place = await button.bounding_box()
    for count in 1, 2:
        before = await picture.get_attribute("src")
        await tab.mouse.move(place["x"] + 9, place["y"] + 9)
        await tab.mouse.down(click_count=count)
        await tab.mouse.up(click_count=count)
        await expect(picture).not_to_have_attribute("src", before)
        await page.edit(CHAT, game, board(f"Move {count}", awaits=ANN))
        await expect(tab.locator("#table .caption")).to_have_text(f"Move {count}")
        assert await button.bounding_box() == place
    shown = await tab.request.get(page.url + await picture.get_attribute("src"))
    assert await shown.body() == await lesson.picture()
    assert await picture.get_attribute("alt") == lesson.description
    assert (await picture.bounding_box())["width"] == PHONE["width"]
    await click(tab, "Close")
    await expect(tab.locator("#words")).to_have_value("1-7 4")


async def test_a_text_board_stays_on_the_table_under_an_animation(page, tab):
    game = board("Your turn", awaits=ANN)
    message = await page.post(CHAT, game.in_words())
    await expect(tab.locator("#table .keys button")).to_be_visible()
    for screen, pictures in (game, 1), (game.in_words(), 0):
        await page.edit(CHAT, message, screen)
        await expect(tab.locator("#table img")).to_have_count(pictures)

    gif, link = BytesIO(), "https://nardy.example/rules"
    Image.new("P", (8, 8)).save(gif, "GIF")
    buttons = ((Button("Open", "", url=link),),)
    await page.post(CHAT, Screen((Link(link),), buttons, file=File("game.gif", gif.getvalue())))
    await expect(tab.locator("#sheet img")).to_have_js_property("naturalWidth", 8)
    await expect(tab.locator(f'#sheet a[href="{link}"]')).to_have_text([link, "Open"])
    assert await SharedKeyboard(None, tab).last_file() == ("game.gif", gif.getvalue())
    await click(tab, "Close")
    await expect(tab.locator("#table .caption")).to_contain_text("Your turn")
