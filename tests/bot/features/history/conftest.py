from dataclasses import replace
from random import Random

import pytest

from bot.app.features import HOOKS
from bot.rooms.rooms import room_of
from bot.rooms.terms import Terms
from bot.tables import dealer
from bot.tables.storage import save
from bot.tables.table import TABLE, Placement, Player, Table
from core import SHORT, Seat
from core.actions import CubeAction, Forfeit, Move
from tests.fakes.club import ANN, BOB, GROUP


def _choice(game, chance):
    if game.doubled:
        return CubeAction.PASS if game.stake > 1 else CubeAction.TAKE
    if game.roll:
        return Move.of(chance.choice(dealer.turn_of(game).plays))
    return CubeAction.DOUBLE if game.turns_played > 3 else None


@pytest.fixture
def played(club, monkeypatch):
    """Stores a match that is over. Black gives up after `choices`, unless a `stage` ends it."""

    async def played(people=(ANN, BOB), chat=GROUP, length=1, choices=3, stage=None):
        room = await club.store.transact(lambda tx: room_of(tx, chat))
        await club.say(people[0], "/help", chat)
        table = Table.new(room.club, Terms(SHORT, length), map(Player, people), 0)
        table = replace(table, shared=Placement(room.id))
        table, chance = dealer.begin(table, ""), Random(0)
        for _ in range(choices):
            if table.is_live:
                table = dealer.act(table, _choice(table.game, chance))
        if table.is_live:
            ended = replace(table, stage=stage) if stage else None
            table = ended or dealer.act(table, Forfeit(Seat.BLACK))

        async def store(tx):
            with monkeypatch.context() as patch:
                # It has no board to paint.
                patch.setattr(tx, "schedule", lambda *job: None)
                await save(tx, table, HOOKS)

        await club.store.transact(store)
        return await club.store.get(TABLE, table.id)

    return played
