import asyncio
import re

import pytest

from bot.adapters.discord import answering, incoming
from bot.app.features import MENU
from bot.chat.intents import NARDY, Chat, Person
from bot.chat.menu import MenuChoice, MenuEntry, MenuOption
from bot.chat.screen import Answer, Refusal
from tests.fakes import discord as fake

DUEL = MenuEntry(
    "duel",
    "Every kind of option",
    (
        MenuOption(
            "game", "Which", "choice", (MenuChoice("Long", "long"), MenuChoice("Short", "short"))
        ),
        MenuOption("points", "How long", "number", span=range(1, 26)),
        MenuOption("opponent", "Whom", "person"),
        MenuOption("note", "Why", "text", required=True),
    ),
)
MATCH = bytes(range(256))


@pytest.fixture
async def duelling(server, monkeypatch):
    monkeypatch.setattr(fake, "MENU", (*MENU, DUEL))
    await server.restart()
    return server


async def test_the_bot_asks_only_for_servers_and_direct_messages(server):
    assert [name for name, on in server.platform.client.intents if on] == ["guilds", "dm_messages"]


async def test_the_menu_is_within_discords_limits(server):
    (request,) = server.requests("PUT", "/commands")
    for command in request.json:
        size = 0
        assert len(command["options"]) <= 25
        for part in command, *command["options"]:
            names = [part["name"], *part.get("name_localizations", {}).values()]
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"])
            assert all(re.fullmatch(r"[\w-]{1,32}", name) and name.islower() for name in names)
            choices = part.get("choices", [])
            assert len(choices) <= 25
            texts = [[part["description"], *part["description_localizations"].values()]]
            for choice in choices:
                texts += [
                    [choice["name"], *choice["name_localizations"].values()],
                    [choice["value"]],
                ]
            assert all(0 < len(text) <= 100 for versions in texts for text in versions)
            size += max(map(len, names)) + sum(max(map(len, versions)) for versions in texts)
        assert size <= 8000


async def test_only_a_command_with_an_alias_has_its_name_translated(server):
    (request,) = server.requests("PUT", "/commands")
    names = {each["name"]: each.get("name_localizations") for each in request.json}
    assert {name: own for name, own in names.items() if own} == {"tournament": {"ru": "турнир"}}


async def test_group_commands_are_not_offered_in_a_direct_message(server):
    ann = server.member("Ann")
    assert set(ann.available_commands(server.channel)) == {entry.name for entry in MENU}
    assert set(ann.user.available_commands()) == {e.name for e in MENU if not e.groups_only}


async def test_a_restart_does_not_send_the_same_commands_again(server):
    await server.restart()
    assert len(server.requests("PUT", "/commands")) == 1


async def test_a_changed_menu_is_sent_with_typed_options_the_required_first(duelling):
    _, newer = duelling.requests("PUT", "/commands")
    note, game, points, opponent = newer.json[-1]["options"]
    assert (note["name"], note["type"], note["required"]) == ("note", 3, True)
    assert game["choices"][1] == {
        "name": "Short",
        "name_localizations": {"ru": "Short"},
        "value": "short",
    }
    assert (points["type"], points["min_value"], points["max_value"]) == (4, 1, 25)
    assert opponent["type"] == 6


async def test_options_join_the_words_in_the_order_of_the_menu(duelling, handler):
    bob = duelling.member("Bob", nick="Bobby")
    await duelling.say("Ann", "/duel for 5 @Bob fun short")
    (command,) = handler.intents
    assert (command.name, command.words) == ("duel", "short 5 for fun")
    assert command.named == Person(f"discord:{bob.id}", "Bobby", bob.name)
    assert command.sender.name == "Ann"
    assert command.chat == Chat("discord", str(duelling.guild.id), thread=str(duelling.channel.id))


async def test_another_bot_is_named_as_a_bot_and_nardy_as_itself(server, handler):
    ann, env = server.member("Ann"), server.env
    other = env.create_user("other", bot=True)
    for opponent in other, type(other)(env, env.backend.bot_user):
        await ann.slash(server.channel, "play", opponent=opponent)
    assert handler.intents[0].named.is_bot
    assert handler.intents[1].named == NARDY


async def test_a_direct_message_is_a_private_chat(server, handler):
    direct = server.member("Ann").user.dm_channel
    assert await server.say("Ann", "/bot", direct) == ""
    assert handler.intents[0].chat == Chat("discord", str(direct.id), True, str(direct.id))


async def test_an_opponent_named_in_a_direct_message_is_passed_on(server, handler):
    await server.say("Ann", "/play @Bob", private=True)
    (command,) = handler.intents
    assert (command.chat.private, command.named.id) == (True, f"discord:{server.member('Bob').id}")


async def test_an_attachment_is_the_commands_file_and_not_a_word(server, handler):
    assert await server.upload("Ann", "a.mat", MATCH) == ""
    await server.say("Ann", "/review")
    command, bare = handler.intents
    assert (command.name, command.words, command.file.size) == ("review", "", len(MATCH))
    assert await command.file.read() == MATCH
    assert bare.file is None


async def test_a_download_does_not_hold_up_the_acknowledgement(server, monkeypatch):
    http = server.platform.client.http
    download = http.get_from_cdn

    async def once_acknowledged(url):
        for _ in range(500):
            if server.requests("POST", "/callback"):
                return await download(url)
            await asyncio.sleep(0.01)
        return b"never acknowledged"

    async def quote(command):
        return Answer((await command.file.read()).decode())

    monkeypatch.setattr(answering, "DEFER_AFTER", 0.001)
    monkeypatch.setattr(http, "get_from_cdn", once_acknowledged)
    monkeypatch.setattr(server.platform, "_handle", quote)
    assert await server.upload("Ann", "a.mat", b"a match") == "a match"


@pytest.mark.parametrize("fault", ["gone", "stalled"])
async def test_a_failed_download_is_explained(server, handler, monkeypatch, fault):
    await server.upload("Ann", "a.mat", MATCH)
    if fault == "gone":
        monkeypatch.setattr(server.env.backend.cdn, "get", lambda url: None)
    else:
        monkeypatch.setattr(incoming, "DOWNLOAD_TIMEOUT", 0.001)
        monkeypatch.setattr(server.platform.client.http, "get_from_cdn", lambda _: asyncio.Future())
    with pytest.raises(Refusal, match=incoming.NOT_FETCHED):
        await handler.intents[0].file.read()
