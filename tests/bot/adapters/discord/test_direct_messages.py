"""Tests plain text in a direct message, through the whole bot."""

import pytest

from tests.fakes.discord import venue


@pytest.fixture
async def v(store):
    async with venue(store) as v:
        yield v


@pytest.fixture
async def board(v):
    await v.say("Ann", "/bot", private=True)
    return await v.board(of="Ann")


async def test_help_gives_what_its_command_does(v):
    assert await v.write("Ann", "Help") == await v.say("Ann", "/help", private=True) != ""


async def test_talk_with_no_game_on_is_offered_one(v):
    assert await v.write("Ann", "hello")
    [answer] = await v.shown(of="Ann")
    assert "Play the bot: long nardy" in answer.labels


async def test_talk_in_mid_game_is_answered_and_leaves_the_board_alone(v, board):
    assert "I didn't understand that" in await v.write("Ann", "what now?")
    assert await v.board(of="Ann") == board
    await v.tap("Ann", "Show the board", private=True)
    again = await v.board(of="Ann")
    assert (again.id > board.id, again.labels) == (True, board.labels)


async def test_a_typed_move_is_played_and_its_board_comes_below_it(v, board):
    move = next(label for label in board.labels if "→" in label)
    assert await v.write("Ann", move.replace("→", "-")) == ""
    [after] = await v.shown(of="Ann")
    assert after.id > board.id
    assert move in after.text


async def test_an_illegal_move_is_explained(v, board):
    assert "only move forward" in await v.write("Ann", "7-1")
    assert await v.board(of="Ann") == board


async def test_text_in_a_server_is_not_answered(v):
    await v.member("Ann").send(v.channel, "help")
    assert await v.shown() == []


async def test_an_answer_that_discord_refuses_is_logged_and_the_next_one_arrives(v, caplog):
    v.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    assert await v.write("Ann", "help") == ""
    assert "Could not answer a direct message" in caplog.text
    assert await v.write("Ann", "help")
