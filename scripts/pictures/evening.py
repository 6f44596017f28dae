"""An evening in a sample group, played through the real service for the screens that it sends."""

import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.app.features import HOOKS
from bot.chat.intents import Person
from bot.chat.screen import Screen
from bot.store.server import private_server
from bot.store.store import connect
from bot.tables import dealer
from bot.tables.storage import save
from bot.tables.table import Table
from scripts.pictures.games import play_on
from tests.fakes.arranging import make_regulars
from tests.fakes.club import ANN, BOB, EVE, Club, running

PLAYERS = (ANN, BOB, EVE, *(Person(f"club:{name}", name) for name in ("Dan", "Kim", "Max")))


async def screens() -> list[Screen]:
    """A board, a review and the leaderboard."""
    async with sample_club() as club:
        return [*await _game_and_review(club), await _leaderboard(club)]


@asynccontextmanager
async def sample_club() -> AsyncIterator[Club]:
    with TemporaryDirectory() as folder:
        async with (
            private_server(Path(folder)) as url,
            connect(url) as store,
            running(Club(store)) as club,
        ):
            await make_regulars(store, *(person.id for person in PLAYERS))
            yield club


async def _game_and_review(club: Club) -> tuple[Screen, Screen]:
    board = await club.start("short")
    # The throws so far came from a secret seed, so the game begins again from a fixed one.
    begun = await club.table(board)
    fresh = Table.new(begun.room, begun.terms, begun.players, begun.created)
    fresh = replace(fresh, id=begun.id, shared=begun.shared, seed="1")
    tables = list(play_on(dealer.begin(fresh, "")))
    await _show(club, next(filter(_has_a_few_plays, tables)))
    in_play = board.screen
    await _show(club, tables[-1])
    await club.tap(ANN, board, "Review")
    return in_play, club.last.screen


def _has_a_few_plays(table: Table) -> bool:
    game = table.game
    if game.turns_played < 10 or not game.roll:
        return False
    return 4 <= len(game.rules.plays(game.position, game.roll)) <= 6


async def _show(club: Club, table: Table) -> None:
    await club.store.transact(lambda tx: save(tx, table, HOOKS))
    await club.settle()


async def _leaderboard(club: Club) -> Screen:
    """Everyone meets everyone twice, and the earlier name usually wins."""
    chance = Random(1)
    for pair in [*itertools.combinations(PLAYERS, 2)] * 2:
        winner, loser = pair if chance.random() < 0.7 else reversed(pair)
        await club.finish(await club.start(host=winner, guest=loser))
    await club.say(BOB, "/top")
    leaderboard: Screen = club.last.screen
    return leaderboard
