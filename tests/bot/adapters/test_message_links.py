"""`/games` leads an onlooker to each board of a group, by a link where the message has one."""

import pytest

from tests.fakes import discord, telegram
from tests.fakes.telegram.game import Game

LABEL = "1. Ann"


@pytest.fixture
async def v(store):
    async with telegram.venue(store) as v:
        yield v


async def listed_for_eve(v, **parts):
    game = await Game.start(v.user("Ann"), v.user("Bob"), **parts)
    await v.say("Eve", "/games")
    return game.board, v.group.from_bot[-1]


async def test_in_a_supergroup(v):
    board, listing = await listed_for_eve(v)
    assert v.group.id == -1000000001000
    assert listing.links == {LABEL: f"https://t.me/c/1000/{board.id}"}


async def test_in_a_forum_topic_other_than_the_askers(v):
    topic = v.user("Eve").open_topic()
    board, listing = await listed_for_eve(v, topic=topic)
    assert listing.topic is None
    assert listing.links == {LABEL: f"https://t.me/c/1000/{topic}/{board.id}"}


async def test_a_basic_group_has_a_button_that_posts_the_board_anew(v):
    v.group = v.api.group("group")
    board, listing = await listed_for_eve(v)
    assert (listing.labels, listing.links) == ([LABEL], {})
    await v.tap("Eve", LABEL)
    [again] = [message for message in await v.shown() if message.picture]
    assert again.id > listing.id
    assert again.moves == board.moves


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_on_discord(store, in_a_thread):
    async with discord.venue(store) as v:
        place = v.thread() if in_a_thread else v.channel
        await v.say("Ann", "/play", place)
        await v.tap("Bob", "Accept", place)
        board = await v.board(place)
        await v.say("Eve", "/games")
        assert v.messages()[-1].is_ephemeral
        link = f"https://discord.com/channels/{v.guild.id}/{place.id}/{board.id}"
        assert (await v.shown())[-1].links == {LABEL: link}
