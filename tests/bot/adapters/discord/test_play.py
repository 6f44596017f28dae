"""Tests games on Discord, through the whole bot."""

import discord
import pytest

from tests.fakes.discord import buttons, venue
from tests.fakes.opening import until_both_have_moved


@pytest.fixture
async def v(store):
    async with venue(store) as v:
        yield v


async def start(v, first="Ann", second="Bob", channel=None):
    assert await v.say(first, "/play", channel) == ""
    await v.tap(second, "Accept", channel)
    return await v.board(channel)


def on_turn(board, players=("Ann", "Bob")):
    (player,) = (name for name in players if name in board.text.splitlines()[0])
    return player


def first_move(board):
    return next(label for label in board.labels if "→" in label)


async def move(v, channel=None, players=("Ann", "Bob")):
    before = await v.board(channel)
    assert await v.tap(on_turn(before, players), first_move(before), channel) == ""
    after = await v.board(channel)
    assert after.picture != before.picture
    return after


async def test_a_game_is_one_message_with_one_picture(v):
    board = await start(v)
    assert (await move(v)).id == board.id
    assert [len(message.attachments) for message in v.messages()] == [1]


async def test_a_typed_move_is_played_and_leaves_no_clutter(v):
    board = await start(v)
    assert await v.say(on_turn(board), f"/move {first_move(board)}") == ""
    assert (await v.board()).picture != board.picture
    assert len(v.messages()) == 1


async def test_an_old_button_works_after_a_restart(v):
    board = await start(v)
    await v.restart()
    assert await v.board() == board
    await move(v)


async def test_a_button_tapped_twice_makes_one_change_and_shows_no_error(v):
    board = await start(v)
    (message,) = v.messages()
    data = next(b["custom_id"] for b in buttons(message) if b["label"] == first_move(board))
    after = await move(v)
    assert await v.press(on_turn(board), message, data) == ""
    assert await v.board() == after


async def test_only_a_bystander_is_told_that_it_is_not_their_game(v):
    board = await start(v)
    assert "not your game" in await v.tap("Eve", first_move(board))
    assert await v.board() == board
    assert [message.id for message in v.channel.history(viewer=v.member("Ann"))] == [board.id]


async def test_a_game_in_a_thread_stays_there(v):
    thread = v.thread()
    await start(v, channel=thread)
    await move(v, thread)
    assert v.messages() == []


async def test_a_board_in_an_archived_thread_is_posted_anew_there(v):
    thread = v.thread()
    board = await start(v, channel=thread)
    v.env.inject_error("PATCH", "*/messages/*", status=400, code=50083)
    assert (await move(v, thread)).id != board.id


async def test_a_token_that_discord_has_ended_early_costs_no_board(v):
    board = await start(v)
    v.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027)
    assert (await move(v)).id == board.id
    assert len(v.requests("PATCH", "/channels/")) == 1


async def test_a_deleted_board_comes_back_with_the_next_move(v):
    board = await start(v)
    v.env.backend.delete_message(board.channel_id, board.id)
    assert await v.say(on_turn(board), f"/move {first_move(board)}") == ""
    assert (await v.board()).id != board.id
    await move(v)


async def test_the_board_posted_again_takes_the_place_of_the_old_one(v):
    board = await start(v)
    assert await v.say("Ann", "/board") == ""
    (message,) = v.messages()
    assert message.id != board.id


async def test_a_whole_game_against_the_bot_in_a_direct_message(v):
    direct = v.member("Ann").user.dm_channel
    assert await v.say("Ann", "/bot", direct) == ""
    while "Rematch" not in (board := await v.board(direct)).labels:
        label = "Finish for me" if "Finish for me" in board.labels else first_move(board)
        assert await v.tap("Ann", label, direct) == ""
    assert len(v.messages(direct)) == 1
    assert v.messages() == []


async def test_the_board_arrives_once_a_missing_right_is_granted(v):
    denial = {v.guild.me: discord.PermissionOverwrite(send_messages=False)}
    v.channel = v.guild.create_text_channel("strict", overwrites=denial)
    v.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "Send Messages" in await v.say("Ann", "/bot")
    v.env.backend.delete_overwrite(v.channel.id, v.guild.me.id)
    assert await v.say("Ann", "/board") == ""
    await move(v, players=["Ann"])


@pytest.mark.parametrize("name", ["<Ann", "@everyone", "`x`", "*_[", "\u202eAnn"])
async def test_an_awkward_name_shows_as_typed_and_pings_nobody_else(v, name):
    board = await start(v, name)
    assert name in board.text
    (message,) = v.messages()
    assert not message.mention_everyone
    assert set(message.ping_user_ids) <= {v.member(name).id, v.member("Bob").id}


async def test_a_member_who_left_drops_off_the_leaderboard_and_returns(v):
    await start(v)
    await until_both_have_moved(v)
    await v.say("Bob", "/resign")
    await v.tap("Bob", "Resign and lose 4 points")
    v.guild.remove_member(v.member("Bob"))
    top = await v.say("Ann", "/top")
    assert "Ann" in top
    assert "Bob" not in top
    v.guild.add_member(v.member("Bob").user)
    assert "Bob" in await v.say("Bob", "/top")
