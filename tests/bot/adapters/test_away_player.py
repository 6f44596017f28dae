"""A player who has been away gets the board anew, where it was, with one ping."""

import pytest

from bot.features.play.board import AWAY_AFTER
from tests.fakes import discord, telegram
from tests.fakes.idle import idle
from tests.fakes.telegram.game import Game


@pytest.fixture
def wait(store, clock):
    async def wait():
        await idle(store)
        clock.skip(AWAY_AFTER + 1)
        store.jobs.changed.set()
        await idle(store)

    return wait


async def test_in_a_forum_topic(store, wait):
    async with telegram.venue(store) as v:
        topic = v.user("Eve").open_topic()
        game = await Game.start(v.user("Ann"), v.user("Bob"), topic=topic)
        assert game.board.marked("mention", "text_mention") == []
        await wait()
        [board] = v.group.from_bot
        assert board.id > game.board.id
        assert (board.topic, board.labels) == (topic, game.board.labels)
        [pinged] = board.marked("mention", "text_mention")
        assert game.mover.name.lower() in pinged.lower()
        await wait()
        assert v.group.from_bot == [board]
        assert v.api.calls.count("sendPhoto") == 2


async def test_in_a_discord_thread(store, wait):
    async with discord.venue(store) as v:
        thread = v.thread()
        await v.say("Ann", "/play", thread)
        await v.tap("Bob", "Accept", thread)
        first = await v.board(thread)
        await wait()
        [message] = v.messages(thread)
        assert message.id != first.id
        assert (await v.board(thread)).labels == first.labels
        assert list(message.ping_user_ids) == [v.member(first.text.split()[1]).id]
        await wait()
        assert [each.id for each in v.messages(thread)] == [message.id]
        assert len(v.requests("POST", f"/channels/{thread.id}/messages")) == 2
        assert v.messages() == []
