"""Tests what the page's server says of games and people, in front of the real app."""

import json
import re
from pathlib import Path

import aiohttp
import pytest

from bot.adapters.page import Page
from bot.adapters.page.forms import CHAT
from bot.adapters.page.transcript import MOST_POSTS, TranscriptStore
from bot.app.features import MENU, TABLE_VIEWS
from bot.base.settings import Settings
from bot.chat.screen import Screen
from bot.rooms.rooms import room_of
from bot.tables.dealer import turn_of
from bot.tables.table import TABLE
from tests.fakes.idle import idle
from tests.fakes.page import running

RELEASED = Path(__file__).parents[3] / "stored" / "format-1.jsonl"


class Client:
    def __init__(self, page, store, http):
        self.page, self.store, self.http = page, store, http

    async def post(self, path, sender, **form):
        reply = await (await self.http.post(path, json={"sender": sender, **form})).json()
        await idle(self.store)
        return reply

    async def say(self, sender, text, table="", friend="Bob"):
        name, _space, words = text[1:].partition(" ")
        form = {"name": name, "words": words, "table": table, "friend": friend}
        return await self.post("/commands", sender, **form)

    async def press(self, message, label):
        [key] = [key for row in message["buttons"] for key in row if key["label"] == label]
        return await self.post(
            "/presses", key["by"], data=key["data"], message=message.get("id", "")
        )

    async def state(self):
        async with self.http.get("/events?player=Ann&player=Bob") as events:
            return json.loads((await events.content.readline()).removeprefix(b"data: "))

    async def first_message(self, table):
        async with self.http.ws_connect("/touch/socket") as socket:
            await socket.send_json({"type": "hello", "name": "Ann", "table": table})
            return await socket.receive_json()

    async def start(self, words=""):
        game = (await self.say("Ann", f"/play {words}"))["game"]
        await self.press((await (await self.http.get(f"/games/{game}")).json())["card"], "Accept")
        return game

    async def play_a_game(self):
        """Play a rated game in which both move, and which Bob then resigns."""
        game = await self.start()
        while not all(each.has_moved for each in (await self.table(game)).players):
            table = await self.table(game)
            move = table.notation(table.game.turn).write(turn_of(table.game).plays[0].steps)
            assert (await self.say("Eve", f"/move {move}", game))["toast"] == ""
        question = (await self.say("Bob", "/resign", game, "Ann"))["message"]
        await self.press(question, "Resign and lose 4 points")
        return game

    async def table(self, game):
        return await self.store.get(TABLE, game)


@pytest.fixture
async def client(store):
    async with running(store) as page, aiohttp.ClientSession(page.url) as http:
        yield Client(page, store, http)


def words(text):
    return "".join(run for _kind, run in text)


async def test_games_stay_listed_after_any_number_of_newer_messages(client):
    finished = await client.play_a_game()
    live = [await client.start(), (await client.say("Ann", "/play @Eve short 3"))["game"]]
    for _ in range(MOST_POSTS + 1):
        await client.page.post(CHAT, Screen(("newer",)))
    state = await client.state()
    assert [game["id"] for game in state["live"]] == live[::-1]
    assert [(game["id"], words(game["state"])) for game in state["finished"]] == [
        (finished, "Winner: Ann")
    ]
    challenge = state["live"][0]
    assert words(challenge["players"]) == "⚪ Ann vs ⚫ Eve"
    assert (await client.http.get(challenge["picture"])).content_type == "image/jpeg"


async def test_a_command_leads_to_the_game_that_it_sets_up_or_asks_for(client):
    finished = await client.play_a_game()
    rematch = {"data": f"1:rematch:{finished}:0:", "table": finished}
    offered = (await client.post("/presses", "Eve", **rematch))["game"]
    assert offered == (await client.table(finished)).rematch != ""
    assert (await client.post("/presses", "Bob", **rematch))["game"] == offered
    other = (await client.say("Ann", "/bot"))["game"]
    assert other not in ("", offered)
    assert (await client.say("Bob", "/board"))["game"] == offered
    assert (await client.say("Ann", f"/games {other}"))["game"] == other
    assert (await client.say("Ann", "/help"))["game"] == ""


async def test_only_commands_about_the_game_in_view_come_from_its_players(client):
    game = (await client.say("Eve", "/bot"))["game"]
    assert (await client.say("Ann", "/resign", game))["message"]["awaits"] == "Eve"
    assert (await client.say("Ann", "/learn", game))["message"]["awaits"] == "Ann"


async def test_stats_at_bob_shows_bobs_card(client):
    await client.play_a_game()
    for typed in "/stats @Bob", "/stats long @bob":
        card = (await client.say("Ann", typed, friend="Eve"))["message"]
        assert next(run for kind, run in card["caption"] if kind == "name") == "Bob"
        assert "1490" in words(card["caption"])
    assert (await client.say("Ann", "/stats @Zoe"))[
        "toast"
    ] == "I have no finished game of Zoe here."


async def test_forget_leaves_the_name_in_no_message_and_no_file(client, store):
    async def holding_the_name():
        keys = [key async for key in store._redis.scan_iter(_type="string")]
        return [key for key in keys if b"Bob" in (await store._redis.get(key) or b"")]

    game = await client.play_a_game()
    await client.say("Ann", "/top")
    export = (await client.say("Ann", "/export", game))["message"]
    assert b"Bob" in await (await client.http.get(export["file"]["url"])).read()
    assert b"nardy:page:transcript" in await holding_the_name()

    reply = await client.press((await client.say("Bob", "/forget"))["message"], "Yes, forget me")
    assert reply["forgotten"] == "Bob"
    assert await holding_the_name() == []
    assert await store._redis.keys("nardy:page-file:*") == []
    assert [words(each["players"]) for each in (await client.state())["finished"]] == [
        "⚪ Ann vs ⚫ ?"
    ]


@pytest.mark.parametrize(
    ("first", "then", "name"), [("en", "ru", "Player 1"), ("ru", "en", "Игрок 1")]
)
async def test_the_default_player_is_the_same_person_in_every_language(client, first, then, name):
    async def default_name(language):
        setup = await client.http.get("/static/setup.js", headers={"Accept-Language": language})
        return json.loads(re.search(r"defaultNames = (.*);", await setup.text())[1])[0]

    client.http.headers["Accept-Language"] = first
    assert await default_name(first) == name
    await client.say(name, f"/settings language={then}")
    assert (await client.state())["language"] == then
    assert await default_name(first) == await default_name(then) == name


async def test_a_chats_game_in_the_same_redis_is_not_shown(store, club):
    theirs = (await club.table(await club.start())).id
    page = Page(Settings(nardy_port=0), store, MENU, TABLE_VIEWS)
    await page.open()
    await store.transact(lambda tx: room_of(tx, CHAT))
    async with aiohttp.ClientSession(page.url) as http:
        for path in f"/games/{theirs}", f"/games/{theirs}/picture":
            assert (await http.get(path)).status == 404
        refusal = await Client(page, store, http).first_message(theirs)
    await page.close()
    assert refusal == {"type": "refused", "reason": "no_game"}


async def test_the_first_releases_messages_still_open(client, store):
    for entry in map(json.loads, RELEASED.read_text("utf-8").splitlines()):
        if entry.get("key", "").startswith("nardy:page"):
            await store._redis.set(entry["key"], entry["string"])
    stored = (await TranscriptStore(store).transcript()).messages
    assert len(stored) == 2
    for each in stored:
        shown = await (await client.http.get(f"/messages/{each.id}")).json()
        address = shown["picture"] or shown["file"]["url"]
        assert (await client.http.get(address)).status == 200
