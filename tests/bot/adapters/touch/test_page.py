"""The page around the board: its layout, its motion, its refusals and Telegram's bridge."""

import json
import re

from playwright.async_api import expect

from tests.fakes import touch
from tests.fakes.browser import PHONE
from tests.fakes.touch_page import Phone, next_turn

SCREENS = PHONE, {"width": 640, "height": 360}, {"width": 1280, "height": 720}
OVERFLOW = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight];
}"""
WATCH_THE_BRIDGE = """
    window.calls = [];
    window.TelegramWebviewProxy = { postEvent: (type, data) => calls.push([type, data]) };
"""
COUNT_MOTION = """
    window.motions = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...parts) {
        motions++;
        return animate.apply(this, parts);
    };
    addEventListener("transitionrun", () => motions++);
"""
NOTE_BANNERS = """() => {
    window.banners = [];
    const [banner, wells] = [".banner", ".wells"].map(each => document.querySelector(each));
    const note = () => banner.hidden || banners.push(`${banner.textContent} ${wells.textContent}`);
    new MutationObserver(note).observe(banner, { childList: true });
}"""


async def test_all_of_it_is_in_sight_on_any_screen_and_names_stay_text(group, phone):
    names = "<img src=x onerror=alert(1)>", "Константин Константинопольский-Ш"
    group.speaks(names[1], "ru")
    await touch.begin(group, "short 25 standard", *names)
    for name, done in zip(names, ("Done", "Готово"), strict=True):
        page = await phone(name)
        assert sorted(await page.tab.locator(".player bdi").all_text_contents()) == sorted(names)
        await expect(page.tab.locator(".near bdi")).to_have_text(name)
        await expect(page.tab.locator("img")).to_have_count(0)
        for screen in SCREENS:
            await page.tab.set_viewport_size(screen)
            parts = await page.tab.locator(".board, .player bdi, .clock, .score, .prompt").all()
            for part in *parts, page.button(done):
                await expect(part).to_be_in_viewport(ratio=0.99)
            assert await page.tab.evaluate(OVERFLOW) == [0, 0]


async def test_a_link_that_is_altered_or_old_gets_a_clear_screen_and_no_game(
    group, table_id, new_tab, clock
):
    tab, address = await new_tab(), await group.user("Ann").open_board(await group.board())
    await tab.goto(address.replace("Ann", "Bob"))
    await expect(tab.get_by_role("alert")).to_contain_text("This link is not valid.")
    await expect(tab.locator("[data-point]")).to_have_count(0)
    clock.skip(2 * 3600)
    await tab.goto(address)
    await expect(tab.get_by_role("alert")).to_contain_text("This link has expired.")
    await expect(tab.locator("[data-point]")).to_have_count(0)


async def test_a_reload_keeps_the_seat_after_telegrams_signature_has_expired(
    group, table_id, phone, clock
):
    ann = await phone("Ann")
    clock.skip(2 * 3600)
    await ann.tab.reload()
    await ann.shows(await touch.stored(group, table_id))
    await expect(ann.tab.locator(".near")).to_contain_text("you")


async def test_plays_glide_unless_motion_is_reduced(group, table_id, new_tab):
    table, phones = await touch.stored(group, table_id), []
    for name, motion in ("Eve", "no-preference"), ("Max", "reduce"):
        tab = await new_tab(reduced_motion=motion)
        await tab.add_init_script(COUNT_MOTION)
        phones.append(await Phone.open(tab, group, name))
        await tab.evaluate("motions = 0")
    await touch.play_in_the_chat(group, table_id)
    await next_turn(group, table, phones)
    assert [await each.tab.evaluate("motions > 0") for each in phones] == [True, False]


async def test_a_game_that_a_forced_play_ends_shows_its_result_before_the_next(group, phone):
    table = await touch.arrange(group, await touch.begin(group, "long 3"), "6:2,5:2/1:1", "21")
    ann = await phone("Ann")
    await ann.tab.evaluate(NOTE_BANNERS)
    await ann.play_turn()
    await next_turn(group, table, [ann])
    [banner] = await ann.tab.evaluate("banners")
    assert re.search("Bob won the game.*Pips: 19.*Pips: 0", banner)


async def test_telegram_gets_haptics_until_they_are_switched_off(group, table_id, new_tab):
    await touch.arrange(group, table_id, "13:5,6:5/13:5,6:5", "32")
    tab = await new_tab()
    await tab.add_init_script(WATCH_THE_BRIDGE)
    ann = await Phone.open(tab, group, "Ann")

    async def calls():
        return {kind: json.loads(data) for kind, data in await tab.evaluate("calls.splice(0)")}

    start = await calls()
    assert {"web_app_ready", "web_app_expand"} <= set(start)
    assert start["web_app_setup_swipe_behavior"] == {"allow_vertical_swipe": False}
    await ann.point(13).tap()
    assert "web_app_trigger_haptic_feedback" in await calls()

    await ann.button("Menu").tap()
    await ann.button("Vibration").tap()
    await expect(ann.button("Vibration")).to_have_attribute("aria-pressed", "false")
    await ann.button("Close").tap()
    await ann.point(13).tap()
    await expect(ann.button("Done")).to_be_enabled()
    assert await calls() == {}


async def test_a_minimised_app_counts_as_being_in_the_chat(table_id, phone):
    ann, bob = await phone("Ann"), await phone("Bob")
    opponent = bob.tab.locator(".far")
    await expect(opponent).not_to_contain_text("in the chat")
    await ann.tab.evaluate(
        "Telegram.WebView.receiveEvent('visibility_changed', {is_visible: false})"
    )
    await expect(opponent).to_contain_text("in the chat")


async def test_only_the_clock_of_the_player_on_turn_runs_and_a_reload_does_not_reset_it(
    group, phone, clock
):
    table = await touch.stored(group, await touch.begin(group, "short blitz"))
    tab = (await phone(table.person(table.game.actor).name)).tab
    await expect(tab.locator(".near .clock")).to_have_class("clock running")
    await expect(tab.locator(".near .clock")).to_have_text(re.compile(r"^\d+ s free 3:00$"))
    await touch.pass_time(group, clock, 100)
    await tab.reload()
    await expect(tab.locator(".near .clock")).to_have_text(re.compile(r"^1:\d\d$"))
    await expect(tab.locator(".far .clock")).to_have_text("3:00")
