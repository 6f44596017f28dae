"""Open board, from the chat's board to the address that a client loads."""

import logging
from functools import partial
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.adapters.passes import LINK_LASTS, Expired, Passes
from bot.chat.intents import Chat
from bot.rooms.rooms import known_room
from bot.tables.storage import live_ids, repaint
from bot.tables.table import TABLE
from core import Seat
from tests.fakes import discord, telegram
from tests.fakes.telegram.checks import bad

URL = "https://nardy.invalid"
LOCAL = "http://127.0.0.1:8766"
OPEN = "Open board"
NOT_YOURS = "That is not one of your games. /games lists them."

on_telegram = partial(telegram.venue, nardy_public_url=URL)
on_discord = partial(discord.venue, nardy_public_url=URL)


async def begun(venue, host="Ann", guest="Bob"):
    await venue.say(host, "/play")
    await venue.tap(guest, "Accept")
    return await venue.board()


async def table_of(store, person_id):
    return await store.get(TABLE, (await live_ids(store, person_id))[0])


def launched(venue, url):
    """Give the page's address, and what the adapter makes of the data in its fragment."""
    page, _, fragment = url.partition("#")
    person, start_param = venue._telegram.signed_in(parse_qs(fragment)["tgWebAppData"][0])
    return page, person.name, start_param


@pytest.mark.parametrize("platform", [telegram, discord], ids=["telegram", "discord"])
async def test_only_a_host_with_an_address_offers_it(store, platform):
    async with platform.venue(store) as venue:
        assert OPEN not in (await begun(venue)).labels
        assert OPEN not in await venue.say("Ann", "/help")


@pytest.mark.parametrize("hosted", [on_telegram, on_discord], ids=["telegram", "discord"])
async def test_it_joins_the_buttons_of_a_live_board_and_no_other(store, hosted):
    async with hosted(store) as venue:
        assert OPEN in await venue.say("Ann", "/help")
        await venue.say("Ann", "/play")
        assert OPEN not in (await venue.board()).labels
        await venue.tap("Bob", "Accept")
        *others, last = (await venue.board()).labels
        assert last == OPEN
        assert any("→" in label for label in others)


async def test_a_group_links_to_the_main_mini_app(store):
    async with on_telegram(store) as venue:
        board, ann = await begun(venue), venue.user("Ann")
        table = await table_of(store, f"telegram:{ann.id}")
        assert board.links == {OPEN: f"https://t.me/NardyBot?startapp={table.id}"}
        assert launched(venue, await ann.open_board(board))[1:] == ("Ann", table.id)


async def test_without_it_the_private_chat_opens_the_board_and_the_game_stays_put(store):
    async with on_telegram(store, main_web_app=False) as venue:
        board = await begun(venue)
        table = await table_of(store, f"telegram:{venue.user('Ann').id}")
        assert board.links == {OPEN: f"https://t.me/NardyBot?start=open_{table.id}"}
        for name in ("Ann", "Eve"):
            url = await venue.user(name).open_board(board)
            assert launched(venue, url) == (f"{URL}/?table={table.id}", name, "")
            assert len(await venue.shown(of=name)) == 1
        assert await store.get(TABLE, table.id) == table


async def test_a_private_game_opens_for_its_players_on_either_turn_and_hides_from_others(store):
    async with on_telegram(store) as venue:
        await venue.say("Ann", "/play", private=True)
        table = await table_of(store, f"telegram:{venue.user('Ann').id}")
        await venue.say("Bob", f"/join {table.code}", private=True)
        await venue.tap("Bob", "Accept", private=True)
        for name in ("Ann", "Bob"):
            assert (await venue.board(of=name)).web_apps == {OPEN: f"{URL}/?table={table.id}"}
        for guess in (table.id, "0" * 12, "x"):
            assert (
                await venue.follow("Eve", f"https://t.me/NardyBot?start=open_{guess}") == NOT_YOURS
            )
        assert venue.api.refusals == []


async def test_an_address_that_telegram_refuses_costs_one_request_and_no_board(store, caplog):
    async with telegram.venue(store, nardy_public_url=LOCAL) as venue:
        venue.api.test_environment = False
        await venue.say("Ann", "/bot", private=True)
        first = await venue.board(of="Ann")
        await venue.tap("Ann", first.moves[0], private=True)
        second = await venue.board(of="Ann")
        assert second.moves
        assert second.buttons != first.buttons
        assert first.web_apps == second.web_apps == {}
        assert len(venue.api.refusals) == 1
        assert "Only HTTPS links are allowed): check NARDY_PUBLIC_URL" in caplog.text


async def test_a_chance_refusal_does_not_take_the_button_away_for_good(store):
    async with on_telegram(store) as venue:
        venue.api.faults["sendPhoto"].append(bad("IMAGE_PROCESS_FAILED"))
        await venue.say("Ann", "/bot", private=True)
        await venue.tap("Ann", (await venue.board(of="Ann")).moves[0], private=True)
        assert OPEN in (await venue.board(of="Ann")).web_apps


async def test_a_crowded_group_is_sent_to_the_touch_board(store):
    async with on_telegram(store) as venue:
        assert "busy group" not in (await begun(venue)).text
        await begun(venue, "Cat", "Dan")
        board = await begun(venue, "Eve", "Fay")
        assert board.text.endswith("Tap Open board to play with no waiting.")
        assert list(board.links) == [OPEN]


async def test_the_picture_says_when_it_may_be_behind(store):
    async def go_to_the_touch_board(tx):
        table = await table_of(store, f"telegram:{venue.user('Ann').id}")
        for seat in Seat:
            table = table.with_player(seat, on_touch=True, has_moved=True)
        tx.put(TABLE, table.id, table)
        repaint(tx, [table.id])

    async with on_telegram(store) as venue:
        before = await begun(venue)
        await store.transact(go_to_the_touch_board)
        after = await venue.board()
        note = "This game is being played on the touch board, so this picture may be behind."
        assert after.text == f"{before.text}\n{note}"
        assert after.labels == before.labels


def pass_in(link, store):
    assert link.startswith(f"{URL}/#pass=")
    return Passes(discord.SETTINGS, store.now).read(urlsplit(link).fragment.removeprefix("pass="))


async def test_discord_gives_players_and_spectators_a_personal_link(store, clock, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    async with on_discord(store) as venue:
        board = await begun(venue)
        table = await table_of(store, f"discord:{venue.member('Ann').id}")
        room = await known_room(store.reader(), Chat("discord", str(venue.guild.id)))
        venue.speaks("Eve", "ru")
        for name, language in (("Ann", "en-US"), ("Eve", "ru")):
            answer = await venue.open_board(name, board)
            assert "personal" in answer.text
            assert "expires in 15 minutes" in answer.text
            granted = pass_in(link := answer.links[OPEN], store)
            assert (granted.table, granted.room) == (table.id, room.id)
            assert granted.person.id == f"discord:{venue.member(name).id}"
            assert (granted.person.name, granted.person.language) == (name, language)
            assert link.rpartition(".")[2] not in caplog.text
        assert ["pass=" in repr(m) for m in venue.messages()] == [
            m.is_ephemeral for m in venue.messages()
        ]
        assert await store.get(TABLE, table.id) == table
    clock.skip(LINK_LASTS)
    with pytest.raises(Expired):
        pass_in(link, store)


async def test_a_private_game_on_discord_has_no_spectators(store):
    async with on_discord(store) as venue:
        await venue.say("Ann", "/play", private=True)
        table = await table_of(store, f"discord:{venue.member('Ann').id}")
        await venue.say("Bob", f"/join {table.code}")
        await venue.tap("Bob", "Accept")
        own = await venue.open_board("Ann", await venue.board(of="Ann"))
        assert pass_in(own.links[OPEN], store).room == ""
        in_the_server = await venue.board()
        assert OPEN in (await venue.open_board("Bob", in_the_server)).links
        refusal = await venue.open_board("Eve", in_the_server)
        assert (refusal.text, refusal.links) == (NOT_YOURS, {})


async def test_a_link_too_long_for_a_discord_button_is_written_out(store):
    url, name = (
        f"https://{'.'.join(['n' * 60] * 3)}.invalid",
        "".join(map(chr, range(0x1F600, 0x1F620))),
    )
    async with discord.venue(store, nardy_public_url=url) as venue:
        answer = await venue.open_board(name, await begun(venue, name))
        link = answer.text.splitlines()[-1]
        assert (len(link) > 512, answer.links) == (True, {})
        assert pass_in(link.replace(url, URL), store).person.name == name
