"""Tests messages that are edited or forwarded, through the whole app."""

from copy import copy

import pytest

from bot.base.time import HOUR
from tests.fakes.telegram import venue
from tests.fakes.telegram.game import Game

DONE = "I had done that before you edited it"


@pytest.fixture
async def v(store):
    async with venue(store) as v:
        yield v


@pytest.fixture
def ann(v):
    return v.user("Ann")


async def cards(v):
    return [message for message in await v.shown() if "Accept" in message.labels]


async def texts(v, of=None):
    return [message.text for message in await v.shown(of=of)]


@pytest.mark.parametrize("slip", ["/plya short", "/play shotr", "play short"])
async def test_a_mistyped_command_is_obeyed_once_it_is_mended(v, ann, slip):
    said = ann.say(slip)
    assert await cards(v) == []
    ann.edit(said, "/play short")
    [card] = await cards(v)
    assert "Backgammon" in card.text


async def test_an_obeyed_command_that_is_edited_is_not_run_again(v, ann):
    said = ann.say("/play long")
    [card] = await cards(v)
    ann.edit(said, "/play short")
    first, answer = await texts(v)
    assert first == card.text
    assert DONE in answer


async def test_an_edit_that_changes_no_word_is_not_answered(v, ann):
    said = ann.say("/play long")
    before = await texts(v)
    ann.edit(said, "/play  long")
    assert await texts(v) == before


async def test_an_edit_that_is_delivered_twice_is_obeyed_once(v, ann):
    edited = ann.edit(ann.say("/plya"), "/bot")
    [board] = await texts(v)
    v.api.push(edited_message=edited)
    assert await texts(v) == [board]


async def test_a_change_with_no_edit_date_is_no_edit(v, ann):
    said = ann.say("/bot")
    [board] = await texts(v)
    v.api.push(edited_message=said.json())
    assert await texts(v) == [board]


async def test_an_edit_counts_for_an_hour(v, ann):
    ann.edit(ann.say("/plya"), "/play", seconds_later=HOUR + 1)
    assert await texts(v) == []
    ann.edit(ann.say("/plya"), "/play", seconds_later=HOUR)
    assert len(await cards(v)) == 1


async def test_talk_that_is_edited_into_a_move_is_not_played(v, ann):
    game = await Game.start(ann, v.user("Bob"))
    before, mover = copy(game.board), game.mover
    mover.edit(mover.say("hm", reply_to=game.board), before.moves[0])
    assert await texts(v) == [before.text]
    mover.say(before.moves[0], reply_to=game.board)
    assert await texts(v) != [before.text]


async def test_plain_text_that_is_edited_in_private_is_neither_played_nor_answered(v, ann):
    await v.say("Ann", "/bot", private=True)
    move, said = (await v.board(of="Ann")).moves[0], ann.say("hm", ann.private)
    before = await texts(v, "Ann")
    for text in (move, "resign"):
        ann.edit(said, text)
    assert await texts(v, "Ann") == before


@pytest.mark.parametrize("text", ["/resign", "resign", "{move}", "/move {move}"])
async def test_forwarded_text_in_private_is_answered_but_not_obeyed(v, ann, text):
    await v.say("Ann", "/bot", private=True)
    board = await v.board(of="Ann")
    ann.forward(text.format(move=board.moves[0]), ann.private)
    first, answer = await texts(v, "Ann")
    assert first == board.text
    assert "I didn't understand that" in answer


async def test_forwarded_text_is_answered_with_no_game_on_and_starts_none(v, ann):
    ann.forward("/bot", ann.private)
    [answer] = await v.shown(of="Ann")
    assert not answer.moves
    assert "Play the bot: long nardy" in answer.labels
