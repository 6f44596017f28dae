"""Games are played to their end with a finger in Chromium, at the size of a phone."""

import asyncio
from contextlib import asynccontextmanager

from playwright.async_api import expect
from yarl import URL

from core import Seat
from tests.fakes import touch
from tests.fakes.forks import fork_nardy
from tests.fakes.relay import relay
from tests.fakes.telegram.host import environment
from tests.fakes.touch_page import Phone, next_turn

RACE = "6:2,5:2,4:2/6:2,5:2,4:2"
ALL_THE_WAY_ROUND = "24:1,17:1,10:1,3:2/24:1,17:1,10:1,3:2"
"""Each side has a checker in every quarter of the board."""


@asynccontextmanager
async def another_process(group, folder, **variables):
    log = folder / "nardy.log"
    bot = await asyncio.to_thread(fork_nardy, "run", log, environment(group.api) | variables)
    try:
        yield bot
    finally:
        bot.terminate()
        await asyncio.to_thread(bot.join)
        print(log.read_text())  # for the report of a failure


async def finish_from(position, group, table, phones, clock=None):
    """Skip to a late position and play it out. A clock that stands still must be given."""
    table = await touch.arrange(group, table.id, position, "2-1")
    for phone in phones:
        await phone.shows(table)
    while table.is_live:
        await phones[table.game.actor].play_turn()
        table = await next_turn(group, table, phones)
        if clock:
            clock.skip(1)
    return table


async def check_the_result(group, table, phones):
    winner = table.person(table.match.winner).name
    for seat, phone in zip(Seat, phones, strict=False):
        banner = "You win!" if seat is table.match.winner else f"{winner} wins"
        await expect(phone.tab.locator(".banner strong")).to_have_text(banner)
        await expect(phone.button("Rematch")).to_be_in_viewport(ratio=1)
    await group.api.until(lambda: any("Rematch" in sent.labels for sent in group.group.from_bot))


async def test_long_nardy_between_two_browsers_and_a_rematch(group, phone, clock):
    table = await touch.stored(group, await touch.begin(group, "long"))
    phones = [await phone("Ann"), await phone("Bob")]
    for _ in range(8):
        await phones[table.game.actor].play_turn()
        table = await next_turn(group, table, phones)
        clock.skip(1)
    table = await finish_from(ALL_THE_WAY_ROUND, group, table, phones, clock)
    await check_the_result(group, table, phones)

    await phones[1].press("Rematch")
    await expect(phones[0].tab.locator(".details")).to_contain_text("Bob wants a rematch")
    await phones[0].press("Rematch")
    await phones[0].leaves(table)
    rematch = await touch.stored(group, await touch.only_table(group, "Ann"))
    for each in phones:
        await each.shows(rematch)


async def test_a_whole_game_against_a_player_on_the_chats_buttons(group, phone, clock):
    table = await touch.stored(group, await touch.begin(group, "short"))
    ann = await phone("Ann")
    while table.is_live:
        if table.game.actor is Seat.WHITE:
            await ann.play_turn()
        else:
            await touch.play_in_the_chat(group, table.id)
        table = await next_turn(group, table, [ann])
        clock.skip(1)
    assert table.game.turns_played > 20
    await check_the_result(group, table, [ann])


async def test_a_cube_match_with_a_pass_and_a_take(group, phone, clock):
    table = await touch.stored(group, await touch.begin(group, f"short 3 {RACE}"))
    phones, answers = [await phone("Ann"), await phone("Bob")], [["Pass", "Yes, pass"], ["Take"]]
    stakes = set()
    while table.is_live:
        mover = phones[table.game.actor]
        if table.game.doubled:
            await expect(mover.tab.locator(".cube")).to_have_text("×2?")
            for label in answers.pop(0):
                await mover.press(label)
        elif table.game.roll:
            await mover.play_turn()
        else:
            await mover.press("Double to 2" if answers else "Roll")
        table = await next_turn(group, table, phones)
        stakes.add(table.game.stake)
        clock.skip(1)
    assert (answers, stakes) == ([], {1, 2})
    score = table.match.score
    await expect(phones[0].tab.locator(".score")).to_have_text([f"{score[1]}/3", f"{score[0]}/3"])
    await check_the_result(group, table, phones)


async def test_backgammon_through_a_killed_process_and_cut_connections(
    group, phone, clock, redis_url, tmp_path
):
    clock.stopped_at = None  # The other process has the real time.
    table = await touch.stored(group, await touch.begin(group, "short"))
    variables = {name.upper(): value for name, value in touch.on_a_free_port().items()}
    ports = int(variables["NARDY_TOUCH_LISTEN"]), URL(group.url).port
    started = group.api.calls.count("getMe")
    async with (
        another_process(group, tmp_path, REDIS_URL=redis_url, **variables) as doomed,
        relay(*ports) as line,
    ):
        await group.api.until(lambda: group.api.calls.count("getMe") > started, 120)
        phones = [await phone(name, port=line.port) for name in ("Ann", "Bob")]

        async def all_are_cut_off():
            for each in phones:
                await expect(each.tab.get_by_role("alert")).to_contain_text("Reconnecting")

        async def kill(mover):
            line.targets = ports[:1]
            doomed.kill()
            await all_are_cut_off()
            await mover.play_turn()
            line.targets = ports

        async def cut_before_the_play(mover):
            line.cut()
            await all_are_cut_off()
            await mover.play_turn()
            await expect(mover.tab.locator(".status")).to_contain_text("will be sent")
            assert (await touch.stored(group, table.id)).turn == table.turn
            line.mend()

        async def lose_the_answer(mover):
            line.carries_answers = False
            await mover.play_turn()
            await touch.until_it_changes(group, table)
            line.cut()
            await all_are_cut_off()
            line.mend()

        for fault in (kill, lose_the_answer, cut_before_the_play):
            for play in (Phone.play_turn, Phone.play_turn, fault):
                await play(phones[table.game.actor])
                table = await next_turn(group, table, phones)
        table = await finish_from(RACE, group, table, phones)
    await check_the_result(group, table, phones)
