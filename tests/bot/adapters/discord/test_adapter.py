import asyncio

import discord
import pytest

import renderer
from bot.adapters.discord import rights
from bot.chat.buttons import Button
from bot.chat.intents import Chat, Person
from bot.chat.platform import ChatForbidden, MessageGone, Outage, RateLimited
from bot.chat.screen import Screen
from bot.chat.text import Name
from core import Variant
from core.position import Position
from tests.fakes.discord import buttons

HELLO = Screen(("Hello",))


@pytest.fixture
def chat(server):
    return Chat("discord", str(server.guild.id), thread=str(server.channel.id))


def person(member):
    return Person(f"discord:{member.id}", member.user.global_name)


def board(position, label):
    scene = renderer.Scene(Variant.LONG, Position.parse(position))
    return Screen((label,), ((Button(label, "data", "primary"),),), scene)


async def test_an_edit_replaces_the_picture_long_after_any_token_has_expired(server, chat):
    message = await server.platform.post(chat, board("24:15/24:15", "First"))
    await server.env.advance_time(20 * 60)
    newer = board("24:14,13:1/24:15", "Second")
    await server.platform.edit(chat, message, newer)
    shown = await server.board()
    assert (shown.text, shown.labels, shown.picture) == (
        "Second",
        ["Second"],
        await newer.picture(),
    )
    assert [len(message.attachments) for message in server.messages()] == [1]


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ([5, 4, 5, 4, 5], [5, 4, 5, 4, 5]),
        ([2, 2, 2, 2, 2, 2, 1], [2, 2, 4, 4, 1]),
        ([3, 3, 3, 3, 3, 1], [4, 4, 4, 3, 1]),
        ([4, 4, 4, 4, 4, 3], [5, 5, 5, 5, 3]),
        ([1] * 25, [5, 5, 5, 5, 5]),
    ],
)
async def test_any_keyboard_fits_five_rows_in_its_order(server, chat, given, sent):
    rows = tuple(tuple(Button("x" * 90, f"{r}.{c}") for c in range(n)) for r, n in enumerate(given))
    await server.platform.post(chat, Screen(("Pick",), rows))
    (message,) = server.messages()
    assert [len(row["components"]) for row in message.components] == sent
    assert [b["custom_id"] for b in buttons(message)] == [b.data for row in rows for b in row]


@pytest.mark.parametrize("given", [[3, 2, 4, 1, 3, 2], [1, 4, 3, 3, 1, 1, 2], [2] * 8 + [3]])
async def test_a_checkers_row_stays_whole_when_rows_are_joined(server, chat, given):
    rows = tuple(
        tuple(Button(f"{point}→{point + die}", f"{point}.{die}") for die in range(1, moves + 1))
        for point, moves in enumerate(given, 1)
    )
    await server.platform.post(chat, Screen(("Pick",), rows))
    (message,) = server.messages()
    sent = [[button["label"] for button in row["components"]] for row in message.components]
    points = [{label.partition("→")[0] for label in row} for row in sent]
    assert (len(sent), sum(map(len, points))) == (5, len(given))
    assert sent[-1] == [button.label for button in rows[-1]]


async def test_only_the_player_to_ping_is_pinged(server, chat):
    ann, bob = server.member("Ann"), server.member("Bob")
    names = [Name(Person("discord:1", name)) for name in ("@everyone", bob.mention)]
    await server.platform.post(
        chat, Screen((Name(person(ann), ping=True), Name(person(bob)), *names))
    )
    await server.platform.post(chat, Screen((*names,)))
    pings = [(message.ping_user_ids, message.mention_everyone) for message in server.messages()]
    assert pings == [([ann.id], False), ([], False)]


async def test_a_deleted_message_is_gone_and_deleting_it_again_is_no_fault(server, chat):
    message = await server.platform.post(chat, HELLO)
    await server.platform.delete(chat, message)
    await server.platform.delete(chat, message)
    with pytest.raises(MessageGone):
        await server.platform.edit(chat, message, HELLO)


@pytest.mark.parametrize(
    ("status", "code", "on_edit", "on_post"),
    [
        (429, 30046, MessageGone, RateLimited),
        (400, 50083, MessageGone, ChatForbidden),
        (403, 160005, ChatForbidden, ChatForbidden),
        (403, 50001, ChatForbidden, ChatForbidden),
        (403, 50013, ChatForbidden, ChatForbidden),
        (400, 50007, ChatForbidden, ChatForbidden),
        (404, 10003, ChatForbidden, ChatForbidden),
        (429, 0, RateLimited, RateLimited),
        (400, 50278, ChatForbidden, ChatForbidden),
        (404, 10004, ChatForbidden, ChatForbidden),
        (400, 200000, ChatForbidden, ChatForbidden),
        (403, 40333, Outage, Outage),
        (503, 0, Outage, Outage),
        (400, 50035, discord.HTTPException, discord.HTTPException),
    ],
)
async def test_a_refusal_tells_the_painter_what_to_do(server, chat, status, code, on_edit, on_post):
    message = await server.platform.post(chat, HELLO)
    server.env.inject_error("*", "/channels/*", status=status, code=code, times=2)
    with pytest.raises(on_edit):
        await server.platform.edit(chat, message, HELLO)
    with pytest.raises(on_post):
        await server.platform.post(Chat("discord", chat.id, thread="1"), HELLO)  # not held


async def test_a_channel_takes_one_send_at_a_time_and_holds_up_no_other(server, chat):
    entered = []

    async def enter(chat):
        async with server.platform.slot(chat):
            entered.append(chat)

    elsewhere = Chat("discord", chat.id, thread="1")
    async with server.platform.slot(chat):
        queued = asyncio.create_task(enter(chat))
        await asyncio.create_task(enter(elsewhere))
    await queued
    assert entered == [elsewhere, chat]


async def test_membership_is_asked_once_and_follows_a_return(server, chat):
    ann, bob = server.member("Ann"), server.member("Bob")
    server.guild.remove_member(bob)
    for _ in range(2):
        assert await server.platform.is_member(chat, person(ann)) is True
        assert await server.platform.is_member(chat, person(bob)) is False
    assert len(server.requests("GET", "/members/")) == 2
    server.guild.add_member(bob.user)
    await server.say("Bob", "/top")
    assert await server.platform.is_member(chat, person(bob)) is True


@pytest.mark.parametrize(("limit", "value"), [("FRESH_FOR", 0), ("MOST_CACHED", 1)])
async def test_membership_is_forgotten(server, chat, monkeypatch, limit, value):
    monkeypatch.setattr(rights, limit, value)
    ann, bob = server.member("Ann"), server.member("Bob")
    assert await server.platform.is_member(chat, person(ann))
    assert await server.platform.is_member(chat, person(bob))
    server.guild.remove_member(ann)
    assert await server.platform.is_member(chat, person(ann)) is False


async def test_a_failed_lookup_takes_nobody_off_the_list(server, chat):
    server.env.inject_error("GET", "/guilds/*")
    assert await server.platform.is_member(chat, person(server.member("Ann"))) is None
    assert await server.platform.is_member(chat, person(server.member("Ann"))) is True


async def test_an_admin_is_whoever_may_manage_the_server(server, chat):
    role = server.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    ann, bob = server.member("Ann", roles=[role]), server.member("Bob")
    assert await server.platform.is_admin(chat, person(ann))
    assert await server.platform.is_admin(chat, Person(f"discord:{server.guild.owner.id}", "Own"))
    assert not await server.platform.is_admin(chat, person(bob))
    server.guild.remove_member(ann)
    assert not await server.platform.is_admin(chat, person(ann))


@pytest.mark.parametrize(
    ("status", "code"), [(400, 0), (403, 50001), (404, 0), (404, 10004), (429, 0), (500, 0)]
)
async def test_a_rank_that_discord_does_not_tell_is_an_outage(server, chat, status, code):
    ann = person(server.member("Ann"))
    server.env.inject_error("GET", "/guilds/*", status=status, code=code)
    with pytest.raises(Outage):
        await server.platform.is_admin(chat, ann)


async def test_rights_in_a_server_on_another_process_s_shard_are_asked_for(server, chat):
    role = server.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    ann, bob = server.member("Ann", roles=[role]), server.member("Bob")
    await server.env.settle()
    server.platform.client.up.clear()
    assert await server.platform.is_admin(chat, person(ann))
    assert not await server.platform.is_admin(chat, person(bob))
    assert sum(r.path == f"/guilds/{chat.id}" for r in server.requests("GET", "/guilds/")) == 2


async def test_only_a_public_bot_offers_to_be_added_to_a_server(server):
    application = server.platform.client.application
    application.bot_public = False
    assert not server.platform.group_link()
    application.bot_public = True
    assert server.platform.group_link().startswith("https://discord.com/oauth2/authorize?")
