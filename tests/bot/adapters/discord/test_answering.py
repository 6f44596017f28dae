import asyncio

import discord
import pytest

from bot.adapters.discord import answering
from bot.chat.buttons import Button
from bot.chat.intents import Chat
from bot.chat.screen import Answer, File, Screen
from bot.store.budgets import Budgets
from bot.store.client import Unavailable
from core import LONG
from renderer import Scene

MENU = Screen(("Menu",), ((Button("Go", "go"),),))


@pytest.fixture(params=["prompt", "slow"])
def handler_speed(request, handler, monkeypatch):
    if request.param == "slow":
        monkeypatch.setattr(answering, "DEFER_AFTER", 0.001)
        handler.takes = 0.02


def shown(server):
    return [(message.content, message.is_ephemeral) for message in server.messages()]


async def open_menu(server, handler, private=False):
    handler.answer = Answer(screen=MENU, private=private)
    await server.say("Ann", "/help")


@pytest.mark.usefixtures("handler_speed")
@pytest.mark.parametrize(
    ("answer", "messages"),
    [
        (Answer(), []),
        (Answer(toast="13/7* is blocked"), [(r"13/7\* is blocked", True)]),
        (Answer(screen=MENU), [("Menu", False)]),
        (Answer(screen=MENU, private=True), [("Menu", True)]),
        (Answer(screen=MENU, replaces=True), [("Menu", False)]),
        (Answer("Psst", screen=MENU), [("Menu", False), ("Psst", True)]),
    ],
)
async def test_a_command_leaves_its_answer_and_nothing_else(server, handler, answer, messages):
    handler.answer = answer
    await server.say("Ann", "/help")
    assert shown(server) == messages


@pytest.mark.usefixtures("handler_speed")
@pytest.mark.parametrize(
    ("answer", "messages"),
    [
        (Answer(), [("Menu", False)]),
        (Answer(echo="1→7"), [("Menu", False)]),
        (Answer(toast="No"), [("Menu", False), ("No", True)]),
        (Answer(screen=Screen(("New",))), [("Menu", False), ("New", False)]),
        (Answer(screen=Screen(("New",)), private=True), [("Menu", False), ("New", True)]),
        (Answer("Done", screen=Screen(("New",)), replaces=True), [("New", False), ("Done", True)]),
    ],
)
async def test_a_press_leaves_its_answer_and_nothing_else(server, handler, answer, messages):
    await open_menu(server, handler)
    handler.answer = answer
    await server.tap("Ann", "Go")
    assert handler.intents[-1].data == "go"
    assert shown(server) == messages


@pytest.mark.usefixtures("handler_speed")
async def test_an_ephemeral_screen_is_replaced_and_loses_its_buttons(server, handler):
    await open_menu(server, handler, private=True)
    handler.answer = Answer(screen=Screen(("Done",)), replaces=True)
    await server.tap("Ann", "Go")
    assert shown(server) == [("Done", True)]
    assert server.messages()[0].components == []


@pytest.mark.usefixtures("handler_speed")
@pytest.mark.parametrize("private", [False, True])
async def test_a_file_is_sent(server, handler, private):
    screen = Screen(("Your match",), file=File("match.mat", b"1 point match"))
    handler.answer = Answer(screen=screen, private=private)
    await server.say("Ann", "/help")
    assert shown(server) == [("Your match", private)]
    assert await server.last_file() == ("match.mat", b"1 point match")


async def test_a_handler_slower_than_the_deadline_is_still_heard(server, handler):
    handler.answer, handler.takes = Answer(toast="At last"), 3.1
    assert await server.say("Ann", "/help") == "At last"


async def test_a_press_counts_even_if_discord_refuses_the_acknowledgement(
    server, handler, monkeypatch, caplog
):
    await open_menu(server, handler)
    monkeypatch.setattr(answering, "DEFER_AFTER", 0.001)
    handler.takes = 0.02
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await server.member("Ann").click(server.channel.last_message, label="Go")
    assert handler.intents[-1].data == "go"
    assert "10062" in caplog.text


async def test_a_button_works_after_a_restart_and_after_it_has_left_its_message(server, handler):
    await open_menu(server, handler)
    await server.restart()
    handler.answer = Answer(toast="Heard")
    assert await server.tap("Ann", "Go") == "Heard"
    assert await server.press("Ann", server.messages()[0], "gone") == "Heard"
    assert [press.data for press in handler.intents[1:]] == ["go", "gone"]


async def test_no_view_is_kept_in_memory(server, handler):
    await open_menu(server, handler, private=True)
    await server.platform.post(Chat("discord", "1", thread=str(server.channel.id)), MENU)
    assert not server.platform.client._connection._view_store._views


async def test_stopping_finishes_the_interaction_in_progress(server, handler):
    handler.answer, handler.takes = Answer(toast="Kept"), 0.1
    saying = asyncio.create_task(server.say("Ann", "/help"))
    await server.platform.client.wait_for("interaction")
    await server.stop()
    assert shown(server) == [("Kept", True)]
    await saying


@pytest.mark.parametrize(
    ("right", "name", "in_thread"),
    [
        ("view_channel", "View Channel", False),
        ("send_messages", "Send Messages", False),
        ("send_messages_in_threads", "Send Messages in Threads", True),
    ],
)
async def test_a_missing_right_is_named_in_private(server, right, name, in_thread):
    denial = {server.guild.me: discord.PermissionOverwrite(**{right: False})}
    server.channel = server.guild.create_text_channel("strict", overwrites=denial)
    channel = server.thread() if in_thread else server.channel
    assert name in await server.say("Ann", "/bot", channel)
    assert [message.is_ephemeral for message in server.messages(channel)] == [True]


async def test_a_private_thread_that_the_bot_is_not_in_is_explained(server):
    thread = server.thread(type=discord.ChannelType.private_thread.value, broadcast=False)
    server.env.backend.get_channel(thread.id).thread_members[server.member("Ann").id] = (
        server.env.backend.now_iso()
    )
    server.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)
    assert "Mention me" in await server.say("Ann", "/bot", thread)


async def test_a_press_is_acknowledged_though_redis_goes_before_the_look_up(
    server, handler, monkeypatch
):
    async def away(*_arguments):
        raise Unavailable

    await open_menu(server, handler)
    monkeypatch.setattr(server.platform.client, "cached_guild", lambda _server: None)
    monkeypatch.setattr(Budgets, "take", away)
    handler.answer = Answer()
    pressed = await server.member("Ann").click(server.channel.last_message, label="Go")
    assert pressed.acknowledged


@pytest.mark.usefixtures("handler_speed")
async def test_a_picture_that_cannot_be_drawn_ends_in_an_apology(server, handler, monkeypatch):
    async def broken(_screen):
        raise MemoryError

    monkeypatch.setattr(Screen, "picture", broken)
    handler.answer = Answer(screen=Screen(("Board",), scene=Scene(LONG.variant, LONG.start)))
    await server.say("Ann", "/help")
    assert [text for text, _private in shown(server)] == [answering.UNDELIVERED]
