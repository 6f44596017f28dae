"""Tests tournaments and the lobby, through aiogram and discord.py."""

import re
from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.base.time import DAY
from bot.features.tournament import entering
from bot.tables.storage import live_ids
from bot.tables.table import TABLE
from tests.fakes import discord, telegram, touch
from tests.fakes.arranging import put_position
from tests.fakes.both import venues
from tests.fakes.telegram.server import BOT
from tests.fakes.telegram.users import NEVER_STARTED
from tests.fakes.touch_socket import play_turn, sockets_to

THREE = ("Ann", "Bob", "Cat")
FOUR = (*THREE, "Dan")


@pytest.fixture(autouse=True)
def _no_wait_for_more_joins(monkeypatch):
    monkeypatch.setattr(entering, "JOINS_GATHER_FOR", 0)


@pytest.fixture
async def group(store):
    async with telegram.venue(store) as group:
        yield group


@pytest.fixture
async def server(store):
    async with discord.venue(store) as server:
        yield server


def person_id(venue, name):
    if isinstance(venue, telegram.Venue):
        return f"telegram:{venue.user(name).id}"
    return f"discord:{venue.member(name).id}"


async def table_of(venue, name):
    [table_id] = await live_ids(venue._store, person_id(venue, name))
    return await venue._store.get(TABLE, table_id)


async def announce(venue, names):
    await venue.say("Ann", "/tournament")
    for name in names:
        if isinstance(venue, telegram.Venue):
            await venue.say(name, "/start", private=True)
        assert (await venue.tap(name, "Join")).startswith("You are in.")


async def pictures_in_the_group(venue):
    """Leave out Discord's answers, which only their askers see."""
    return [message for message in await venue.shown() if message.picture]


async def pairs_among(venue, names):
    """Read who plays whom from the messages that have Ready."""
    found = {
        tuple(sorted((name, re.search(r"you play (\w+)", message.text)[1])))
        for name in names
        for message in await venue.shown(of=name)
        if "Ready" in message.labels
    }
    return sorted(found)


async def get_ready(venue, pair):
    for name in pair:
        await venue.tap(name, "Ready", private=True)


async def make_a_move(players):
    """`players` gives each name its venue. Both have a private board, and only one has moves."""
    boards = {name: await venue.board(of=name) for name, venue in players.items()}
    moves = {name: [each for each in boards[name].labels if "→" in each] for name in players}
    [mover] = filter(moves.get, players)
    await players[mover].tap(mover, moves[mover][0], private=True)
    assert (await players[mover].board(of=mover)).picture != boards[mover].picture


async def bear_off(venue, name):
    table = await table_of(venue, name)
    seat = next(seat for seat in table.placements if table.person(seat).name == name)
    await put_position(venue._store, table.id, "1:1/6:14", "2-1", seat)


@pytest.mark.parametrize("platform", [telegram, discord], ids=["telegram", "discord"])
async def test_a_knock_out_goes_from_its_card_to_its_champion(store, platform):
    async with platform.venue(store) as venue:
        await announce(venue, FOUR)
        [card] = await pictures_in_the_group(venue)
        assert "4 players: Ann, Bob, Cat, Dan" in card.text
        assert "Only its organiser" in await venue.tap("Bob", "Start")
        await venue.tap("Ann", "Start")
        for matches in (2, 1):
            pairs = await pairs_among(venue, FOUR)
            assert len(pairs) == matches
            for pair in pairs:
                await get_ready(venue, pair)
                await make_a_move(dict.fromkeys(pair, venue))
                await bear_off(venue, min(pair))
        bracket, champion = await pictures_in_the_group(venue)
        assert (await venue.shown())[-1].id == champion.id
        assert (bracket.id, bracket.text.count("✅")) == (card.id, 3)
        assert champion.text.startswith("🏆 Champion: Ann\n🥈")
        assert champion.text.endswith("4 players · 3 matches")
        assert len({None, card.picture, bracket.picture, champion.picture}) == 4
        assert any("You have won it!" in each.text for each in await venue.shown(of="Ann"))
        assert await pairs_among(venue, FOUR) == []
        assert platform is discord or venue.api.refusals == []


async def test_join_opens_the_bot_for_a_newcomer_to_it_and_start_then_enters_them(group):
    bob = group.user("Bob")
    bob.private.forbidden = NEVER_STARTED
    await group.say("Ann", "/tournament")
    [card] = group.group.from_bot
    query = bob.press(card, card.data("Join"))
    assert await bob.toast(query) == ""
    assert [(each.id, "Bob" in each.text) for each in await group.shown()] == [(card.id, False)]

    assert "You are in." in await group.follow("Bob", group.api.opened[query])
    assert "1 player: Bob" in card.text
    assert await group.tap("Bob", "Join") == "You are already in."
    assert (list(group.api.opened), group.api.refusals) == ([query], [])


@pytest.mark.parametrize("command", ["/турнир", "/Турнир@NardyBot"])
async def test_the_russian_name_works_in_a_group_whose_messages_the_bot_hears(group, command):
    group.group.members[BOT["id"]] = "administrator"
    group.speaks("Ann", "ru")
    await group.say("Ann", f"{command} короткие")
    [card] = await group.shown()
    assert card.text.startswith("🏆 Турнир")
    assert "Короткие нарды" in card.text


def in_two_days(store):
    """Give a whole minute, and the words for it."""
    at = datetime.fromtimestamp(store.now() + 2 * DAY, UTC).replace(second=0, microsecond=0)
    return int(at.timestamp()), f"{at:%Y-%m-%d %H:%M} utc"


async def test_telegram_is_given_the_start_to_show_in_each_readers_zone(store, group):
    at, words = in_two_days(store)
    await group.say("Ann", f"/tournament {words}")
    await group.say("Bob", "/start", private=True)
    await group.tap("Bob", "Join")
    for message in (await group.board(), (await group.shown(of="Bob"))[-1]):
        [entity] = (each for each in message.entities if each["type"] == "date_time")
        assert (entity["unix_time"], entity["date_time_format"]) == (at, "wDt")
        [for_older_apps] = message.marked("date_time")
        assert for_older_apps.endswith("(UTC)")
    assert group.api.refusals == []


async def test_discord_is_given_the_start_to_show_in_each_readers_zone(store, server):
    at, words = in_two_days(store)
    await server.say("Ann", f"/tournament {words}")
    await server.tap("Bob", "Join")
    for channel in (server.channel, server._direct("Bob")):
        assert f"It starts <t:{at}:F>." in server.messages(channel)[0].content


async def test_join_opens_a_direct_message_on_discord(server):
    await announce(server, ["Bob"])
    [opened] = server.requests("POST", "/users/@me/channels")
    assert int(opened.json["recipient_id"]) == server.member("Bob").id
    [notice] = await server.shown(of="Bob")
    assert "You are in." in notice.text


async def test_closed_direct_messages_are_named_on_the_card_and_left_out_of_the_start(server):
    for name in ("Cat", "Dan"):
        server.close_direct_messages(name)
    await announce(server, FOUR)
    assert "I can't write to Cat, Dan." in (await server.board()).text
    assert "to whom I can write: 2 so far" in await server.tap("Ann", "Start")

    await server.tap("Cat", "Join")  # She has allowed them meanwhile.
    assert "I can't write to Dan." in (await server.board()).text
    await server.tap("Ann", "Start")
    bracket = await server.board()
    assert [name for name in FOUR if name in bracket.text] == list(THREE)
    assert await server.shown(of="Dan") == []


async def test_the_lobby_pairs_across_platforms_and_passes_on_no_username(store):
    async with venues(store) as (group, server):
        group.user("Ann").json["username"] = "secret_handle"
        ann, bob = group.user("Ann"), server.member("Bob")
        await group.say("Ann", "/find long", private=True)
        await server.say("Bob", "/find long", private=True)
        for venue, name, other in ((group, "Ann", "Bob"), (server, "Bob", "Ann")):
            [pairing] = [each for each in await venue.shown(of=name) if "Ready" in each.labels]
            assert pairing.text.startswith(f"🎲 An opponent for you: {other}\n")
            await venue.tap(name, "Ready", private=True)
        await make_a_move({"Ann": group, "Bob": server})
        await group.say("Ann", "/export", private=True)
        await server.say("Bob", "/export", private=True)
        await bear_off(group, "Ann")
        for venue, name in ((group, "Ann"), (server, "Bob")):
            assert (await venue.board(of=name)).text.startswith("🏆 Ann wins")

        to_ann = [(each.json(), each.file) for each in ann.private.from_bot]
        to_bob = server.messages(server._direct("Bob"))
        [exported] = (a for m in to_bob for a in m.attachments if a["filename"].endswith(".mat"))
        to_bob += [server.env.backend.cdn.get(exported["url"])]
        assert any(file for _message, file in to_ann)
        assert not re.search(f"{bob.name}|{bob.id}", repr(to_ann))
        assert not re.search(f"secret_handle|telegram:{ann.id}", repr(to_bob))


async def test_a_member_watches_a_match_by_the_cards_link_and_an_outsider_may_not(store):
    async with touch.venue(store) as group, sockets_to(group) as sockets:
        await announce(group, THREE)
        await group.tap("Ann", "Start")
        [pair] = await pairs_among(group, THREE)
        await get_ready(group, pair)
        card, table = await group.board(), await table_of(group, pair[0])
        [label] = card.links
        assert {*label.split()} > {"👁", *pair}

        async def launch_of(name):
            url = await group.user(name).open_board(card, label)
            return {"telegram": parse_qs(urlsplit(url).fragment)["tgWebAppData"][0]}

        pages = [await sockets.open(name, table.id) for name in pair]
        eve = await sockets.admitted(**await launch_of("Eve"))
        assert (eve.view["table"], eve.view["seat"], eve.view["graph"]) == (table.id, None, None)
        first = eve.view["board"]["position"]
        await play_turn(group, [*pages, eve])
        assert first != eve.view["board"]["position"] == pages[0].view["board"]["position"]

        group.group.members[group.user("Max").id] = "left"  # Telegram says so of any outsider.
        assert await sockets.refusal(**await launch_of("Max")) == "private"
