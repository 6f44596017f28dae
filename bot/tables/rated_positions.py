"""Find the positions of live rated games, on which the engine must not help their players.

Only the checkers are compared, since another score or cube changes little of the advice. For
a position that somebody has chosen, so does another game on the same board.
"""

from collections.abc import Collection, Iterator

from bot.chat.intents import Person
from bot.store.records import fingerprint
from bot.store.store import Store
from bot.tables.dealer import turn_of
from bot.tables.storage import live_ids, load
from bot.tables.table import Stage, Table
from core.dice import Run
from core.game import Game
from core.games import GAME_SPECS
from core.position import Position, pips

_OPENING = 4
"""Games often meet by chance in their first turns, so there the roll must be the same too."""
_MOST_PIPS_A_TURN = 24
_MOST_LOADED = 100


async def rated_positions(store: Store, person: Person, besides: str = "") -> frozenset[str]:
    """Return the digests that `is_among` looks for, from all tables but the one named."""
    rated = await _rated_tables(store, person.id, besides)
    return frozenset(digest for table in rated for digest in _digests(table, person))


def is_among(game: Game, positions: Collection[str]) -> bool:
    """Say whether a position that came about in play is one of the `rated_positions`."""
    return _digest(game, with_roll=_is_an_opening(game)) in positions


async def bears_on_rated_game(store: Store, person: Person, game: Game) -> bool:
    """Say whether a position that a person has chosen would tell them about a rated game of theirs.

    Nobody chooses one by chance, so this is stricter than `is_among`.
    """
    return any(_bears_on(game, table.game) for table in await _rated_tables(store, person.id))


async def bears_on_game_in(store: Store, room: str, game: Game) -> bool:
    """Say whether a position shown in a group would tell its players about a rated game there."""
    live = (table.game for table in await _rated_tables(store, room))
    return any(_bears_on(game, each) for each in live if not _is_an_opening(each))


async def is_withheld(store: Store, person: Person, table: Table) -> bool:
    """Say whether the engine's view of a table would help a person in their other rated games."""
    if table.has_own_start and table.games == 1:
        return await bears_on_rated_game(store, person, table.game)
    return is_among(table.game, await rated_positions(store, person, besides=table.id))


async def _rated_tables(store: Store, owner_id: str, besides: str = "") -> list[Table]:
    ids = [each for each in (await live_ids(store, owner_id))[:_MOST_LOADED] if each != besides]
    tables = await load(store.reader(), ids)
    return [table for table in tables if table.stage is Stage.PLAYING and table.rated]


def _bears_on(asked: Game, live: Game) -> bool:
    """Compare with the live board and with what each of its plays leaves, from either side."""
    spec = GAME_SPECS[live.rules.variant]
    if GAME_SPECS[asked.rules.variant].across is not spec.across:
        return False
    # With another number of checkers, the same board has other counts of those borne off.
    board = Position(*((spec.checkers - sum(side[1:]), *side[1:]) for side in asked.position))
    views = board, board.swapped()
    if live.position in views:
        return True
    if isinstance(live.roll, Run):
        return any(_is_within_run(view, live.position, live.roll) for view in views)
    # A play moves the opponent's checkers only to the bar, which spares listing most games' plays.
    near = any(all(map(int.__le__, view.theirs[:-1], live.position.theirs)) for view in views)
    return bool(near and live.roll) and any(play.position in views for play in turn_of(live).plays)


def _is_within_run(view: Position, live: Position, run: Run) -> bool:
    """Say whether a run might lead to this board, judging by pips: its results are too many."""
    reach = sum(die * steps for die, steps in run.groups)
    return view.theirs == live.theirs and 0 < pips(live.mine) - pips(view.mine) <= reach


def _is_an_opening(game: Game) -> bool:
    """Judge by the checkers too, since a game from a position counts its turns from there."""
    rules = game.rules
    if game.turns_played >= _OPENING or rules.setup not in rules.setups:
        return False
    moved = sum(map(pips, rules.start)) - sum(map(pips, game.position))
    return moved <= _MOST_PIPS_A_TURN * game.turns_played


def _digests(table: Table, person: Person) -> Iterator[str]:
    yield _digest(table.game, with_roll=False)
    if table.seat_of(person) is table.game.actor:
        yield _digest(table.game, with_roll=True)


def _digest(game: Game, *, with_roll: bool) -> str:
    return fingerprint(f"{game.rules.variant} {game.position} {with_roll and game.roll}", 12)
