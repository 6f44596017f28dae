"""Puts a position on a live table, and a past behind its players."""

from dataclasses import replace

from bot.app.features import HOOKS
from bot.rooms.profiles import PROFILE, Profile, Tip
from bot.tables import dealer
from bot.tables.storage import save
from bot.tables.table import TABLE
from core import Roll, Seat


async def put_position(store, table_id, position, roll, turn, score=None):
    """The position has the side on turn first. The roll is a text, or a `Run`."""

    async def rearrange(tx):
        table = await tx.need(TABLE, table_id)
        game = replace(
            table.game,
            position=table.game.rules.position(position),
            roll=Roll.parse(roll) if roll and isinstance(roll, str) else roll or None,
            turn=turn,
            turns_played=table.game.turns_played + 1,
        )
        match = replace(table.match, game=game, score=score or table.match.score)
        table = replace(table, match=match, turn=table.turn + 1, events=(), draft="")
        for seat in Seat:  # The game is taken to be past a newcomer's firsts.
            table = table.with_player(seat, guided=False, new_to_bearing_off=False)
        await save(tx, dealer.advance(table), HOOKS)

    await store.transact(rearrange)


async def make_regulars(store, *ids):
    """These people then get no tips, and start at the level that came before the novice."""

    async def write(tx):
        for person_id in ids:
            tx.put(PROFILE, person_id, Profile(met=True, introduced=tuple(Tip)))

    await store.transact(write)
