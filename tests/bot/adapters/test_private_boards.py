"""Tests invitations and boards of one's own, through aiogram and discord.py."""

import re
from urllib.parse import parse_qs

import pytest

from bot.tables.storage import live_ids
from core import Seat
from tests.fakes import telegram
from tests.fakes.arranging import put_position
from tests.fakes.both import venues
from tests.fakes.opening import until_both_have_moved
from tests.fakes.telegram.game import Game
from tests.fakes.telegram.users import NEVER_STARTED


@pytest.fixture
async def v(store):
    async with telegram.venue(store) as v:
        yield v


def moves(board):
    return [label for label in board.labels if "→" in label]


def code_in(message):
    return re.search(r"/join (\S+)", message.text)[1]


async def play_in_private(players, turns=2):
    """`players` gives each name its venue. Only the mover has moves, and both boards follow."""

    async def boards():
        return {name: await venue.board(of=name) for name, venue in players.items()}

    moved = []
    while len(moved) < turns or set(moved) != set(players):
        before = await boards()
        [mover] = [name for name in players if moves(before[name])]
        await players[mover].tap(mover, moves(before[mover])[0], private=True)
        after = await boards()
        assert after[mover].picture != before[mover].picture
        assert len({board.picture for board in after.values()}) == 2
        if not moves(after[mover]):
            assert all(after[name].picture != before[name].picture for name in players)
            moved.append(mover)


async def test_a_link_brings_a_friend_and_each_plays_in_their_own_language(v):
    v.speaks("Bob", "ru")
    await v.say("Ann", "/play", private=True)
    [link] = (await v.board(of="Ann")).marked("url", "text_link")
    assert "your own invitation" in await v.follow("Ann", link)
    assert "Ann" in await v.follow("Bob", link)
    await v.tap("Bob", "Принять", private=True)
    await play_in_private({"Ann": v, "Bob": v})
    [own] = [message for message in await v.shown(of="Ann") if message.picture]
    assert "Long nardy" in own.text
    assert "Длинные нарды" in (await v.board(of="Bob")).text
    assert "used, expired or mistyped" in await v.follow("Eve", link)
    assert await v.shown() == []
    assert not v.api.refusals


async def test_a_button_sends_the_link_to_a_chat_of_ones_choice(v):
    await v.say("Ann", "/play", private=True)
    address, _, query = (await v.board(of="Ann")).links["Send to a friend"].partition("?")
    assert address == "https://t.me/share/url"
    assert "Ann invites you" in await v.follow("Bob", *parse_qs(query)["url"])


@pytest.mark.parametrize("command", ["/start", "/season"])
async def test_a_button_leads_to_a_group_only_from_outside_one(v, command):
    await v.say("Ann", command, private=True)
    await v.say("Ann", command)
    [private], [shared] = await v.shown(of="Ann"), await v.shown()
    assert private.links == {"Add me to a group": "https://t.me/NardyBot?startgroup=new"}
    assert not shared.links


async def test_top_in_private_rates_invitations_and_lists_only_those_who_agree(v, store):
    await v.say("Ann", "/play", private=True)
    await v.say("Bob", f"/join {code_in(await v.board(of='Ann'))}", private=True)
    await v.tap("Bob", "Accept", private=True)
    [table_id] = await live_ids(store, f"telegram:{v.user('Ann').id}")
    await put_position(store, table_id, "1:1/6:14", "2-1", Seat.WHITE)
    await v.settle()
    await v.say("Bob", "/top listme", private=True)
    await v.say("Eve", "/top", private=True)
    [leaderboard] = await v.shown(of="Eve")
    assert ("Bob" in leaderboard.text, "Ann" in leaderboard.text) == (True, False)


async def test_an_inline_card_gives_both_players_a_board(v):
    await v.say("Ann", "/start", private=True)
    card = await v.post_card("Ann", "short")
    assert "Backgammon" in await v.follow("Bob", card.links["Play"])
    await v.tap("Bob", "Accept", private=True)
    await play_in_private({"Ann": v, "Bob": v})
    assert await v.shown() == []


@pytest.mark.parametrize("way_in", ["the card", "the button over the results", "Start"])
async def test_a_host_who_never_started_the_bot_gets_their_board_when_they_do(v, way_in):
    ann = v.user("Ann")
    ann.private.forbidden = NEVER_STARTED
    answer = await ann.ask_inline("")
    link = ann.send_card(answer["results"][0]).links["Play"]
    await v.follow("Bob", link)
    await v.tap("Bob", "Accept", private=True)
    assert "Ann" in (await v.board(of="Bob")).text
    assert [refusal.code for refusal in v.api.refusals] == [403]

    ann.private.forbidden = ""
    if way_in == "the card":
        assert await v.follow("Ann", link) == ""
    else:
        payload = "" if way_in == "Start" else answer["button"]["start_parameter"]
        await v.say("Ann", f"/start {payload}".strip(), private=True)
    await play_in_private({"Ann": v, "Bob": v})


async def test_a_code_crosses_from_telegram_to_discord_and_back(store):
    async with venues(store) as both:
        for (home, away), host, guest in [(both, "Ann", "Bob"), (both[::-1], "Cat", "Dan")]:
            await home.say(host, "/play", private=True)
            card = await home.board(of=host)
            assert "https://t.me/" in card.text
            assert "https://discord.com/" in card.text
            join = f"/join {code_in(card).lower()}"
            assert f"{host} invites you" in await away.say(guest, join, private=True)
            await away.tap(guest, "Accept", private=True)
            await play_in_private({host: home, guest: away})
            assert "used, expired or mistyped" in await away.say("Eve", join, private=True)


async def test_a_third_active_board_moves_to_private_and_its_result_comes_to_the_group(v):
    for host, guest in [("Cat", "Dan"), ("Fay", "Gus")]:
        game = await Game.start(v.user(host), v.user(guest))
        assert not game.board.links
    shared = (await Game.start(v.user("Ann"), v.user("Bob"))).board
    link = shared.links["Play in private"]
    assert "not one of your games" in await v.follow("Eve", link)
    for name in ("Ann", "Bob"):
        await v.follow(name, link)
    assert "is played on private boards" in shared.text
    assert shared.labels == ["Open my board"]

    sent = len(v.group.sent_at)
    await play_in_private({"Ann": v, "Bob": v})
    assert len(v.group.sent_at) == sent

    await v.say("Bob", "/resign", private=True)
    await v.tap("Bob", "Resign and lose 4 points", private=True)
    result = (await v.shown())[-1]
    assert result.id > shared.id
    assert result.text.startswith("🏆 Ann wins")
    assert shared not in v.group.from_bot
    await v.say("Eve", "/top")
    assert re.search("(?s)Ann.*Bob", (await v.shown())[-1].text)


async def two_games_in_the_group(v):
    for host, guest in [("Cat", "Dan"), ("Fay", "Gus")]:
        await Game.start(v.user(host), v.user(guest))


async def third_game(v):
    """Start a game of Ann and Bob, and give the group's message for it."""
    await v.say("Ann", "/play")
    await v.tap("Bob", "Accept")
    return await v.board()


async def boards_of(v, name):
    return [message for message in await v.shown(of=name) if "Long nardy" in message.text]


async def start_the_bot(v, *names):
    for name in names:
        await v.say(name, "/start", private=True)


async def test_a_third_game_starts_in_private_for_two_who_have_started_the_bot(v):
    await start_the_bot(v, "Ann", "Bob", "Cat", "Dan", "Fay", "Gus")
    await two_games_in_the_group(v)
    assert (await third_game(v)).labels == ["Open my board", "Take a look"]
    assert [bool(message.moves) for message in await v.shown()] == [True, True, False]
    sent = len(v.group.sent_at)
    await play_in_private({"Ann": v, "Bob": v})
    assert len(v.group.sent_at) == sent
    assert not v.api.refusals


@pytest.mark.parametrize(("absent", "other"), [("Ann", "Bob"), ("Bob", "Ann")])
@pytest.mark.parametrize("why", ["never came", "blocked the bot", "only used inline mode"])
async def test_one_whom_the_bot_cannot_write_to_keeps_both_in_the_group(v, absent, other, why):
    await start_the_bot(v, other)
    if why == "blocked the bot":
        await start_the_bot(v, absent)
        v.user(absent).block_bot()
    else:
        v.user(absent).private.forbidden = NEVER_STARTED
    if why == "only used inline mode":
        await v.user(absent).ask_inline("")
    await two_games_in_the_group(v)
    sent = len(v.user(other).private.sent_at)
    assert (await third_game(v)).moves
    assert len(v.user(other).private.sent_at) == sent
    assert not v.api.refusals


async def test_one_who_unblocks_and_starts_the_bot_gets_private_boards_again(v):
    await start_the_bot(v, "Ann", "Bob")
    v.user("Bob").block_bot()
    v.user("Bob").unblock_bot()
    await start_the_bot(v, "Bob")
    await two_games_in_the_group(v)
    assert not (await third_game(v)).moves
    await play_in_private({"Ann": v, "Bob": v})


@pytest.mark.parametrize(("absent", "other"), [("Ann", "Bob"), ("Bob", "Ann")])
@pytest.mark.parametrize("delays", [(), (0.2,), (0, 0.2)])
async def test_a_refused_first_private_board_returns_both_to_the_group(v, absent, other, delays):
    """The other's board may be posted before the refusal comes, or be on its way meanwhile."""
    await start_the_bot(v, "Ann", "Bob")
    await two_games_in_the_group(v)
    v.user(absent).private.forbidden = "bot was blocked by the user"
    await v.say("Ann", "/play")
    v.api.delays["sendPhoto"] += delays
    await v.tap("Bob", "Accept")
    [board] = [message for message in await v.shown() if "Ann" in message.text]
    assert board.moves
    assert await boards_of(v, other) == []
    await until_both_have_moved(v)
    assert [refusal.code for refusal in v.api.refusals] == [403]
