"""Tests lessons and the puzzle on the page, in front of the real app."""

from playwright.async_api import expect

from bot.adapters.page.forms import person
from bot.base.language import _, speaking
from bot.features.learn.daily import GUESS, PUZZLE, Daily
from bot.features.learn.lesson import Question
from bot.features.learn.lessons import LESSONS, PROGRESS, number_of
from core import LONG
from tests.fakes.page import venue
from tests.fakes.puzzle import KNOWN

ANN, BOB = person("Ann"), person("Bob")


async def play_by_hand(keyboard, *points):
    for point in points:
        await keyboard.tab.locator(f'#sheet [data-point="{point}"]').tap()
    await keyboard.tab.locator("#sheet").get_by_role("button", name="Done").tap()
    await keyboard.settle()


async def test_after_a_reload_a_lesson_and_the_puzzle_count_for_me_and_say_so(store):
    daily = Daily.at(store.now(), LONG).key

    async def put_the_puzzle(tx):
        tx.put(PUZZLE, daily, KNOWN)

    await store.transact(put_the_puzzle)
    async with venue(store) as keyboard:
        tab, sheet = keyboard.tab, keyboard.tab.locator("#sheet")
        await keyboard.say("Ann", "/bot")
        await tab.get_by_label("I am").select_option(label="Bob")
        await tab.reload()
        await tab.get_by_role("button", name="Menu").click()
        await tab.get_by_role("button", name="/learn").click()
        await expect(tab.locator("#owner")).to_have_text("Playing as \u2068Bob\u2069")
        await keyboard.tap("Bob", "Start learning")
        await play_by_hand(keyboard, 4, 9)
        await expect(sheet).to_contain_text("Right: 4→12")
        await expect(tab.get_by_role("button", name="Next lesson")).to_be_in_viewport(ratio=1)
        assert (await store.get(PROGRESS, BOB.id)).has(LESSONS[0])
        assert await store.get(PROGRESS, ANN.id) is None

        await keyboard.say("Bob", "/puzzle")
        await play_by_hand(keyboard, 1, 6)
        await expect(tab.locator("#toast")).to_contain_text("not one of the choices")
        toast = await tab.locator("#toast").bounding_box()
        caption = await tab.locator("#sheet-caption").bounding_box()
        assert toast["y"] >= caption["y"] + caption["height"]
        await play_by_hand(keyboard, 11, 1)
        await expect(sheet).to_contain_text("Right: 1→5 11→16")
        guesses = [await store.get(GUESS, f"{daily}:{each.id}") for each in (ANN, BOB)]
        assert guesses == [None, 1]


async def test_the_longest_questions_are_in_sight_with_their_boards_on_a_phone(store):
    async with venue(store) as keyboard:
        tab = keyboard.tab
        await tab.get_by_role("button", name="Русский").click()
        await expect(tab.get_by_role("button", name="Меню")).to_be_visible()
        for asks in True, False:
            with speaking("ru"):
                alike = [each for each in LESSONS if isinstance(each.task, Question) is asks]
                lesson = max(alike, key=lambda each: len(_(each.task.text)))
                question = _(lesson.task.text)
            await keyboard.say("Ann", f"/learn {number_of(lesson)}")
            await expect(tab.locator("#question")).to_contain_text(question)
            board = tab.locator("#sheet img" if asks else "#sheet .board")
            for part in tab.locator("#question"), board, tab.locator("#sheet .keys button").first:
                await expect(part).to_be_in_viewport(ratio=0.99)
            assert (await board.bounding_box())["height"] >= 240
