"""Tests the page in front of the real app."""

from playwright.async_api import expect
from yarl import URL

from tests.fakes.opening import until_both_have_moved
from tests.fakes.page import SharedKeyboard, browser_tab, running, venue


def first_move(board):
    return next(label for label in board.labels if "→" in label)


def on_turn(board):
    return "Ann" if "Ann" in board.text.splitlines()[0] else "Bob"


async def welcome(keyboard, label):
    await keyboard.tab.locator("#starts").get_by_text(label).click()
    await keyboard.settle()


async def test_a_newcomer_is_playing_after_one_tap(store):
    async with running(store) as page, browser_tab() as tab:
        keyboard = SharedKeyboard(store, tab)
        await keyboard.visit(page.url)
        await expect(tab.locator("#play-bot")).to_be_in_viewport(ratio=1)
        await welcome(keyboard, "Play the bot")
        board = await keyboard.board()
        assert "Player 1" in board.text.splitlines()[0]
        assert await keyboard.tap("Player 1", first_move(board)) == ""
        assert (await keyboard.board()).picture != board.picture


async def test_friends_share_the_keyboard_and_the_leaderboard(store):
    async with venue(store) as keyboard:
        await welcome(keyboard, "Play a friend")
        await keyboard.tap("Bob", "Accept")
        board = await keyboard.board()
        assert await keyboard.say(on_turn(board), first_move(board).replace("→", "-")) == ""
        assert (await keyboard.board()).picture != board.picture
        await until_both_have_moved(keyboard)

        await keyboard.say("Bob", "/resign")
        await keyboard.tap("Bob", "Resign")
        assert "Rematch" in (await keyboard.board()).labels
        await keyboard.tab.keyboard.press("Escape")
        await keyboard.tab.click("#go-home")
        await welcome(keyboard, "Leaderboard")
        assert await keyboard.tab.locator("#sheet bdi").all_text_contents() == ["Ann", "Bob"]


async def test_a_rematch_accepted_on_the_old_board_comes_into_view(store):
    async with venue(store) as keyboard:
        await keyboard.say("Ann", "/play")
        await keyboard.tap("Bob", "Accept")
        await keyboard.say("Bob", "/resign")
        await keyboard.tap("Bob", "Resign")
        await keyboard.tap("Bob", "Rematch")
        assert "Accept" in (await keyboard.board()).labels
        await keyboard.tap("Ann", "Rematch")
        assert any("→" in label for label in (await keyboard.board()).labels)


async def test_a_game_outlives_a_restart_and_a_reload(store):
    async with browser_tab() as tab:
        keyboard = SharedKeyboard(store, tab)
        async with running(store) as page:
            await keyboard.visit(page.url)
            await welcome(keyboard, "Play the bot")
            before = await keyboard.board()
        await expect(tab.locator("#offline")).to_be_visible()

        async with running(store, URL(page.url).port):
            await expect(tab.locator("#offline")).to_be_hidden()
            assert await keyboard.board() == before
            assert await keyboard.tap("Player 1", first_move(before)) == ""
            after = await keyboard.board()
            assert after.picture != before.picture
            await tab.reload()
            assert await keyboard.board() == after


async def test_the_board_posted_again_is_still_one_game(store):
    async with venue(store) as keyboard:
        await keyboard.say("Ann", "/bot")
        before = await keyboard.board()
        await keyboard.say("Ann", "/board")
        assert await keyboard.board() == before
        await keyboard.tab.click("#go-home")
        await expect(keyboard.tab.locator("#games button")).to_have_count(1)


async def test_a_newcomer_solves_the_first_lesson(store):
    async with venue(store) as keyboard:
        await welcome(keyboard, "Learn to play")
        await keyboard.tap("Ann", "Start learning")
        await keyboard.tap("Ann", "4→12")
        await expect(keyboard.tab.locator("#sheet .caption")).to_contain_text("Right: 4→12")
        await expect(keyboard.tab.get_by_role("button", name="Next lesson")).to_be_in_viewport()
