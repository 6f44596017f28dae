"""Tests what can go wrong with a game on Telegram in particular, through the whole app."""

import re
from copy import copy

import pytest

from bot.adapters.telegram.messages import NO_PHOTOS
from tests.fakes.opening import until_both_have_moved
from tests.fakes.telegram import venue
from tests.fakes.telegram.checks import too_many
from tests.fakes.telegram.game import Game


@pytest.fixture
async def v(store):
    async with venue(store) as v:
        yield v


async def start(v, challenger="Ann", **parts):
    game = await Game.start(v.user(challenger), v.user("Bob"), **parts)
    await v.settle()
    return game


def chosen(game):
    """List the caption's plays that somebody chose. The turn may be back after a forced one."""
    return re.findall(r"(?m)(\w+) played \d-\d: ([^(\n]+)$", game.board.text)


async def finish_one(v):
    await start(v)
    await until_both_have_moved(v)
    await v.say("Bob", "/resign")
    await v.tap("Bob", "Resign and lose 4 points")


async def top(v, name):
    shown = await v.board()
    await v.say(name, "/top")
    card = await v.board()
    assert card.id > shown.id
    return card.text


async def test_a_group_that_adds_the_bot_is_offered_a_game(v):
    v.user("Ann").add_bot()
    await v.settle()
    [greeting] = v.group.from_bot
    assert "Challenge a friend" in greeting.labels


async def test_one_button_tapped_twice_makes_one_change_and_no_error(v):
    game = await start(v)
    mover, before = game.mover, copy(game.board)
    queries = [mover.press(before, before.data(before.moves[0])) for _ in range(2)]
    first, second = [await mover.toast(query) for query in queries]
    await v.settle()
    assert second in ("", first)
    assert chosen(game) == [(mover.name, before.moves[0])]
    assert v.api.calls.count("editMessageMedia") == 2


async def test_only_a_bystander_is_told_that_it_is_not_their_game(v):
    game = await start(v)
    sent = len(v.group.sent_at)
    assert "not your game" in await v.tap("Eve", game.board.moves[0])
    assert len(v.group.sent_at) == sent


async def test_a_move_is_typed_as_a_reply_to_the_board(v):
    game = await start(v)
    mover, move = game.mover, game.board.moves[0]
    assert await v.say(mover.name, "good luck!", reply_to=game.board) == ""
    assert await v.say(mover.name, move, reply_to=game.board) == ""
    assert chosen(game) == [(mover.name, move)]


@pytest.mark.parametrize("name", ["<Ann", "@everyone", "`x`", "*_[", "/start", "דנה\u200f"])
async def test_an_odd_name_shows_as_typed_and_pings_nobody_else(v, name):
    game = await start(v, name)
    assert name in game.board.text
    assert game.board.marked("mention", "bot_command") == []


async def test_after_a_429_the_move_is_kept_and_the_newest_board_is_drawn(v):
    game = await start(v)
    mover, move = game.mover, game.board.moves[0]
    v.api.faults["editMessageMedia"].append(too_many(1))
    await game.tap(move)
    assert [refusal.code for refusal in v.api.refusals] == [429]
    assert chosen(game) == [(mover.name, move)]


async def test_a_fast_game_draws_no_429(store):
    async with venue(store, telegram_group_limit=20, telegram_chat_limit=60) as v:
        v.api.limits = (20, 1, 30)
        game = await start(v)
        v.user("Eve").say("/help")
        for _ in range(2):
            await game.tap(game.board.moves[0])
        assert len(v.group.sent_at) == 5
        assert not v.api.refusals


async def test_games_and_the_leaderboard_follow_a_group_that_becomes_a_supergroup(v):
    v.group.type = "group"
    await finish_one(v)
    game = await start(v)
    mover, moves = game.mover, game.board.moves
    v.group = v.user("Ann").upgrade_group()
    await v.say(mover.name, "/board")
    game.board = v.group.from_bot[-1]
    assert game.board.moves == moves
    await game.tap(moves[0])
    assert chosen(game) == [(mover.name, moves[0])]
    assert "Ann" in await top(v, "Eve")


async def test_a_game_stays_in_its_topic(v):
    topic = v.user("Eve").open_topic()
    game = await start(v, topic=topic)
    del v.group.messages[game.board.id]
    await game.mover.tap(game.board, game.board.moves[0])
    board = await v.board()
    assert board.id != game.board.id
    assert (game.board.topic, board.topic) == (topic, topic)


async def test_a_game_started_by_a_reply_in_general_stays_there(v):
    v.user("Eve").open_topic()
    game = await start(v, reply_to=v.user("Bob").say("Anyone?"))
    assert game.board.topic is None
    assert not v.api.refusals


async def test_someone_named_by_handle_is_pinged_and_alone_may_accept(v):
    await v.say("Ann", "/play @BOB")
    assert (await v.board()).marked("mention") == ["@BOB"]
    assert await v.tap("Eve", "Accept")
    assert not (await v.board()).moves
    await v.tap("Bob", "Accept")
    assert (await v.board()).moves


@pytest.mark.parametrize("opponent", ["@ann", "@ChessBot"])
async def test_challenging_oneself_or_another_bot_is_refused(v, opponent):
    assert await v.say("Ann", f"/play {opponent}")
    assert not any(message.buttons for message in v.group.from_bot)


async def test_a_player_who_leaves_drops_off_the_leaderboard_and_returns(v):
    await finish_one(v)
    before = await top(v, "Ann")
    assert "Bob" in before
    v.user("Bob").leave()
    assert "Bob" not in await top(v, "Ann")
    v.user("Bob").join()
    assert await top(v, "Ann") == before


async def test_a_game_goes_on_where_photos_are_forbidden(v):
    v.group.forbids = {"photo"}
    game = await start(v)
    await game.tap(game.board.moves[0])
    assert game.board.text.endswith(NO_PHOTOS)
    v.group.forbids = set()
    await v.say("Ann", "/board")
    assert (await v.board()).labels == game.board.labels


async def test_a_replaced_board_over_48_hours_old_loses_its_buttons(v):
    game = await start(v)
    moves, game.board.hours_old = game.board.moves, 49
    await v.say("Ann", "/board")
    assert [message.moves for message in await v.shown()] == [[], moves]
    assert not game.board.labels


async def test_a_forbidden_chat_is_not_tried_again(v):
    game = await start(v)
    v.group.forbidden = "bot was kicked from the supergroup chat"
    await v.tap(game.mover.name, game.board.moves[0])
    assert [refusal.code for refusal in v.api.refusals] == [403]
