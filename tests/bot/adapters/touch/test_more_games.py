"""The further games are played with a finger in Chromium, at the size of a phone."""

from itertools import cycle

import pytest
from playwright.async_api import expect

from core import Seat
from core.dice import Run
from tests.fakes import touch
from tests.fakes.positions import BLOCKED_RUN, FORCED_RUN, OPEN_RUN
from tests.fakes.touch_page import next_turn
from tests.fakes.touch_socket import play_turn

WATCH_THE_TAG = """() => {
    window.seen = [];
    const tag = document.querySelector(".run");
    const note = () => !tag.hidden && window.seen.push(tag.ariaLabel);
    new MutationObserver(note).observe(tag, { attributes: true });
}"""


async def test_a_whole_game_of_each_is_followed_to_its_result(group, phone, sockets, clock):
    """A finger makes one play in three of Ann's. The others are handed in, which is quicker."""
    for game in ("hyper", "khachapuri", "gulbara", "fevga"):
        table = await touch.stored(group, await touch.begin(group, game))
        ann, pages = await phone("Ann"), await sockets.players(table.id)
        by_finger = cycle([True, False, False])
        while table.is_live:
            if table.game.actor is Seat.WHITE and next(by_finger):
                await ann.shows(table)
                await ann.play_turn()
                table = await next_turn(group, table, [ann])
                for page in pages:
                    await page.shows(table)
            else:
                table = await play_turn(group, pages)
            clock.skip(1)
        await ann.shows(table)
        await expect(ann.button("Rematch")).to_be_visible()
        off = [str(table.game.seen_by(seat).mine[0] or "") for seat in Seat]
        await expect(ann.tab.locator(".wells [role=img]")).to_have_text(off)
        assert off[table.match.winner] == ("3" if game == "hyper" else "15")
        for page in (ann.tab, *pages):
            await page.close()


async def test_a_run_is_shown_and_played_group_by_group(group, phone):
    table_id = await touch.begin(group, "gulbara named run=first")
    ann, eve = await phone("Ann"), await phone("Eve")
    table = await touch.arrange(group, table_id, OPEN_RUN, Run.of(12))
    await ann.shows(table)
    await expect(ann.tab.locator(".prompt")).to_have_text("Your run: 4-4, then 5-5, 6-6")
    await ann.play_turn()
    await next_turn(group, table, [ann, eve])
    await expect(eve.tab.locator(".prompt")).to_contain_text("Ann to play a run: 5-5, then 6-6")
    await expect(eve.tab.locator(".run")).to_have_accessible_name("Run, 6")

    await touch.arrange(group, table_id, BLOCKED_RUN, Run.of(12), Seat.BLACK)
    await expect(ann.tab.locator(".prompt")).to_contain_text("You inherit: one 4, then 5-5")
    await expect(ann.tab.locator(".dice")).to_have_accessible_name("Dice: 4.")
    await expect(eve.tab.locator(".recent")).to_contain_text("9 steps pass to")
    await expect(eve.tab.locator(".recent")).to_be_in_viewport(ratio=1)

    await touch.arrange(group, table_id, BLOCKED_RUN, Run.of(12, inherited=True), Seat.BLACK)
    await expect(ann.tab.locator(".prompt")).to_contain_text("is about to roll")
    await expect(ann.tab.locator(".details")).to_have_text("The run is blocked: 9 steps are lost.")


async def test_a_forced_run_is_played_out_one_group_after_another(group, phone):
    table_id = await touch.begin(group, "gulbara named run=first")
    table = await touch.arrange(group, table_id, FORCED_RUN)
    bob = await phone("Bob", reduced_motion="no-preference")
    await bob.tab.evaluate(WATCH_THE_TAG)
    await group.tap("Ann", "4-4")
    await next_turn(group, table, [bob])
    assert await bob.tab.evaluate("window.seen") == ["Run, 5, 6", "Run, 6", "End of the run"]
    await expect(bob.tab.locator(".run")).to_be_hidden()


@pytest.mark.parametrize("dragged", [False, True])
async def test_a_checker_that_fevga_holds_back_names_the_rule(group, phone, dragged):
    table_id = await touch.begin(group, "fevga")
    await touch.arrange(group, table_id, "24:13,15:1,14:1/24:15", "4-1")
    ann = await phone("Ann")
    await (ann.drag(ann.point(1), ann.point(5)) if dragged else ann.point(1).tap())
    await expect(ann.tab.locator(".status")).to_contain_text("No second checker may leave the head")
