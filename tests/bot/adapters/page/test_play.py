"""Tests games on the page, in front of the real app."""

import asyncio
import re

from playwright.async_api import expect
from yarl import URL

from bot.adapters.page.forms import CHAT
from bot.delivery.posted import POSTED
from bot.features.play.board import AWAY_AFTER
from bot.tables.table import TABLE
from tests.fakes.browser import PHONE, browser_tab
from tests.fakes.opening import until_both_have_moved
from tests.fakes.page import SharedKeyboard, running, venue


def first_move(board):
    return next(label for label in board.labels if "→" in label)


async def start_with_a_friend(keyboard, terms=""):
    await keyboard.say("Ann", f"/play {terms}")
    await keyboard.tap("Bob", "Accept")
    return await keyboard.game()


async def test_a_newcomer_plays_by_hand_after_one_tap_with_the_move_buttons_in_sight(store):
    async with running(store) as page, browser_tab() as tab:
        keyboard = SharedKeyboard(store, tab)
        await keyboard.visit(page.url)
        await expect(tab.locator("#play-bot")).to_be_in_viewport(ratio=1)
        await keyboard.choose("Play the bot")
        board = await keyboard.board()
        assert "Player 1" in board.text.splitlines()[0]
        for selector in "#live .board", "#live .done", "#table .keys button:has-text('→')":
            await expect(tab.locator(selector).first).to_be_in_viewport(ratio=1)
        assert await tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        await expect(tab.locator("#live .details p")).to_be_in_viewport(ratio=1)
        assert len(set(board.labels)) == len(board.labels)

        done = tab.get_by_role("button", name="Done")
        while await done.is_disabled():
            await tab.locator("[data-movable]").first.tap()
        await done.tap()
        await expect(tab.locator("#table .caption")).not_to_have_text(board.text)
        assert (await store.get(TABLE, await keyboard.game())).players[0].has_moved


async def test_a_newcomer_turns_the_tips_off(store):
    async with venue(store) as keyboard:
        await keyboard.say("Ann", "/bot")
        assert "💡" in (await keyboard.board()).text
        await keyboard.tap("Ann", "No more tips (Ann)")
        await expect(keyboard.tab.locator("#table")).not_to_contain_text("💡")


async def test_friends_share_the_screen_the_leaderboard_and_a_rematch(store):
    async with venue(store) as keyboard:
        tab = keyboard.tab
        await keyboard.choose("Play a friend")
        await keyboard.tap("Bob", "Accept")
        first, board = await keyboard.game(), await keyboard.board()
        waiting = "Bob" if "Ann" in board.text.splitlines()[0] else "Ann"
        assert await keyboard.say(waiting, first_move(board).replace("→", "-")) == ""
        assert (await keyboard.board()).picture != board.picture
        await until_both_have_moved(keyboard)

        await keyboard.say("Bob", "/resign")
        await keyboard.tap("Bob", "Resign and lose 4 points")
        await keyboard.tap("Ann", "Leaderboard")
        assert await tab.locator("#sheet bdi").all_text_contents() == ["Ann", "Bob"]
        await keyboard.tap("Ann", "Rematch")
        await tab.wait_for_url(lambda url: first not in url)
        assert first_move(await keyboard.board())

        await tab.go_back()
        await expect(tab.locator("#games button")).to_have_count(1)
        await tab.locator("#finished button").click()
        assert "Rematch" in (await keyboard.board()).labels
        assert await keyboard.game() == first


async def test_a_double_tap_is_one_press_and_the_focus_stays_with_the_buttons(store):
    async with venue(store) as keyboard:
        tab = keyboard.tab
        await start_with_a_friend(keyboard)
        await tab.locator("#table .keys button").first.hover()
        boards = [await keyboard.board()]
        for count in 1, 2:
            await tab.mouse.down(click_count=count)
            await tab.mouse.up(click_count=count)
            boards.append(await keyboard.board())
        assert boards[0] != boards[1] == boards[2]

        await tab.locator("#table .keys button").first.press("Enter")
        assert await keyboard.board() != boards[2]
        await expect(tab.locator("#table .keys")).to_be_focused()


async def test_a_game_outlives_a_restart_and_a_reload(store):
    async with browser_tab() as tab:
        keyboard = SharedKeyboard(store, tab)
        async with running(store) as page:
            await keyboard.visit(page.url)
            await keyboard.choose("Play a friend")
            await keyboard.tap("Player 2", "Accept")
            before = await keyboard.board()
        await expect(tab.locator("#offline")).to_be_visible()

        async with running(store, URL(page.url).port):
            await expect(tab.locator("#offline")).to_be_hidden()
            assert await keyboard.board() == before
            await tab.get_by_role("button", name=first_move(before), exact=True).click()
            after = await keyboard.board()
            assert after.picture != before.picture
            await tab.reload()
            assert await keyboard.board() == after


async def test_a_reminder_leaves_the_board_and_the_result_shows(store, clock):
    async def let_pass(seconds):
        await clock.run(store, seconds, CHAT.platform)
        store.jobs.changed.set()

    async with venue(store) as keyboard:
        tab = keyboard.tab
        game = await start_with_a_friend(keyboard, "1min")
        await until_both_have_moved(keyboard)
        await let_pass(45)
        await expect(tab.locator("#toast")).to_contain_text("your time runs out")
        await expect(tab.locator("[data-movable]").first).to_be_in_viewport()
        await expect(tab.locator("#sheet")).to_be_hidden()

        await let_pass(20)
        await expect(tab.locator("#live .banner")).to_contain_text("On time")
        assert await tab.text_content("#toast") == ""
        assert await keyboard.game() == game
        await tab.go_back()
        assert "time runs out" not in await tab.inner_text("#home")


async def test_a_game_that_has_been_idle_does_not_take_over_the_view(store, clock):
    async with venue(store) as keyboard:
        tab = keyboard.tab
        idle = await start_with_a_friend(keyboard)
        in_view = await start_with_a_friend(keyboard, "short")
        await tab.locator("[data-movable]").first.tap()
        before = await keyboard.board()
        await clock.run(store, AWAY_AFTER + 1, CHAT.platform)
        store.jobs.changed.set()
        while not (await store.get(POSTED, idle)).called:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert (await keyboard.board(), await keyboard.game()) == (before, in_view)
        await expect(tab.get_by_role("button", name="Undo")).to_be_enabled()


async def test_back_closes_the_sheet_and_then_returns_to_the_games(store):
    async with venue(store) as keyboard:
        tab, home = keyboard.tab, keyboard.tab.url
        game = await start_with_a_friend(keyboard)
        await tab.get_by_role("button", name="Menu").click()
        await tab.go_back()
        await expect(tab.locator("#menu")).to_be_hidden()
        await keyboard.say("Ann", "/help")
        await tab.reload()
        await expect(tab.locator("#sheet")).to_contain_text("At the board")
        await tab.go_back()
        await expect(tab.locator("#sheet")).to_be_hidden()
        await expect(tab.locator("#live .board")).to_be_visible()

        # Neither a sheet that was closed nor a game that was left stays in the history.
        await keyboard.say("Ann", "/top")
        await keyboard.tap("Ann", "Challenge a friend")
        await keyboard.tap("Bob", "Accept")
        assert first_move(await keyboard.board())
        assert await keyboard.game() not in ("", game)
        await tab.go_back()
        await expect(tab.locator("#games button")).to_have_count(2)
        assert tab.url == home

        await tab.goto(f"{home}#game=0123")
        await expect(tab.locator("#toast")).to_have_text("That game is no longer kept.")
        await expect(tab).to_have_url(home)


async def test_the_whole_page_speaks_one_language_however_it_is_chosen(store):
    async with venue(store) as keyboard:
        tab = keyboard.tab
        await start_with_a_friend(keyboard)
        await keyboard.say("Ann", "/settings")
        await tab.get_by_role("button", name="🌐").click()
        await expect(tab.locator("html")).to_have_attribute("lang", "ru")
        await expect(tab.locator("#sheet")).to_contain_text("Русский")
        await tab.get_by_role("button", name="Закрыть").click()
        await expect(tab.get_by_role("button", name="Готово")).to_be_visible()
        latin = set(re.findall("[A-Za-z]+", await tab.inner_text("body")))
        assert latin == {"Ann", "Bob", "EN"}

        await tab.get_by_role("button", name="English").click()
        await expect(tab.get_by_role("button", name="Done")).to_be_visible()
        await expect(tab.get_by_role("button", name="Русский")).to_be_in_viewport(ratio=1)
        assert not re.search("[а-я]", await tab.inner_text("body"))
