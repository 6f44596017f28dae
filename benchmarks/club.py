"""Whether `/top` and `/stats` slow down in a large group: the median time on the clock.

The two groups are asked in turn, through the real service and Redis, by a player who is last on
the leaderboard. The asker's games are entered as any result is. The others' are written as the
totals that they leave, since entering them one by one would take minutes.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.report import report
from bot.app import flood_control
from bot.chat.intents import Chat, Command, Person
from bot.features.club import ratings
from bot.features.club.careers import CAREER, Career, Record, WinLoss, tag
from bot.features.club.ladders import Form, Ladder, Standing
from bot.features.club.members import record
from bot.features.club.periods import spans
from bot.rooms.rooms import room_of
from bot.store.server import private_server
from bot.store.store import connect
from bot.store.transaction import Transaction
from bot.tables.table import Table
from core import Variant
from core.rating import Rating
from tests.fakes.club import ANN, BOB, Club, running

MOST_TIMES = 2
COMMANDS = ["top", "top week", "top 500", "stats"]
BATCH = 25


class Group(NamedTuple):
    players: int
    games: int
    askers_games: int

    @property
    def chat(self) -> Chat:
        return Chat("club", str(self.players))


SMALL, LARGE = Group(10, 100, 19), Group(10_000, 100_000, 1_000)


async def enter_totals(tx: Transaction, room: str, person: Person, wins: int) -> None:
    """Of a player who has lost as often as won."""
    chance = Random(person.id)
    history = tuple(round(chance.uniform(1500, 1800), 1) for _ in range(2 * wins + 1))
    form = {
        period: Form(span, history[-1] - history[0], wins, wins)
        for period, span in spans(tx.now).items()
    }
    standing = Standing(Rating(history[-1], 2 * wins), wins, wins, wins, history, form)
    await record(tx, Ladder(room, 1, Variant.LONG), person, standing)
    career = Career(person, Variant.LONG, {Variant.LONG: Record(WinLoss(wins, wins))})
    tx.put(CAREER, f"{room}:{tag(person)}", career)


async def fill(club: Club, group: Group, bobs_loss: Table) -> None:
    room = (await club.store.transact(lambda tx: room_of(tx, group.chat))).id
    others = [Person(f"club:{n}", f"Player {n}") for n in range(group.players - 1)]
    each, spare = divmod(group.games - group.askers_games, len(others))
    for start in range(0, len(others), BATCH):

        async def enter_batch(tx: Transaction, start: int = start) -> None:
            for n, person in enumerate(others[start : start + BATCH], start):
                await enter_totals(tx, room, person, each + (n < spare))

        await club.store.transact(enter_batch)
    for n in range(group.askers_games):
        table = bobs_loss.with_player(bobs_loss.seat_of(ANN), person=others[n % len(others)])
        await club.store.transact(partial(ratings.enter, table=replace(table, room=room)))


async def ask(club: Club, group: Group, command: str, update: str) -> tuple[float, float]:
    """Seconds to the answer, and to its picture."""
    name, _, words = command.partition(" ")
    began = time.perf_counter()
    answer = await club.handle(Command(update, group.chat, BOB, name, words))
    answered = time.perf_counter()
    assert await answer.screen.picture()
    return answered - began, time.perf_counter() - began


async def compare(club: Club, command: str, rounds: int) -> bool:
    times = {SMALL: [], LARGE: []}
    for n in range(rounds):
        for group, taken in times.items():
            taken.append(await ask(club, group, command, f"{command} {n}"))
    met = True
    for part, title in enumerate(["the answer", "with its picture"]):
        small, large = (median(each[part] for each in taken) for taken in times.values())
        figure = f"{large / small:.2f} ×, {1000 * large:.1f} ms against {1000 * small:.1f}"
        quick = large <= MOST_TIMES * small
        met &= report(f"/{command}, {title}: {figure}", f"at most {MOST_TIMES} ×", quick)
    return met


async def measure(rounds: int, folder: Path) -> bool:
    async with private_server(folder) as url, connect(url) as store, running(Club(store)) as club:
        await club.finish(board := await club.start())
        for group in (SMALL, LARGE):
            await fill(club, group, await club.table(board))
            await club.say(BOB, "/top", group.chat)
            last = club.last.screen.scene.rows[-1]
            assert (last.place, last.name) == (group.players, BOB.name)
            print(f"{group.players} players and {group.games} games, asked {rounds} times")
        return all([await compare(club, command, rounds) for command in COMMANDS])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(parser.parse_args().rounds, Path(folder))) else 1


if __name__ == "__main__":
    flood_control.MOST_COMMANDS = 10**6  # one asker sends them all
    sys.exit(main())
