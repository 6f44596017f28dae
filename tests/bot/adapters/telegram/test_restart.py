import asyncio
import random
from contextlib import asynccontextmanager
from functools import partial

import pytest

from tests.fakes.forks import fork_nardy, shorten_leases
from tests.fakes.telegram.game import Game
from tests.fakes.telegram.host import environment


@pytest.fixture(params=["own Redis", "private server"])
def nardy_run(request, api, tmp_path, redis_url):
    storage = {"NARDY_DATA_DIR": str(tmp_path / "data")}
    if request.param == "own Redis":
        storage["REDIS_URL"] = redis_url

    @asynccontextmanager
    async def nardy_run():
        api.calls.clear()
        log = tmp_path / "nardy.log"
        bot = fork_nardy("run", log, environment(api) | storage, partial(shorten_leases, 2))
        try:
            await api.until(lambda: "getUpdates" in api.calls, 90)
            yield bot
        finally:
            bot.terminate()
            await asyncio.to_thread(bot.join)
            print(log.read_text())  # for the report of a failure

    return nardy_run


async def test_an_old_button_works_after_a_kill_in_the_middle_of_a_turn(nardy_run, ann, bob):
    chance = random.Random(1)
    async with nardy_run() as bot:
        game = await Game.start(ann, bob)
        board = game.board
        while "Back" not in board.labels:
            if game.over:
                game = await Game.start(ann, bob)
                board = game.board
            whole_turn = board.picture, board.labels
            first_move = chance.choice(board.moves)
            await game.tap(first_move)
        half_way = board.picture, board.labels, game.mover
        bot.kill()

    async with nardy_run() as bot:
        await game.tap("Back")
        assert (board.picture, board.labels) == whole_turn
        await game.tap(first_move)
        assert (board.picture, board.labels, game.mover) == half_way
        while "Back" in board.labels:
            await game.tap(board.moves[0])
        assert board.picture != half_way[0]
    assert bot.exitcode == 0
