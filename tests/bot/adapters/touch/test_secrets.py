"""No message holds the seed, a later roll, or advice that was given to someone else."""

import json
from dataclasses import replace

from bot.tables.table import TABLE
from core import SHORT
from tests.fakes import touch
from tests.fakes.touch_socket import play_turn

RACE = "short setup=6:3,5:3,4:2/6:3,5:3,4:2"


async def test_no_message_of_a_whole_game_holds_the_seed(group, sockets, clock):
    table = await touch.stored(group, await touch.begin(group, "short"))
    pages = [await sockets.open(name, table.id) for name in ("Ann", "Bob", "Eve")]
    while table.is_live:
        table = await play_turn(group, pages)
        clock.skip(1)
    assert table.game.turns_played > 20
    for page in pages:
        assert page.view["winner"] == table.match.winner
        assert not [text for text in page.texts if table.seed[:12] in text]


async def test_no_message_changes_with_the_dice_that_are_still_to_come(store, group, sockets):
    """Whatever form a later roll took, another seed would give another message."""
    table = await touch.stored(group, await touch.begin(group, f"3 {RACE}"))

    async def first_messages(seed):
        async def put(tx):
            tx.put(TABLE, table.id, replace(await tx.need(TABLE, table.id), seed=seed))

        await store.transact(put)
        pages = [await sockets.open(name, table.id, reports=False) for name in names]
        for page in pages:
            await page.close()
        return [(page.welcome, page.view, page.clock) for page in pages]

    names, stages = ("Ann", "Bob", "Eve"), set()
    pages = [await sockets.open(name, table.id, reports=False) for name in names[:2]]
    for _ in range(4):
        assert await first_messages("0" * 32) == await first_messages(table.seed)
        stages.add(rolled := bool(table.game.roll))
        if rolled:
            await play_turn(group, pages)
        else:
            await pages[table.game.actor].press("Roll")
        await group.settle()
        table = await touch.stored(group, table.id)
        for page in pages:
            await page.shows(table)
    assert stages == {True, False}


def views(page):
    return [message for message in map(json.loads, page.texts) if message["type"] == "view"]


async def test_a_hint_and_a_draft_go_to_the_player_on_turn_alone(group, sockets):
    table_id = await touch.begin(group, "short hints")
    mover, waiter = await sockets.players(table_id, visible=False)
    others = [waiter, await sockets.open("Eve", table_id)]
    name = mover.view["players"][mover.view["seat"]]["name"]
    await group.tap(name, (await group.board()).moves[0])
    await mover.until(lambda: mover.view["draft"])
    await group.tap(name, "Back")
    await mover.press("Hint")
    await mover.until(lambda: mover.view["suggestions"])
    assert mover.view["notes"]
    others += [await sockets.open("Eve", table_id)]
    await play_turn(group, [mover, *others])
    for page in others:
        *this_turn, _next = views(page)
        for view in this_turn:
            assert (view["draft"], view["suggestions"], view["notes"]) == ([], [], [])
            assert view["board"] == this_turn[0]["board"]
            assert view["board"]["arrows"] == []


async def test_a_hint_reaches_the_group_only_if_it_is_asked_for_there(group, sockets):
    table_id = await touch.begin(group, "short hints")
    mover, _waiter = await sockets.players(table_id, visible=False)
    before = await group.board()
    await mover.press("Hint")
    await mover.until(lambda: mover.view["suggestions"])
    await group.say("Eve", "/board")
    after = await group.board()
    assert "%" not in after.text
    assert (after.labels, after.picture) == (before.labels, before.picture)
    await group.tap(mover.view["players"][mover.view["seat"]]["name"], "Hint")
    assert "%" in (await group.board()).text


async def test_a_spectator_sees_neither_the_coachs_finding_nor_the_play_that_it_holds(
    group, sockets
):
    await group.say("Ann", "/bot short coach")
    table_id = await touch.only_table(group, "Ann")
    ann, eve = await sockets.open("Ann", table_id), await sockets.open("Eve", table_id)
    table = await touch.arrange(group, table_id, SHORT.setups["standard"], "3-1")
    for page in (ann, eve):
        await page.shows(table)
    before = eve.view
    await ann.ask("play", **ann.any_play() | {"steps": [[6, 3], [3, 2]]})
    await ann.until(lambda: ann.view["better"])
    assert ann.view["notes"]
    await eve.shows(await touch.stored(group, table_id))
    for view in views(eve)[views(eve).index(before) :]:
        assert view | {"turn": 0} == before | {"turn": 0}
