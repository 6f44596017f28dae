"""Each of the further games is played to its end on the buttons of a real adapter."""

import importlib
import random
import re

import pytest

from bot.tables.table import TABLE
from tests.fakes.club import ANN


def venue_of(platform, store):
    return importlib.import_module(f"tests.fakes.{platform}").venue(store)


async def only_table(store):
    [key] = await store._redis.keys(TABLE.key("*"))
    return await store.get(TABLE, key.decode().removeprefix(TABLE.key("")))


@pytest.mark.parametrize(
    ("platform", "game"),
    [
        ("telegram", "gulbara"),
        ("telegram", "hyper"),
        ("discord", "khachapuri"),
        ("discord", "fevga"),
    ],
)
async def test_two_friends_play_a_whole_game(store, platform, game):
    chance = random.Random(0)
    async with venue_of(platform, store) as venue:
        await venue.say("Ann", f"/play {game}")
        await venue.tap("Bob", "Accept")
        while "Rematch" not in (board := await venue.board()).labels:
            moves = [label for label in board.labels if "→" in label]
            label = "Finish for me" if "Finish for me" in board.labels else chance.choice(moves)
            await venue.tap(re.search("Ann|Bob", board.text)[0], label)
    table = await only_table(store)
    assert table.terms.rules.variant == game
    assert f"{table.person(table.match.winner).name}: rating 1510 (+10)" in board.text


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        ("24:13,15:1,20:1/24:15", "1-3 1-2", "No second checker may leave the head"),
        ("24:9,23:1,22:1,21:1,20:2,5:1/24:15", "5-6 20-22", "all six points of your starting"),
        ("24:8,11:1,10:1,9:1,8:1,7:2,5:1/24:15", "18-19 1-3", "leave one of the next six open"),
    ],
)
async def test_a_typed_move_that_fevga_forbids_gets_its_rule(club, position, move, reason):
    board = await club.start("fevga")
    await club.arrange(board, position, "2-1")
    assert reason in await club.say(ANN, f"/move {move}")


async def test_hypergammons_absent_checkers_are_not_borne_off(club):
    board = await club.start("hyper")
    assert "borne off" not in board.screen.description
    await club.arrange(board, "1:1/13:2,8:1", "2-1")
    assert "wins with a gammon, 2 points" in board.text
    assert "White, 0 pips: 3 borne off." in board.screen.description
