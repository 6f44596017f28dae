"""A group's members may watch its games, and nobody may watch a private one."""

from bot.chat.buttons import ButtonData, Verb
from bot.rooms.profiles import PROFILE
from tests.fakes import touch
from tests.fakes.touch_socket import play_turn


async def test_a_member_watches_live_and_is_offered_nothing(group, sockets, table_id):
    pages, eve = await sockets.players(table_id), await sockets.open("Eve", table_id)
    first = eve.view["board"]["position"]
    await play_turn(group, [*pages, eve])
    assert first != eve.view["board"]["position"] == pages[0].view["board"]["position"]
    assert eve.view["seat"] is eve.view["graph"] is None
    assert eve.view["choices"] == eve.view["extras"] == eve.view["menu"] == []


async def test_nothing_that_a_spectator_sends_changes_the_table(group, sockets, table_id):
    mover, _ = await sockets.players(table_id)
    eve, before = await sockets.open("Eve", table_id), await touch.stored(group, table_id)
    dialog = (await mover.press("Resign"))["dialog"]
    await eve.ask("play", **mover.any_play())
    await eve.send("visible", visible=False)
    for button in [*mover.view["menu"], *(button for row in dialog["buttons"] for button in row)]:
        answer = await eve.ask("press", data=button["data"], seat=mover.view["seat"])
        assert answer["dialog"] is None
    assert await touch.stored(group, table_id) == before
    await mover.resign()
    await eve.ask("press", data=str(ButtonData(Verb.REMATCH, table_id)))
    assert not (await touch.stored(group, table_id)).rematch


async def test_someone_who_has_left_the_group_may_not_watch_but_may_play_on(
    group, sockets, table_id
):
    for name in ("Eve", "Bob"):
        group.user(name).leave()
    assert await sockets.refusal(telegram=sockets.signed("Eve", table_id)) == "private"
    assert (await sockets.open("Bob", table_id)).view["seat"] == 1


async def test_a_member_of_a_group_that_hides_its_members_may_watch(group, sockets, table_id):
    group.group.hides_members = True
    assert (await sockets.open("Eve", table_id)).view["seat"] is None


async def test_a_private_game_has_no_spectators(group, sockets):
    between_two = await touch.begin_in_private(group)
    await group.say("Cat", "/bot", private=True)
    for table_id, player in ((between_two, "Bob"), (await touch.only_table(group, "Cat"), "Cat")):
        assert (await sockets.open(player, table_id)).view["seat"] is not None
        assert await sockets.refusal(telegram=sockets.signed("Eve", table_id)) == "private"
        assert await sockets.refusal(telegram=sockets.signed("Eve"), table=table_id) == "private"


async def test_a_game_that_moves_to_private_drops_its_spectators(group, sockets, table_id):
    pages, eve = await sockets.players(table_id), await sockets.open("Eve", table_id)
    await group.say("Ann", f"/games {table_id}", private=True)
    await play_turn(group, [*pages, eve])
    await group.say("Bob", f"/games {table_id}", private=True)
    assert await eve.refusal() == "private"
    assert await sockets.refusal(**{"pass": eve.welcome["pass"]}) == "private"
    await play_turn(group, pages)


async def test_someone_who_is_forgotten_loses_their_seat_and_their_name(
    store, group, sockets, table_id
):
    ann, bob = await sockets.open("Ann", table_id), await sockets.open("Bob", table_id)
    await ann.send("preferences", sounds=False)
    await group.say("Ann", "/forget", private=True)
    await group.tap("Ann", "Yes, forget me", private=True)
    assert await ann.refusal() == "private"
    assert await sockets.refusal(**{"pass": ann.welcome["pass"]}) == "private"
    await bob.until(lambda: bob.view["players"][0]["name"] == "?")
    assert bob.view["winner"] == 1
    assert "Ann" not in str(bob.view)
    assert "forget" in (await bob.press("Rematch"))["toast"]
    assert await store.get(PROFILE, f"telegram:{group.user('Ann').id}") is None
