"""One turn is played in Chromium: by taps, by drags and by keys."""

import re

import pytest
from playwright.async_api import expect

from tests.fakes import touch
from tests.fakes.touch_page import next_turn

MIDGAME = "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5"


@pytest.fixture
async def table(group, table_id):
    """Ann is to play 6-5 from backgammon's first position."""
    return await touch.arrange(group, table_id, MIDGAME, "65")


async def holds(phone, point, count):
    label = f"Point {point}. White: {count}" if count else f"Point {point}"
    whole = re.compile(rf"^{re.escape(label)}(\. A tap moves to \w+)?$")
    await expect(phone.point(point)).to_have_accessible_name(whole)


async def test_taps_follow_the_dice_and_nothing_is_sent_until_done(group, table, phone):
    ann = await phone("Ann")
    await expect(ann.button("Undo")).to_be_disabled()
    await ann.point(13).tap()
    await holds(ann, 7, 1)
    await expect(ann.button("Done")).to_be_disabled()
    await ann.button("Undo").tap()
    await holds(ann, 7, 0)

    await ann.tab.locator(".dice").tap()
    await ann.point(13).tap()
    await holds(ann, 8, 4)
    for _ in range(4):
        await ann.point(24).tap()
    await holds(ann, 18, 1)
    await expect(ann.tab.locator("[data-movable]")).to_have_count(0)
    assert (await touch.stored(group, table.id)).game == table.game

    await ann.button("Done").tap()
    mine = (await next_turn(group, table, [ann])).game.position.theirs
    assert (mine[24], mine[18], mine[13], mine[8]) == (1, 1, 4, 4)


async def test_a_drag_marks_its_targets_may_take_both_dice_and_swallows_no_tap(table, phone):
    ann = await phone("Ann")
    assert await ann.drag(ann.point(24), ann.point(13)) == len([18, 13])
    await holds(ann, 13, 6)
    await expect(ann.button("Done")).to_be_enabled()
    await ann.button("Undo").tap()
    await holds(ann, 24, 2)

    await ann.drag(ann.point(24), ann.point(21))
    await expect(ann.tab.locator(".status")).to_contain_text("do not take that checker there")
    await holds(ann, 24, 2)

    await ann.point(24).hover()
    await ann.tab.mouse.down()
    await ann.tab.mouse.move(359, 600)
    board, held = [await ann.tab.locator(each).bounding_box() for each in (".board", ".held")]
    for start, length in ("x", "width"), ("y", "height"):
        assert held[start] + held[length] < board[start] + board[length]


async def test_a_checker_that_may_not_move_names_its_rule(group, table_id, phone):
    await touch.arrange(group, table_id, "bar:1,13:5,8:4,6:5/24:2,13:5,8:3,6:5", "21")
    ann, bob = await phone("Ann"), await phone("Bob")
    await ann.point(13).tap()
    await expect(ann.tab.locator(".status")).to_contain_text("on the bar")
    await holds(ann, 13, 5)
    await bob.point(13).tap()
    await expect(bob.tab.locator(".status")).to_have_text("It is not your turn.")


async def test_a_turn_is_played_by_keyboard_alone_and_announced(group, table, phone):
    ann, bob = await phone("Ann", has_touch=False), await phone("Bob")
    for key in "s", "ArrowRight", "Enter":
        await ann.tab.keyboard.press(key)
    await expect(ann.tab.get_by_role("status").first).to_have_text("Moved from 13 to 8")
    await ann.tab.keyboard.press("u")
    await holds(ann, 13, 5)
    for key in "Enter", "Enter", "d":
        await ann.tab.keyboard.press(key)
    assert (await next_turn(group, table, [ann, bob])).game.position.theirs[13] == 3
    await expect(bob.tab.locator("[aria-live]")).to_contain_text("Your move")


async def test_a_hint_goes_on_the_board_and_waits_for_done(group, phone):
    table = await touch.arrange(group, await touch.begin(group, "short hints"), MIDGAME, "31")
    ann = await phone("Ann")
    await ann.button("Hint").tap()
    await ann.until(".suggestion")
    await ann.point(6).tap()  # It follows the hint's arrow, though the left-hand die is the 3.
    await holds(ann, 5, 1)
    await ann.tab.locator(".suggestion").first.tap()
    await holds(ann, 5, 2)
    assert (await touch.stored(group, table.id)).game == table.game
    await ann.button("Done").tap()
    assert (await next_turn(group, table, [ann])).game.position.theirs[5] == 2
